import { expect, test } from "vitest";
import { cardOf, serveCard } from "../../cli/test/agents.ts";
import { Presence } from "../src/presence.ts";
import { eventually, startConsole } from "./operator.ts";

const agentAt = (id, strategy, more = {}) => ({
  id,
  cardUrl: "http://a.example/",
  doors: [{ strategy }],
  problems: [],
  ...more,
});

test("an agent that stops is away under its own name, whether or not it is on the roster", async () => {
  const servers = await Promise.all(
    ["Doomed", "Stray", "Alive"].map((name) => serveCard(cardOf(name, { url: `https://${name}.example` }))),
  );
  const { inspect, post, page, row } = await startConsole(servers);
  await inspect("Stray");
  for (const name of ["Doomed", "Alive"])
    await post("admit", await inspect(name).then(({ id, revision }) => ({ id, revision })));
  const presence = () => page.roster.map((each) => each.presence);
  await eventually(() => expect(presence()).toEqual(["present", "present"]));
  for (const { close } of servers.slice(0, 2)) close();
  await eventually(() => expect([...presence(), row("Stray").state]).toEqual(["away", "present", "away"]));
  expect(await inspect("Stray")).toMatchObject({
    card: { name: "Stray" },
    absence: { reason: expect.any(String) },
  });
});

test("each card is asked for once in 8 s, but only a hundred of a catalog's strangers", async () => {
  const strangers = Array.from({ length: 101 }, (_, index) => agentAt(`stranger ${index}`, "catalog"));
  const watched = [
    agentAt("on the link", "mdns"),
    agentAt("by URL", "configured"),
    agentAt("entered", "catalog"),
  ];
  const rows = [...strangers, ...watched, agentAt("embedded", "configured", { cardUrl: null })].map(
    (agent) => [agent, { entryId: agent.id === "entered" ? "1" : null }],
  );
  const asked = [];
  let now = 0;
  const presence = new Presence({ probe: async (id) => asked.push(`${now} ${id}`) }, now);
  for (; now < 24_000; now += 250) await presence.watch(rows, now);
  const expected = [...strangers.slice(0, 100), ...watched];
  expect(asked).toEqual([8000, 16_000].flatMap((time) => expected.map(({ id }) => `${time} ${id}`)));
});

test("an agent whose probe waits behind others of a frozen server is overdue, and no other is", () => {
  const agents = [
    agentAt("failed", "mdns", { problems: [{ code: "timeout" }] }),
    agentAt("waiting", "mdns"),
    agentAt("elsewhere", "mdns", { cardUrl: "http://a.example:81/" }),
  ];
  const presence = new Presence({ probe: () => new Promise(() => {}) }, 0);
  presence.watch(
    agents.slice(1).map((agent) => [agent, { entryId: null }]),
    8000,
  );
  expect([13_000, 13_250].map((now) => [...presence.doubts(agents, now)])).toEqual([
    [],
    [[agents[1], "overdue"]],
  ]);
});
