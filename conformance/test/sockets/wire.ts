// Watching a link, and speaking on it without Earshot.
import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { DatagramReader, GROUP } from "@earshot/capture";
import { decode, encode, Name } from "@earshot/dns-wire";
import { serviceRecords } from "@earshot/dnssd";
import { until } from "../../src/lan/index.ts";
import { readFrames } from "../../src/lan/pcap.ts";
import { TYPE } from "./program.ts";
import { scratch } from "./scratch.ts";

export { GROUP };

/** Records a link from now on. */
export async function record(link, filter = "udp port 5353") {
  const { file } = await link.capture(join(scratch, `${randomUUID()}.pcap`), filter);
  const frames = async () => readFrames(await readFile(file));
  const packets = async () => {
    const reader = new DatagramReader();
    const datagrams = (await frames()).flatMap((frame) => reader.read(frame));
    return datagrams.map((datagram) => ({ ...datagram, message: decode(datagram.bytes) }));
  };
  return {
    frames,
    packets,
    waitFor: (what, accept) => until(what, async () => (await packets()).find(accept)),
  };
}

export const isProbe = ({ message }) => !message.response && message.authorities.length > 0;
export const isAnswer = ({ message }) => message.response && message.answers.some(({ ttl }) => ttl > 0);
export const isGoodbye = ({ message }) => message.response && message.answers.some(({ ttl }) => ttl === 0);

/** Every address that the packets give for any name, sorted. */
export function addressesIn(packets) {
  const records = packets.flatMap(({ message }) => [
    ...message.answers,
    ...message.authorities,
    ...message.additionals,
  ]);
  return [...new Set(records.flatMap(({ address }) => address ?? []))].sort();
}

export function query(name, type, { id = 0, unicastResponse = false } = {}) {
  return { id, questions: [{ name: Name.parse(name), type, class: 1, unicastResponse }] };
}

/** All that it takes to list a service. */
export function announcement(name) {
  const host = Name.parse(`${name}.local`);
  const address = { name: host, type: "A", class: 1, cacheFlush: true, ttl: 120, address: "192.0.2.1" };
  const answers = [...serviceRecords({ name, type: TYPE, port: 80, host }), address];
  return { response: true, authoritative: true, answers };
}

/** Sends a message from a plain socket of `program`, which stays open so that a reply meets no closed port. */
export function send(program, message, { from, port = 5353, to, via = "eth0", times = 1 }) {
  const isIPv6 = from.includes(":");
  const route = {
    type: isIPv6 ? "udp6" : "udp4",
    from,
    port,
    to: to ?? GROUP[isIPv6 ? "IPv6" : "IPv4"],
    selector: isIPv6 ? `::%${via}` : from,
  };
  return program.run(
    async ({ require, handles }, bytes, { type, from, port, to, selector }, times) => {
      const socket = require("node:dgram").createSocket({ type, reuseAddr: true });
      handles.push(socket);
      await new Promise((resolve) => socket.bind(port, from, resolve));
      socket.setMulticastInterface(selector);
      const send = require("node:util").promisify(socket.send.bind(socket));
      for (let sent = 0; sent < times; sent++) await send(Buffer.from(bytes), 5353, to);
    },
    [...(message instanceof Uint8Array ? message : encode(message))],
    route,
    times,
  );
}

/** Makes the host's firewall refuse the outgoing mDNS that matches, and returns the way to lift that. */
export async function forbidSending(host, match = "") {
  const chain = `chain output { type filter hook output priority 0; ${match} udp sport 5353 counter drop; }`;
  await host.run("nft", [`table inet firewall { ${chain}; }`]);
  return () => host.run("nft", ["delete table inet firewall"]);
}

/** The local addresses of the host's sockets on port 5353, sorted. */
export async function socketsOf(host) {
  const { stdout } = await host.run("ss", ["-Huan", "sport = :5353"]);
  return [...stdout.matchAll(/(\S+):5353/g)].map(([, address]) => address).sort();
}
