import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import http from "node:http";
import { Name } from "@earshot/dns-wire";
import { createMdns } from "@earshot/mdns";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";

const withCode = (code) => expect.objectContaining({ code });

function a(address, name = "lamp.local", fields = {}) {
  return { name: Name.parse(name), type: "A", class: 1, cacheFlush: true, ttl: 120, address, ...fields };
}

function twoHosts() {
  const network = new VirtualNetwork();
  const [owner, asker] = [network.addHost(), network.addHost()];
  const claimed = async (host, records, options) => {
    const claim = host.mdns.claim(records, options);
    await network.run(claim.announced());
    await network.advance(3000);
    return claim;
  };
  return { network, owner, asker, claimed };
}

function troubleSeen() {
  const codes = [];
  const note = ({ error }) => codes.push(error.code);
  subscribe("earshot:trouble", note);
  onTestFinished(() => unsubscribe("earshot:trouble", note));
  return codes;
}

describe("a claim", () => {
  test("can be updated and withdrawn, and a watch follows it", async () => {
    const { network, owner, asker, claimed } = twoHosts();
    const list = asker.mdns.watch("LAMP.local", "A");
    const addresses = () => list.snapshot().map(({ record, interface: link }) => `${record.address} ${link}`);
    const claim = await claimed(owner, [a("192.0.2.1")]);
    expect(addresses()).toEqual(["192.0.2.1 eth0"]);
    claim.update([a("192.0.2.2")]);
    await network.advance(3000);
    expect(addresses()).toEqual(["192.0.2.2 eth0"]);
    await claim.close();
    await network.advance(1001);
    expect(addresses()).toEqual([]);
  });

  test("that is lost rejects, unless onConflict tries another name", async () => {
    const { network, owner, asker, claimed } = twoHosts();
    await claimed(owner, [a("192.0.2.1")]);
    await expect(network.run(asker.mdns.claim([a("192.0.2.2")]).announced())).rejects.toEqual(
      withCode("name-conflict"),
    );
    const onAnnounced = vi.fn();
    const onConflict = () => second.update([a("192.0.2.2", "lamp-2.local")]);
    const second = asker.mdns.claim([a("192.0.2.2")], { onConflict, onAnnounced });
    await network.run(second.announced());
    expect(onAnnounced).toHaveBeenCalledOnce();
  });

  test.each([
    ["a name that is text", [{ ...a("192.0.2.1"), name: "lamp.local" }]],
    ["an address that is none", [a("lamp")]],
    ["no TTL", [a("192.0.2.1", undefined, { ttl: 0 })]],
    ["a set that is half unique", [a("192.0.2.1"), a("192.0.2.2", undefined, { cacheFlush: false })]],
    ["a record too large to send", [a("", undefined, { type: 99, data: new Uint8Array(9000) })]],
    ["data that is not of its type", [a("", undefined, { type: 1, data: new Uint8Array(3) })]],
  ])("with %s is refused at the call", (_, records) => {
    expect(() => twoHosts().owner.mdns.claim(records)).toThrow(withCode("invalid-argument"));
  });
});

describe("asking once", () => {
  test("ends soon after a unique answer, and at once from the cache", async () => {
    const { network, owner, asker, claimed } = twoHosts();
    await claimed(owner, [a("192.0.2.1")]);
    const start = network.now;
    expect(await network.run(asker.mdns.ask("lamp.local", 1))).toMatchObject([
      { record: { address: "192.0.2.1" } },
    ]);
    const answeredAt = network.now;
    expect(answeredAt - start).toBeLessThanOrEqual(150);
    expect(await network.run(asker.mdns.ask("lamp.local", "A"))).toHaveLength(1);
    expect(network.now).toBe(answeredAt);
  });

  test("gathers shared answers until its time is up", async () => {
    const { network, owner, asker, claimed } = twoHosts();
    const shared = (address) => [a(address, undefined, { cacheFlush: false })];
    await claimed(owner, shared("192.0.2.1"));
    await claimed(network.addHost(), shared("192.0.2.2"));
    const start = network.now;
    expect(await network.run(asker.mdns.ask("lamp.local", "A", { timeout: 700 }))).toHaveLength(2);
    expect(network.now - start).toBeCloseTo(700);
  });

  test("does not stop at a device that sets cache-flush on a service's pointer", async () => {
    const { network, owner, asker } = twoHosts();
    const name = Name.parse("_ipp._tcp.local");
    const pointer = (label, cacheFlush) =>
      a("", undefined, { name, type: "PTR", target: name.child(label), cacheFlush });
    const answers = asker.mdns.ask(name, "PTR");
    network.clock.after(1, () => owner.send({ response: true, answers: [pointer("Hasty", true)] }));
    network.clock.after(100, () => owner.send({ response: true, answers: [pointer("Slow", false)] }));
    expect(await network.run(answers)).toHaveLength(2);
  });

  test("resolves a host to its addresses, or to not-found", async () => {
    const { network, owner, asker } = twoHosts();
    await network.run(owner.mdns.claimHost({ name: "lamp" }).announced());
    const resolved = async (...args) =>
      (await network.run(asker.mdns.resolveHost(...args))).map(({ address }) => address);
    expect(await resolved("lamp")).toEqual(["198.51.100.1", "fd00:a2a::1", "fe80::1%eth0"]);
    expect(await resolved("lamp.local.", { family: "IPv4" })).toEqual(["198.51.100.1"]);
    await expect(resolved("nobody.local")).rejects.toEqual(withCode("not-found"));
  });
});

test("lookup lets node:http reach a .local name", async () => {
  const server = http.createServer((request, response) => response.end(request.headers.host));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const { network, owner, asker, claimed } = twoHosts();
  await claimed(owner, [a("127.0.0.1")]);
  const { port } = server.address();
  const responded = once(
    http.get({ host: "lamp.local", port, lookup: asker.mdns.lookup, agent: false }),
    "response",
  );
  await network.advance(500);
  const [response] = await responded;
  expect(String(await response.toArray())).toBe(`lamp.local:${port}`);
});

test("a listener that throws and a packet that cannot be read are reported, and the stack goes on", async () => {
  const trouble = troubleSeen();
  const { network, owner, asker } = twoHosts();
  const heard = vi.fn();
  asker.mdns.listen("lamp.local", "A", () => {
    throw new Error("oops");
  });
  asker.mdns.listen("lamp.local", "A", heard);
  await network.advance(0);
  owner.send(Uint8Array.of(1, 2, 3));
  owner.send({ response: true, answers: [a("192.0.2.1")] });
  await network.advance(1);
  expect(trouble).toEqual(["bad-packet", "listener-failed"]);
  expect(heard).toHaveBeenCalledOnce();
  expect(asker.mdns.counters).toMatchObject({ packetsReceived: 2, badPackets: 1 });
});

test("what a listener throws is a process warning with its stack, whoever subscribes", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const { network, owner, asker } = twoHosts();
  const bug = new TypeError("oops");
  asker.mdns.listen("lamp.local", "A", () => {
    throw bug;
  });
  for (const address of ["192.0.2.1", "192.0.2.2"]) {
    owner.send({ response: true, answers: [a(address)] });
    await network.advance(1);
    troubleSeen();
  }
  const warning = [{ code: "listener-failed", cause: bug, detail: bug.stack }];
  expect(warn.mock.calls).toMatchObject([warning, warning]);
});

test("a listener may throw something that has no text", async () => {
  const trouble = troubleSeen();
  const { network, owner, asker } = twoHosts();
  asker.mdns.listen("lamp.local", "A", () => {
    throw Object.create(null);
  });
  owner.send({ response: true, answers: [a("192.0.2.1")] });
  await network.advance(1);
  expect(trouble).toEqual(["listener-failed"]);
});

test("closing says goodbye, ends every wait and list, leaves no timer and refuses more", async () => {
  const { network, owner, claimed } = twoHosts();
  const { mdns } = owner;
  await claimed(owner, [a("192.0.2.1")]);
  const waits = [
    mdns.ask("other.local", "A"),
    mdns.claimHost().announced(),
    mdns.watch("other.local", "A").events().next(),
  ];
  const outcomes = Promise.allSettled(waits);
  await network.advance(10);
  await Promise.all([mdns.close(), mdns[Symbol.asyncDispose]()]);
  await network.advance(0);
  expect(await outcomes).toMatchObject([
    { reason: { code: "closed" } },
    { reason: { code: "closed" } },
    { value: { done: true } },
  ]);
  expect(network.packets.at(-1).message.answers).toMatchObject([{ address: "192.0.2.1", ttl: 0 }]);
  expect(network.pendingTimers).toBe(0);
  expect(() => mdns.claim([])).toThrow(withCode("closed"));
});

test.each([
  [{ interfaces: [] }, "invalid-argument"],
  [{ families: ["ipv4"] }, "invalid-argument"],
  [{ limits: { cachedRecords: Number.NaN } }, "invalid-argument"],
  [{ interfaces: ["wlan9"] }, "unknown-interface"],
])("a stack with %j is refused at the call", (options, code) => {
  expect(() => createMdns({ platform: twoHosts().owner.platform, ...options })).toThrow(withCode(code));
});

test("a question with a bad name, type or interface is refused at the call", async () => {
  const { mdns } = twoHosts().asker;
  await mdns.ready();
  expect(() => mdns.watch(`${"x".repeat(64)}.local`, "A")).toThrow(withCode("invalid-argument"));
  expect(() => mdns.watch("lamp.local", "NOPE")).toThrow(withCode("invalid-argument"));
  expect(() => mdns.watch("lamp.local", "A", { interfaces: ["wlan9"] })).toThrow(
    withCode("unknown-interface"),
  );
});
