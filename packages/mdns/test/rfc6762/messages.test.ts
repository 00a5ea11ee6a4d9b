// RFC 6762 17, 18: the size and the header of messages.
import { encode, Name } from "@earshot/dns-wire";
import { describe, expect, test } from "vitest";
import {
  DUAL_STACK,
  expectBetween,
  HOST,
  INSTANCE,
  many,
  OUR_A,
  PTR,
  ptr,
  qm,
  raw,
  recordsIn,
  Scene,
  serving,
  srv,
  TYPE,
  txt,
} from "./scene.ts";

const flagsOf = ({ bytes }) => (bytes[2] << 8) | bytes[3];
const textOf = ({ bytes }) => Buffer.from(bytes).toString("latin1");

/** A message with more bits set in the flags of its header. */
function withFlags(flags, message) {
  const bytes = encode(message);
  bytes[2] |= flags >> 8;
  bytes[3] |= flags & 0xff;
  return bytes;
}

/** Takes `records` through probing, announcing, every kind of reply and their goodbye. */
async function wholeLifeOf(records, question) {
  const scene = new Scene(DUAL_STACK);
  const claim = scene.mdns.claim(records);
  scene.listen(question.name, question.type);
  await scene.wait(5000);
  for (const asked of [question, { ...question, unicastResponse: true }]) {
    scene.ask(asked, { id: 77, recursionDesired: true });
    await scene.wait(2000);
  }
  await scene.network.run(claim.close());
  return scene;
}

const manyServices = many(300, (index) => `Printer ${index}`).flatMap((label) => [
  ptr(label),
  srv(631, `${label}.${TYPE}`),
  { ...txt("x".repeat(200)), name: Name.parse(`${label}.${TYPE}`) },
]);
const txtOf = (bytes) => txt(...many(bytes / 100, () => "x".repeat(99)));

describe("size", () => {
  test("[6762-17-a] however much there is to say, no packet passes 1452 bytes", async () => {
    const { sent } = await wholeLifeOf([...manyServices, OUR_A], qm(TYPE, "PTR"));
    expectBetween(Math.max(...sent.map(({ bytes }) => bytes.length)), 1400, 1452);
  });

  test.each([1500, 8800])("[6762-17-b] [6762-17-c] a record of %i bytes travels alone", async (bytes) => {
    const scene = await wholeLifeOf([PTR, srv(631), txtOf(bytes), OUR_A], qm(INSTANCE, "ANY"));
    const large = scene.sent.filter((packet) => packet.bytes.length > 1452);
    expect(new Set(large.map(({ response }) => response))).toEqual(new Set([false, true]));
    for (const packet of large) {
      expect(recordsIn(packet)).toMatchObject([{ type: "TXT" }]);
      expect(packet.bytes.length).toBeLessThanOrEqual(8952);
    }
  });

  test("[6762-17-b] it travels alone in a legacy reply too", async () => {
    const scene = await serving([PTR, srv(631), txtOf(1500), OUR_A]);
    const legacy = (name, type) => scene.repliesTo(qm(name, type), {}, { port: 40000 });
    expect((await legacy(INSTANCE, "TXT")).flatMap(recordsIn)).toMatchObject([{ type: "TXT" }]);
    for (const [name, type] of [
      [INSTANCE, "ANY"],
      [TYPE, "PTR"],
    ]) {
      expect((await legacy(name, type))[0].bytes.length).toBeLessThanOrEqual(1452);
    }
  });

  test("[6762-17-c] a record that would need more than 9000 bytes is refused", () => {
    expect(() => new Scene().mdns.claim([txtOf(9000)])).toThrow(/too large/);
  });
});

describe("the header", () => {
  test("[6762-18.1-b] [6762-18.1-c] [6762-18.2-a] [6762-18.3-a] [6762-18.4-a] [6762-18.5-a] [6762-18.6-a] [6762-18.11-a] we send ID 0, and flags 0 or 0x8400", async () => {
    const scene = await wholeLifeOf(manyServices.slice(0, 90), qm(TYPE, "PTR"));
    const headersOf = (packets) => new Set(packets.map((packet) => [packet.id, flagsOf(packet)].join()));
    const asking = scene.sent.filter(({ questions }) => questions.length > 0);
    const answering = scene.sent.filter(({ questions }) => questions.length === 0);
    expect(headersOf(asking)).toEqual(new Set(["0,0"]));
    expect(headersOf(answering)).toEqual(new Set([`0,${0x8400}`]));
  });

  /** Whether a query is answered, and a response cached, when they have these flags. */
  async function isHeeded(flags, { id = 0, responseFlags = flags } = {}) {
    const scene = await serving([OUR_A]);
    const events = scene.listen(TYPE, "PTR");
    scene.peer.send(withFlags(flags, { id, questions: [qm(HOST, "A")] }));
    scene.peer.send(withFlags(responseFlags, { id, response: true, answers: [PTR] }));
    await scene.wait(0);
    return { query: scene.responses.length > 0, response: events.length > 0 };
  }

  test.each([
    ["any ID", 0, { id: 0xbeef }],
    ["AA the wrong way round", 0x0400, { responseFlags: 0 }],
    ["TC in a response", 0, { responseFlags: 0x0200 }],
    ["RD, RA, Z, AD and CD", 0x01f0, {}],
  ])(
    "[6762-18.1-a] [6762-18.1-c] [6762-18.4-a] [6762-18.5-a] [6762-18.6-a] %s is disregarded",
    async (_, flags, options) => {
      expect(await isHeeded(flags, options)).toEqual({ query: true, response: true });
    },
  );

  test.each([
    ["an OPCODE", 11],
    ["an RCODE", 0],
  ])("[6762-18.3-a] [6762-18.11-a] %s other than 0 has the message discarded", async (_, shift) => {
    for (let code = 1; code < 16; code++) {
      expect(await isHeeded(code << shift)).toEqual({ query: false, response: false });
    }
  });

  test("[6762-6-d] [6762-18.2-a] a question in a response is not answered, and the records are used", async () => {
    const scene = await serving([OUR_A]);
    const events = scene.listen(TYPE, "PTR");
    scene.tell(PTR, { questions: [qm(HOST, "A")] });
    await scene.wait(2000);
    expect(events).toMatchObject([{ record: PTR }]);
    expect(scene.responses).toEqual([]);
  });
});

describe("compression", () => {
  const WIRE_HOST = [...Buffer.from("\x07printer\x05local\0", "latin1")];
  const TO_OWNER = [0xc0, 12];
  /** The rdata of each type that RFC 6762 18.14 lists, around a name. */
  const LISTED = [
    ["NS", 2, (name) => name],
    ["CNAME", 5, (name) => name],
    ["SOA", 6, (name) => [...name, ...name, ...many(20, () => 1)]],
    ["PTR", 12, (name) => name],
    ["MX", 15, (name) => [0, 1, ...name]],
    ["RP", 17, (name) => [...name, ...name]],
    ["AFSDB", 18, (name) => [0, 1, ...name]],
    ["RT", 21, (name) => [0, 1, ...name]],
    ["PX", 26, (name) => [0, 1, ...name, ...name]],
    ["SRV", 33, (name) => [0, 0, 0, 0, 0, 1, ...name]],
    ["KX", 36, (name) => [0, 1, ...name]],
    ["DNAME", 39, (name) => name],
  ];

  /** A response with one record under the host's name, byte by byte. */
  const responseWith = (type, rdata) =>
    Uint8Array.from([
      0,
      0,
      0x84,
      0,
      0,
      0,
      0,
      1,
      0,
      0,
      0,
      0,
      ...WIRE_HOST,
      0,
      type,
      0x80,
      1,
      0,
      0,
      0,
      120,
      0,
      rdata.length,
      ...rdata,
    ]);

  test.each(LISTED)("[6762-18.14-a] names in %s data are compressed", async (_, type, around) => {
    const scene = await serving([raw(HOST, around(WIRE_HOST), type)]);
    const [{ bytes }] = await scene.repliesTo(qm(HOST, "ANY"));
    expect([...bytes]).toEqual([...responseWith(type, around(TO_OWNER))]);
  });

  test.each(LISTED)("[6762-18.14-b] compressed names in %s data are read", async (_, type, around) => {
    const scene = new Scene();
    const events = scene.listen(HOST, type);
    await scene.wait(200);
    scene.peer.send(responseWith(type, around(TO_OWNER)));
    scene.peer.send(responseWith(type, around(WIRE_HOST)));
    await scene.wait(0);
    expect(events).toHaveLength(1);
    expect(scene.mdns.counters.badRecords).toBe(0);
  });

  test("[6762-18.14-b] data of any other type is left as it is", async () => {
    const MB = 7;
    const scene = await serving([raw(HOST, WIRE_HOST, MB)]);
    const [{ bytes }] = await scene.repliesTo(qm(HOST, "ANY"));
    expect([...bytes]).toEqual([...responseWith(MB, WIRE_HOST)]);
  });

  test("[6762-18.14-a] questions and owner names are compressed", async () => {
    const scene = new Scene();
    scene.mdns.claim([PTR, srv(631), txt("a=1"), OUR_A]);
    await scene.wait(2000);
    expect(scene.sent.map((packet) => textOf(packet).split("\x05local").length - 1)).toEqual([1, 1, 1, 1, 1]);
  });
});
