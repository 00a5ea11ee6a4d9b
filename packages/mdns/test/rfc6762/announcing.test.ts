// RFC 6762 8, 8.3, 8.4, 10, 10.1: announcing, changing and withdrawing records.
import { publish } from "@earshot/dnssd";
import { describe, expect, test } from "vitest";
import {
  a,
  answersIn,
  DUAL_STACK,
  gapsOf,
  goodbye,
  HOST,
  INSTANCE,
  many,
  OUR_A,
  PTR,
  probing,
  ptr,
  qm,
  qu,
  recordsIn,
  Scene,
  serving,
  servingHost,
  srv,
  TYPE,
  timesOf,
  txt,
} from "./scene.ts";

const SERVICE = [PTR, srv(631), txt("a=1")];

describe("announcing", () => {
  test("[6762-8.3-a] [6762-8.3-b] [6762-8.3-d] all records are announced twice, 1 s apart, and never again", async () => {
    const scene = await probing(SERVICE);
    await scene.wait(24 * 3_600_000);
    expect(scene.responses).toMatchObject([
      { at: 750, to: undefined, answers: SERVICE },
      { at: 1750, to: undefined, answers: SERVICE },
    ]);
    expect(scene.network.pendingTimers).toBe(0);
  });

  test("[6762-8.3-a] [6762-8.3-b] records that need many packets are all announced twice, on both families", async () => {
    const scene = new Scene(DUAL_STACK);
    const pointers = many(3000, (index) => ptr(`Printer ${index}`));
    scene.mdns.claim(pointers);
    await scene.wait(5000);
    const targets = (records) => records.map(({ target }) => String(target));
    for (const family of DUAL_STACK.families) {
      const sent = answersIn(scene.sent.filter((packet) => packet.family === family));
      expect(targets(sent)).toEqual(targets([...pointers, ...pointers]));
    }
  });

  test("[6762-8.3-b] a peer that sends the same record does not cancel an announcement", async () => {
    const scene = new Scene();
    scene.mdns.claim([PTR]);
    await scene.wait(500);
    scene.tell(PTR);
    await scene.wait(5000);
    expect(timesOf(scene.sent)).toEqual([0, 1000]);
  });

  test("[6762-8.3-d] an update that changes nothing sends nothing", async () => {
    const scene = await serving(SERVICE);
    scene.claim.update(SERVICE.toReversed());
    scene.us.connect(scene.network.link);
    await scene.wait(5000);
    expect(scene.sent).toEqual([]);
  });

  const OTHER_SUBNET = [{ address: "192.0.2.1", family: "IPv4", prefixLength: 24 }];
  test.each([
    ["waking", ({ us }) => us.sleep(), ({ us }) => us.wake()],
    [
      "a link that comes back",
      ({ us, network }) => us.disconnect(network.link),
      ({ us, network }) => us.connect(network.link),
    ],
    ["a new link", () => {}, ({ us, network }) => us.connect(network.addLink())],
    ["a move to another subnet", () => {}, ({ us, network }) => us.renumber(network.link, OTHER_SUBNET)],
  ])("[6762-8-a] %s is followed by three probes and two announcements", async (_, before, change) => {
    const scene = await serving(SERVICE);
    before(scene);
    await scene.settle();
    change(scene);
    await scene.wait(10_000);
    expect(gapsOf(scene.sent)).toEqual([250, 250, 250, 1000]);
    expect(scene.probes).toHaveLength(3);
    expect(answersIn(scene.responses)).toEqual([...SERVICE, ...SERVICE]);
  });

  test("[6762-10-a] records that name a host live 120 s, and the others 4500 s", async () => {
    const scene = new Scene(DUAL_STACK);
    await scene.network.run(publish({ name: "Printer", type: "_ipp._tcp", port: 631, mdns: scene.mdns }));
    await scene.wait(2000);
    const lives = new Set(answersIn(scene.responses).map(({ type, ttl }) => `${type} ${ttl}`));
    expect(lives).toEqual(new Set(["A 120", "AAAA 120", "SRV 120", "PTR 4500", "TXT 4500"]));
  });

  test("[6762-10.2-b] [6762-10.2-c] a unique set goes whole with cache-flush, and a shared record without", async () => {
    const addresses = [OUR_A, a("198.51.100.77")];
    const scene = await probing([...addresses, PTR]);
    await scene.wait(1000);
    expect(answersIn(scene.responses)).toEqual([...addresses, PTR]);
    await scene.settle();
    for (const ask of [qm, qu]) {
      expect(answersIn(await scene.repliesTo([ask(HOST, "A"), ask(TYPE, "PTR")]))).toEqual([
        ...addresses,
        PTR,
      ]);
    }
  });
});

describe("changing", () => {
  test("[6762-8.4-a] [6762-8.4-c] new unique data is announced twice, with no probe and no goodbye", async () => {
    const scene = await serving(SERVICE);
    scene.claim.update([PTR, srv(631), txt("a=2")]);
    await scene.wait(5000);
    expect(scene.sent).toMatchObject([
      { at: 0, answers: [txt("a=2")] },
      { at: 1000, answers: [txt("a=2")] },
    ]);
  });

  test("[6762-8.4-a] [6762-8.4-c] so is a new address of the interface", async () => {
    const scene = await servingHost();
    scene.us.renumber(scene.network.link, [{ address: "198.51.100.77", family: "IPv4", prefixLength: 24 }]);
    await scene.wait(5000);
    expect(scene.sent).toMatchObject([
      { at: 0, answers: [a("198.51.100.77")] },
      { at: 1000, answers: [a("198.51.100.77")] },
    ]);
  });

  test("[6762-8.4-a] [6762-10.2-b] a set that loses a member is announced as it now stands", async () => {
    const scene = await serving([OUR_A, a("198.51.100.77")]);
    scene.claim.update([OUR_A]);
    await scene.wait(5000);
    expect(answersIn(scene.sent)).toEqual([OUR_A, OUR_A]);
  });

  test("[6762-8.4-b] old shared data gets a goodbye before the new is announced", async () => {
    const scene = await serving([PTR]);
    scene.claim.update([ptr("Scanner")]);
    await scene.wait(5000);
    expect(answersIn(scene.sent)).toEqual([goodbye(PTR), ptr("Scanner"), ptr("Scanner")]);
  });

  test("[6762-8.4-b] also when the goodbyes take several bursts", async () => {
    const scene = await serving(many(3000, (index) => ptr(`Printer ${index}`)));
    scene.claim.update([ptr("Scanner")]);
    await scene.wait(5000);
    expect(answersIn(scene.sent).findIndex(({ ttl }) => ttl > 0)).toBe(3000);
  });

  test("[6762-8.4-d] the eleventh change in a minute waits, and only the latest is sent", async () => {
    const scene = await serving([srv(1000)]);
    for (let port = 1; port <= 20; port++) {
      scene.claim.update([srv(port)]);
      await scene.wait(2500);
    }
    await scene.wait(60_000);
    const firsts = scene.sent.filter((_, index) => index % 2 === 0);
    expect(firsts.map(({ at, answers }) => [at, answers[0].port])).toEqual([
      ...many(10, (index) => [2500 * index, index + 1]),
      [60_000, 20],
    ]);
  });
});

describe("withdrawing", () => {
  test.each(["claim", "mdns"])(
    "[6762-10.1-a] closing the %s sends its records with TTL 0",
    async (handle) => {
      const scene = await serving(SERVICE, DUAL_STACK);
      await scene.network.run(scene[handle].close());
      expect(scene.sent).toMatchObject(
        DUAL_STACK.families.map((family) => ({
          at: 0,
          family,
          to: undefined,
          answers: SERVICE.map(goodbye),
        })),
      );
    },
  );

  test("[6762-10.1-a] an answer that was still waiting does not follow its goodbye", async () => {
    const scene = await serving(SERVICE);
    scene.ask(qm(TYPE, "PTR"));
    scene.ask(qu(TYPE, "PTR"));
    scene.other.send({ questions: [qm(INSTANCE, "SRV")], truncated: true });
    await scene.wait(10);
    void scene.claim.close();
    await scene.wait(5000);
    expect(scene.sent.flatMap(recordsIn)).toEqual(SERVICE.map(goodbye));
  });

  test("[6762-10.1-a] a record that two claims share gets its goodbye with the last", async () => {
    const scene = await serving([PTR]);
    const second = scene.mdns.claim([PTR]);
    await scene.settle();
    await scene.network.run(scene.claim.close());
    expect(scene.sent).toEqual([]);
    await scene.network.run(second.close());
    expect(answersIn(scene.sent)).toEqual([goodbye(PTR)]);
  });
});

test("a record that is claimed again before its goodbye has left gets none", async () => {
  const scene = await serving([PTR]);
  void scene.claim.close();
  scene.mdns.claim([PTR]);
  await scene.wait(5000);
  expect(answersIn(scene.responses)).toEqual([PTR, PTR]);
});

test("announce() sends nothing for a name that is still being probed for", async () => {
  const scene = new Scene();
  const claim = scene.mdns.claim([OUR_A]);
  await scene.untilProbe();
  claim.announce();
  await scene.wait(700);
  expect(scene.responses).toEqual([]);
});

test("an update that adds a unique name is announced only once that name is won", async () => {
  const scene = await serving([OUR_A]);
  const before = scene.network.now;
  scene.claim.update([OUR_A, srv(631)]);
  await scene.network.run(scene.claim.announced());
  expect(scene.network.now - before).toBeGreaterThanOrEqual(750);
});
