// RFC 6762 5.2, 10: how heard records are kept fresh, and how they go.
import { describe, expect, test } from "vitest";
import {
  a,
  aaaa,
  expectBetween,
  expectUniform,
  goodbye,
  HOST,
  holding,
  INSTANCE,
  many,
  nsec,
  PTR,
  ptr,
  qm,
  qu,
  RIVAL_A,
  raw,
  record,
  Scene,
  srv,
  TYPE,
  timesOf,
  txt,
  unflushed,
  withTtl,
} from "./scene.ts";

const NEW_A = a("198.51.100.77");
const removal = (at, record, reason) => ({ at, type: "removed", record, reason, interface: "eth0" });

describe("expiry and refresh", () => {
  test("[6762-5.2-d] [6762-5.2-e] a wanted record is asked for at 80, 85, 90 and 95 %, and goes at 100 %", async () => {
    for (const [index, percent] of [80, 85, 90, 95].entries()) {
      await expectUniform(percent, percent + 2, async (seed) => {
        const scene = await holding([withTtl(100, RIVAL_A)], { seed });
        await scene.wait(100_000);
        expect(scene.queries).toMatchObject(many(4, () => ({ questions: [qm(HOST, "A")], answers: [] })));
        expect(scene.events).toEqual([removal(100_000, withTtl(100, RIVAL_A), "expired")]);
        return scene.queries[index].at / 1000;
      });
    }
  });

  test("[6762-5.2-e] an answer restarts the cycle with its own TTL", async () => {
    const scene = await holding([withTtl(100, RIVAL_A)]);
    await scene.wait(88_000);
    scene.mark();
    scene.tell(withTtl(1000, RIVAL_A));
    await scene.wait(1_000_000);
    expect(scene.queries).toHaveLength(4);
    expectBetween(scene.queries[0].at, 800_000, 820_000);
    expect(timesOf(scene.events)).toEqual([1_000_000]);
  });

  test("[6762-5.2-e] a shared record is refreshed too, between the queries of the back-off", async () => {
    const scene = await holding([withTtl(100, PTR)]);
    await scene.wait(70_000);
    scene.mark();
    await scene.wait(30_000);
    expect(scene.queries.map(({ at }) => Math.floor((70_000 + at) / 5000) * 5)).toEqual([80, 85, 90, 95]);
  });

  test("[6762-5.2-e] a record that comes to be wanted late in its life is still refreshed", async () => {
    const scene = await holding([txt("a=1"), withTtl(100, srv(631))]);
    await scene.wait(98_000);
    scene.mark();
    scene.listen(INSTANCE, "SRV");
    await scene.wait(1000);
    expect(scene.queries).toMatchObject([{ questions: [qm(INSTANCE, "SRV")] }]);
  });

  test("[6762-5.2-f] nothing is asked once the last client has gone", async () => {
    const scene = await holding([RIVAL_A]);
    scene.events.stop();
    await scene.wait(200_000);
    expect(scene.sent).toEqual([]);
  });

  test("[6762-5.2-f] records that only came along are not refreshed", async () => {
    const scene = await holding([txt("a=1"), srv(631), RIVAL_A]);
    await scene.wait(200_000);
    expect(scene.sent).toEqual([]);
  });

  test("[6762-5.2-f] nor are they asked for after waking", async () => {
    const scene = await holding([txt("a=1"), srv(631), RIVAL_A]);
    scene.us.sleep();
    scene.us.wake();
    await scene.wait(10_000);
    const types = scene.queries.flatMap(({ questions }) => questions.map(({ type }) => type));
    expect(new Set(types)).toEqual(new Set(["TXT"]));
  });

  test("[6762-5.2-f] nor is a record whose client leaves just after waking", async () => {
    const scene = await holding([RIVAL_A]);
    scene.us.sleep();
    scene.us.wake();
    scene.events.stop();
    await scene.wait(10_000);
    expect(scene.sent).toEqual([]);
  });

  test("[6762-18.1-a] records that only came along are served from the cache, and age there", async () => {
    const scene = await holding([txt("a=1"), RIVAL_A]);
    await scene.wait(60_000);
    const events = scene.listen(HOST, "A");
    await scene.wait(60_000);
    expect(events).toMatchObject([{ at: 60_000, type: "added" }, removal(120_000, RIVAL_A, "expired")]);
  });
});

describe("goodbyes", () => {
  const browseTimes = ({ queries }) =>
    timesOf(queries.filter(({ questions }) => questions.some(({ type }) => type === "PTR")));

  test("[6762-10.1-b] a record goes 1 s after its goodbye, however often that is repeated", async () => {
    const scene = await holding([PTR, ptr("Scanner")]);
    scene.tell(goodbye(PTR));
    await scene.wait(500);
    scene.tell([goodbye(PTR), goodbye(ptr("Never heard"))]);
    await scene.wait(5000);
    expect(scene.events).toEqual([removal(1000, PTR, "goodbye")]);
  });

  test("[6762-10.1-b] a fresh copy within that second rescues it", async () => {
    const scene = await holding([PTR]);
    scene.tell(goodbye(PTR));
    await scene.wait(999);
    scene.tell(PTR);
    await scene.wait(60_000);
    expect(scene.events).toEqual([]);
  });

  test("a service that leaves is not asked for, though its type stays listed", async () => {
    const typeListing = { ...ptr("any", "_services._dns-sd._udp.local"), target: PTR.name };
    const scene = await holding([PTR, srv(80), typeListing]);
    scene.listen(INSTANCE, "SRV");
    scene.tell([goodbye(PTR), goodbye(srv(80))]);
    await scene.wait(999);
    expect(scene.queries.flatMap(({ questions }) => questions)).not.toContainEqual(qm(INSTANCE, "SRV"));
  });

  test.each([0, 500, 800])(
    "a browse does not ask while a reflector still holds the PTR (%i ms in)",
    async (age) => {
      const scene = await holding([PTR]);
      scene.listen(INSTANCE, "SRV");
      await scene.wait(age);
      scene.tell(goodbye(PTR));
      await scene.wait(2000);
      expect(browseTimes(scene)).toEqual([age + 1250]);
    },
  );

  test("a stream of goodbyes puts each query off only once", async () => {
    const scene = await holding([PTR]);
    scene.listen(INSTANCE, "SRV");
    for (let n = 0; n < 16; n++) {
      scene.tell(goodbye(PTR));
      await scene.wait(500);
    }
    expect(browseTimes(scene)).toEqual([1250, 4250]);
  });

  test("a goodbye does not put off an opening query", async () => {
    const scene = new Scene();
    scene.listen(TYPE, "PTR");
    scene.listen(INSTANCE, "SRV");
    scene.tell(goodbye(PTR));
    await scene.wait(120);
    expect(browseTimes(scene)).toHaveLength(1);
  });
});

describe("the cache-flush bit", () => {
  async function eventsAfter(age, answer) {
    const scene = await holding([RIVAL_A]);
    await scene.wait(age);
    scene.mark();
    scene.tell(answer);
    await scene.wait(5000);
    return scene.events.filter(({ type }) => type === "removed");
  }

  test("[6762-10.2-a] ends older members of the set 1 s later", async () => {
    expect(await eventsAfter(1001, NEW_A)).toEqual([removal(1000, RIVAL_A, "replaced")]);
  });

  test.each([
    ["a member from the last second", 999, NEW_A],
    ["a member that is sent again", 5000, [NEW_A, RIVAL_A]],
    ["another type", 5000, aaaa("fe80::2")],
    ["another class", 5000, { ...NEW_A, class: 3 }],
    ["everything when it is clear", 5000, unflushed(NEW_A)],
  ])("[6762-10.2-a] spares %s", async (_, age, answer) => {
    expect(await eventsAfter(age, answer)).toEqual([]);
  });

  test("[6762-10.2-a] holds for a PTR too, unless its name is a service type", async () => {
    for (const [name, flushed] of [
      ["2.1.254.169.in-addr.arpa", 1],
      [TYPE, 0],
    ]) {
      const scene = await holding([ptr("old", name)]);
      await scene.wait(2000);
      scene.tell({ ...ptr("new", name), cacheFlush: true });
      await scene.wait(2000);
      expect(scene.events.filter(({ type }) => type === "removed")).toHaveLength(flushed);
    }
  });

  test("[6762-10.2-d] is no part of the class: with or without it, a record is the same", async () => {
    const scene = await holding([RIVAL_A]);
    scene.tell(unflushed(RIVAL_A));
    scene.tell(goodbye(RIVAL_A));
    await scene.wait(2000);
    expect(scene.events).toEqual([removal(1000, RIVAL_A, "goodbye")]);
  });

  test("[6762-10.2-d] pseudo-records are never cached", async () => {
    const scene = new Scene();
    const events = scene.listen(HOST, "ANY");
    await scene.wait(200);
    const opt = record(HOST, "OPT", { cacheFlush: false, options: [] });
    scene.tell([opt, ...[24, 249, 250].map((type) => raw(HOST, [0], type)), RIVAL_A]);
    await scene.wait(0);
    expect(events).toMatchObject([{ record: RIVAL_A }]);
  });
});

describe("doubt", () => {
  test("[6762-10.3-a] what a link taught us goes with the link", async () => {
    const scene = await holding([PTR]);
    scene.us.disconnect(scene.network.link);
    await scene.wait(0);
    expect(scene.events).toEqual([removal(0, PTR, "link-down")]);
  });

  test("[6762-10.3-a] after waking, only what is heard again within 5 s stays", async () => {
    const scene = await holding([PTR, ptr("Scanner"), RIVAL_A]);
    scene.peer.mdns.claim([ptr("Scanner")]);
    scene.us.sleep();
    await scene.settle();
    scene.us.wake();
    const addresses = scene.listen(HOST, "A");
    await scene.wait(60_000);
    expect(scene.events).toMatchObject([{ type: "removed", record: PTR }]);
    expectBetween(scene.events[0].at, 5020, 5120);
    expect(addresses).toEqual([]);
  });

  test("[6762-10.3-a] a client that watches for NSEC is told when waking ends it", async () => {
    const scene = await holding([nsec(["A"])]);
    scene.us.sleep();
    scene.us.wake();
    await scene.wait(6000);
    expect(scene.events).toMatchObject([{ type: "removed" }]);
  });

  test("[6762-10.4-a] [6762-10.4-b] a record reported as stale is asked for four times, and goes after 10 s", async () => {
    const scene = await holding([RIVAL_A]);
    await scene.settle();
    scene.mdns.reconfirm(RIVAL_A);
    await scene.wait(4000);
    scene.mdns.reconfirm(RIVAL_A);
    await scene.wait(6000);
    expect(scene.queries).toMatchObject(
      [0, 1000, 3000, 7000].map((at) => ({ at, questions: [qm(HOST, "A")], answers: [] })),
    );
    expect(scene.events).toEqual([removal(10_000, RIVAL_A, "unanswered")]);
  });

  test("[6762-10.4-a] it is no known answer meanwhile, so its owner speaks up", async () => {
    // A TTL so short that the 10 s of grace are still over half of it.
    const scene = await holding([withTtl(16, PTR), ptr("Scanner")]);
    await scene.settle();
    scene.mdns.reconfirm(PTR);
    await scene.wait(0);
    expect(scene.queries).toMatchObject([{ answers: [{ target: ptr("Scanner").target }] }]);
  });

  test("[6762-10.4-a] also when nobody watches it any more", async () => {
    const scene = await holding([RIVAL_A]);
    scene.events.stop();
    scene.mdns.reconfirm(RIVAL_A);
    await scene.wait(60_000);
    expect(timesOf(scene.queries)).toEqual([0, 1000, 3000, 7000]);
  });

  test("[6762-10.4-b] it stays if its owner answers", async () => {
    const scene = await holding([RIVAL_A]);
    await scene.settle();
    scene.mdns.reconfirm(RIVAL_A);
    await scene.wait(1500);
    scene.tell(RIVAL_A);
    await scene.wait(60_000);
    expect(timesOf(scene.queries)).toEqual([0, 1000]);
    expect(scene.events).toEqual([]);
  });
});

describe("queries of peers that go unanswered", () => {
  /** Each step is taken 1 s after the last. */
  async function after(...steps) {
    const scene = await holding([RIVAL_A]);
    await scene.settle();
    for (const step of steps) {
      step(scene);
      await scene.wait(1000);
    }
    await scene.wait(11_000 - 1000 * steps.length);
    return scene;
  }
  const ask = (scene) => scene.ask(qm(HOST, "A"));
  const answer = (scene) => scene.tell(RIVAL_A);
  const twice = (step) => [step, step];

  test("[6762-10.5-a] two end the record 10 s later, with no query of ours", async () => {
    const scene = await after(ask, ask);
    expect(scene.events).toEqual([removal(11_000, RIVAL_A, "unanswered")]);
    expect(scene.sent).toEqual([]);
  });

  test.each([
    ["one query", [ask]],
    ["two that are answered late", [ask, ask, answer]],
    ["two with an answer between", [ask, answer, ask]],
    ["QU queries", twice((scene) => scene.ask(qu(HOST, "A")))],
    ["legacy queries", twice((scene) => scene.ask(qm(HOST, "A"), {}, { port: 40000 }))],
    ["queries that list it", twice((scene) => scene.ask(qm(HOST, "A"), { answers: [unflushed(RIVAL_A)] }))],
    ["probes", twice((scene) => scene.ask(qm(HOST, "A"), { authorities: [unflushed(a("198.51.100.9"))] }))],
    ["truncated queries", twice((scene) => scene.ask(qm(HOST, "A"), { truncated: true }))],
  ])("[6762-10.5-a] it outlives %s", async (_, steps) => {
    const scene = await after(...steps);
    await scene.wait(30_000);
    expect(scene.events).toEqual([]);
  });
});

test.each([
  ["IPv4", ["unanswered"]],
  ["IPv6", []],
])("a record heard on IPv4 alone, and asked for in vain on %s, goes as %j", async (family, reasons) => {
  const scene = await holding([RIVAL_A], { families: ["IPv4", "IPv6"] });
  for (const _ of [1, 2, 3]) {
    scene.other.send({ questions: [qm(HOST, "A")] }, { family });
    await scene.wait(1000);
  }
  await scene.wait(15_000);
  expect(scene.events.map(({ reason }) => reason)).toEqual(reasons);
});

test("one query that a peer sends on both families is one unanswered query", async () => {
  const scene = await holding([RIVAL_A], { families: ["IPv4", "IPv6"] });
  scene.tell(RIVAL_A, {}, { family: "IPv6" });
  await scene.wait(2000);
  for (const family of ["IPv4", "IPv6"]) scene.other.send({ questions: [qm(HOST, "A")] }, { family });
  await scene.wait(15_000);
  expect(scene.events).toEqual([]);
});
