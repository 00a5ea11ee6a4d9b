import { expect, test } from "vitest";
import { cardOf, serveCard } from "../../cli/test/agents.ts";
import { Presence } from "../src/presence.ts";
import { eventually, startConsole } from "./operator.ts";

test("an agent that stops is noticed without asking the others for their cards", async () => {
  const names = ["Doomed", "Alive"];
  const [doomed, alive] = await Promise.all(
    names.map((name) => serveCard(cardOf(name, { url: `https://${name}.example` }))),
  );
  const { inspect, post, page } = await startConsole([doomed, alive]);
  for (const name of names)
    await post("admit", await inspect(name).then(({ id, revision }) => ({ id, revision })));
  const presence = () => page.roster.map((row) => row.presence);
  await eventually(() => expect(presence()).toEqual(["present", "present"]));
  const asked = alive.requests.length;
  doomed.close();
  await eventually(() => expect(presence()).toEqual(["away", "present"]));
  expect(alive.requests.length).toBe(asked);
});

test("cards are asked for once in 15 s, and only of agents on the link or the roster", async () => {
  const rows = new Map([
    [{ id: "on the link", service: {}, card: {} }, { entryId: null }],
    [{ id: "on the roster, and failing", card: null }, { entryId: "1" }],
    [{ id: "in a catalog", card: {} }, { entryId: null }],
  ]);
  const asked = [];
  let now = 0;
  const presence = new Presence({ probe: async (id) => asked.push(`${now} ${id}`) });
  for (; now < 45_000; now += 250) await presence.check(rows, now);
  expect(asked).toEqual(
    [15_000, 30_000].flatMap((time) => [`${time} on the link`, `${time} on the roster, and failing`]),
  );
});
