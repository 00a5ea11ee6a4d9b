import { execFile } from "node:child_process";
import { copyFile, mkdir, readdir, readFile, rename, rmdir, utimes, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { cardAt, skill } from "../../agent-directory/test/support/cards.ts";
import { generateKey, inspect, openRoster, publicKeys, signCard } from "../src/index.ts";
import {
  eventually,
  hitFor,
  loopbackStage,
  manualSource,
  serviceFor,
  startSite,
  temporaryPath,
} from "./support/stage.ts";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const key = generateKey();
const keys = publicKeys(key);
const REAL = "https://agent.example.com/";
const signed = (card, by = key) => signCard(card, by).card;

/** A roster that has admitted a site with this card. */
async function approved(card) {
  const site = Object.assign(await startSite(), { card });
  const roster = await openRoster(await temporaryPath("new/roster.json"));
  const entry = await roster.admit(await inspect(site.url, { keys }));
  async function standingWith(next, at = site) {
    at.card = next;
    const agent = await inspect(serviceFor(at, { name: "Any other name" }), { admit: roster });
    const { status, changes } = await roster.standing(agent);
    expect(agent.admitted).toBe(status === "admitted");
    return [status, ...changes.map(({ field }) => field)].join(" ");
  }
  return { site, roster, entry, standingWith };
}

describe("a pin", () => {
  test("on an unsigned card holds it to its digest", async () => {
    const card = cardAt(REAL);
    const { entry, standingWith } = await approved(card);
    expect(entry.pin).toEqual({ kind: "card", digest: expect.stringMatching(/^sha256:/), addresses: [] });
    expect(await standingWith(card)).toBe("admitted");
    expect(await standingWith({ ...card, skills: [skill("wire", "money")] })).toBe("suspended skills tags");
    expect(await standingWith(cardAt("https://evil.example.com/"))).toBe("suspended interfaces");
    expect(await standingWith({ ...card, description: "Other" })).toBe("suspended card");
    expect(await standingWith({ ...card, unknownMember: 1 })).toBe("suspended card");
    const renamed = cardAt("https://other.example.com/", { name: "Other" });
    expect(await standingWith(renamed)).toBe("suspended name interfaces");
    expect(await standingWith({ ...renamed, description: "Other" })).toBe("unknown");
  });

  test("on a key covers what that key signs for this agent, with no other source of keys", async () => {
    const { entry, standingWith } = await approved(signed(cardAt(REAL)));
    expect(entry.pin).toMatchObject({ kind: "key", key: keys.keys[0] });
    expect(await standingWith(signed(cardAt("https://new.example.com/", { version: "2" })))).toBe(
      "admitted version interfaces",
    );
    expect(await standingWith(signed(cardAt(REAL, { name: "Renamed" })))).toBe("admitted name");
    const sibling = signed(cardAt("https://other.example.com/", { name: "Sibling" }));
    expect(await standingWith(sibling, await startSite())).toBe("unknown");
    expect(await standingWith(sibling)).toBe("suspended name interfaces");
    expect(await standingWith(cardAt(REAL))).toBe("suspended key");
    expect(await standingWith(signed(cardAt(REAL), generateKey({ keyId: key.kid })))).toBe("suspended key");
    expect(await standingWith(signed(cardAt("http://localhost:9000/")))).toBe("suspended interfaces address");
  });

  test.each([
    ["an unsigned", cardAt("http://localhost:9000/")],
    ["a signed", signed(cardAt("http://localhost:9000/"))],
  ])("on %s localhost card does not cover a copy at another address", async (_, card) => {
    const { roster, site } = await approved(card);
    const genuine = await inspect(site.url, { admit: roster });
    const endpoints = genuine.endpoints.map((endpoint) => ({ ...endpoint, address: "198.51.100.66" }));
    const copy = { ...genuine, address: "198.51.100.66", endpoint: endpoints[0], endpoints };
    expect([await roster.policy(genuine), await roster.policy(copy)]).toEqual([true, false]);
    expect((await roster.standing(copy)).changes).toEqual([
      { field: "address", removed: ["127.0.0.1"], added: ["198.51.100.66"] },
    ]);
  });

  test("on a .local card does not cover a stranger's pointer to it, whose calls would go by that name", async () => {
    const site = Object.assign(await startSite(), { card: cardAt("http://agent.local:9000/") });
    const roster = await openRoster(await temporaryPath("roster.json"));
    await roster.admit(await inspect(serviceFor(site)));
    const under = (host) => inspect(serviceFor(site, { host }), { admit: roster });
    expect((await under("agent-0a1b2c.local")).admitted).toBe(true);
    const resolver = async () => [{ address: "192.0.2.66" }];
    const pointer = await inspect(serviceFor(site, { host: "stranger.local" }), { admit: roster, resolver });
    expect(pointer).toMatchObject({ endpoint: { address: "192.0.2.66" }, admitted: false });
    expect((await roster.standing(pointer)).changes).toEqual([
      { field: "address", removed: ["127.0.0.1"], added: ["192.0.2.66"] },
    ]);
  });

  test("is the snapshot that was shown; approving again replaces it, and a namesake does not", async () => {
    const { site, roster, standingWith } = await approved(cardAt(REAL));
    site.card = cardAt(REAL, { version: "2" });
    const shown = await inspect(site.url);
    site.card = cardAt(REAL, { version: "3" });
    await roster.admit(shown);
    expect(await standingWith(site.card)).toBe("suspended version");
    await roster.admit(await inspect((await startSite()).url));
    expect((await roster.entries()).map(({ card }) => card.version)).toEqual(["2", "1.0.0"]);
  });

  test("never holds a private key, even when one verified the card", async () => {
    const { site, roster } = await approved(signed(cardAt(REAL)));
    await roster.admit(await inspect(site.url, { keys: { keys: [key] } }));
    expect(await readFile(roster.path, "utf8")).not.toContain(key.d);
  });
});

describe("a list with a roster", () => {
  test("[a2a-4-d] stores nothing before admission, and follows another writer's decisions", async () => {
    const [path, site] = [await temporaryPath("roster.json"), await startSite()];
    const [roster, operator] = [await openRoster(path), await openRoster(path)];
    const agents = await loopbackStage().discover({ admit: roster, sources: [manualSource([hitFor(site)])] });
    const [agent] = agents.snapshot();
    expect([agent.refusal, await readdir(dirname(path))]).toEqual(["It is not in the roster.", []]);
    const { id } = await operator.admit(agent);
    expect((await (await agents.find()).fetch("")).status).toBe(404);
    await operator.revoke(id);
    await eventually(() => expect(agents.get(agent.id).admitted).toBe(false));
    await expect(operator.revoke(id)).rejects.toMatchObject({ code: "not-found" });
  });

  test.each(["open", "closed"])("stops an earlier snapshot's calls on revocation, when %s", async (state) => {
    const site = await startSite();
    const roster = await openRoster(await temporaryPath("roster.json"));
    const { id } = await roster.admit(await inspect(site.url));
    const agents = await loopbackStage().discover({ admit: roster, sources: [manualSource([hitFor(site)])] });
    const agent = await agents.find();
    if (state === "closed") await agents.close();
    expect((await agent.fetch("")).status).toBe(404);
    await roster.revoke(id);
    await expect(agent.pickEndpoint()).rejects.toMatchObject({ code: "not-admitted" });
    await expect(agent.fetch("")).rejects.toMatchObject({ code: "not-admitted" });
  });

  test("admits nobody while the file cannot be read, and recovers with it", async () => {
    const { site, roster } = await approved(signed(cardAt(REAL)));
    const agents = await loopbackStage().discover({ admit: roster, sources: [manualSource([hitFor(site)])] });
    const { id } = await agents.find();
    await rename(roster.path, `${roster.path}.away`);
    await mkdir(roster.path);
    await eventually(() => expect(agents.get(id).refusal).toContain("Cannot use the roster"));
    await rmdir(roster.path);
    await rename(`${roster.path}.away`, roster.path);
    await eventually(() => expect(agents.get(id).admitted).toBe(true));
  });

  test("refuses to admit an unusable card or a bad signature", async () => {
    const { site, roster } = await approved(cardAt(REAL));
    for (const card of [{}, { ...signed(cardAt(REAL)), version: "2" }]) {
      site.card = card;
      await expect(roster.admit(await inspect(site.url, { keys }))).rejects.toMatchObject({
        code: "not-admitted",
      });
    }
  });
});

describe("the file", () => {
  test("of version 1 always opens, and admits what it did", async () => {
    const path = await temporaryPath("roster.json");
    await copyFile(here("fixtures/roster-v1.json"), path);
    const roster = await openRoster(path);
    const entries = await roster.entries();
    expect(entries.map(({ pin }) => pin.kind)).toEqual(["key", "card"]);
    for (const { card } of entries) {
      const site = Object.assign(await startSite(), { card });
      expect((await inspect(site.url, { admit: roster })).admitted).toBe(true);
    }
  });

  test("may be saved with a BOM and CRLF, and keeps members that we do not know", async () => {
    const { roster, entry } = await approved(cardAt(REAL));
    const edited = JSON.stringify({ version: 1, note: "mine", agents: [entry] }, null, "\t");
    await writeFile(roster.path, `\ufeff${edited.replaceAll("\n", "\r\n")}`);
    expect(await roster.revoke(entry.id)).toEqual(entry);
    expect(JSON.parse(await readFile(roster.path, "utf8"))).toEqual({ version: 1, note: "mine", agents: [] });
  });

  test.each([
    ["", "roster-damaged"],
    ["null", "roster-damaged"],
    ['{"version":1,"agents":[', "roster-damaged"],
    ['{"version":1,"agents":[{"id":"a"}]}', "roster-damaged"],
    ['{"version":2}', "roster-newer"],
  ])("%j is %s: it admits nobody and is never overwritten", async (text, code) => {
    const { site, roster } = await approved(cardAt(REAL));
    await writeFile(roster.path, text);
    const agent = await inspect(site.url, { admit: roster });
    expect(agent).toMatchObject({ admitted: false, refusal: expect.stringContaining(roster.path) });
    await expect(openRoster(roster.path)).rejects.toMatchObject({ code });
    await expect(roster.admit(agent)).rejects.toMatchObject({ code });
    expect([await readFile(roster.path, "utf8"), await readdir(dirname(roster.path))]).toEqual([
      text,
      ["roster.json"],
    ]);
  });

  test.each([
    ['{\r\n"version": 1,\r\n"agents": [\r\n{},\r\n]\r\n}', "line 5"],
    ['{\n"version": 1\n"agents": []\n}', "line 3"],
    ['{\n"version": 1,\n"agents": [', "line 3"],
    ["<<<<<<< HEAD\n{}", "line 1"],
    [Buffer.from("\ufeff{}", "utf16le"), "not UTF-8"],
  ])("that is not JSON says where (%#)", async (text, place) => {
    const path = await temporaryPath("roster.json");
    await writeFile(path, text);
    await expect(openRoster(path)).rejects.toThrow(place);
  });

  test("loses nothing to two processes that write at once, after a writer died holding the lock", async () => {
    const path = await temporaryPath("roster.json");
    await mkdir(`${path}.lock`);
    await utimes(`${path}.lock`, 0, 0);
    const write = (prefix) =>
      promisify(execFile)(
        process.execPath,
        ["--import", "tsx", here("support/roster-writer.ts"), path, prefix],
        { cwd: here("../../..") },
      );
    await Promise.all([write("a"), write("b")]);
    expect(await (await openRoster(path)).entries()).toHaveLength(40);
    expect(await readdir(dirname(path))).toEqual(["roster.json"]);
  });
});
