import { expect, test } from "vitest";
import { mayHaveBecome, sharesHome } from "../src/admission/home.ts";
import { entryFor } from "../src/admission/pin.ts";
import { cardAt } from "./support/cards.ts";
import { cardWith, factsFor, HTTPS, LOCALHOST } from "./support/facts.ts";

const DOCKER = "172.17.0.1";
const seen = async (card, place?) => {
  const facts = await factsFor(card, place);
  return { ...facts, cardUrl: facts.cardUrl.split("?")[0] };
};

test.each([
  ["its machine under a new host name", { host: "shop-0a1b2c.local" }, true],
  ["another address of it", { host: "b.local", address: "fd00::7", advertised: ["192.0.2.7"] }, true],
  ["its address, as a URL", { host: "192.0.2.7", advertised: null }, true],
  ["another port", { host: "shop.local:81" }, false],
  [
    "another machine with the same docker0",
    { host: "b.local", address: "192.0.2.8", advertised: [DOCKER] },
    false,
  ],
])("an entry, new or older, has its home at %s: %s", async (_, place, expected) => {
  const first = { advertised: ["192.0.2.7", "fd00::7", DOCKER] };
  const entry = await entryFor(await seen(cardWith(LOCALHOST), first), new Date());
  const agent = await seen(cardWith(LOCALHOST), place);
  for (const cardAddress of [entry.cardAddress, undefined, 7])
    expect(sharesHome({ ...entry, cardAddress }, agent)).toBe(expected);
});

test("two DNS names of one server are two homes", async () => {
  const [one, other] = await Promise.all(
    ["a.example", "b.example"].map((host) => seen(cardWith(HTTPS), { host })),
  );
  expect([sharesHome(one, one), sharesHome(one, other)]).toEqual([true, false]);
});

test.each([
  ["name", "https://new.example/", { description: "Pays" }, true],
  ["server", `${HTTPS}v2`, { name: "New", description: "Pays" }, true],
  ["description and skills", "https://new.example/", { name: "New" }, true],
  ["place alone", "https://new.example/", { name: "New", description: "Pays" }, false],
])("a card that keeps its place and %s is a change of the last", async (_, url, changes, expected) => {
  const before = await seen(cardWith(HTTPS));
  expect(mayHaveBecome(before, await seen(cardAt(url, changes)))).toBe(expected);
  expect(mayHaveBecome(before, await seen(cardAt(url, changes), { host: "shop.local:81" }))).toBe(false);
});

test("a card that a query chooses may be any agent's", async () => {
  const entry = await entryFor(await factsFor(cardWith(HTTPS)), new Date());
  expect(mayHaveBecome(entry, await factsFor(cardAt(`${HTTPS}other`, { name: "Other" })))).toBe(false);
});
