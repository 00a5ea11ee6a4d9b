// A port that changes hands must take no view and no entry with it.
import { deferred } from "@earshot/async-primitives";
import { expect, test } from "vitest";
import { cardOf } from "../../cli/test/agents.ts";
import { EntryHistory } from "../src/entry-history.ts";
import { lookAt } from "../src/look.ts";
import { Sightings } from "../src/sightings.ts";

const cardUrl = "http://192.0.2.7:4000/.well-known/agent-card.json";
const agentOf = (name, more = {}) => ({
  id: name,
  name,
  card: cardOf(name),
  cardUrl,
  address: "192.0.2.7",
  problems: [],
  ...more,
});
const entryOf = (name) => ({ ...agentOf(name), admittedAt: "then", pin: { addresses: ["192.0.2.7"] } });

test.each([
  [true, "Billing"],
  [false, "Returns"],
])("where the next at its port is admitted: %s, the view of Billing shows %s", async (admitted, shown) => {
  const [billing, returns] = [agentOf("Billing"), agentOf("Returns", { admitted })];
  const heard = deferred();
  const sightings = new Sightings({
    follow: () => undefined,
    snapshot: () => [returns],
    async *events() {
      yield { type: "removed", agent: billing };
      heard.resolve();
    },
  });
  await heard.promise;
  expect(sightings.follow("Billing").name).toBe(shown);
});

test("an entry of another name succeeds one only in the edit that removes it", () => {
  const heirAfter = (...edits) => {
    const history = new EntryHistory();
    for (const names of edits) history.note(names.map(entryOf));
    return history.follow("Billing")?.name;
  };
  expect(heirAfter(["Billing"], ["Returns"])).toBe("Returns");
  expect(heirAfter(["Billing"], [], ["Returns"])).toBeUndefined();
});

test.each([
  ["Billing (2)", "Billing"],
  ["Stranger", undefined],
])("a broken %s at an entry's port is given the entry %s", async (name, expected) => {
  const roster = { standing: async () => ({ status: "new" }), entries: async () => [entryOf("Billing")] };
  const { standing } = await lookAt(roster, { latest: agentOf(name, { card: null, service: {} }) });
  expect(standing.entry?.name).toBe(expected);
});
