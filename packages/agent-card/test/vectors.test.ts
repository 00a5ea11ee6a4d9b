import { describe, expect, test } from "vitest";
import { verifyCard } from "../src/index.ts";
import { vectors } from "./fixtures.ts";

test("all the vectors are present", () => {
  expect(vectors).toHaveLength(44);
});

describe.each(vectors)("$id", ({ card, jwks, expect: status, unsigned = [], forms = [] }) => {
  test(`[a2a-4-c] is ${status}`, async () => {
    const result = await verifyCard(card, jwks);
    expect(result).toMatchObject({ status, unsigned });
    expect(status === "verified" ? forms : [null]).toContain(result.form);
    expect(result.reason !== null).toBe(status === "invalid" || status === "unknown-key");
  });

  test("gives the same result from a file with a BOM, CRLF and indentation", async () => {
    const file = Buffer.from(`\uFEFF${JSON.stringify(card, null, 2).replaceAll("\n", "\r\n")}\r\n`);
    expect(await verifyCard(file, jwks)).toEqual(await verifyCard(card, jwks));
  });

  test("passes specificationOnly just if it is in the specification's form", async () => {
    const result = await verifyCard(card, jwks, { specificationOnly: true });
    expect(result.status).toBe(status === "verified" && !forms.includes("spec") ? "invalid" : status);
  });
});
