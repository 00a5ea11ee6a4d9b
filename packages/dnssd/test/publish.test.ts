import { browse, publish } from "@earshot/dnssd";
import { describe, expect, test, vi } from "vitest";
import { eventsOf, namesIn, published, TYPE, twoHosts } from "./helpers.ts";

describe("a published service", () => {
  test("is found whole, updated in place, and leaves with a goodbye", async () => {
    const { network, server, client } = twoHosts();
    const events = eventsOf(browse(TYPE, { mdns: client.mdns }));
    const service = await published(network, server, { name: "Printer v1.2", txt: { rp: "queue" } });
    await network.advance(3000);
    service.update({ port: 632, txt: { rp: "other" } });
    await network.advance(5000);
    await service.close();
    await network.advance(1001);

    expect(events.map(({ type, reason }) => reason ?? type)).toEqual(["added", "updated", "goodbye"]);
    expect(events[0].service).toEqual({
      id: events[2].service.id,
      name: "Printer v1.2",
      type: TYPE,
      domain: "local",
      host: service.host,
      port: 631,
      txt: { rp: "queue" },
      txtRecords: [{ rp: "queue" }],
      addresses: [
        { address: "198.51.100.1", family: "IPv4", interface: "eth0" },
        { address: "fd00:a2a::1", family: "IPv6", interface: "eth0" },
        { address: "fe80::1%eth0", family: "IPv6", interface: "eth0" },
      ],
    });
    expect(events[1].service).toMatchObject({ port: 632, txt: { rp: "other" } });
  });

  test("takes a number when its name is held by another host or by this process", async () => {
    const { network, server, client } = twoHosts();
    const onRename = vi.fn();
    await published(network, server);
    expect((await published(network, client, { onRename })).name).toBe("Printer (2)");
    expect((await published(network, client)).name).toBe("Printer (3)");
    expect(onRename.mock.calls).toEqual([["Printer (2)"]]);
  });

  test("is renamed on a character boundary when the number does not fit", async () => {
    const { network, server, client } = twoHosts();
    await published(network, server, { name: "🖨".repeat(15) });
    expect((await published(network, client, { name: "🖨".repeat(15) })).name).toBe(`${"🖨".repeat(14)} (2)`);
  });

  test("fails instead when told to, and leaves nothing behind", async () => {
    const { network, server, client } = twoHosts();
    await published(network, server);
    await expect(published(network, client, { onConflict: "fail" })).rejects.toMatchObject({
      code: "name-conflict",
    });
    await network.advance(5000);
    expect(network.pendingTimers).toBe(0);
  });

  test.each(["rename", "fail"])(
    "settles a name that both sides of a partition won (%s)",
    async (onConflict) => {
      const { network, server, client } = twoHosts();
      const [onRename, onLost] = [vi.fn(), vi.fn()];
      network.link.partition([server]);
      for (const host of [server, client]) await published(network, host, { onConflict, onRename, onLost });
      await network.advance(5000);
      network.link.heal();
      const list = browse(TYPE, { mdns: network.addHost().mdns });
      await network.advance(20_000);

      if (onConflict === "rename") {
        expect(namesIn(list).sort()).toEqual(["Printer", "Printer (2)"]);
        expect(onRename.mock.calls).toEqual([["Printer (2)"]]);
      } else {
        expect(namesIn(list)).toEqual(["Printer"]);
        expect(onLost.mock.calls).toMatchObject([[{ code: "name-conflict" }]]);
      }
    },
  );

  test("follows its chosen host name to a new one when that is taken", async () => {
    const { network, server, client } = twoHosts();
    await published(network, server, { host: "office" });
    const second = await published(network, client, { name: "Scanner", host: "office.local" });
    const list = browse(TYPE, { mdns: network.addHost().mdns });
    await network.advance(2000);
    expect(second.host).toBe("office-2.local");
    expect(
      list
        .snapshot()
        .map(({ host, addresses }) => `${host} ${addresses[0].address}`)
        .sort(),
    ).toEqual(["office-2.local 198.51.100.2", "office.local 198.51.100.1"]);
  });

  test("can stand for another machine, or point at a host that answers for itself", async () => {
    const { network, server, client } = twoHosts();
    await network.run(network.addHost().mdns.claimHost({ name: "nas", family: "IPv4" }).announced());
    await published(network, server, { name: "Proxy", host: "old", addresses: ["192.0.2.7"] });
    await published(network, server, { name: "Pointer", host: "nas", addresses: [] });
    const list = browse(TYPE, { mdns: client.mdns });
    await network.advance(2000);
    const found = list
      .snapshot()
      .map(({ name, addresses }) => [name, addresses.map(({ address }) => address)]);
    expect(Object.fromEntries(found)).toEqual({ Proxy: ["192.0.2.7"], Pointer: ["198.51.100.3"] });
  });

  test("keeps its records when an update is refused, and refuses updates once closed", async () => {
    const { network, server } = twoHosts();
    const service = await published(network, server);
    expect(() => service.update({ port: 70_000 })).toThrow(
      expect.objectContaining({ code: "invalid-argument" }),
    );
    expect(service.port).toBe(631);
    await service.close();
    expect(() => service.update({ port: 1 })).toThrow(expect.objectContaining({ code: "closed" }));
  });
});

test("an abort during probing rejects with its reason, announces nothing and leaves no timer", async () => {
  const { network, server } = twoHosts();
  const abort = new AbortController();
  network.clock.after(400, () => abort.abort(new Error("enough")));
  await expect(published(network, server, { signal: abort.signal })).rejects.toThrow("enough");
  await network.advance(1);
  expect(network.pendingTimers).toBe(0);
  expect(network.packets.filter(({ message }) => message.response)).toEqual([]);
});

test.each([
  [{ type: "ipp" }, "not a service type"],
  [{ type: "_a_b._tcp" }, "cannot be published"],
  [{ name: "é".repeat(32) }, "64 bytes"],
  [{ name: "" }, "not empty"],
  [{ port: 1.5 }, "port"],
  [{ txt: { key: "x".repeat(252) } }, "256 bytes"],
  [{ txt: { count: Number.NaN } }, "must be a string"],
  [{ host: "printer", addresses: ["nowhere"] }, "not an IP address"],
  [{ interfaces: [] }, "at least one"],
  [{ onConflict: "ignore" }, "onConflict"],
])("publishing with %j is refused", async (options, message) => {
  const { network, server } = twoHosts();
  const attempt = publish({ name: "Printer", type: TYPE, port: 631, mdns: server.mdns, ...options });
  await expect(attempt).rejects.toMatchObject({
    code: "invalid-argument",
    message: expect.stringContaining(message),
  });
  await network.advance(2000);
  expect(network.packets).toEqual([]);
});

test("an unknown interface is refused", async () => {
  const { network, server } = twoHosts();
  await expect(published(network, server, { interfaces: ["wlan9"] })).rejects.toMatchObject({
    code: "unknown-interface",
  });
});
