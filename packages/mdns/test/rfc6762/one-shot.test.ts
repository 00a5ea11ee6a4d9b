// RFC 6762 5.1, 6.7: one-shot queries beside the normal ones, and how little their replies are trusted.
import { createMdns } from "@earshot/mdns";
import { describe, expect, test } from "vitest";
import {
  a,
  aaaa,
  DUAL_STACK,
  goodbye,
  HOST,
  nsec,
  OUR_A,
  PTR,
  qm,
  RIVAL_A,
  Scene,
  TYPE,
  unflushed,
  withTtl,
} from "./scene.ts";

const hinted = (record) => withTtl(10, unflushed(record));

/** A scene in which a one-shot query has just left. */
async function asking(name = HOST, type = "A", options = {}) {
  const scene = new Scene(options);
  const events = scene.listen(name, type, { hints: "ask" });
  await scene.wait(0);
  return Object.assign(scene, { events });
}

describe("a one-shot query", () => {
  test("[6762-5.1-a] leaves at once from another port, and the normal query follows", async () => {
    const scene = await asking();
    await scene.wait(5000);
    expect(scene.oneShots).toMatchObject([{ at: 0, to: undefined, questions: [qm(HOST, "A")] }]);
    expect(scene.oneShots[0].id).not.toBe(0);
    expect(scene.queries).toHaveLength(3);
  });

  test.each([
    [TYPE, "PTR", ["IPv4"]],
    [HOST, "A", ["IPv4", "IPv6"]],
  ])("for %s %s goes out on %j", async (name, type, families) => {
    const scene = await asking(name, type, DUAL_STACK);
    expect(scene.oneShots.map(({ family }) => family)).toEqual(families);
  });

  test("has an id that cannot be foretold", async () => {
    const ids = await Promise.all(
      [1, 2, 3].map(async (seed) => (await asking(HOST, "A", { seed })).oneShots[0].id),
    );
    expect(new Set(ids).size).toBe(3);
  });

  test("is not sent on waking, on a new address or on a new link", async () => {
    const scene = await asking();
    scene.mdns.claim([a("198.51.100.1", "other.local")]);
    await scene.settle();
    scene.us.sleep();
    scene.us.wake();
    await scene.wait(5000);
    scene.us.renumber(scene.network.link, [{ address: "10.9.9.1", family: "IPv4", prefixLength: 24 }]);
    scene.us.connect(scene.network.addLink());
    await scene.wait(5000);
    expect(scene.probes.length).toBeGreaterThan(0);
    expect(scene.oneShots).toEqual([]);
  });

  test("is sent at most once a second, however often the question is started", async () => {
    const scene = new Scene();
    for (let count = 0; count < 15; count++) {
      const events = scene.listen(HOST, "A", { hints: "ask" });
      await scene.wait(100);
      events.stop();
    }
    expect(scene.oneShots.map(({ at }) => at)).toEqual([0, 1000]);
  });

  test("is not sent unasked, with `oneShot: false`, or through a transport that cannot", async () => {
    const scene = new Scene();
    const { platform } = scene.us;
    const open = (...given) => ({ ...platform.open(...given), sendOneShot: undefined });
    scene.listen(HOST, "A");
    scene.mdns.resolveHost("other.local", { oneShot: false }).catch(() => {});
    for (const options of [{ platform, oneShot: false }, { platform: { ...platform, open } }]) {
      const mdns = createMdns(options);
      mdns.listen(TYPE, "PTR", () => {}, { hints: "ask" });
      mdns.claim([a("198.51.100.1", "third.local")]);
    }
    await scene.wait(5000);
    expect(scene.oneShots).toEqual([]);
    expect(scene.queries.filter(({ id }) => id !== 0)).toEqual([]);
  });

  test("makes a lookup end before the normal query's answer could come", async () => {
    const scene = new Scene({ seed: 5 });
    scene.peer.mdns.claimHost({ name: HOST });
    await scene.settle();
    const start = scene.network.now;
    expect(await scene.network.run(scene.mdns.resolveHost(HOST))).toMatchObject([
      { address: "198.51.100.2" },
    ]);
    expect(scene.network.now - start).toBeLessThanOrEqual(30);
  });
});

describe("a reply", () => {
  test("is a hint for 10 s at most, which is no known answer and does not end the back-off", async () => {
    const scene = await asking();
    scene.replyAtOnce([RIVAL_A, nsec(["AAAA"])]);
    await scene.wait(11_000);
    expect(scene.events).toMatchObject([
      { at: 0, type: "added", record: hinted(RIVAL_A) },
      { at: 10_000, type: "removed", reason: "expired" },
    ]);
    expect(scene.queries.filter(({ at }) => at < 4000)).toHaveLength(3);
    expect(scene.queries.flatMap(({ answers }) => answers)).toEqual([]);
  });

  test("is confirmed without an event, and only then reaches those who take no hints", async () => {
    const scene = await asking();
    scene.replyAtOnce(RIVAL_A);
    const [early, strict] = [
      scene.listen(HOST, "A"),
      await scene.wait(100).then(() => scene.listen(HOST, "A")),
    ];
    await scene.wait(0);
    expect([...early, ...strict]).toEqual([]);
    scene.tell(RIVAL_A);
    await scene.wait(60_000);
    for (const events of [scene.events, early, strict]) {
      expect(events).toMatchObject([{ type: "added", record: RIVAL_A }]);
    }
  });

  test("that is never confirmed is never seen by those who take no hints", async () => {
    const scene = await asking();
    const strict = scene.listen(HOST, "A");
    scene.replyAtOnce(RIVAL_A);
    await scene.wait(11_000);
    expect(strict).toEqual([]);
  });

  test("that was cut short brings the opening query forward, and no later one", async () => {
    const scene = await asking(TYPE, "PTR");
    for (const wait of [500, 3000]) {
      scene.replyAtOnce(PTR, { truncated: true });
      await scene.wait(wait);
    }
    expect(scene.queries.map(({ at }) => at)).toEqual([0, 1000, 3000]);
  });

  test("gives way to a unique answer, however soon that comes", async () => {
    const scene = await asking();
    scene.replyAtOnce(a("198.51.100.66"));
    await scene.wait(100);
    scene.tell(RIVAL_A);
    await scene.wait(1001);
    expect(scene.events.at(-1)).toMatchObject({ reason: "replaced", record: { address: "198.51.100.66" } });
  });

  test("cannot flush, withdraw, shorten or add to what multicast has said", async () => {
    const scene = await asking();
    scene.tell(RIVAL_A);
    await scene.wait(100);
    scene.replyAtOnce([a("198.51.100.66"), goodbye(RIVAL_A), withTtl(1, RIVAL_A)]);
    await scene.wait(60_000);
    expect(scene.events).toMatchObject([{ type: "added", record: RIVAL_A }]);
  });

  test.each([
    ["with another id", (scene) => scene.replyAtOnce(PTR, { id: scene.oneShots[0].id ^ 1 })],
    ["to another question", (scene) => scene.replyAtOnce(PTR, { questions: [qm(TYPE, "TXT")] })],
    ["without the question", (scene) => scene.replyAtOnce(PTR, { questions: [] })],
    ["that is a query", (scene) => scene.replyAtOnce(PTR, { response: false })],
    ["that was cut short", (scene) => scene.replyAtOnce(PTR, { truncated: true })],
    ["from off the link", (scene) => scene.replyAtOnce(PTR, {}, { source: "203.0.113.9" })],
    ["from another port", (scene) => scene.replyAtOnce(PTR, {}, { port: 53 })],
    ["after a second", (scene) => scene.wait(1000).then(() => scene.replyAtOnce(PTR))],
  ])("%s is ignored", async (_, reply) => {
    const scene = await asking(TYPE, "PTR");
    await reply(scene);
    await scene.wait(100);
    expect(scene.events).toEqual([]);
  });
});

describe("beside the first probe", () => {
  test("one query asks for the name, and its reply loses it", async () => {
    const scene = new Scene();
    const claim = scene.mdns.claim([OUR_A]);
    const outcome = claim.announced().catch(({ code }) => code);
    await scene.wait(250);
    expect(scene.oneShots).toMatchObject([{ at: scene.probes[0].at, questions: [qm(HOST, "ANY")] }]);
    scene.replyAtOnce(hinted(RIVAL_A));
    expect(await scene.network.run(outcome)).toBe("name-conflict");
    expect(scene.mdns.counters.conflicts).toBe(1);
  });

  test.each([
    ["with our own data", 0, hinted(OUR_A), {}],
    ["with a goodbye", 0, goodbye(aaaa("fd00::2")), {}],
    ["with another id", 0, hinted(RIVAL_A), { id: 0 }],
    ["once the name is won", 800, hinted(RIVAL_A), {}],
  ])("a reply %s changes nothing", async (_, wait, record, rest) => {
    const scene = new Scene();
    scene.mdns.claim([OUR_A]);
    while (scene.probes.length === 0) await scene.wait(5);
    await scene.wait(wait);
    scene.replyAtOnce(record, rest);
    await scene.wait(3000);
    expect([scene.probes.length, scene.oneShots.length, scene.mdns.counters.conflicts]).toEqual([3, 1, 0]);
  });
});
