import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { generateKey, isInterfaceSigned, publicKeys, readCard, signCard, verifyCard } from "../src/index.ts";
import { readLines, summarise } from "./fixtures.ts";

const corpus = process.env.EARSHOT_CORPUS;

describe.skipIf(!corpus)("cards from public repositories (set EARSHOT_CORPUS)", () => {
  const entries = corpus ? readLines(join(corpus, "real-cards.jsonl")) : [];
  const cards = entries.filter(({ dialect }) => dialect !== "not a card");
  const valid = cards.filter((entry) => entry.valid);

  test("the 49 valid cards are read, with their names and skills", () => {
    expect(valid).toHaveLength(49);
    for (const { id, card } of valid) {
      const reading = readCard(card);
      expect(reading.card?.name, id).toBe(card.name);
      expect(
        reading.card.skills.map((skill) => skill.id),
        id,
      ).toEqual(card.skills.map((skill) => skill.id));
      expect(reading.original, id).toEqual(card);
    }
  });

  test("all 55 get their dialect, and only 1.0 passes a caller who insists", () => {
    expect(cards).toHaveLength(55);
    for (const { id, card, dialect, valid } of cards) {
      expect(readCard(card).dialect, id).toBe(dialect === "1.0" ? "1.0" : "0.3");
      expect(readCard(card, { dialect: "1.0" }).card !== null, id).toBe(dialect === "1.0" && valid);
    }
  });

  test("the missing members are exactly those labelled", () => {
    for (const { id, card, missing } of cards) {
      const found = readCard(card).problems.filter(({ code }) => code === "missing");
      expect(found.map(({ pointer }) => pointer).sort(), id).toEqual([...missing].sort());
    }
  });

  test("each of the 6 invalid cards is told where it is wrong", () => {
    const invalid = cards.filter((entry) => !entry.valid);
    expect(invalid).toHaveLength(6);
    for (const { id, card } of invalid) {
      const { problems } = readCard(card);
      expect(problems.length, id).toBeGreaterThan(0);
      expect(
        problems.map(({ pointer }) => pointer),
        id,
      ).not.toContain("");
    }
  });

  test("the 4 documents that are not cards are refused", () => {
    const others = entries.filter((entry) => !cards.includes(entry));
    expect(others.map(({ card }) => summarise(readCard(card).problems))).toEqual(
      Array(4).fill(["error not-a-card"]),
    );
  });

  test("each valid card can be signed so that all its endpoints are covered", async () => {
    const key = generateKey();
    for (const { id, card } of valid) {
      const reading = readCard(signCard(card, key).card);
      const verification = await verifyCard(reading.original, publicKeys(key));
      const signed = reading.card.supportedInterfaces.map((entry) =>
        isInterfaceSigned(reading, verification, entry),
      );
      expect(new Set(signed), id).toEqual(new Set([true]));
    }
  });
});
