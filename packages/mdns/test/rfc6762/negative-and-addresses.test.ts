// RFC 6762 6.1, 6.2: NSEC records, and the addresses of a host.
import { encode, Name } from "@earshot/dns-wire";
import { describe, expect, test } from "vitest";
import {
  aaaa,
  answersIn,
  DUAL_STACK,
  expectBetween,
  HOST,
  INSTANCE,
  many,
  nsec,
  OUR_A,
  PTR,
  probing,
  qm,
  qu,
  RIVAL_A,
  raw,
  recordsIn,
  Scene,
  serving,
  servingHost,
  srv,
  TYPE,
  timesOf,
  txt,
} from "./scene.ts";

const OUR_AAAAS = [aaaa("fd00:a2a::1"), aaaa("fe80::1")];

describe("denying a type", () => {
  test("[6762-6.1-a] [6762-6.1-g] [6762-6.1-h] the NSEC lists our types but not itself, for 120 s", async () => {
    const scene = await serving([srv(631), txt("a=1")]);
    for (const type of ["A", "HINFO", "NSEC", 300]) {
      const replies = await scene.repliesTo(qm(INSTANCE, type));
      expect(timesOf(replies)).toEqual([0]);
      expect(answersIn(replies)).toEqual([nsec(["TXT", "SRV"], INSTANCE)]);
    }
  });

  test("[6762-6.1-a] the NSEC follows a change of types", async () => {
    const scene = await serving([srv(631), txt("a=1")]);
    await scene.repliesTo(qm(INSTANCE, "A"));
    scene.claim.update([srv(631)]);
    await scene.settle();
    expect(answersIn(await scene.repliesTo(qm(INSTANCE, "TXT")))).toEqual([nsec(["SRV"], INSTANCE)]);
  });

  test("[6762-6.1-a] also when it was already waiting to be sent", async () => {
    const scene = await serving([srv(631)]);
    scene.ask(qm(INSTANCE, "A"), { truncated: true });
    await scene.wait(100);
    scene.claim.update([srv(631), txt("a=1")]);
    await scene.wait(400);
    expect(answersIn(scene.sent)).toEqual([txt("a=1"), nsec(["TXT", "SRV"], INSTANCE)]);
  });

  test("[6762-6.1-c] it is written in the restricted form", async () => {
    const scene = await serving([OUR_A]);
    const [{ bytes }] = await scene.repliesTo(qm(HOST, "AAAA"));
    // The length, a pointer to the owner name, window 0, and one byte of bitmap with the bit for A.
    expect([...bytes.slice(-7)]).toEqual([0, 5, 0xc0, 12, 0, 1, 0x40]);
  });

  test("[6762-6.1-d] a name with a type above 255 gets none", async () => {
    const scene = await serving([OUR_A, raw(HOST, [1], 256)]);
    expect(await scene.repliesTo(qm(HOST, "AAAA"))).toEqual([]);
    expect((await scene.repliesTo(qm(HOST, "A"))).flatMap(recordsIn)).toEqual([OUR_A]);
  });

  test("[6762-6.1-i] nothing is denied for a shared name, or for one still being probed", async () => {
    const shared = await serving([PTR]);
    expect(await shared.repliesTo(qm(TYPE, "TXT"))).toEqual([]);

    const scene = await probing([OUR_A]);
    scene.ask(qm(HOST, "AAAA"));
    await scene.wait(749);
    expect(scene.responses).toEqual([]);
  });
});

describe("hearing a denial", () => {
  const ROOT = 0;
  const handMade = (rdata) => raw(HOST, rdata, 47);

  test.each([
    ["a restricted NSEC", handMade([0xc0, 12, 0, 1, 0x40])],
    ["an NSEC with another next-name", { ...nsec(["A"]), next: Name.parse("elsewhere.local") }],
  ])(
    "[6762-6.1-c] [6762-6.1-e] %s ends our questions for the missing type, until it expires",
    async (_, denial) => {
      const scene = new Scene();
      scene.listen(HOST, "AAAA");
      await scene.wait(200);
      scene.mark();
      scene.tell(denial);
      await scene.wait(120_200);
      expect(scene.queries).toHaveLength(1);
      expectBetween(scene.queries[0].at, 120_020, 120_120);
    },
  );

  test.each([
    ["two windows", [ROOT, 0, 1, 0x40, 1, 1, 0x40]],
    ["window 1", [ROOT, 1, 1, 0x40]],
    ["an empty bitmap", [ROOT, 0, 0]],
    ["a bitmap of 33 bytes", [ROOT, 0, 33, ...many(33, () => 0xff)]],
    ["a bitmap that is cut short", [ROOT, 0, 9, 0x40]],
    ["a next-name past the end", [0xff, 0xff, 0, 1, 0x40]],
  ])("[6762-6.1-f] records after an NSEC with %s are used", async (_, rdata) => {
    const scene = new Scene();
    const events = scene.listen(HOST, "A");
    await scene.wait(200);
    scene.peer.send(encode({ response: true, answers: [handMade(rdata), RIVAL_A] }));
    await scene.wait(0);
    expect(events).toMatchObject([{ type: "added", record: RIVAL_A }]);
  });
});

describe("addresses", () => {
  test("[6762-6.2-a] each interface answers with all of its own addresses and no other's", async () => {
    const scene = await servingHost(DUAL_STACK);
    const far = scene.network.addLink();
    scene.us.connect(far);
    await scene.settle();
    const addressesOn = async (link) => {
      scene.mark();
      scene.network.addHost({ links: [link] }).send({ questions: [qm(HOST, "ANY")] });
      await scene.wait(2000);
      expect(scene.sent.every((packet) => packet.link === link)).toBe(true);
      return new Set(scene.sent.flatMap(recordsIn).map(({ address }) => address));
    };
    expect(await addressesOn(scene.network.link)).toEqual(
      new Set(["198.51.100.1", "fd00:a2a::1", "fe80::1"]),
    );
    expect(await addressesOn(far)).toEqual(new Set(["10.0.1.1", "fd00:a2a:1::1", "fe80::1"]));
  });

  test("[6762-6.2-b] an answer of one family brings the other in Additional", async () => {
    const scene = await servingHost(DUAL_STACK);
    expect(await scene.repliesTo(qm(HOST, "A"))).toMatchObject([
      { answers: [OUR_A], additionals: OUR_AAAAS },
    ]);
    expect(await scene.repliesTo(qu(HOST, "AAAA"))).toMatchObject([
      { answers: OUR_AAAAS, additionals: [OUR_A] },
    ]);
  });

  test.each([
    ["IPv4", "A"],
    ["IPv6", "AAAA"],
  ])("[6762-6.2-c] [6762-6.1-b] a host with %s alone says so in Additional", async (family, type) => {
    const scene = await servingHost({ families: [family] });
    expect(await scene.repliesTo(qm(HOST, type))).toMatchObject([{ additionals: [nsec([type])] }]);
  });

  test.each(DUAL_STACK.families)(
    "[6762-6.2-d] on %s a dual-stack host denies neither family",
    async (family) => {
      const scene = await servingHost(DUAL_STACK);
      const answersTo = async (type) => answersIn(await scene.repliesTo(qm(HOST, type), {}, { family }));
      expect(await answersTo("A")).toEqual([OUR_A]);
      expect(await answersTo("AAAA")).toEqual(OUR_AAAAS);
      expect(await answersTo("TXT")).toEqual([nsec(["A", "AAAA"])]);
    },
  );
});
