import { expect, test } from "vitest";
import { openRoster } from "../src/index.ts";
import { cardAt } from "./support/cards.ts";
import { a, factsFor, HTTPS, keysA, LOCALHOST, signed } from "./support/facts.ts";
import { temporaryPath } from "./support/sites.ts";

const newRoster = async () => openRoster(await temporaryPath("roster.json"));
const at = (n, card) => factsFor(card, { host: `h${n}.local`, address: `192.0.2.${n}`, keys: [keysA] });
const WEATHER = { name: "Weather", description: "Tells of rain" };

test("replacing one entry by name leaves that of a namesake with the same endpoint on another machine", async () => {
  const roster = await newRoster();
  const first = await roster.admit(await at(1, cardAt(HTTPS)));
  const second = await roster.admit(await at(2, cardAt(HTTPS, { version: "2" })), { replaces: null });
  const changed = await roster.admit(await at(1, cardAt(HTTPS, { version: "3" })), { replaces: first.id });
  expect((await roster.entries()).map(({ id }) => id)).toEqual([second.id, changed.id]);
});

test("an entry stays for its agent that answers elsewhere, when another is admitted in its old place", async () => {
  const roster = await newRoster();
  const card = signed(cardAt(HTTPS), a);
  await roster.admit(await at(1, card));
  await roster.admit(await at(1, cardAt(HTTPS, WEATHER)), { survey: async () => [await at(2, card)] });
  expect((await roster.entries()).map(({ name }) => name)).toEqual(["Returns", "Weather"]);
});

test("an entry stays for its agent that is frozen", async () => {
  const roster = await newRoster();
  const agent = await at(1, cardAt(LOCALHOST));
  await roster.admit(agent);
  const frozen = {
    ...agent,
    card: null,
    endpoints: [],
    problems: [{ severity: "error", code: "timeout", message: "Late" }],
  };
  await roster.admit(await at(2, cardAt(LOCALHOST, { version: "2" })), { survey: async () => [frozen] });
  expect(await roster.entries()).toHaveLength(2);
});
