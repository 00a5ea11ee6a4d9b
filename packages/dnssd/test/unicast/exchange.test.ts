import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { decode, encode, Name } from "@earshot/dns-wire";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { createUnicastSource } from "../../src/unicast/source.ts";
import { a, HOST, ptr, summary, TYPE } from "./zone.ts";

const replyTo = ({ id, questions }, fields) =>
  encode({ id, questions, response: true, authoritative: true, ...fields });
const framed = (bytes) => Buffer.concat([Uint8Array.of(bytes.length >> 8, bytes.length & 0xff), bytes]);
const until = (check) => vi.waitFor(check, { timeout: 30_000 });

/** A DNS server on loopback, and a source whose clock stands still, so that nothing times out under load. */
async function serve({ udp, tcp = undefined }) {
  const datagrams = createSocket("udp4");
  const stream = createServer((socket) => {
    socket.on("error", () => {}).once("data", (bytes) => tcp(decode(bytes.subarray(2)), socket.setNoDelay()));
  });
  await once(stream.listen(0, "127.0.0.1"), "listening");
  const { port } = stream.address();
  await once(datagrams.bind(port, "127.0.0.1"), "listening");
  datagrams.on("message", (bytes, from) => {
    udp(decode(bytes), (reply) => datagrams.send(reply, from.port, from.address), from);
  });
  const [events, errors] = [[], []];
  const source = createUnicastSource({
    servers: [`127.0.0.1:${port}`],
    clock: new VirtualNetwork({ seed: 1 }).clock,
    onError: (error) => errors.push(error.message),
  });
  onTestFinished(async () => {
    await source.close();
    datagrams.close();
    stream.close();
  });
  const watch = (name, type) => source.listen(Name.parse(name), type, (event) => events.push(summary(event)));
  return { watch, events, errors };
}

test("asks with EDNS and recursion, from a new port and with a new id each time", async () => {
  const seen = [];
  const { watch } = await serve({ udp: (query, _, { port }) => seen.push({ ...query, port }) });
  for (let n = 0; n < 20; n++) watch(`host${n}.example.com`, "A");
  await until(() => expect(seen).toHaveLength(20));
  expect(seen[0]).toMatchObject({ recursionDesired: true, additionals: [{ type: "OPT", class: 1232 }] });
  expect(new Set(seen.map(({ port }) => port)).size).toBe(20);
  const steps = seen.slice(1).map(({ id }, index) => id - seen[index].id);
  expect(new Set(steps).size).toBeGreaterThan(15);
});

test("waits past datagrams that are not the reply", async () => {
  const wrong = { answers: [a(HOST, "192.0.2.66")] };
  const elsewhere = createSocket("udp4");
  onTestFinished(() => void elsewhere.close());
  const { watch, events, errors } = await serve({
    async udp(query, send, from) {
      const [question] = query.questions;
      await new Promise((sent) => elsewhere.send(replyTo(query, wrong), from.port, from.address, sent));
      send(Uint8Array.of(1, 2, 3));
      for (const change of [
        { id: query.id ^ 1 },
        { response: false },
        { opcode: 5 },
        { questions: [] },
        { questions: [question, question] },
        { questions: [{ ...question, type: "AAAA" }] },
        { questions: [{ ...question, class: 3 }] },
        { questions: [{ ...question, name: Name.parse("other.example.com") }] },
      ]) {
        send(replyTo(query, { ...wrong, ...change }));
      }
      send(replyTo(query, { answers: [a(HOST, "192.0.2.7")] }));
    },
  });
  watch(HOST, "A");
  await until(() => expect(events).toEqual(["added 192.0.2.7"]));
  expect(errors).toEqual([]);
});

const answers = Array.from({ length: 500 }, (_, n) => ptr(`Agent v1.${n}`));
/** As old servers do it: in the middle of a record. */
const cutShort = (query, send) => send(replyTo(query, { answers, truncated: true }).subarray(0, 512));

test("fetches an answer too big for UDP over TCP, however the stream is split", async () => {
  const { watch, events } = await serve({
    udp: cutShort,
    async tcp(query, socket) {
      const bytes = framed(replyTo(query, { answers }));
      for (const [start, end] of [[0, 1], [1, 2], [2, 700], [700]]) {
        socket.write(bytes.subarray(start, end));
        await nextTurn();
      }
    },
  });
  watch(TYPE, "PTR");
  await until(() => expect(events).toHaveLength(500));
  expect(events).toContain("added Agent v1.499");
});

test.each([
  ["closed the connection", (query) => framed(replyTo(query, { answers })).subarray(0, 900)],
  ["something other than the reply", (query) => framed(replyTo(query, { answers, id: query.id ^ 1 }))],
  ["a damaged reply", (query) => framed(replyTo(query, { answers }).subarray(0, 900))],
])("reports over TCP: %s", async (words, bytesFor) => {
  const { watch, events, errors } = await serve({
    udp: cutShort,
    tcp: (query, socket) => socket.end(bytesFor(query)),
  });
  watch(TYPE, "PTR");
  await until(() => expect(errors).toEqual([expect.stringContaining(words)]));
  expect(events).toEqual([]);
});

test("a question dropped before its socket is open sends no error anywhere", async () => {
  const { watch, events, errors } = await serve({
    udp: (query, send) => send(replyTo(query, { answers: [a(HOST, "192.0.2.7")] })),
  });
  for (let n = 0; n < 10; n++) watch(HOST, "A")();
  watch(HOST, "A");
  await until(() => expect(events).toEqual(["added 192.0.2.7"]));
  expect(errors).toEqual([]);
});
