// The checker's wire on the virtual network, facing Earshot behind a platform that can tamper with it.

import { GROUP, readPacket } from "@earshot/capture";
import { decode, encode } from "@earshot/dns-wire";
import { browse, publish } from "@earshot/dnssd";
import { createMdns } from "@earshot/mdns";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { devicePlan, deviceScenarios } from "../src/device/plan.ts";
import { QUERIER_SCENARIOS } from "../src/querier/index.ts";
import { runChecks, select } from "../src/run.ts";
import { SCENARIOS } from "../src/scenarios/index.ts";
import { CARD, INSTANCE, SERVICE, TYPE } from "./subject.mjs";

const LEGACY_PORT = 49152;

/**
 * `fault.hear` and `fault.say` get a packet `{ message, … }` and return what passes in its place: a packet,
 * a list, or nothing. A packet may be given a `delay`, and one that is said a source `port` or raw `bytes`.
 */
function tamperedPlatform(host, fault) {
  const { clock } = host.platform;
  const past = { heard: [], said: [] };
  const pass = (packet, history, tamper = (each) => each, deliver) => {
    const results = [tamper(packet, past) ?? []].flat();
    history.push(packet);
    for (const each of results) {
      const go = () => deliver(each, each.bytes ?? encode(each.message));
      if (each.delay) clock.after(each.delay, go);
      else go();
    }
  };
  const transmit = ({ family, to, port }, bytes) =>
    host.links.length > 0 && host.send(bytes, { family, to, port });
  const packetOf = ({ bytes, ...rest }) => ({
    ...rest,
    message: decode(bytes),
    size: bytes.length,
    time: clock.now(),
  });

  return {
    hostname: host.name,
    clock: fault.clock?.(clock) ?? clock,
    open(selection, listener) {
      let changes = 0;
      const transport = host.platform.open(selection, {
        woke: () => listener.woke(),
        trouble: (error) => listener.trouble(error),
        links: (links) => (changes++ === 0 || !fault.missesLinkChanges) && listener.links(links),
        datagram(datagram) {
          // Its own packets, once tampered with, would look like a rival's.
          if (host.links.some((link) => link.addresses.some((own) => own.address === datagram.address)))
            return;
          const packet = packetOf(datagram);
          const reply = fault.reply?.(packet, past);
          if (reply) transmit({ family: packet.family }, encode(reply));
          pass(packet, past.heard, fault.hear, (each, bytes) => listener.datagram({ ...each, bytes }));
        },
      });
      const say = (datagram) => {
        const tamper = fault.say ?? ((packet) => ({ ...packet, bytes: datagram.bytes }));
        pass(packetOf(datagram), past.said, tamper, transmit);
      };
      return {
        ready: transport.ready,
        drained: () => transport.drained(),
        close: () => transport.close(),
        send: say,
        sendOneShot: (datagram) => say({ ...datagram, port: LEGACY_PORT }),
      };
    },
  };
}

function virtualWire(network, link, checker, family, fault) {
  const packets = [];
  let read = 0;
  const catchUp = () => {
    for (const { time, sender, from, to, bytes, ...sent } of network.packets.slice(read)) {
      if (sent.link !== link || sent.family !== family) continue;
      const datagram = { time, from, to: to ?? { address: GROUP[family], port: 5353 }, bytes };
      const packet = readPacket(
        { ...datagram, hopLimit: fault.hopLimit ?? 255, missing: 0 },
        packets.length + 1,
      );
      packets.push({ ...packet, ours: sender === checker });
    }
    read = network.packets.length;
    return packets;
  };
  return {
    family,
    get packets() {
      return catchUp();
    },
    now: () => network.now,
    sleep: (milliseconds) => new Promise((resolve) => network.clock.after(milliseconds, resolve)),
    async send(bytes, { to, legacy }) {
      if (fault.checkerLag) await this.sleep(fault.checkerLag());
      checker.send(bytes, { family, to, port: legacy ? LEGACY_PORT : undefined });
      return catchUp().at(-1);
    },
    async get({ port, path, tls }) {
      if (port !== SERVICE.port || tls) return { error: "ECONNREFUSED" };
      return path === SERVICE.txt.card
        ? { status: 200, body: JSON.stringify(fault.card ?? CARD) }
        : { status: 404, body: "" };
    },
  };
}

function start(host, fault) {
  const mdns = createMdns({ platform: tamperedPlatform(host, fault) });
  const published = publish({ ...SERVICE, ...fault.service, mdns }).catch(() => undefined);
  return { mdns, published };
}

async function openQuerierStage(network, family, fault) {
  const link = network.addLink({ delay: [0.2, 0.2] });
  const [host, checker] = [1, 2].map(() => network.addHost({ links: [link] }));
  const mdns = createMdns({ platform: tamperedPlatform(host, fault) });
  const list = browse(SERVICE.type, { mdns });
  const { print = (text) => text, hasEnded = false } = fault;
  const output = [];
  const printing = (async () => {
    for await (const { type, service } of list) {
      const words = [type, service.name, service.port, ...service.addresses.map(({ address }) => address)];
      output.push({ time: network.now, text: print(words.join(" ")) });
    }
  })();
  const close = async () => {
    await Promise.all([list.close(), printing]);
    await mdns.close();
    host.crash();
  };
  return { wire: virtualWire(network, link, checker, family, fault), subject: { output, hasEnded }, close };
}

export function checkQuerierVirtually({ fault = {}, only, seed = 1, family = "IPv4", removal } = {}) {
  const network = new VirtualNetwork({ seed });
  const scenarios = select(QUERIER_SCENARIOS, only);
  const open = () => openQuerierStage(network, family, fault);
  return network.run(runChecks({ scenarios, target: { type: TYPE, removal }, jobs: 1, open }));
}

async function openStage(network, family, fault) {
  const link = network.addLink({ delay: [0.2, 0.2] });
  const host = network.addHost({ links: [link] });
  const checker = network.addHost({ links: [link] });
  const { mdns, published } = start(host, fault);
  const close = async () => {
    await mdns.close();
    host.crash();
  };
  const subject = {
    addresses: host.links[0].addresses.map(({ address }) => address),
    failure: fault.failure,
    stop: () => void published.then((publication) => publication.close()),
    setCable: async (state) => (state === "plugged" ? host.connect(link) : host.disconnect(link)),
  };
  return { wire: virtualWire(network, link, checker, family, fault), subject, close };
}

export function checkVirtually({ fault = {}, only, seed = 1, family = "IPv4", type = TYPE } = {}) {
  const network = new VirtualNetwork({ seed });
  const open = () => openStage(network, family, fault);
  return network.run(runChecks({ scenarios: select(SCENARIOS, only), target: { type }, jobs: 1, open }));
}

/**
 * The responder has long been up, and `setUp` may give it company. `restart` gets the ways to handle it, and
 * stands for the command or the person.
 */
export async function checkDeviceVirtually({
  fault = {},
  only,
  family = "IPv4",
  instance = INSTANCE,
  setUp,
  restart,
  onScenarioDone,
  onUnfinished,
} = {}) {
  const network = new VirtualNetwork({ delay: [0.2, 0.2] });
  const [host, checker] = [network.addHost(), network.addHost()];
  const wire = virtualWire(network, network.link, checker, family, fault);
  let running = start(host, fault);
  const device = {
    sleep: wire.sleep,
    stop: async () => {
      await (await running.published)?.close();
      await running.mdns.close();
    },
    async cutPower() {
      host.disconnect(network.link);
      await running.mdns.close();
      host.connect(network.link);
    },
    start(service = fault.service) {
      running = start(host, { ...fault, service });
    },
  };
  await network.run(Promise.resolve(setUp?.(network, host)));
  await network.advance(60_000);
  network.packets.length = 0;
  const outcome = { restarts: 0, left: undefined };
  const plan = devicePlan({
    scenarios: select(deviceScenarios(restart !== undefined), only),
    instance,
    connect: async () => ({ wire, close: async () => {} }),
    restart: restart && (() => restart(device, ++outcome.restarts)),
    onLeft: (name) => (outcome.left = name),
  });
  const hooks = { onScenarioDone: () => onScenarioDone?.(device), onUnfinished };
  return { ...(await network.run(runChecks({ ...plan, ...hooks }))), ...outcome };
}
