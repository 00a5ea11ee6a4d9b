// RFC 6762 6, 6.3 to 6.6: what we answer, and when.
import { Name } from "@earshot/dns-wire";
import { describe, expect, test } from "vitest";
import {
  a,
  answersIn,
  DUAL_STACK,
  expectBetween,
  expectUniform,
  HOST,
  INSTANCE,
  many,
  OUR_A,
  PTR,
  ptr,
  qm,
  qu,
  RIVAL_A,
  record,
  recordsIn,
  serving,
  srv,
  TYPE,
  timesOf,
  txt,
  unflushed,
  withTtl,
} from "./scene.ts";

describe("what answers a question", () => {
  test("[6762-6-a] records learned from a peer are never given out", async () => {
    const scene = await serving([PTR]);
    const heard = scene.listen(TYPE, "PTR");
    scene.tell([ptr("Theirs"), srv(631), RIVAL_A]);
    await scene.wait(2000);
    expect(heard.map(({ record }) => record)).toContainEqual(ptr("Theirs"));

    expect((await scene.repliesTo(qm(TYPE, "PTR"))).flatMap(recordsIn)).toEqual([PTR]);
    expect(await scene.repliesTo([qm(INSTANCE, "SRV"), qm(HOST, "A")])).toEqual([]);
  });

  test("[6762-6-b] name, type and class must all match", async () => {
    const scene = await serving([PTR]);
    expect(answersIn(await scene.repliesTo(qm(TYPE, "PTR")))).toEqual([PTR]);
    expect(await scene.repliesTo(qm("_ipp._udp.local", "PTR"))).toEqual([]);
    expect(await scene.repliesTo(qm(TYPE, "TXT"))).toEqual([]);
    expect(await scene.repliesTo({ ...qm(TYPE, "PTR"), class: 3 })).toEqual([]);
  });

  test("[6762-6-b] a CNAME answers a question of any type", async () => {
    const alias = record("alias.local", "CNAME", { target: Name.parse(HOST) });
    const scene = await serving([alias]);
    expect(answersIn(await scene.repliesTo(qm("alias.local", "AAAA")))).toEqual([alias]);
  });

  test("[6762-6.5-a] type ANY and class ANY return every match", async () => {
    const chaos = { ...txt("chaos"), class: 3 };
    const scene = await serving([srv(631), txt("a=1"), chaos]);
    const answersTo = async (type, klass) =>
      new Set(answersIn(await scene.repliesTo({ ...qm(INSTANCE, type), class: klass })));
    expect(await answersTo("ANY", 1)).toEqual(new Set([srv(631), txt("a=1")]));
    expect(await answersTo("TXT", 255)).toEqual(new Set([txt("a=1"), chaos]));
    expect(await answersTo("ANY", 255)).toEqual(new Set([srv(631), txt("a=1"), chaos]));
  });

  test.each([
    ["multicast", {}],
    ["direct", { to: "198.51.100.1" }],
    ["legacy", { port: 40000 }],
  ])("[6762-6-c] a %s query that we cannot answer gets no packet at all", async (_, route) => {
    const scene = await serving([PTR, OUR_A]);
    const questions = [qm("nobody.local", "A"), qu(TYPE, "SRV"), { ...qm(HOST, "TXT"), class: 3 }];
    expect(await scene.repliesTo(questions, {}, route)).toEqual([]);
  });

  test("[6762-6-d] [6762-6-h] [6762-6-i] a response goes from port 5353 to the group, with no question", async () => {
    const scene = await serving([OUR_A], DUAL_STACK);
    for (const family of DUAL_STACK.families) {
      expect(await scene.repliesTo(qm(HOST, "A"), {}, { family })).toMatchObject([
        { family, from: { port: 5353 }, to: undefined, questions: [], answers: [OUR_A] },
      ]);
    }
  });

  test("[6762-6.3-a] each question of a query is answered as if it came alone", async () => {
    const scene = await serving([PTR, OUR_A, txt("a=1")]);
    const replies = await scene.repliesTo([qm("nobody.local", "A"), qm(TYPE, "PTR"), qu(HOST, "A")]);
    expect(answersIn(replies.filter(({ to }) => to === undefined))).toEqual([PTR]);
    expect(answersIn(replies.filter(({ to }) => to !== undefined))).toEqual([OUR_A]);
  });
});

describe("when the answer leaves", () => {
  const delayOf = (questions, rest) => async (seed) => {
    const replies = await (await serving([OUR_A, PTR], { seed })).repliesTo(questions, rest);
    expect(replies).toHaveLength(1);
    return replies[0].at;
  };

  test("[6762-6-e] a unique answer leaves at once", async () => {
    expect(await delayOf(qm(HOST, "A"), {})(1)).toBe(0);
  });

  test("[6762-6-e] a unique answer does not wait for a shared one that is pending", async () => {
    const scene = await serving([OUR_A, PTR]);
    scene.ask(qm(TYPE, "PTR"));
    expect((await scene.repliesTo(qm(HOST, "A")))[0]).toMatchObject({ at: 0, answers: [OUR_A] });
  });

  test("[6762-6-f] a shared answer waits 20 to 120 ms", () =>
    expectUniform(20, 120, delayOf(qm(TYPE, "PTR"), {})));

  test.each([
    ["unique", qm(HOST, "A")],
    ["shared", qm(TYPE, "PTR")],
  ])("[6762-6-g] a %s answer to a truncated query waits 400 to 500 ms", (_, question) =>
    expectUniform(400, 500, delayOf(question, { truncated: true })),
  );

  test("[6762-6.3-b] with two questions even a unique answer waits", async () => {
    const questions = [qm(HOST, "A"), qm("nobody.local", "A")];
    await expectUniform(20, 120, delayOf(questions, {}));
    await expectUniform(400, 500, delayOf(questions, { truncated: true }));
  });

  test("[6762-6.3-b] a probe with two questions is answered at once", async () => {
    const questions = [qm("nobody.local", "ANY"), qm(HOST, "ANY")];
    const authorities = [a("198.51.100.2", "nobody.local"), RIVAL_A].map(unflushed);
    expect(await delayOf(questions, { authorities })(1)).toBe(0);
  });

  test("[6762-6-k] an answer asked for too soon waits until the second is over", async () => {
    const scene = await serving([OUR_A]);
    for (const pause of [1, 998, 1500, 2000]) {
      scene.ask(qm(HOST, "A"));
      await scene.wait(pause);
    }
    expect(timesOf(scene.responses)).toEqual([0, 1000, 2499]);
  });

  test("[6762-6-k] a record that has just been an answer is left out of Additional, and the reverse", async () => {
    const scene = await serving([srv(631), OUR_A]);
    const carriesAddress = (packet) => recordsIn(packet).some(({ type }) => type === "A");
    for (const [first, second, times] of [
      [qm(HOST, "A"), qm(INSTANCE, "SRV"), [0]],
      [qm(INSTANCE, "SRV"), qm(HOST, "A"), [0, 1000]],
    ]) {
      scene.ask(first);
      await scene.wait(300);
      scene.ask(second);
      await scene.wait(3000);
      expect(timesOf(scene.responses.filter(carriesAddress))).toEqual(times);
      scene.mark();
    }
  });

  test("[6762-6-k] the second is counted on each interface apart", async () => {
    const scene = await serving([OUR_A]);
    const far = scene.network.addLink();
    scene.us.connect(far);
    await scene.settle();
    scene.ask(qm(HOST, "A"));
    await scene.wait(100);
    scene.network.addHost({ links: [far] }).send({ questions: [qm(HOST, "A")] });
    await scene.wait(2000);
    expect(timesOf(scene.responses)).toEqual([0, 100]);
  });

  test.each([
    ["shared", PTR],
    ["unique", OUR_A],
  ])(
    "[6762-6-k] withdrawing a %s record and claiming it again does not restart the second",
    async (_, ours) => {
      const scene = await serving([]);
      const first = scene.mdns.claim([ours], { probe: false });
      await scene.wait(100);
      void first.close();
      await scene.wait(100);
      scene.mdns.claim([ours], { probe: false });
      await scene.wait(5000);
      const live = scene.responses.filter(({ answers }) => answers[0].ttl > 0);
      expect(timesOf(live)).toEqual([0, 1000, 2000]);
    },
  );
});

describe("aggregation", () => {
  const pointers = many(60, (index) => ptr("X", `_t${index}._tcp.local`));

  test("[6762-6.4-a] answers to queries that come close together share a packet", async () => {
    for (let seed = 1; seed <= 30; seed++) {
      const scene = await serving(pointers, { seed });
      for (const { name } of pointers.slice(0, 10)) {
        scene.ask(qm(String(name), "PTR"));
        await scene.wait(15);
      }
      await scene.wait(1000);
      expect(scene.responses).toMatchObject([{ answers: pointers.slice(0, 10) }]);
    }
  });

  test("[6762-6.4-a] a stream of queries holds no answer back by more than 500 ms", async () => {
    for (let seed = 1; seed <= 30; seed++) {
      const scene = await serving(pointers, { seed });
      for (const { name } of pointers) {
        scene.ask(qm(String(name), "PTR"));
        await scene.wait(15);
      }
      await scene.wait(1000);
      expect(answersIn(scene.responses)).toHaveLength(pointers.length);
      for (const { at, answers } of scene.responses) {
        for (const { name } of answers) {
          expectBetween(at - 15 * pointers.findIndex((each) => each.name.equals(name)), 20, 620);
        }
      }
    }
  });
});

describe("a peer that has the same record", () => {
  test.each([
    ["shared", 0, PTR],
    ["shared", 2249, PTR],
    ["unique", 0, OUR_A],
    ["unique", 59, OUR_A],
  ])(
    "[6762-6.6-a] a %s record sent with TTL %i is multicast again before caches drop it",
    async (_, ttl, ours) => {
      const scene = await serving([ours]);
      scene.tell(withTtl(ttl, ours));
      await scene.wait(5000);
      expect(scene.sent).toMatchObject([{ to: undefined, answers: [ours] }]);
      expectBetween(scene.sent[0].at, 0, 120);
    },
  );

  test("[6762-6.6-a] half our TTL draws no response", async () => {
    const scene = await serving([PTR, OUR_A]);
    scene.tell([withTtl(2250, PTR), withTtl(60, OUR_A)]);
    await scene.wait(5000);
    expect(scene.sent).toEqual([]);
  });
});
