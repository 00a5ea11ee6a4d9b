import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { generateKey, inspect, openRoster, publicKeys, signCard } from "@earshot/a2a-profile";
import { expect, test } from "vitest";
import { CARD_PATH, cardOf, serveCard } from "../../cli/test/agents.ts";
import { changesSinceApproval } from "../src/changes.ts";
import { revisionOf } from "../src/views.ts";
import { eventually, startConsole } from "./operator.ts";

const [KEY, OTHER_KEY] = [generateKey(), generateKey()];
const signed = (card, key = KEY) => signCard(card, key).card;
const RETURNS = cardOf("Returns");

async function watching(card, { withKeys = false } = {}) {
  const agent = await serveCard(card);
  const keys = { keys: [KEY, OTHER_KEY].flatMap((key) => publicKeys(key).keys) };
  const running = await startConsole([agent], withKeys ? { keys } : {});
  const shown = await running.inspect("Returns");
  return {
    ...running,
    shown,
    agent,
    admit: ({ id, revision } = shown) => running.post("admit", { id, revision }),
    probe: async () => (await running.post("probe", { id: shown.id })).json,
    becomes: (state, presence?) =>
      eventually(() => {
        expect(running.row("Returns").state).toBe(state);
        expect(running.page.roster[0]?.presence).toBe(presence);
      }),
  };
}

test("an agent is admitted, suspended by a change, admitted again and revoked", async () => {
  const { shown, agent, admit, probe, post, entries, becomes } = await watching(RETURNS);
  await becomes("unadmitted");
  await admit();
  expect(entries()).toMatchObject([{ card: RETURNS, pin: { kind: "card", digest: shown.digest } }]);
  await becomes("admitted", "present");

  agent.pages[CARD_PATH] = { ...RETURNS, version: "2.0.0" };
  const changed = await probe();
  expect(changed.standing.changes).toEqual([{ field: "version", removed: ["1.0.0"], added: ["2.0.0"] }]);
  await becomes("suspended", "suspended");

  const { id } = (await admit(changed)).json;
  expect(entries()).toMatchObject([{ id, card: { version: "2.0.0" } }]);
  await becomes("admitted", "present");
  await post("revoke", { id });
  await becomes("unadmitted");
  expect(await post("revoke", { id })).toMatchObject({ status: 404, json: { code: "not-found" } });
});

test.each([
  ["another description", signed({ ...RETURNS, description: "Takes your money" })],
  ["a member that the page does not show", { ...signed(RETURNS), extra: true }],
  ["another signer", signed(RETURNS, OTHER_KEY)],
  ["no signature", RETURNS],
  ["no card", 500],
])("admitting is refused when the agent has quietly come to serve %s", async (_, page) => {
  const { agent, admit, entries } = await watching(signed(RETURNS), { withKeys: true });
  agent.pages[CARD_PATH] = page;
  expect(await admit()).toMatchObject({ status: 409, json: { code: "changed" } });
  expect(entries()).toEqual([]);
});

test.each([
  ["replaces an entry that admits nobody any more", 404, 1],
  ["keeps an entry whose agent still answers", RETURNS, 2],
])("admitting without a choice %s", async (_, page, count) => {
  const agents = await Promise.all([RETURNS, cardOf("Returns", { url: "https://b.example" })].map(serveCard));
  const running = await startConsole(agents);
  await eventually(() => expect(running.page.agents.size).toBe(2));
  for (const { port } of agents) {
    const { id } = [...running.page.agents.values()].find(({ place }) => place.endsWith(`:${port}`));
    const { revision } = (await running.post("probe", { id })).json;
    expect((await running.post("admit", { id, revision })).status).toBe(200);
    agents[0].pages[CARD_PATH] = page;
  }
  expect(running.entries()).toHaveLength(count);
});

test("another address is a change, unless a certificate decides who answers", async () => {
  const at = async (url) => {
    const agent = await inspect((await serveCard(cardOf("Returns", { url }))).url);
    return ["192.0.2.1", "192.0.2.2"].map((address) => revisionOf({ ...agent, address }));
  };
  expect(new Set(await at("http://localhost:8080")).size).toBe(2);
  expect(new Set(await at("https://agents.example")).size).toBe(1);
});

test("a key admits a signed agent, and the roster pins its key", async () => {
  const { agent, admit, probe, entries, becomes } = await watching(signed(RETURNS), { withKeys: true });
  await becomes("trusted");
  await admit();
  expect(entries()).toMatchObject([{ pin: { kind: "key" } }]);
  agent.pages[CARD_PATH] = signed({ ...RETURNS, version: "2.0.0" });
  expect(await probe()).toMatchObject({ state: "admitted", standing: { changes: [{ field: "version" }] } });
});

test("an invalid signature is never admitted", async () => {
  const { admit, entries } = await watching({ ...signed(RETURNS), version: "6.6.6" }, { withKeys: true });
  expect(await admit()).toMatchObject({ status: 422, json: { message: expect.stringContaining("invalid") } });
  expect(entries()).toEqual([]);
});

test("it follows what other programs do to the roster", async () => {
  const { agent, roster, becomes } = await watching(RETURNS);
  const other = await openRoster(roster);
  const { id } = await other.admit(await inspect(agent.url));
  await becomes("admitted", "present");
  await other.revoke(id);
  await becomes("unadmitted");
});

test("a damaged roster is reported, is left alone, and comes back when mended", async () => {
  const { roster, admit, page, becomes } = await watching(RETURNS);
  await admit();
  const whole = readFileSync(roster, "utf8");
  writeFileSync(roster, whole.slice(0, 50));
  await eventually(() => expect(page.status.notices[0].text).toContain(`${roster} is damaged`));
  await becomes("unadmitted");
  expect(await admit()).toMatchObject({ status: 500, json: { code: "roster-damaged" } });
  expect(readFileSync(roster, "utf8")).toBe(whole.slice(0, 50));

  rmSync(roster);
  writeFileSync(roster, whole);
  await becomes("admitted", "present");
  expect(page.status).toMatchObject({ rosterReadable: true, notices: [] });
});

test("a card that was approved before the console had fetched it is never compared backwards", async () => {
  const { agent, roster, admit, page, becomes, inspect: view } = await watching(RETURNS);
  await admit();
  await becomes("admitted", "present");
  const seen = page.updates.length;
  agent.pages[CARD_PATH] = { ...RETURNS, version: "2.0.0" };
  await (await openRoster(roster)).admit(await inspect(agent.url));
  expect((await view("Returns")).changes).toEqual([]);
  await eventually(async () => expect((await view("Returns")).card.version).toBe("2.0.0"));
  await becomes("admitted", "present");
  const states = page.updates.slice(seen).flatMap(({ agents }) => agents.map(({ state }) => state));
  expect(states).not.toContain("suspended");
});

test.each([
  ["a trailing space", "Pays", "Pays ", ['"Pays"', '"Pays "']],
  ["a second space", "a b", "a  b", ['"a b"', '"a\\u0020 b"']],
  ["a space that does not break", "a b", "a\u00a0b", ['"a b"', '"a\\u00a0b"']],
  ["a line end", "a", "a\n", ['"a"', '"a\\n"']],
  ["a decomposed accent", "\u00e9", "e\u0301", ['"\u00e9"', '"e\\u0301"']],
])("%s shows in a change, of a text or of a list", (_, before, after, [removed, added]) => {
  const differences = [
    { path: ["description"], kind: "value", before, after },
    { path: ["tags"], kind: "value", before: ["x", before], after: ["x", after] },
  ];
  const lines = { removed: [removed], added: [added] };
  expect(changesSinceApproval({ changes: [], differences })).toMatchObject([lines, lines]);
});
