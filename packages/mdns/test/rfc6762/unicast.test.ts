// RFC 6762 5.4, 5.5, 6.7, 11: replies to a single host, and who counts as a neighbour.
import { describe, expect, test } from "vitest";
import {
  answersIn,
  DUAL_STACK,
  expectBetween,
  expectUniform,
  HOST,
  INSTANCE,
  many,
  nsec,
  OUR_A,
  PTR,
  ptr,
  qm,
  qu,
  RIVAL_A,
  Scene,
  serving,
  srv,
  TYPE,
  txt,
  unflushed,
  withTtl,
} from "./scene.ts";

const PEER = { address: "198.51.100.2", port: 5353 };
const DIRECT = { to: "198.51.100.1" };
const LEGACY = { port: 40000 };

/** The scene once `milliseconds` have passed since our address was last multicast. */
async function afterMulticast(milliseconds) {
  const scene = await serving([OUR_A]);
  scene.ask(qm(HOST, "A"));
  await scene.wait(milliseconds);
  return scene;
}

describe.each([
  ["a QU question", qu(HOST, "A"), {}],
  ["a query sent to our address", qm(HOST, "A"), DIRECT],
])("[6762-5.4-b] [6762-5.5-a] %s", (_, question, route) => {
  test("is answered by unicast within a quarter of the TTL of the last multicast", async () => {
    const scene = await afterMulticast(29_999);
    expect(await scene.repliesTo(question, {}, route)).toMatchObject([{ to: PEER, answers: [OUR_A] }]);
  });

  test("is answered by multicast after that", async () => {
    const scene = await afterMulticast(30_001);
    expect(await scene.repliesTo(question, {}, route)).toMatchObject([{ to: undefined, answers: [OUR_A] }]);
  });
});

describe("unicast replies", () => {
  test.each([5000, 60_000])(
    "[6762-5.4-c] a QU probe %i ms after a multicast gets both at once",
    async (age) => {
      const scene = await afterMulticast(age);
      scene.mark();
      scene.probe(RIVAL_A, qu);
      await scene.wait(2000);
      expect(scene.sent).toMatchObject([
        { at: 0, to: PEER, answers: [OUR_A] },
        { at: 0, to: undefined, answers: [OUR_A] },
      ]);
    },
  );

  test("[6762-5.4-d] [6762-6-h] a unique one keeps the cache-flush bit and leaves at once, from 5353", async () => {
    const scene = await serving([OUR_A]);
    expect(await scene.repliesTo(qu(HOST, "A"))).toMatchObject([
      { at: 0, from: { port: 5353 }, to: PEER, questions: [], answers: [{ cacheFlush: true, ttl: 120 }] },
    ]);
  });

  test.each([
    [20, 120, false],
    [400, 500, true],
  ])("[6762-5.4-d] a shared one waits %i to %i ms (truncated: %s)", (least, most, truncated) =>
    expectUniform(least, most, async (seed) => {
      const replies = await (await serving([PTR], { seed })).repliesTo(qu(TYPE, "PTR"), { truncated });
      expect(replies).toMatchObject([{ to: PEER }]);
      return replies[0].at;
    }),
  );

  test("[6762-6-i] a record asked for by both QM and QU is multicast", async () => {
    const scene = await serving([OUR_A]);
    expect(await scene.repliesTo([qm(HOST, "A"), qu(HOST, "ANY")])).toMatchObject([{ to: undefined }]);
  });

  test("[6762-6-i] so it is when the QU question comes in a later part of a truncated query", async () => {
    const scene = await serving([OUR_A]);
    scene.ask(qm(HOST, "A"), { truncated: true });
    expect(await scene.repliesTo(qu(HOST, "ANY"), { truncated: true })).toMatchObject([{ to: undefined }]);
  });
});

describe("sources outside the link's subnets", () => {
  test.each([
    ["203.0.113.9", "198.51.100.1", 5353],
    ["203.0.113.9", "198.51.100.1", 40000],
    ["2001:db8::9", "fd00:a2a::1", 5353],
  ])("[6762-5.5-b] a query from %s sent to %s from port %i is dropped", async (source, to, port) => {
    const scene = await serving([OUR_A], DUAL_STACK);
    expect(await scene.repliesTo(qm(HOST, "A"), {}, { source, to, port })).toEqual([]);
    expect(await scene.repliesTo(qm(HOST, "A"), {}, { to, port })).toHaveLength(1);
  });

  test("[6762-11-d] a multicast QU question is answered by multicast", async () => {
    const scene = await serving([OUR_A]);
    const replies = await scene.repliesTo(qu(HOST, "A"), {}, { source: "203.0.113.9" });
    expect(replies).toMatchObject([{ to: undefined, answers: [OUR_A] }]);
  });

  test.each([
    ["a multicast response is used", { source: "203.0.113.9" }, 1],
    ["a unicast response is discarded", { source: "203.0.113.9", ...DIRECT }, 0],
  ])("[6762-11-b] [6762-11-c] %s", async (_, route, count) => {
    const scene = new Scene();
    const events = scene.listen(HOST, "A");
    await scene.wait(200);
    scene.tell(RIVAL_A, {}, route);
    await scene.wait(10);
    expect(events).toHaveLength(count);
  });
});

describe("responses that must not be believed", () => {
  test.each([
    ["one from another port", LEGACY],
    ["a unicast one, which we never ask for,", DIRECT],
  ])("[6762-6-h] [6762-6-j] %s is neither cached nor a conflict", async (_, route) => {
    const scene = await serving([OUR_A]);
    const events = scene.listen(TYPE, "PTR");
    await scene.wait(200);
    scene.tell([PTR, RIVAL_A], {}, route);
    await scene.wait(2000);
    expect(events).toEqual([]);
    expect(scene.probes).toEqual([]);
  });
});

describe("legacy queries", () => {
  const forLegacy = (ours) => unflushed(withTtl(10, ours));

  test.each([
    ["IPv4", "198.51.100.2"],
    ["IPv6", "fe80::2"],
  ])("[6762-6.7-a] on %s the only reply goes to the source address and port", async (family, address) => {
    const scene = await serving([OUR_A], DUAL_STACK);
    await scene.wait(60_000);
    expect(await scene.repliesTo(qm(HOST, "A"), {}, { ...LEGACY, family })).toMatchObject([
      { from: { port: 5353 }, to: { address, port: 40000 } },
    ]);
  });

  test("[6762-6.7-b] [6762-6.7-c] [6762-10.2-c] the reply echoes ID and question, with TTL 10 and no flush bit", async () => {
    const scene = await serving([PTR, srv(631), txt("a=1"), OUR_A]);
    const question = qm("_IPP._tcp.local", "PTR");
    const [reply] = await scene.repliesTo(question, { id: 0xbeef }, LEGACY);
    expect(reply).toMatchObject({ id: 0xbeef, truncated: false });
    expect(reply.questions).toEqual([question]);
    expect(reply.answers).toEqual([forLegacy(PTR)]);
    expect(reply.additionals).toEqual([srv(631), txt("a=1"), OUR_A, nsec(["A"])].map(forLegacy));
  });

  test("[6762-6.7-c] a TTL under 10 s is not raised", async () => {
    const scene = await serving([withTtl(4, OUR_A)]);
    expect(answersIn(await scene.repliesTo(qm(HOST, "A"), {}, LEGACY))).toMatchObject([{ ttl: 4 }]);
  });

  test("[6762-18.5-a] a reply that does not fit one packet is marked truncated", async () => {
    const scene = await serving(many(200, (index) => ptr(`Printer ${index}`)));
    const replies = await scene.repliesTo(qm(TYPE, "PTR"), {}, LEGACY);
    expect(replies).toMatchObject([{ truncated: true }]);
    expectBetween(replies[0].bytes.length, 512, 1452);
  });

  test("[6762-18.14-c] the SRV target is written out in full", async () => {
    const scene = await serving([srv(631), OUR_A]);
    const [{ bytes }] = await scene.repliesTo([qm(HOST, "A"), qm(INSTANCE, "SRV")], {}, LEGACY);
    expect(Buffer.from(bytes).toString("latin1")).toContain("\x02\x77\x07printer\x05local\0");
  });
});
