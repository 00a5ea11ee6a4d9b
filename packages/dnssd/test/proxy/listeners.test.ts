import { createSocket } from "node:dgram";
import { once } from "node:events";
import { connect } from "node:net";
import { decode, encode, framed } from "@earshot/dns-wire";
import { discoveryProxy } from "@earshot/dnssd";
import { expect, onTestFinished, test } from "vitest";
import { twoHosts } from "../helpers.ts";
import { query } from "../peer.ts";

const zone = "office.example.com";
const soaQuery = (id) => framed(encode({ id, ...query(zone, 6) }));

async function onLoopback(options) {
  const { network, client } = twoHosts();
  const proxy = await discoveryProxy({ zone, listen: "127.0.0.1:0", mdns: client.mdns, ...options });
  onTestFinished(() => proxy.close());
  const dial = async () => {
    const socket = connect(Number(proxy.addresses[0].split(":")[1]), "127.0.0.1").on("error", () => {});
    await once(socket, "connect");
    return socket;
  };
  const askOverUdp = async (from) => {
    const socket = createSocket("udp4").bind(0, from);
    socket.send(encode(query(zone, 6)), Number(proxy.addresses[0].split(":")[1]), "127.0.0.1");
    const [reply] = await once(socket, "message").finally(() => socket.close());
    return decode(reply);
  };
  return { network, dial, askOverUdp };
}

async function repliesOn(socket) {
  const replies = [];
  for (let rest = Buffer.concat(await socket.toArray()); rest.length > 0; ) {
    replies.push(decode(rest.subarray(2, 2 + rest.readUInt16BE())));
    rest = rest.subarray(2 + rest.readUInt16BE());
  }
  return replies.map(({ id, rcode }) => [id, rcode]);
}

test.each([
  [undefined, 0],
  [["127.0.0.1"], 0],
  [["10.8.0.0/24", "::/0"], 5],
])("with allow %j, queries in one segment each get code %i", async (allow, rcode) => {
  const socket = await (await onLoopback({ allow })).dial();
  socket.end(Buffer.concat([soaQuery(1), soaQuery(2)]));
  expect(await repliesOn(socket)).toEqual([
    [1, rcode],
    [2, rcode],
  ]);
});

test.each([
  [undefined, { rcode: 0, answers: [{ type: 6 }] }],
  [["127.0.0.1"], { rcode: 0, answers: [{ type: 6 }] }],
  [["127.0.0.2", "::/0"], { rcode: 5, answers: [] }],
])("with allow %j, a datagram gets %j", async (allow, reply) => {
  expect(await (await onLoopback({ allow })).askOverUdp("127.0.0.1")).toMatchObject(reply);
});

test("a connection is closed when it idles, or announces a huge query", async () => {
  const { network, dial } = await onLoopback();
  const [idle, huge] = [await dial(), await dial()];
  huge.write(Uint8Array.of(0xff, 0xff));
  expect(await huge.toArray()).toEqual([]);
  await network.advance(10_000);
  expect(await idle.toArray()).toEqual([]);
});

test("the ninth connection that is not allowed closes the first", async () => {
  const { dial } = await onLoopback({ allow: ["10.8.0.0/24"] });
  const first = await dial();
  for (let n = 0; n < 8; n++) await dial();
  expect(await first.toArray()).toEqual([]);
});

test.each([
  [{ zone: "office.local" }, "outside .local"],
  [{ allow: ["10.8.0.0/33"] }, "Cannot allow"],
  [{ zone: "2.0.192.in-addr.arpa" }, "no reverse zone"],
  [{ zone: "8.B.D.0.1.0.0.2.IP6.ARPA." }, "no reverse zone"],
  [{ allow: [] }, "is empty"],
  [{ listen: "localhost:53" }, "Give an IP address"],
  [{ types: ["ipp"] }, "ipp"],
  [{ type: "_ipp._tcp" }, 'Did you mean "types"'],
  [{ nameServers: [`ns.${zone}`] }, "belong to the link"],
])("refuses %j", async (options, words) => {
  await expect(onLoopback(options)).rejects.toMatchObject({
    code: "invalid-argument",
    message: expect.stringContaining(words),
  });
});
