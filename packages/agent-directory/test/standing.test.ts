import { readFile, writeFile } from "node:fs/promises";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { differencesBetween } from "../src/card/differences.ts";
import { inspect, openRoster } from "../src/index.ts";
import { cardAt, inOldShape, rpc, skill } from "./support/cards.ts";
import { startSite, temporaryPath } from "./support/sites.ts";

const REAL = "https://agent.example/";
const CARD = cardAt(REAL);
const PING = skill("ping", "health");

async function approved(card?) {
  const site = Object.assign(await startSite(), card && { card });
  const roster = await openRoster(await temporaryPath("roster.json"));
  const entry = await roster.admit(await inspect(site.url));
  return {
    site,
    roster,
    entry,
    ids: async () => (await roster.entries()).map(({ id }) => id),
    standingWith: async (next) => roster.standing(await inspect(Object.assign(site, { card: next }).url)),
    async edit(change) {
      const file = JSON.parse(await readFile(roster.path, "utf8"));
      change(file.agents[0]);
      await writeFile(roster.path, JSON.stringify(file));
    },
  };
}

/** Does to a card what the differences say, knowing only what their type documents. */
function apply(card, differences) {
  const result = structuredClone(card);
  const nameOf = ({ id, url, uri }) => [id, url, uri].find((name) => typeof name === "string");
  const keyIn = (parent, step) =>
    Array.isArray(parent) && typeof step === "string"
      ? parent.findIndex((item) => nameOf(item) === step)
      : step;
  const at = (path) => path.reduce((parent, step) => parent[keyIn(parent, step)], result);
  // An index is one in the old list, so everything is looked up before anything moves.
  const steps = differences.map((difference) => {
    const { path, kind, before, after, index } = difference;
    const [parent, old] = [at(path.slice(0, -1)), "before" in difference ? at(path) : undefined];
    if (kind === "order")
      return () => old.sort((a, b) => after.indexOf(nameOf(a)) - after.indexOf(nameOf(b)));
    expect(old).toEqual(before);
    if (Array.isArray(parent))
      return () => (old ? parent.splice(parent.indexOf(old), 1) : parent.splice(index, 0, after));
    return () =>
      "after" in difference ? Reflect.set(parent, path.at(-1), after) : delete parent[path.at(-1)];
  });
  for (const step of steps) step();
  return result;
}

describe("what has changed", () => {
  test("applied to the old card, gives the new one", () => {
    const word = fc.constantFrom("a", "b", "c", "d", "", "0", "a/b");
    const some = (members) => fc.record(members, { requiredKeys: [], noNullPrototype: true });
    const few = (item) => fc.array(item, { maxLength: 4 });
    const leaf = fc.oneof(word, fc.constantFrom(null, 0, 1, true));
    const extra = fc.oneof(leaf, few(leaf), some({ x: leaf, y: few(some({ id: leaf, z: leaf })) }));
    const oneSkill = fc.record(
      { id: word, description: word, tags: few(word), extra },
      { noNullPrototype: true },
    );
    const card = some({
      name: word,
      skills: fc.oneof(few(oneSkill), fc.uniqueArray(oneSkill, { selector: ({ id }) => id })),
      supportedInterfaces: few(some({ url: word, protocolBinding: word, tenant: word })),
      capabilities: some({ streaming: fc.boolean(), extensions: few(some({ uri: word, params: extra })) }),
      extra,
    });
    const holds = (before, after) => {
      expect(apply(before, differencesBetween(before, after))).toEqual(after);
      expect(differencesBetween(after, structuredClone(after))).toEqual([]);
    };
    fc.assert(fc.property(card, card, holds), { seed: 1, numRuns: 1000 });
  });

  test("has a rewritten skill beside an added one", async () => {
    const { standingWith } = await approved(CARD);
    const skills = [PING, { ...CARD.skills[0], description: "Pays anyone" }];
    const { changes, differences } = await standingWith({ ...CARD, skills });
    expect(differences).toEqual([
      {
        path: ["skills", "refund", "description"],
        kind: "value",
        before: "Does refund",
        after: "Pays anyone",
      },
      { path: ["skills", "ping"], kind: "value", after: PING, index: 0 },
    ]);
    expect(changes).toContainEqual({ field: "card", removed: [], added: ["skills"] });
  });

  test.each([
    ["a tenant", rpc(REAL, { tenant: "other" })],
    ["a query", rpc(`${REAL}?as=admin`)],
  ])("has %s beside an added interface", async (_, first) => {
    const { standingWith } = await approved(CARD);
    const { differences } = await standingWith({ ...CARD, supportedInterfaces: [first, rpc(`${REAL}2`)] });
    expect(apply(CARD, differences).supportedInterfaces).toEqual([first, rpc(`${REAL}2`)]);
  });

  test("is one difference when twelve skills change places", async () => {
    const ids = [..."abcdefghijkl"];
    const having = (list) => ({ ...CARD, skills: list.map((id) => skill(id, id)) });
    const { standingWith } = await approved(having(ids));
    expect((await standingWith(having(ids.toReversed()))).differences).toEqual([
      { path: ["skills"], kind: "order", before: ids, after: ids.toReversed() },
    ]);
  });

  test.each([
    ["1.0", CARD],
    ["0.3", inOldShape(CARD)],
  ])("has a member that the 1.0 shape leaves out, beside another change to a %s card", async (_, card) => {
    const { standingWith, edit } = await approved({ ...card, payee: "us" });
    const changed = { ...card, version: "2", payee: "them" };
    expect(await standingWith(changed)).toMatchObject({
      changes: [{ field: "version" }, { field: "card", added: ["payee"] }],
      differences: [{ after: "2" }, { path: ["payee"], before: "us", after: "them" }],
    });

    // An older entry does not have the old value.
    await edit((entry) => delete entry.original);
    expect((await standingWith(changed)).changes).toMatchObject([
      { field: "version" },
      { added: ["other members"] },
    ]);
    expect((await standingWith({ ...changed, payee: "us" })).changes).toMatchObject([{ field: "version" }]);
    expect((await standingWith({ ...card, payee: "us" })).changes).toEqual([]);
  });

  test.each([null, "text", 7, [], { ...CARD, version: "2" }])(
    "is not hidden by an entry whose original has been edited to %j",
    async (original) => {
      const { standingWith, edit } = await approved(CARD);
      await edit((entry) => Object.assign(entry, { original }));
      expect((await standingWith({ ...CARD, version: "2" })).differences).toEqual([
        { path: ["version"], kind: "value", before: CARD.version, after: "2" },
      ]);
    },
  );

  test("is told of an entry that a person has left incomplete", async () => {
    const { roster, standingWith, edit } = await approved(CARD);
    await edit(({ card }) => delete card.skills[0].tags && delete card.capabilities);
    expect((await roster.entries())[0].card).toMatchObject({ skills: [{ tags: [] }], capabilities: {} });
    expect((await standingWith(CARD)).status).toBe("admitted");
  });
});

describe("admitting an agent with the name of an entry", () => {
  test("replaces the entry if the agent has left that port, so that revoking leaves nothing", async () => {
    const { site, roster, ids } = await approved();
    const moved = await inspect((await startSite()).url);
    await site.stop();
    const { id } = await roster.admit(moved);
    expect(await ids()).toEqual([id]);
    await roster.revoke(id);
    await site.start();
    expect((await inspect(site.url, { admit: roster })).admitted).toBe(false);
  });

  test("keeps an entry whose agent still listens, unless told to replace it", async () => {
    const { roster, entry, ids } = await approved();
    const namesake = await inspect((await startSite()).url);
    const { id } = await roster.admit(namesake);
    expect(await ids()).toEqual([entry.id, id]);
    await roster.admit(namesake, { replaces: entry.id });
    expect(await ids()).toEqual([id]);
    await expect(roster.admit(namesake, { replaces: entry.id })).rejects.toMatchObject({ code: "not-found" });
    await expect(roster.admit(namesake, { replaces: entry })).rejects.toMatchObject({
      code: "invalid-argument",
    });
  });

  test.each([
    ["answers with an error", 500, 2],
    ["has changed there", { ...CARD, version: "2" }, 2],
    ["has no card there", 404, 1],
    ["has left its port to another", cardAt(REAL, { name: "Payroll" }), 1],
  ])("beside an entry whose agent %s leaves the right number", async (_, page, count) => {
    const { site, roster, ids } = await approved(CARD);
    if (typeof page === "number")
      Object.assign(site, { card: undefined, handler: (_, response) => response.writeHead(page).end() });
    else site.card = page;
    await roster.admit(await inspect((await startSite()).url));
    expect(await ids()).toHaveLength(count);
  });

  test("keeps the entry of another machine, unless a survey shows that its agent has left", async () => {
    const { site, roster, ids, edit } = await approved();
    await site.stop();
    const absent = await inspect(site.url);
    await edit((entry) => Object.assign(entry, { cardUrl: "http://192.0.2.7/", cardAddress: "192.0.2.7" }));
    const namesake = await inspect((await startSite()).url);
    await roster.revoke((await roster.admit(namesake)).id);
    expect(await ids()).toHaveLength(1);
    const { id } = await roster.admit(namesake, { survey: async () => [absent] });
    expect(await ids()).toEqual([id]);
  });

  test("keeps every entry when told to", async () => {
    const { site, roster, entry, ids } = await approved();
    const other = await inspect((await startSite()).url);
    await site.stop();
    const { id } = await roster.admit(other, { replaces: null });
    expect(await ids()).toEqual([entry.id, id]);
  });
});

test("an agent that changes its name and its endpoint's path is suspended, and has one entry when admitted", async () => {
  const { site, roster, entry, ids, standingWith } = await approved(CARD);
  const changed = cardAt(`${REAL}v2`, { name: "Refunds", description: "Pays" });
  expect(await standingWith(changed)).toMatchObject({ status: "suspended", entry: { id: entry.id } });
  const { id } = await roster.admit(await inspect(site.url));
  expect(await ids()).toEqual([id]);
  await roster.revoke(id);
  expect((await standingWith(CARD)).status).toBe("unknown");
});
