import { fork } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { takeLock } from "../src/admission/lock.ts";
import { anyOf, openRoster } from "../src/index.ts";
import { cardAt } from "./support/cards.ts";
import { a, b, cardWith, factsFor, keysA, keysB, LOCALHOST, signed } from "./support/facts.ts";
import { eventually, listOf, temporaryPath } from "./support/sites.ts";

vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  return { ...real, rename: vi.fn(real.rename), mkdir: vi.fn(real.mkdir) };
});

const pin = { kind: "card", digest: "sha256:0", addresses: [] };
const entryOf = (id) => ({
  id,
  name: id,
  admittedAt: "",
  cardUrl: null,
  pin,
  card: cardAt("https://a.example/"),
});
const fill = (path, ...ids) => fs.writeFile(path, JSON.stringify({ version: 1, agents: ids.map(entryOf) }));
const idsIn = async (path) => (await (await openRoster(path)).entries()).map(({ id }) => id);
const revoke = async (path, id) => (await openRoster(path)).revoke(id);
const systemError = (code) => Object.assign(new Error(code), { code });
const isRoot = process.getuid?.() === 0;

async function rosterOf(...ids) {
  const path = await temporaryPath("roster.json");
  await fill(path, ...ids);
  return path;
}

async function someAgent() {
  return (await listOf([{ id: "x", card: cardAt("https://x.example/") }])).snapshot()[0];
}

/** Dates a lock, as if time had passed. */
async function date(lock, time) {
  for (const name of await fs.readdir(lock).catch(() => [])) await fs.utimes(join(lock, name), time, time);
  await fs.utimes(lock, time, time).catch(() => {});
}

// On Windows, a file that the halted writer holds open cannot be cleared away until it lets go.
describe.skipIf(process.platform === "win32")("a writer that halts at any step of a write", () => {
  function writerOf(path) {
    const program = fileURLToPath(new URL("support/stepping-writer.ts", import.meta.url));
    const writer = fork(program, [path], { execArgv: ["--import", "tsx"] });
    onTestFinished(() => void writer.kill());
    return async (message) => (await once(writer.send(message) && writer, "message"))[0];
  }

  test("undoes no revocation and takes away no lock when it goes on, and leaves nothing if it never does", async () => {
    const path = await rosterOf();
    const [tell, lock, steps] = [writerOf(path), `${path}.lock`, []];
    for (let step = 0; ; step++) {
      await fill(path, "a", "b", "c");
      const { halted } = await tell({ step });
      if (!halted) break;
      steps.push(halted);
      await date(lock, 0);
      await revoke(path, "b");
      // Had it been killed, this is what would be left.
      expect(await fs.readdir(dirname(path)), halted).toEqual(["roster.json"]);

      const hasCommitted = !(await idsIn(path)).includes("a");
      const held = await takeLock(lock, undefined);
      const resumed = tell({});
      // It either waits for the lock or has only its own to clear away.
      if (hasCommitted) await resumed;
      else await eventually(async () => expect(await idsIn(path)).toEqual(["a", "c"]));
      await held.file.writeFile(await fs.readFile(path));
      await fs.rename(held.path, path);
      await held.release();
      expect([await resumed, await idsIn(path)], halted).toEqual([{ outcome: "done" }, ["c"]]);
    }
    expect(steps).toEqual(
      expect.arrayContaining(["mkdir", "open", "readFile", "writeFile", "sync", "rename", "rmdir"]),
    );
  }, 120_000);
});

test("a file in the lock's place is named, and nothing is touched", async () => {
  const path = await rosterOf("a");
  await fs.writeFile(`${path}.lock`, "mine");
  await date(`${path}.lock`, 0);
  await expect(revoke(path, "a")).rejects.toMatchObject({
    code: "roster-locked",
    message: expect.stringContaining("roster.json.lock is in the place"),
  });
  expect([await idsIn(path), await fs.readFile(`${path}.lock`, "utf8")]).toEqual([["a"], "mine"]);
});

describe.skipIf(process.platform === "win32")("with owners, modes and links", () => {
  test("a write keeps the mode, whatever the umask", async () => {
    const path = await rosterOf("a");
    await fs.chmod(path, 0o666);
    await revoke(path, "a");
    expect((await fs.stat(path)).mode & 0o777).toBe(0o666);
  });

  test.skipIf(!isRoot)("root keeps the owner, and gives a new roster to its folder's", async ({ skip }) => {
    const path = await rosterOf("a");
    await fs.chown(path, 1234, 2345).catch(() => skip("This root may not give files away."));
    await revoke(path, "a");
    expect(await fs.stat(path)).toMatchObject({ uid: 1234, gid: 2345 });

    await fs.chown(dirname(path), 77, 88);
    const fresh = await openRoster(join(dirname(path), "new", "roster.json"));
    await fresh.admit(await someAgent());
    expect(await fs.stat(fresh.path)).toMatchObject({ uid: 77, gid: 88, mode: 0o100600 });
    expect(await fs.stat(dirname(fresh.path))).toMatchObject({ uid: 77, gid: 88 });
  });

  test("a dangling link stays, and its target is made", async () => {
    const link = await temporaryPath("roster.json");
    await fs.symlink("volume/real.json", link);
    await (await openRoster(link)).admit(await someAgent());
    expect([await fs.readlink(link), await fs.readdir(join(dirname(link), "volume"))]).toEqual([
      "volume/real.json",
      ["real.json"],
    ]);
  });

  test("a roster that is mounted by itself says to mount its folder", async () => {
    const path = await rosterOf("a");
    vi.mocked(fs.rename).mockRejectedValue(systemError("EBUSY"));
    onTestFinished(() => void vi.mocked(fs.rename).mockReset());
    await expect(revoke(path, "a")).rejects.toMatchObject({
      code: "roster-io",
      errno: "EBUSY",
      message: expect.stringContaining("mount its folder"),
    });
    expect([await idsIn(path), await fs.readdir(dirname(path))]).toEqual([["a"], ["roster.json"]]);
  });
});

test.each(["EPERM", "EACCES", "EBUSY"])("a passing %s, as on Windows, is tried again", async (code) => {
  const path = await rosterOf("a");
  for (const operation of [fs.rename, fs.mkdir])
    vi.mocked(operation).mockRejectedValueOnce(systemError(code));
  await revoke(path, "a");
  expect(await idsIn(path)).toEqual([]);
});

test("a writer whose lock is taken each time gives up after five, and has changed nothing", async () => {
  const path = await rosterOf("a");
  vi.mocked(fs.rename).mockClear().mockRejectedValue(systemError("ENOENT"));
  onTestFinished(() => void vi.mocked(fs.rename).mockReset());
  await expect(revoke(path, "a")).rejects.toMatchObject({
    code: "roster-locked",
    message: expect.stringContaining("keep taking"),
  });
  expect([vi.mocked(fs.rename).mock.calls.length, await idsIn(path)]).toEqual([5, ["a"]]);
});

test.skipIf(process.platform === "win32")(
  "a ring of links is an error, and an edit of the same size is seen",
  async () => {
    const path = await rosterOf("a");
    const roster = await openRoster(path);
    await fs.writeFile(path, (await fs.readFile(path, "utf8")).replaceAll('"a"', '"b"'));
    await eventually(async () => expect((await roster.entries())[0].id).toBe("b"));
    await fs.rm(path);
    await fs.symlink(path, path);
    await expect(roster.admit(await someAgent(), { replaces: null })).rejects.toMatchObject({
      code: "roster-io",
      errno: "ELOOP",
    });
  },
);

test("onError hears once of a roster that cannot be read, with no agent in sight", async () => {
  const [path, onError] = [await rosterOf("a"), vi.fn()];
  await listOf([], { admit: anyOf(await openRoster(path)), onError });
  await fs.rm(path);
  await fs.mkdir(path);
  await eventually(() =>
    expect(onError.mock.calls).toMatchObject([[{ code: "roster-io" }, { strategy: "policy" }]]),
  );
  await fs.writeFile(`${path}.new`, "{");
  await fs.rmdir(path);
  await fs.rename(`${path}.new`, path);
  await eventually(() =>
    expect(onError.mock.calls.map(([{ code }]) => code)).toEqual(["roster-io", "roster-damaged"]),
  );
});

describe("a roster's file", () => {
  async function rosterWith(change, card = signed(cardWith(LOCALHOST), a, b)) {
    const path = await temporaryPath("roster.json");
    await (await openRoster(path)).admit(await factsFor(card, { keys: [keysA, keysB] }));
    const document = JSON.parse(await fs.readFile(path, "utf8"));
    const changed = change(document, document.agents[0]);
    await fs.writeFile(
      path,
      typeof changed === "string" || Buffer.isBuffer(changed) ? changed : JSON.stringify(document),
    );
    return path;
  }
  const set = (object, name, value) => void Object.assign(object, { [name]: value });

  test.each([
    ["a key that does not match its thumbprint", (_, { pin }) => set(pin, "key", keysB.keys[0])],
    ["a second key that does not", (_, { pin }) => set(pin.others[0], "key", keysA.keys[0])],
    ["another kind of pin", (_, { pin }) => set(pin, "kind", "name")],
    ["a card pin without a digest", (_, { pin }) => set(pin, "kind", "card")],
    ["no pin", (_, entry) => set(entry, "pin", null)],
    ["addresses that are no list", (_, { pin }) => set(pin, "addresses", "192.0.2.7")],
    ["an address that is no text", (_, { pin }) => set(pin, "addresses", ["192.0.2.7", 7])],
    ["a card that is no card", (_, { card }) => set(card, "name", undefined)],
    ...["id", "name", "admittedAt", "cardUrl"].map((name) => [
      `a number for its ${name}`,
      (_, entry) => set(entry, name, 1),
    ]),
  ])("is damaged by an entry with %s", async (_, change) => {
    await expect(openRoster(await rosterWith(change))).rejects.toMatchObject({
      code: "roster-damaged",
      message: expect.stringContaining("/agents/0 is not a whole entry"),
    });
  });

  test.each([
    ["roster-damaged", "not UTF-8", () => Buffer.from("\ufeff{}", "utf16le")],
    ["roster-damaged", "from line 2", () => "{\n,"],
    ["roster-damaged", "no version", () => "null"],
    ["roster-damaged", "no version", (document) => set(document, "version", 0)],
    ["roster-damaged", "no version", (document) => set(document, "version", "1")],
    ["roster-damaged", "not a list", (document) => set(document, "agents", {})],
    ["roster-newer", "has version 2", (document) => set(document, "version", 2)],
  ])("gives %s: %s (%#)", async (code, words, change) => {
    await expect(openRoster(await rosterWith(change))).rejects.toMatchObject({
      code,
      message: expect.stringContaining(words),
    });
  });

  test("opens with a byte-order mark, no card URL and a relative endpoint, and keeps unknown members", async () => {
    const edit = (document, entry) => {
      Object.assign(entry, { cardUrl: null }).card.supportedInterfaces[0].url = "/a2a";
      return `\ufeff${JSON.stringify({ ...document, team: "x" })}`;
    };
    const roster = await openRoster(await rosterWith(edit, cardWith(LOCALHOST)));
    const [{ id, card }] = await roster.entries();
    expect([card.name, card.supportedInterfaces[0].url]).toEqual(["Returns", "/a2a"]);
    await roster.revoke(id);
    expect(await fs.readFile(roster.path, "utf8")).toBe(
      '{\n  "version": 1,\n  "agents": [],\n  "team": "x"\n}\n',
    );
  });

  test("is made with its folders, for its owner alone, and takes no entry that would damage it", async () => {
    const path = await temporaryPath("a/b/roster.json");
    const [roster, agent] = [await openRoster(path), await factsFor(cardWith(LOCALHOST))];
    await roster.admit(agent);
    const modes = await Promise.all(
      [path, `${path}/..`].map(async (each) => (await fs.stat(resolve(each))).mode & 0o777),
    );
    expect(modes).toEqual([0o600, 0o700]);
    await expect(roster.admit({ ...agent, digest: 1 }, { replaces: null })).rejects.toMatchObject({
      code: "invalid-argument",
      message: expect.stringContaining("cannot be stored"),
    });
    await expect(roster.admit(agent, { signal: AbortSignal.abort("stop") })).rejects.toBe("stop");
    expect(await roster.entries()).toHaveLength(1);
  });

  test("that is a folder cannot be used", async () => {
    await expect(openRoster(resolve(await temporaryPath("x"), ".."))).rejects.toMatchObject({
      code: "roster-io",
      errno: "EISDIR",
      message: expect.stringMatching(/^Cannot use the roster .*read$/),
    });
  });
});
