// Records and packets as another implementation would send them.
import { Name } from "@earshot/dns-wire";
import { browse } from "@earshot/dnssd";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { eventsOf, TYPE } from "./helpers.ts";

const named = (name) => (typeof name === "string" ? Name.parse(name) : name);
const unique = (name, type, ttl) => ({ name: named(name), type, class: 1, cacheFlush: true, ttl });

export const instance = (label) => Name.parse(`${TYPE}.local`).child(label);

export function ptr(target, name = `${TYPE}.local`) {
  return { ...unique(name, "PTR", 4500), cacheFlush: false, target: named(target) };
}

export function srv(name, fields = {}) {
  const target = named(fields.target ?? "device.local");
  return { ...unique(name, "SRV", 120), priority: 0, weight: 0, port: 631, ...fields, target };
}

export function txt(name, ...strings) {
  return { ...unique(name, "TXT", 4500), strings: strings.map((string) => Buffer.from(string)) };
}

export function address(text = "198.51.100.77", name = "device.local") {
  return { ...unique(name, text.includes(":") ? "AAAA" : "A", 120), address: text };
}

export function wholeService(label, ...strings) {
  const name = instance(label);
  return [ptr(name), srv(name), txt(name, ...strings), address()];
}

export const response = (answers, rest = {}) => ({ response: true, authoritative: true, answers, ...rest });

export function query(name, type) {
  return { questions: [{ name: named(name), type, class: 1, unicastResponse: false }] };
}

/** A browser, past its first query, and a device that is played by hand. */
export async function browserAndDevice({ seed, limits, ...options } = {}) {
  const network = new VirtualNetwork({ seed });
  const [client, device] = [network.addHost({ limits }), network.addHost({ families: ["IPv4"] })];
  const list = browse(TYPE, { mdns: client.mdns, ...options });
  const events = eventsOf(list);
  await network.advance(200);
  const says = async (...records) => {
    device.send(response(records));
    await network.advance(1);
  };
  return { network, client, device, list, events, says };
}

/** Lets `device` answer each query with what `reply` makes of its questions, for this long. */
export async function playDevice(network, device, milliseconds, reply) {
  for (let elapsed = 0; elapsed < milliseconds; elapsed += 10) {
    await network.advance(10);
    for (const { message } of device.received.splice(0)) {
      const answers = message.response ? [] : reply(message.questions);
      if (answers.length > 0) device.send(response(answers));
    }
  }
}

export const answering = (records, questions) =>
  records.filter((record) =>
    questions.some(({ name, type }) => type === record.type && name.equals(record.name)),
  );
