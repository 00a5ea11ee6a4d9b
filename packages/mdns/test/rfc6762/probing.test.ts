// RFC 6762 8.1, 8.2: winning a name, and defending it against probes.
import { Name } from "@earshot/dns-wire";
import { describe, expect, test } from "vitest";
import {
  a,
  aaaa,
  answersIn,
  expectBetween,
  expectUniform,
  gapsOf,
  goodbye,
  HOST,
  holding,
  INSTANCE,
  many,
  OUR_A,
  PTR,
  probing,
  qm,
  qu,
  RIVAL_A,
  raw,
  record,
  recordsIn,
  Scene,
  serving,
  srv,
  TYPE,
  timesOf,
  txt,
  unflushed,
} from "./scene.ts";

describe("probing", () => {
  test("[6762-8.1-c] the first probe waits 0 to 250 ms", () =>
    expectUniform(0, 250, async (seed) => {
      const scene = new Scene({ seed });
      scene.mdns.claim([OUR_A]);
      await scene.wait(250);
      return scene.probes[0].at;
    }));

  test("[6762-8-a] [6762-8.1-d] three probes 250 ms apart win the name 250 ms after the last", async () => {
    const scene = new Scene();
    const announced = scene.mdns.claim([OUR_A]).announced();
    await scene.network.run(announced);
    expect(scene.sent.map(({ response }) => response)).toEqual([false, false, false, true]);
    expect(gapsOf(scene.sent)).toEqual([250, 250, 250]);
    expect(scene.network.now).toBeCloseTo(scene.sent[3].at);
  });

  test("[6762-8.1-b] [6762-8.2-a] [6762-10.2-c] [6762-15.1-b] a probe asks ANY by QM and proposes every unique record", async () => {
    const scene = new Scene();
    scene.mdns.claim([PTR, srv(631), txt("a=1")]);
    scene.mdns.claimHost({ name: HOST });
    await scene.wait(1000);
    expect(scene.probes).toHaveLength(3);
    for (const { questions, answers, authorities } of scene.probes) {
      expect(questions).toEqual([qm(INSTANCE, "ANY"), qm(HOST, "ANY")]);
      expect(answers).toEqual([]);
      expect(new Set(authorities)).toEqual(new Set([srv(631), txt("a=1"), OUR_A].map(unflushed)));
    }
  });

  test("[6762-8.2-a] with many names, each question travels with all of its records", async () => {
    const scene = new Scene();
    for (const name of many(100, (index) => `Printer ${index}.${TYPE}`)) {
      scene.mdns.claim([srv(631, name), { ...txt("a=1"), name: Name.parse(name) }]);
    }
    await scene.wait(2000);
    expect(scene.probes.flatMap(({ questions }) => questions)).toHaveLength(300);
    for (const { questions, authorities } of scene.probes) {
      expect(authorities.map(({ name }) => name)).toEqual(questions.flatMap(({ name }) => [name, name]));
    }
  });

  test("[6762-8.1-a] nothing is answered until the name is won", async () => {
    const scene = await probing([OUR_A, PTR]);
    for (let step = 0; step < 7; step++) {
      scene.ask([qm(HOST, "A"), qu(HOST, "ANY"), qm(TYPE, "PTR")]);
      scene.ask(qm(HOST, "A"), {}, { port: 40000 });
      scene.probe(a("1.1.1.1"), qu);
      await scene.wait(107);
    }
    expect(scene.responses).toEqual([]);
  });

  test("[6762-8.1-a] nor is it slipped into Additional", async () => {
    const scene = await serving([srv(631)]);
    scene.mdns.claim([OUR_A]);
    scene.ask(qm(INSTANCE, "SRV"));
    await scene.wait(700);
    expect(scene.responses.flatMap(recordsIn)).toEqual([srv(631)]);
  });

  test("[6762-8.1-e] neither the cache nor a response before our first probe costs us the name", async () => {
    const scene = await holding([RIVAL_A]);
    const claim = scene.mdns.claim([OUR_A]);
    scene.tell(RIVAL_A);
    await scene.network.run(claim.announced());
    expect(scene.probes).toHaveLength(3);
  });

  test.each([
    ["other data", 1, RIVAL_A],
    ["other data", 749, RIVAL_A],
    ["another type", 1, aaaa("fe80::2")],
  ])("[6762-8.1-g] a response with %s after %i ms ends the claim in silence", async (_, delay, rival) => {
    const scene = await probing([OUR_A, PTR]);
    await scene.wait(delay);
    scene.mark();
    scene.tell(rival);
    await scene.wait(5000);
    expect(scene.isLost).toBe(true);
    expect(scene.sent).toEqual([]);
  });

  test.each([
    ["our own data", OUR_A],
    ["a goodbye", goodbye(RIVAL_A)],
  ])("[6762-8.1-g] [6762-9-b] a response with %s does not", async (_, harmless) => {
    const scene = await probing([OUR_A]);
    scene.tell(harmless);
    await scene.wait(1000);
    expect(timesOf(scene.responses)).toEqual([750]);
  });

  test("[6762-8.1-h] after 15 conflicts in 10 s every attempt waits 5 s", async () => {
    const scene = new Scene();
    scene.onProbe(({ questions }) => scene.tell(a("198.51.100.2", String(questions[0].name))));
    scene.mdns.claimHost({ name: HOST });
    await scene.wait(60_000);
    const gaps = gapsOf(scene.probes);
    for (const gap of gaps.slice(0, 14)) expectBetween(gap, 0, 250);
    expect(gaps.slice(14)).toEqual(many(11, () => 5000));
  });

  test("[6762-8.1-h] a tie-break that is lost does not cut that pause short", async () => {
    const scene = new Scene();
    scene.onProbe(({ questions }) => scene.tell(a("198.51.100.2", String(questions[0].name))));
    const host = scene.mdns.claimHost({ name: HOST });
    await scene.wait(4000);
    await scene.untilProbe();
    await scene.wait(100);
    scene.probe(a("198.51.100.2", String(host.name)));
    await scene.wait(5000);
    expect(timesOf(scene.probes)).toEqual([5000]);
  });

  test("[6762-8.1-i] a name known to be ours is announced without probing", async () => {
    const scene = new Scene();
    const reverse = record("1.100.51.198.in-addr.arpa", "PTR", { target: Name.parse(HOST) });
    scene.mdns.claim([reverse], { probe: false });
    await scene.wait(500);
    expect(scene.sent).toMatchObject([{ at: 0, response: true, answers: [reverse] }]);
  });
});

describe("defending", () => {
  test("[6762-8.1-f] a probe is answered at once, with every record of the name", async () => {
    const scene = await serving([srv(631), txt("a=1")]);
    scene.probe(srv(9));
    await scene.wait(2000);
    expect(timesOf(scene.sent)).toEqual([0]);
    expect(new Set(answersIn(scene.sent))).toEqual(new Set([srv(631), txt("a=1")]));
  });

  test("[6762-6-l] a defence waits only until 250 ms after the last multicast", async () => {
    const scene = await serving([OUR_A]);
    scene.ask(qm(HOST, "A"));
    for (const pause of [100, 450]) {
      await scene.wait(pause);
      scene.probe(RIVAL_A);
    }
    await scene.wait(2000);
    expect(timesOf(scene.sent)).toEqual([0, 250, 550]);
  });

  test("[6762-6-l] a defence that is waiting is not cancelled by a copy of the record", async () => {
    const scene = await serving([OUR_A]);
    scene.ask(qm(HOST, "A"));
    await scene.wait(100);
    scene.probe(RIVAL_A);
    scene.other.send({ response: true, answers: [OUR_A] });
    await scene.wait(2000);
    expect(timesOf(scene.sent)).toEqual([0, 250]);
  });

  test.each([
    ["answers its question is a probe", "A", RIVAL_A, 300],
    ["has another name is none", "ANY", a("198.51.100.2", "other.local"), 1000],
    ["has another type is none", "A", aaaa("fe80::2"), 1000],
  ])("[6762-6-m] a query whose Authority record %s", async (_, type, proposed, at) => {
    const scene = await serving([OUR_A]);
    scene.ask(qm(HOST, "A"));
    await scene.wait(300);
    scene.ask(qm(HOST, type), { authorities: [unflushed(proposed)] });
    await scene.wait(2000);
    expect(timesOf(scene.sent)).toEqual([0, at]);
  });
});

describe("simultaneous probes", () => {
  /** When our next packets leave, if the peer's probe comes 100 ms after our first. */
  async function timesAfterMeeting(ours, theirs) {
    const scene = await probing(ours);
    await scene.wait(100);
    scene.ask(qm(String(ours[0].name), "ANY"), { authorities: theirs });
    await scene.wait(1800);
    expect(scene.isLost).toBe(false);
    return { probes: timesOf(scene.probes), won: scene.responses[0]?.at };
  }
  const CARRIES_ON = { probes: [250, 500], won: 750 };
  const STARTS_AGAIN = { probes: [1100, 1350, 1600], won: 1850 };
  const pointing = (target) => ({ ...srv(631), target: Name.parse(target) });

  test.each([
    ["unsigned bytes", [a("169.254.200.50")], [a("169.254.99.200")]],
    ["class before type", [{ ...raw(HOST, [0], 10), class: 3 }], [aaaa("ff::")]],
    ["class without its top bit", [a("9.9.9.9")], [a("1.1.1.1")]],
    ["type before data", [aaaa("::1")], [a("255.255.255.255")]],
    ["the longer of two with one start", [raw(HOST, [1, 0])], [raw(HOST, [1])]],
    ["names uncompressed", [pointing("a.zzzzzz.local")], [pointing("a._tcp.local")]],
    ["TXT before SRV", [srv(1), txt("b")], [srv(2), txt("a")]],
    ["the second pair", [srv(2), txt("a")], [txt("a"), srv(1)]],
    ["sorted within a type", [a("3.0.0.0"), a("2.0.0.0")], [a("9.0.0.0"), a("1.0.0.0")]],
    ["a record left over", [txt("a"), srv(1)], [txt("a")]],
    ["a part of the other's list", [srv(1)], [txt("a"), srv(1)]],
  ])(
    "[6762-8.2-b] [6762-8.2-c] [6762-8.2.1-a] %s: the winner carries on, and the loser tries again after 1 s",
    async (_, winner, loser) => {
      expect(await timesAfterMeeting(winner, loser)).toEqual(CARRIES_ON);
      expect(await timesAfterMeeting(loser, winner.map(unflushed))).toEqual(STARTS_AGAIN);
    },
  );

  test("[6762-8.2.1-a] our own probe from a second interface on the link is no rival", async () => {
    const scene = new Scene({ links: ({ link }) => [link, link] });
    await scene.network.run(scene.mdns.claimHost({ name: HOST }).announced());
    expect(scene.probes).toHaveLength(6);
    expectBetween(scene.network.now, 750, 1000);
  });

  test("[6762-8.2.1-a] equal lists are no conflict", async () => {
    expect(await timesAfterMeeting([srv(1), txt("a")], [txt("a"), srv(1)])).toEqual(CARRIES_ON);
  });

  test("[6762-8.2-c] of two stacks that start together, the one with the later data keeps the name", async () => {
    for (let seed = 1; seed <= 30; seed++) {
      const scene = new Scene({ seed });
      const hosts = [scene.us, scene.peer].map(({ mdns }) => mdns.claimHost({ name: HOST }));
      await scene.wait(5000);
      expect(hosts.map(({ name }) => String(name))).toEqual(["printer-2.local", HOST]);
    }
  });
});
