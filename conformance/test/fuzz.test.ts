import { expect, test } from "vitest";
import { fuzzCaptures } from "../src/fuzz/captures.ts";
import { fuzzCards } from "../src/fuzz/cards.ts";
import { fuzzPackets } from "../src/fuzz/packets.ts";

test("10,000 mutated packets reach deep into the codec, the core and TXT, and break none of them", async () => {
  const { packets, ...depth } = await fuzzPackets(1, 10_000);
  expect(packets).toBe(10_000);
  for (const count of Object.values(depth)) expect(count).toBeGreaterThan(50);
});

test("2,000 mutated cards are read and verified without a throw", async () => {
  const { cards, usable, verified } = await fuzzCards(1, 2000);
  expect(cards).toBe(2000);
  expect(usable).toBeGreaterThan(500);
  expect(verified).toBeGreaterThan(50);
});

test("3,000 mutated captures are read, shown and summed up alike, however their bytes arrive", () => {
  const { captures, ...outcomes } = fuzzCaptures(1, 3000);
  expect(captures).toBe(3000);
  for (const outcome of ["whole", "cutOff", "refused"])
    expect(outcomes[outcome], outcome).toBeGreaterThan(50);
  const obstacles = [
    "link-type",
    "ether-type",
    "encrypted",
    "bad-checksum",
    "wifi-fragment",
    "cut-in-headers",
    "not-ip",
  ];
  expect(Object.keys(outcomes)).toEqual(expect.arrayContaining(obstacles));
});
