import { hostname } from "node:os";
import { encodeRdata } from "@earshot/dns-wire";
import { browse, browseTypes, serviceRecords } from "@earshot/dnssd";
import { expect, test } from "vitest";
import { eventsOf, namesIn, published, TYPE, twoHosts } from "./helpers.ts";
import { instance, query } from "./peer.ts";

const refusal = expect.objectContaining({ code: "invalid-argument" });
const recordsOf = (options) =>
  serviceRecords({ name: "Printer", type: TYPE, port: 631, host: "h.local", ...options });
const txtOf = (txt) => Buffer.from(encodeRdata(recordsOf({ txt }).find(({ type }) => type === "TXT")));
const summary = (records) => records.map(({ type, address }) => address ?? type).sort();

/** Publishes, lets the announcements pass, and returns the one reply to a question. */
async function replyTo(question, ...services) {
  const { network, server, client } = twoHosts();
  for (const options of services.length > 0 ? services : [{}]) await published(network, server, options);
  await network.advance(5000);
  client.received.length = 0;
  client.send(question);
  await network.advance(200);
  expect(client.received).toHaveLength(1);
  return client.received[0].message;
}

test("[6763-4.1.1-a] an instance name is one NFC label of up to 63 bytes without control characters", () => {
  const labelOf = (name) => recordsOf({ name })[0].target.labelText(0);
  expect(labelOf("Cafe\u0301 v1.2 \\ 🖨")).toBe("Caf\u00e9 v1.2 \\ 🖨");
  expect(labelOf("x".repeat(63))).toHaveLength(63);
  for (const name of ["x".repeat(64), "a\nb", "a\u0000", "a\u007f"])
    expect(() => labelOf(name)).toThrow(refusal);
});

test("[6763-4.1.1-b] the default instance name is the machine's, with no suffix", async () => {
  const { network, server } = twoHosts();
  expect((await published(network, server, { name: undefined })).name).toBe(hostname().split(".")[0]);
});

test("[6763-4.3-a] a full name keeps its label boundaries as text", () => {
  expect(String(recordsOf({ name: "a.b\\c" })[1].name)).toBe("a\\.b\\\\c._ipp._tcp.local");
});

test("[6763-5-b] a lone SRV has priority and weight 0", async () => {
  const { answers } = await replyTo(query(instance("Printer"), "SRV"));
  expect(answers).toMatchObject([{ type: "SRV", priority: 0, weight: 0, port: 631 }]);
});

test("[6763-6-a] [6763-6.3-b] with nothing to say the TXT is one zero byte: no host or port is put in it", async () => {
  const { answers } = await replyTo(query(instance("Printer"), "TXT"));
  expect(answers.map((record) => [...encodeRdata(record)])).toEqual([[0]]);
});

test("[6763-6.1-a] [6763-6.4-d] [6763-6.5-a] each key is one string: a flag, empty, text or bytes", () => {
  const txt = { flag: true, empty: "", text: ' "a=b" ', bytes: Uint8Array.of(0, 255), absent: undefined };
  expect(txtOf(txt).toString("latin1")).toBe('\x04flag\x06empty=\x0ctext= "a=b" \x08bytes=\x00\xff');
  expect(txtOf({ k: "x".repeat(253) })).toHaveLength(256);
  expect(() => txtOf({ k: "x".repeat(254) })).toThrow(refusal);
});

test("[6763-6.2-a] a TXT that mDNS cannot carry is refused, and the largest that it can arrives whole", async () => {
  const entries = (count) => Array.from({ length: count }, (_, n) => [`k${n + 10}`, "x".repeat(245)]);
  expect(() => txtOf(Object.fromEntries(entries(36)))).toThrow(/Keep it under 1300/);
  const txt = Object.fromEntries(entries(35));
  const { network, server, client } = twoHosts();
  await published(network, server, { txt });
  const list = browse(TYPE, { mdns: client.mdns });
  await network.advance(3000);
  expect(list.snapshot()[0].txt).toEqual(txt);
});

test("[6763-6.4-a] [6763-6.4-b] a key is printable ASCII without '=', and is sent once", () => {
  for (const key of ["", "a=b", "clé", "tab\t"]) expect(() => txtOf({ [key]: "1" })).toThrow(refusal);
  expect(() => txtOf({ key: "1", KEY: "2" })).toThrow(/twice/);
});

test("[6763-6.7-a] txtvers goes first", () => {
  expect(txtOf({ a: "1", txtvers: "2" }).toString()).toBe("\x09txtvers=2\x03a=1");
});

test("[6763-7-a] a published type keeps the naming rules", () => {
  for (const type of ["_a._udp", "_A2A._TCP", "_abcde-fghij-123._tcp", "_ipp._tcp.local."]) {
    expect(recordsOf({ type })[0].name.labelCount).toBe(3);
  }
  const broken = ["_._tcp", "_123._tcp", "_-a._tcp", "_a-._tcp", "_a--b._tcp", "_a._sctp", "a._tcp"];
  for (const type of [...broken, `_${"a".repeat(16)}._tcp`])
    expect(() => recordsOf({ type })).toThrow(refusal);
});

test("[6763-7.1-a] a subtype lists its instances under their main type's name", async () => {
  const { network, server, client } = twoHosts();
  await published(network, server, { name: "Colour", subtypes: ["_color", "Any text.at all"] });
  await published(network, server, { name: "Mono" });
  const lists = [undefined, "_COLOR", "any text.at all"].map((subtype) =>
    browse(TYPE, { subtype, mdns: client.mdns }),
  );
  await network.advance(3000);
  expect(lists.map((list) => namesIn(list).sort())).toEqual([["Colour", "Mono"], ["Colour"], ["Colour"]]);
  expect(lists[1].snapshot()[0].type).toBe(TYPE);
});

test("[6763-8-a] a placeholder SRV has zeros and a real target, and no service makes one unasked", async () => {
  const { network, server, client } = twoHosts();
  await published(network, server, { host: "h" });
  const zeros = { priority: 0, weight: 0, port: 0 };
  const placeholder = recordsOf({ type: "_printer._tcp", port: 0 }).filter(({ type }) => type === "SRV");
  const flagship = "Printer._printer._tcp.local";
  expect(await network.run(client.mdns.ask(flagship, "SRV"))).toEqual([]);

  await network.run(server.mdns.claim(placeholder).announced());
  const [{ record }] = await network.run(client.mdns.ask(flagship, "SRV"));
  expect({ ...record, target: String(record.target) }).toMatchObject({ ...zeros, target: "h.local" });
  expect(await network.run(client.mdns.ask("_printer._tcp.local", "PTR"))).toEqual([]);
  expect(() => recordsOf({ port: 0, host: "." })).toThrow(refusal);
});

test("[6763-9-a] the list of types has one PTR for each type", async () => {
  const services = [{}, { name: "Other" }, { type: "_http._tcp" }];
  const { answers } = await replyTo(query("_services._dns-sd._udp.local", "PTR"), ...services);
  expect(answers.map(({ target }) => String(target)).sort()).toEqual(["_http._tcp.local", "_ipp._tcp.local"]);
});

test("a type stays listed until its last instance on any host has gone", async () => {
  const { network, server, client } = twoHosts();
  const services = [await published(network, server), await published(network, client, { name: "Other" })];
  const events = eventsOf(browseTypes({ mdns: network.addHost().mdns }));
  for (const service of services) {
    await network.advance(5000);
    expect(events).toEqual([{ type: "added", serviceType: TYPE }]);
    await service.close();
  }
  await network.advance(1001);
  expect(events[1]).toEqual({ type: "removed", serviceType: TYPE, reason: "goodbye" });
});

test.each([`${TYPE}.local`, `_color._sub.${TYPE}.local`])(
  "[6763-12.1-a] the PTR of %s brings the SRV, the TXT and every address",
  async (name) => {
    const { answers, additionals } = await replyTo(query(name, "PTR"), { subtypes: ["_color"] });
    expect(summary(answers)).toEqual(["PTR"]);
    expect(summary(additionals)).toEqual(["198.51.100.1", "SRV", "TXT", "fd00:a2a::1", "fe80::1"]);
  },
);

test("[6763-12.2-a] an SRV brings every address, and a TXT nothing", async () => {
  const toSrv = await replyTo(query(instance("Printer"), "SRV"));
  expect(summary(toSrv.additionals)).toEqual(["198.51.100.1", "fd00:a2a::1", "fe80::1"]);
  expect((await replyTo(query(instance("Printer"), "TXT"))).additionals).toEqual([]);
});
