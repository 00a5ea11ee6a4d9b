// RFC 6762 9, 14: conflicts over a name that is won, on one link and on several.
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  a,
  aaaa,
  answersIn,
  expectBetween,
  gapsOf,
  goodbye,
  HOST,
  OUR_A,
  PTR,
  ptr,
  qm,
  RIVAL_A,
  Scene,
  serving,
  servingHost,
  srv,
  txt,
  unflushed,
  withTtl,
} from "./scene.ts";

describe("a conflict", () => {
  test.each(["answers", "authorities", "additionals"])(
    "[6762-9-a] other data in %s sends the name back to probing, unanswered until it is won again",
    async (section) => {
      const scene = await serving([OUR_A]);
      scene.tell([], { [section]: [RIVAL_A] });
      scene.ask(qm(HOST, "A"));
      await scene.wait(5000);
      expect(scene.sent.map(({ response }) => response)).toEqual([false, false, false, true, true]);
      expectBetween(scene.sent[0].at, 0, 250);
      expect(gapsOf(scene.sent)).toEqual([250, 250, 250, 1000]);
    },
  );

  test("[6762-9-a] if the rival then defends the name, we stop using it", async () => {
    const scene = await serving([OUR_A]);
    scene.onProbe(() => scene.tell(RIVAL_A));
    scene.tell(RIVAL_A);
    await scene.wait(5000);
    await expect(scene.claim.announced()).rejects.toMatchObject({ code: "name-conflict" });
    expect(await scene.repliesTo(qm(HOST, "ANY"))).toEqual([]);
  });

  test("[6762-9-a] when two halves of a link are joined, one host keeps the name", async () => {
    for (let seed = 1; seed <= 30; seed++) {
      const scene = new Scene({ seed });
      scene.network.link.partition([scene.us]);
      const hosts = [scene.us, scene.peer].map(({ mdns }) => mdns.claimHost({ name: HOST }));
      await scene.settle();
      scene.network.link.heal();
      scene.other.send({ questions: [qm(HOST, "A")] });
      await scene.wait(10_000);
      expect(hosts.map(({ name }) => String(name)).sort()).toEqual(["printer-2.local", HOST]);
    }
  });

  test.each([
    ["the same data", OUR_A],
    ["the same data in another case", { ...srv(631), target: a("1.1.1.1", "PRINTER.local").name }],
    ["other data for a shared record", ptr("Theirs")],
    ["another type", aaaa("fe80::2")],
    ["another class", { ...txt("theirs"), class: 3 }],
    ["a goodbye", goodbye(RIVAL_A)],
  ])("[6762-9-b] a response with %s is none", async (_, harmless) => {
    const scene = await serving([OUR_A, PTR, srv(631), txt("a=1")]);
    scene.tell(harmless);
    await scene.wait(5000);
    expect(scene.sent).toEqual([]);
  });

  test("[6762-9-b] nor is a known answer with other data", async () => {
    const scene = await serving([OUR_A]);
    await scene.repliesTo(qm(HOST, "A"), { answers: [RIVAL_A] });
    expect(scene.sent).toMatchObject([{ answers: [OUR_A] }]);
  });

  test.each([
    [4999, 0],
    [5001, 3],
  ])("[6762-9-b] our own old data, back %i ms after a change, draws %i probes", async (delay, probes) => {
    const scene = await serving([srv(631)]);
    scene.claim.update([srv(632)]);
    await scene.wait(delay);
    scene.mark();
    scene.tell(srv(631));
    await scene.wait(1500);
    expect(scene.probes).toHaveLength(probes);
    expect(answersIn(scene.responses)).toEqual([srv(632)]);
  });

  test("[6762-9-c] the loser counts up until a name is free, and reports each", async () => {
    const scene = new Scene();
    scene.peer.mdns.claimHost({ name: HOST });
    scene.other.mdns.claimHost({ name: "printer-2" });
    await scene.settle();
    const tried = [];
    const host = scene.mdns.claimHost({ name: HOST, onRename: (name) => tried.push(String(name)) });
    await scene.network.run(host.announced());
    expect(tried).toEqual(["printer-2.local", "printer-3.local"]);
    expect(scene.probes).toHaveLength(5);
    expect(answersIn(scene.responses)).toEqual([a("198.51.100.1", "printer-3.local")]);
  });

  test("[6762-9-d] a minute without a free name is reported, and probing goes on", async () => {
    const scene = new Scene();
    const codes = [];
    const hear = ({ error }) => codes.push(error.code);
    subscribe("earshot:trouble", hear);
    onTestFinished(() => void unsubscribe("earshot:trouble", hear));
    scene.onProbe(({ questions }) => scene.tell(a("198.51.100.2", String(questions[0].name))));
    scene.mdns.claimHost({ name: HOST });
    await scene.wait(60_000);
    expect(codes).toEqual([]);
    await scene.wait(5250);
    expect(codes).toEqual(["no-free-name"]);
    scene.mark();
    await scene.wait(5000);
    expect(scene.probes).toHaveLength(1);
  });
});

describe("several interfaces", () => {
  async function onTwoLinks() {
    const scene = await servingHost();
    const far = scene.network.addLink();
    const stranger = scene.network.addHost({ links: [far], families: ["IPv4"] });
    scene.us.connect(far);
    await scene.settle();
    return { scene, far, stranger };
  }

  test("[6762-14-a] the name is defended on each link with that link's address", async () => {
    const { scene, far, stranger } = await onTwoLinks();
    const rivals = [scene.peer, stranger].map(({ mdns }) => mdns.claimHost({ name: HOST }));
    await scene.wait(5000);
    expect(rivals.map(({ name }) => String(name))).toEqual(["printer-2.local", "printer-2.local"]);
    const defences = (own) => [withTtl(10, unflushed(own)), own];
    const sentOn = (isFar) => answersIn(scene.sent.filter(({ link }) => (link === far) === isFar));
    expect(sentOn(true).sort((x, y) => x.ttl - y.ttl)).toEqual(defences(a("10.0.1.1")));
    expect(sentOn(false).sort((x, y) => x.ttl - y.ttl)).toEqual(defences(OUR_A));
  });

  test("[6762-14-a] a name lost on one link is given up on all", async () => {
    const scene = await servingHost();
    const far = scene.network.addLink();
    scene.network.addHost({ links: [far] }).mdns.claimHost({ name: HOST });
    await scene.settle();
    scene.us.connect(far);
    await scene.settle();
    expect(await scene.repliesTo(qm(HOST, "A"))).toEqual([]);
    const renamed = "printer-2.local";
    expect(answersIn(await scene.repliesTo(qm(renamed, "A")))).toEqual([a("198.51.100.1", renamed)]);
  });

  test("[6762-14-b] two peers with one name on different links are both listed, each with its interface", async () => {
    const { scene, stranger } = await onTwoLinks();
    for (const { mdns } of [scene.peer, stranger]) mdns.claimHost({ name: "twin" });
    const events = scene.listen("twin.local", "A");
    await scene.wait(600_000);
    expect(events.map((event) => `${event.type} ${event.record.address} ${event.interface}`).sort()).toEqual([
      "added 10.0.1.4 eth1",
      "added 198.51.100.2 eth0",
    ]);
  });

  test("[6762-14-c] our address from a bridged interface is followed by this one's, once a second at most", async () => {
    const { scene } = await onTwoLinks();
    scene.tell(a("10.0.1.1"));
    await scene.wait(999);
    scene.tell(a("10.0.1.1"));
    await scene.wait(5000);
    expect(scene.sent).toMatchObject([{ at: 0, link: scene.network.link, answers: [OUR_A] }]);
  });

  test("[6762-14-c] with two interfaces on one link we keep the name, and caches keep both addresses", async () => {
    const scene = await servingHost({ links: ({ link }) => [link, link] });
    const list = scene.peer.mdns.watch(HOST, "A");
    await scene.wait(30_000);
    expect(String(scene.host.name)).toBe(HOST);
    expect(list.snapshot()).toHaveLength(2);
    expect(scene.sent).toHaveLength(2);
  });
});

test("another program on this host is heard, though our own packets are not read back", async () => {
  const scene = await serving([srv(631)]);
  scene.us.send({ response: true, authoritative: true, answers: [srv(632)] });
  await scene.wait(2000);
  expect(scene.probes).toHaveLength(3);
});
