import { Name } from "@earshot/dns-wire";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { expect } from "vitest";

export const HOST = "printer.local";
export const TYPE = "_ipp._tcp.local";
export const INSTANCE = `Printer.${TYPE}`;
export const DUAL_STACK = { families: ["IPv4", "IPv6"] };

export const record = (name, type, data) => ({
  name: Name.parse(name),
  type,
  class: 1,
  cacheFlush: true,
  ttl: 120,
  ...data,
});
export const a = (address, name = HOST) => record(name, "A", { address });
export const aaaa = (address, name = HOST) => record(name, "AAAA", { address });
export const nsec = (types, name = HOST) => record(name, "NSEC", { next: Name.parse(name), types });
export const srv = (port, name = INSTANCE) =>
  record(name, "SRV", { priority: 0, weight: 0, port, target: Name.parse(HOST) });
export const txt = (...strings) =>
  record(INSTANCE, "TXT", { ttl: 4500, strings: strings.map((text) => new TextEncoder().encode(text)) });
export const ptr = (label, type = TYPE) =>
  record(type, "PTR", { cacheFlush: false, ttl: 4500, target: Name.parse(`${label}.${type}`) });
/** Of a private-use type unless another is given. */
export const raw = (name, data, type = 65280) => record(name, type, { data: Uint8Array.from(data) });

export const withTtl = (ttl, given) => ({ ...given, ttl });
export const unflushed = (given) => ({ ...given, cacheFlush: false });
export const goodbye = (given) => unflushed(withTtl(0, given));
export const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const OUR_A = a("198.51.100.1");
export const RIVAL_A = a("198.51.100.2");
export const PTR = ptr("Printer");

export const qm = (name, type) => ({ name: Name.parse(name), type, class: 1, unicastResponse: false });
export const qu = (name, type) => ({ ...qm(name, type), unicastResponse: true });

/** The stack under test runs on `us`. `peer` and `other` send packets made by hand. IPv4 alone by default. */
export class Scene {
  network;
  us;
  peer;
  other;
  #start = 0;

  /** `links` is given the network, and returns the links of `us`. */
  constructor({ seed = 1, families = ["IPv4"], links = (network) => [network.link] } = {}) {
    this.network = new VirtualNetwork({ seed });
    this.us = this.network.addHost({ families, links: links(this.network) });
    this.peer = this.network.addHost({ families });
    this.other = this.network.addHost({ families });
  }

  get mdns() {
    return this.us.mdns;
  }

  /** Forgets what was sent, and counts time from here. */
  mark() {
    this.network.packets.length = 0;
    this.#start = this.network.now;
  }

  wait(milliseconds) {
    return this.network.advance(milliseconds);
  }

  /** Lets probes and announcements end, and sets the mark. */
  async settle() {
    await this.wait(5000);
    this.mark();
  }

  /** Waits for our next probe, and sets the mark at the moment it left. */
  async untilProbe() {
    const probed = new Promise((resolve) => this.onProbe(resolve));
    await this.network.run(probed);
    this.mark();
  }

  /** Calls `react` with each probe that reaches the peer. */
  onProbe(react) {
    const ignore = () => {};
    const datagram = () => {
      const { message, sender } = this.peer.received.at(-1) ?? {};
      if (sender === this.us && message !== last && message.authorities.length > 0) react(message);
      last = message;
    };
    let last = this.peer.received.at(-1)?.message;
    this.peer.platform.open({}, { datagram, links: ignore, woke: ignore, trouble: ignore });
  }

  /** The peer sends a query. `rest` holds other fields of the message, and `route` how it is sent. */
  ask(questions, rest = {}, route = {}) {
    this.peer.send({ questions: [questions].flat(), ...rest }, route);
  }

  /** The peer sends a response. */
  tell(answers, rest = {}, route = {}) {
    this.peer.send({ response: true, authoritative: true, answers: [answers].flat(), ...rest }, route);
  }

  /** The peer probes for the name of these records. */
  probe(proposed, ask = qm) {
    const records = [proposed].flat();
    this.ask(ask(String(records[0].name), "ANY"), { authorities: records.map(unflushed) });
  }

  /** What we send in the two seconds after a query. */
  async repliesTo(questions, rest = {}, route = {}) {
    this.mark();
    this.ask(questions, rest, route);
    await this.wait(2000);
    return this.responses;
  }

  /** Starts a standing question. Its events gather in the array, which has a `stop`. */
  listen(name, type, options = {}) {
    const events = [];
    const hear = (event) => events.push({ at: this.#since(this.network.now), ...event });
    return Object.defineProperty(events, "stop", { value: this.mdns.listen(name, type, hear, options) });
  }

  /** Our packets from port 5353 since the mark, each with the fields of its message. */
  get sent() {
    return this.#ours.filter(({ from }) => from.port === 5353);
  }

  /** Those from any other port. */
  get oneShots() {
    return this.#ours.filter(({ from }) => from.port !== 5353);
  }

  get #ours() {
    return this.network.packets
      .filter(({ sender }) => sender === this.us)
      .map(({ time, message, to, from, link, family, bytes }) => {
        return { at: this.#since(time), to, from, link, family, bytes, ...message };
      });
  }

  /** The peer replies to our last one-shot query, as RFC 6762 6.7 says but for what `rest` and `route` change. */
  replyAtOnce(answers, rest = {}, route = {}) {
    const { id, questions, from } = this.oneShots.at(-1);
    this.tell(answers, { id, questions, ...rest }, { to: from, ...route });
  }

  get responses() {
    return this.sent.filter(({ response }) => response);
  }

  get probes() {
    return this.sent.filter(({ response, authorities }) => !response && authorities.length > 0);
  }

  get queries() {
    return this.sent.filter(({ response, authorities }) => !response && authorities.length === 0);
  }

  #since(time) {
    return Math.round((time - this.#start) * 1e6) / 1e6;
  }
}

/** A scene in which we have won and announced `records`, and the link is quiet. */
export async function serving(records, options = {}) {
  const scene = new Scene(options);
  const claim = scene.mdns.claim(records);
  await scene.settle();
  return Object.assign(scene, { claim });
}

/** The same for the host name, with the addresses of our interfaces. */
export async function servingHost(options = {}) {
  const scene = new Scene(options);
  const host = scene.mdns.claimHost({ name: HOST });
  await scene.settle();
  return Object.assign(scene, { host });
}

/** A scene in which our first probe for `records` has just left. */
export async function probing(records, options = {}) {
  const scene = Object.assign(new Scene(options), { isLost: false });
  scene.mdns.claim(records, { onConflict: () => (scene.isLost = true) });
  await scene.untilProbe();
  return scene;
}

/** A scene in which the peer has just answered a standing question of ours with `records`. */
export async function holding(records, options = {}) {
  const scene = new Scene(options);
  const events = scene.listen(records[0].name, records[0].type);
  await scene.wait(200);
  scene.tell(records);
  await scene.wait(0);
  scene.mark();
  events.length = 0;
  return Object.assign(scene, { events });
}

export const timesOf = (packets) => packets.map(({ at }) => at);
export const answersIn = (packets) => packets.flatMap(({ answers }) => answers);
export const recordsIn = ({ answers, authorities, additionals }) => [
  ...answers,
  ...authorities,
  ...additionals,
];

export function gapsOf(packets) {
  return packets.slice(1).map(({ at }, index) => Math.round((at - packets[index].at) * 1000) / 1000);
}

export function expectBetween(value, least, most) {
  expect(value).toBeGreaterThanOrEqual(least);
  expect(value).toBeLessThanOrEqual(most);
}

/** Runs `measure` with 100 seeds. The results must stay in the range and reach into every tenth of it. */
export async function expectUniform(least, most, measure) {
  const tenths = new Set();
  for (let seed = 1; seed <= 100; seed++) {
    const value = await measure(seed * 7919);
    expectBetween(value, least, most);
    tenths.add(Math.floor((10 * (value - least)) / (most - least)));
  }
  expect(tenths.size).toBe(10);
}
