import { describe, expect, test } from "vitest";
import { QUERIER_SCENARIOS } from "../src/querier/index.ts";
import { SCENARIOS } from "../src/scenarios/index.ts";
import { FAULTS } from "./faults.ts";
import { QUERIER_FAULTS } from "./querier-faults.ts";
import { checkQuerierVirtually, checkVirtually } from "./virtual-stage.ts";

const CHECKS = SCENARIOS.flatMap(({ checks }) => checks);
const QUERIER_CHECKS = QUERIER_SCENARIOS.flatMap(({ checks }) => checks);

describe.each([
  { role: "responder", checks: CHECKS, faults: FAULTS, check: checkVirtually },
  { role: "querier", checks: QUERIER_CHECKS, faults: QUERIER_FAULTS, check: checkQuerierVirtually },
])("a $role", ({ checks, faults, check }) => {
  test.each([
    { family: "IPv4", seed: 1 },
    { family: "IPv4", seed: 2 },
    { family: "IPv6", seed: 3 },
  ])("that is correct passes every check at the first play over $family with seed $seed", async (options) => {
    const { verdicts } = await check(options);
    const others = verdicts.filter(({ outcome, plays }) => outcome !== "pass" || plays > 1);
    expect(others.map(({ id, seen }) => `${id}: ${seen}`)).toEqual([]);
    expect(verdicts.map(({ id }) => id)).toEqual(checks.map(({ id }) => id));
  });

  test("has a fault for every check", () => {
    expect(Object.keys(faults)).toEqual(checks.map(({ id }) => id));
  });

  test.each(checks)("with that rule broken fails $id", async ({ id }) => {
    const { verdicts, packets } = await check({ fault: faults[id], only: [id] });
    expect(verdicts).toMatchObject([{ id, outcome: "fail" }]);
    expect(packets).toEqual(expect.arrayContaining(verdicts[0].packets));
  });
});

describe("a querier's command", () => {
  const outcomesOf = async (options) =>
    (await checkQuerierVirtually(options)).verdicts.map(({ outcome }) => outcome);

  test("may send one-shot queries of any form beside the others", async () => {
    const oneShot = (packet) => ({
      ...packet,
      port: 40_000,
      message: { ...packet.message, id: 7, answers: [] },
    });
    const fault = { say: (packet) => [oneShot(packet), packet] };
    const outcomes = await outcomesOf({ fault, only: ["asking", "lists-known-answers", "spares-duplicate"] });
    expect(new Set(outcomes)).toEqual(new Set(["pass"]));
  });

  test("that prints only names is not blamed for ports and addresses", async () => {
    const fault = { print: (text) => text.split(" ", 2).join(" ") };
    const only = ["flushes-cache", "lists-service", "asks-for-missing"];
    expect(await outcomesOf({ fault, only })).toEqual(["skipped", "pass", "skipped"]);
  });

  test("that prints nothing gets no credit for what it leaves out", async () => {
    const only = ["keeps-refreshed", "allows-rescue", "distrusts-other-port"];
    expect(await outcomesOf({ fault: { print: () => "" }, only })).toEqual(["skipped", "skipped", "skipped"]);
  });

  test("may have its own word for a removal", async () => {
    const options = { fault: { print: (text) => text.replace("removed", "fort") }, only: ["hears-goodbye"] };
    expect(await outcomesOf(options)).toEqual(["fail"]);
    expect(await outcomesOf({ ...options, removal: /^fort/ })).toEqual(["pass"]);
  });

  test("that ends, or never asks, is an error", async () => {
    await expect(outcomesOf({ fault: { hasEnded: true } })).rejects.toThrow(/keep browsing/);
    await expect(outcomesOf({ fault: { say: () => [] } })).rejects.toThrow(/No query for _a2a._tcp.local/);
  });
});
