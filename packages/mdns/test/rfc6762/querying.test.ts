// RFC 6762 5.1 to 5.4, 7.1 to 7.3, as a querier: when we ask, and what a query lists.
import { describe, expect, test } from "vitest";
import {
  answersIn,
  DUAL_STACK,
  expectUniform,
  gapsOf,
  goodbye,
  HOST,
  holding,
  many,
  PTR,
  ptr,
  qm,
  qu,
  RIVAL_A,
  Scene,
  TYPE,
  unflushed,
  withTtl,
} from "./scene.ts";

describe("a standing question", () => {
  test("[6762-5.2-c] opens after 20 to 120 ms", () =>
    expectUniform(20, 120, async (seed) => {
      const scene = new Scene({ seed });
      scene.listen(TYPE, "PTR");
      await scene.wait(500);
      return scene.queries[0].at;
    }));

  test("[6762-5.2-a] [6762-5.2-b] is repeated after 1 s, then at doubling gaps up to an hour", async () => {
    const scene = new Scene();
    scene.listen(TYPE, "PTR");
    await scene.wait(4.5 * 3_600_000);
    expect(gapsOf(scene.queries)).toEqual([...many(12, (n) => 1000 * 2 ** n), ...many(3, () => 3_600_000)]);
  });

  test("[6762-5.2-a] is not hurried by shared answers or by a second client", async () => {
    const scene = new Scene();
    scene.listen(TYPE, "PTR");
    for (let round = 0; round < 16; round++) {
      await scene.wait(1000);
      scene.tell([ptr(`Printer ${round}`), goodbye(ptr(`Printer ${round - 2}`))]);
      scene.listen(TYPE, "PTR");
    }
    expect(gapsOf(scene.queries)).toEqual([1000, 2000, 4000, 8000]);
  });

  test("[6762-5.2-g] ends with a unique answer, until 80 to 82 % of its TTL", () =>
    expectUniform(96_000, 98_400, async (seed) => {
      const scene = await holding([RIVAL_A], { seed });
      await scene.wait(100_000);
      return scene.queries[0].at;
    }));

  test("[6762-15.1-b] is QM at start, after waking and on a new link", async () => {
    const scene = new Scene();
    scene.listen(TYPE, "PTR");
    await scene.wait(200);
    scene.us.sleep();
    await scene.wait(60_000);
    scene.us.wake();
    scene.us.connect(scene.network.addLink());
    await scene.wait(200);
    expect(scene.queries.flatMap(({ questions }) => questions)).toEqual(many(3, () => qm(TYPE, "PTR")));
  });

  test("[6762-5.1-a] a one-shot question may use port 5353, since it has a full querier behind it", async () => {
    const scene = new Scene();
    const asking = scene.mdns.ask(TYPE, "PTR");
    await scene.wait(200);
    scene.tell(PTR);
    expect(await scene.network.run(asking)).toEqual([{ record: PTR, interface: "eth0" }]);
    expect(scene.network.now).toBe(3000);
    await scene.wait(60_000);
    expect(gapsOf(scene.queries)).toEqual([1000]);
    expect(scene.queries[1]).toMatchObject({ from: { port: 5353 }, answers: [{ target: PTR.target }] });
  });
});

describe("the known answers of our queries", () => {
  test("[6762-7.1-a] [6762-7.1-c] are listed with the TTL they have left, while that is half or more", async () => {
    const scene = await holding([withTtl(100, PTR), withTtl(60, ptr("Brief"))]);
    await scene.wait(47_000);
    const ttls = scene.queries.map(({ answers }) => answers.map(({ ttl }) => ttl));
    // The queries leave just under 1, 3, 7, 15 and 31 s after the answer.
    expect(ttls).toEqual([[99, 59], [97, 57], [93, 53], [85, 45], [69]]);
  });

  test("[6762-10.2-c] carry no cache-flush bit", async () => {
    const scene = new Scene();
    scene.listen(HOST, "ANY");
    await scene.wait(200);
    scene.tell(RIVAL_A);
    await scene.wait(1000);
    expect(answersIn(scene.queries)).toEqual([unflushed(withTtl(119, RIVAL_A))]);
  });

  test("[6762-7.1-a] are those of the link that is asked", async () => {
    const scene = await holding([PTR], { links: (network) => [network.link, network.addLink()] });
    await scene.wait(1000);
    const counts = scene.queries.map(({ link, answers }) => [link === scene.network.link, answers.length]);
    expect(counts.sort()).toEqual([
      [false, 0],
      [true, 1],
    ]);
  });

  test("[6762-7.2-a] [6762-17-a] run on at once in packets without questions, all but the last truncated", async () => {
    const pointers = many(200, (index) => ptr(`Printer ${index}`));
    const scene = await holding(pointers);
    await scene.wait(1000);
    const { queries } = scene;
    expect(queries.map(({ questions, truncated }) => [questions.length, truncated])).toEqual([
      [1, true],
      [0, true],
      [0, true],
      [0, false],
    ]);
    expect(gapsOf(queries)).toEqual([0, 0, 0]);
    expect(answersIn(queries)).toEqual(pointers.map((each) => withTtl(4499, each)));
    for (const { bytes } of queries) expect(bytes.length).toBeLessThanOrEqual(1452);
  });

  test("[6762-7.1-d] another host's known answers and proposals are not cached", async () => {
    const scene = new Scene();
    const events = scene.listen(TYPE, "PTR");
    await scene.wait(200);
    scene.ask(qm(TYPE, "PTR"), { answers: [PTR] });
    scene.ask(qm(TYPE, "ANY"), { authorities: [PTR] });
    await scene.wait(5000);
    expect(events).toEqual([]);
  });
});

describe("a peer that asks our question", () => {
  /** The whole seconds at which we ask, if the peer does so shortly before our query at 3 s. */
  async function secondsOfQueries(question, rest = {}, route = {}) {
    const scene = await holding([PTR]);
    await scene.wait(2500);
    scene.ask(question, rest, route);
    await scene.wait(5000);
    return scene.queries.map(({ at }) => Math.ceil(at / 1000));
  }

  test.each([
    ["no known answer", []],
    ["the same known answer", [PTR]],
    ["a known answer to another question", [unflushed(RIVAL_A)]],
  ])("[6762-7.3-a] with %s saves us one query", async (_, answers) => {
    expect(await secondsOfQueries(qm(TYPE, "PTR"), { answers })).toEqual([1, 7]);
  });

  test.each([
    ["with a known answer that we lack", qm(TYPE, "PTR"), { answers: [ptr("Unheard")] }, {}],
    ["with more known answers to come", qm(TYPE, "PTR"), { truncated: true }, {}],
    ["as QU", qu(TYPE, "PTR"), {}, {}],
    ["for another type", qm(TYPE, "TXT"), {}, {}],
    ["from a legacy port", qm(TYPE, "PTR"), {}, { port: 40000 }],
    ["by unicast", qm(TYPE, "PTR"), {}, { to: "198.51.100.1" }],
  ])("[6762-7.3-a] %s saves none", async (_, question, rest, route) => {
    expect(await secondsOfQueries(question, rest, route)).toEqual([1, 3, 7]);
  });

  test("[6762-7.3-a] on one family saves the query on that family alone", async () => {
    const scene = new Scene(DUAL_STACK);
    scene.listen(TYPE, "PTR");
    await scene.wait(10);
    scene.ask(qm(TYPE, "PTR"), {}, { family: "IPv6" });
    await scene.wait(500);
    expect(scene.queries).toMatchObject([{ family: "IPv4" }]);
  });
});
