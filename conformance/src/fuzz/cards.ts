import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  capabilitiesOf,
  cardDigest,
  type Json,
  type Jwks,
  matchSkills,
  pickInterface,
  readCard,
  verifyCard,
} from "@earshot/agent-card";
import { Dice } from "./dice.ts";

const VECTORS = new URL("../../../packages/agent-card/test/signed-cards.jsonl", import.meta.url);
const ODD_VALUES: readonly Json[] = [
  null,
  true,
  0,
  -0.5,
  1e308,
  "",
  "\ud800",
  "\u001b[2J",
  "http://[",
  [],
  [[]],
  {},
];
const ODD_KEYS = ["__proto__", "constructor", "toString", "", "a/b~", "url", "type", "$case", "signatures"];

export interface CardTally {
  cards: number;
  usable: number;
  verified: number;
}

function nodesOf(value: Json): Json[] {
  const children = typeof value === "object" && value !== null ? Object.values(value) : [];
  return [value, ...children.flatMap(nodesOf)];
}

/** Changes one place in `value`: a member goes, comes, or becomes something else. */
function mutated(value: Json, dice: Dice, spares: readonly Json[]): Json {
  const other = (): Json => dice.pick(dice.oneIn(2) ? ODD_VALUES : spares);
  if (typeof value !== "object" || value === null || dice.oneIn(12)) return other();
  const entries = Object.entries(value);
  const index = dice.below(entries.length);
  const entry = entries[index];
  if (entry === undefined || dice.oneIn(6)) entries.push([dice.pick(ODD_KEYS), other()]);
  else if (dice.oneIn(5)) entries.splice(index, 1);
  else entries[index] = [entry[0], mutated(entry[1], dice, spares)];
  return Array.isArray(value) ? entries.map(([, member]) => member) : Object.fromEntries(entries);
}

async function check(bytes: Uint8Array, keys: Jwks, tally: CardTally): Promise<void> {
  const { card, original, problems } = readCard(bytes);
  const hasError = problems.some(({ severity }) => severity === "error");
  assert.equal(card === null, hasError, "A card is refused exactly when it has an error.");
  if (original !== null) {
    cardDigest(original);
    if ((await verifyCard(original, keys)).status === "verified") tally.verified++;
  }
  if (card === null) return;
  matchSkills(card, { tags: ["a"], text: "b", inputMode: "text/*" });
  pickInterface(card);
  capabilitiesOf(card);
  tally.usable++;
}

/** Feeds mutated signed cards to the reader and the verifier, which must never throw. */
export async function fuzzCards(seed: number, count: number, deadline = Infinity): Promise<CardTally> {
  const dice = new Dice(seed);
  const lines = readFileSync(VECTORS, "utf8").trim().split("\n");
  const vectors: { card: Json; jwks: Jwks }[] = lines.map((line) => JSON.parse(line));
  const spares = vectors.flatMap(({ card }) => nodesOf(card));
  const tally = { cards: 0, usable: 0, verified: 0 };
  for (; tally.cards < count && performance.now() < deadline; tally.cards++) {
    let { card, jwks } = dice.pick(vectors);
    do card = mutated(card, dice, spares);
    while (dice.oneIn(2));
    const bytes = Buffer.from(JSON.stringify(card));
    if (dice.oneIn(10)) bytes[dice.below(bytes.length)] = dice.below(256);
    await check(bytes, jwks, tally).catch((cause) => {
      throw new Error(`Failed on the card ${bytes}`, { cause });
    });
  }
  return tally;
}
