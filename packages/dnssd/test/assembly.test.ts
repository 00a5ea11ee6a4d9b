// How the records of several links and several SRVs make one list.
import { browse, publish } from "@earshot/dnssd";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { describe, expect, test } from "vitest";
import { eventsOf, TYPE } from "./helpers.ts";
import { address, browserAndDevice, instance, ptr, response, srv, txt, wholeService } from "./peer.ts";

const printer = instance("Printer");
const goodbye = (record) => ({ ...record, ttl: 0 });
const changesIn = (events) => events.map(({ type, reason }) => reason ?? type);
const on = (host, ip, ...strings) => [
  ptr(printer),
  srv(printer, { target: host }),
  txt(printer, ...strings),
  address(ip, host),
];

describe("an instance on two links", () => {
  async function twoLinks() {
    const network = new VirtualNetwork();
    const links = [network.link, network.addLink()];
    const list = browse(TYPE, { mdns: network.addHost({ links }).mdns });
    const events = eventsOf(list);
    await network.advance(200);
    const [near, far] = links.map((link) => {
      const device = network.addHost({ links: [link] });
      return async (...records) => {
        device.send(response(records));
        await network.advance(2000);
      };
    });
    return { list, events, near, far };
  }

  test("shows the TXT that came last, on whichever link", async () => {
    const { list, near, far } = await twoLinks();
    await near(...on("a.local", "198.51.100.7", "v=1"));
    await far(...on("a.local", "10.0.1.7", "v=2"));
    expect(list.snapshot()).toMatchObject([{ txt: { v: "2" } }]);
    await near(txt(printer, "v=3"));
    expect(list.snapshot()).toMatchObject([{ txt: { v: "3" } }]);
    expect(list.detailsOf(list.snapshot()[0])).toMatchObject({
      sender: { address: "10.0.1.3" },
      age: 2000,
    });
  });

  test("has the addresses of both, IPv4 first and link-local last", async () => {
    const { list, near, far } = await twoLinks();
    await near(...on("a.local", "fe80::7"), address("fd00::7", "a.local"));
    await far(...on("a.local", "10.0.1.7"), address("fd01::7", "a.local"));
    expect(list.snapshot()[0].addresses.map((each) => each.address)).toEqual([
      "10.0.1.7",
      "fd00::7",
      "fd01::7",
      "fe80::7%eth0",
    ]);
  });

  test("stays one entry while its host changes name link by link, and when one link withdraws it", async () => {
    const { list, events, near, far } = await twoLinks();
    await near(...on("a.local", "198.51.100.7"));
    await far(...on("a.local", "10.0.1.7"));
    await Promise.all([near(...on("b.local", "198.51.100.7")), far(...on("b.local", "10.0.1.7"))]);
    await far(goodbye(ptr(printer)));
    await near(srv(printer, { target: "b.local", port: 9 }));
    expect(list.snapshot()).toMatchObject([{ host: "b.local", port: 9, addresses: [{ interface: "eth0" }] }]);
    expect(changesIn(events).filter((change) => change !== "updated")).toEqual(["added"]);
  });

  test("shows a new address on one link beside the other's", async () => {
    const { list, near, far } = await twoLinks();
    await near(...on("a.local", "198.51.100.7"));
    await far(...on("a.local", "10.0.1.7"));
    await far(address("10.0.1.8", "a.local"));
    expect(list.snapshot()[0].addresses.map((each) => each.address)).toEqual(["198.51.100.7", "10.0.1.8"]);
  });

  test("of two hosts loses only the one that is reconfirmed in vain", async () => {
    const { list, near, far } = await twoLinks();
    await near(...on("a.local", "198.51.100.7"));
    await far(...on("b.local", "10.0.1.7"));
    const [first, second] = list.snapshot();
    list.reconfirm(second);
    for (let seconds = 0; seconds < 12; seconds += 2) await near();
    expect(list.snapshot()).toEqual([first]);
  });

  test("of two hosts is two entries, each with its own details and its own end", async () => {
    const { list, events, near, far } = await twoLinks();
    await near(...on("a.local", "198.51.100.7"));
    await far(...on("b.local", "10.0.1.7"), ptr(printer, `_far._sub.${TYPE}.local`));
    const [first, second] = list.snapshot();
    expect([first, second].map((service) => list.detailsOf(service))).toMatchObject([
      { subtypes: [], age: 4000 },
      { subtypes: ["_far"], age: 2000 },
    ]);
    await near(goodbye(ptr(printer)));
    expect(list.snapshot()).toEqual([second]);
    expect(changesIn(events)).toEqual(["added", "added", "goodbye"]);
  });
});

test("a service keeps its id when its host changes, and goes for the reason that its last address does", async () => {
  const { network, events, says } = await browserAndDevice();
  await says(...on("a.local", "198.51.100.7"));
  await network.advance(2000);
  await says(...on("b.local", "198.51.100.8"));
  await network.advance(2000);
  await says(goodbye(address("198.51.100.8", "b.local")));
  await network.advance(2000);
  expect(changesIn(events)).toEqual(["added", "updated", "goodbye"]);
});

test("a host stays watched while any SRV points at it, and no longer", async () => {
  const { network, device, list, says } = await browserAndDevice();
  await says(...wholeService("Printer"), srv(printer, { port: 1 }));
  await says(goodbye(srv(printer, { port: 1 })));
  await network.advance(2000);
  await says(address("198.51.100.78"));
  expect(list.snapshot()[0].addresses.at(-1).address).toBe("198.51.100.78");
  await says(goodbye(srv(printer)));
  await network.advance(2000);
  device.received.length = 0;
  await network.advance(200_000);
  const asked = device.received.flatMap(({ message }) => message.questions.map(({ type }) => type));
  expect(new Set(asked)).toEqual(new Set(["PTR", "SRV"]));
});

test.each([
  [1, 2],
  [2, 1],
])("of SRVs with priorities %i and %i, the lower is used", async (...priorities) => {
  const { list, says } = await browserAndDevice();
  await says(
    ptr(printer),
    txt(printer),
    address(),
    ...priorities.map((priority) => srv(printer, { priority, port: priority })),
  );
  expect(list.snapshot()).toMatchObject([{ port: 1 }]);
});

test("an SRV that points at the root is no service, and the root is not asked for", async () => {
  const { network, device, list, says } = await browserAndDevice();
  await says(ptr(printer), srv(printer, { target: "." }), txt(printer), address("198.51.100.7", "."));
  await network.advance(2000);
  expect(list.snapshot()).toEqual([]);
  expect(
    device.received.flatMap(({ message }) => message.questions).filter(({ type }) => type !== "PTR"),
  ).toEqual([]);
});

test("a pointer to a name too short for an instance is not followed", async () => {
  const { network, device, says } = await browserAndDevice();
  await says(ptr("printer.local"));
  await network.advance(2000);
  expect(
    device.received.flatMap(({ message }) => message.questions).filter(({ type }) => type !== "PTR"),
  ).toEqual([]);
});

test.each([[["", "rp=a"]], [["rp=a", ""]]])(
  "of the TXT records %j, the empty one is not `txt`",
  async (strings) => {
    const { list, says } = await browserAndDevice();
    await says(ptr(printer), srv(printer), address(), ...strings.map((string) => txt(printer, string)));
    expect(list.snapshot()).toMatchObject([{ txt: { rp: "a" }, txtRecords: [{ rp: "a" }, {}] }]);
  },
);

describe("a service whose host name is contested", () => {
  /** A rival's probe makes the host wait a second and start again (RFC 6762 8.2), while the service's name is won. */
  async function delayedHost() {
    const network = new VirtualNetwork();
    const [server, rival] = [network.addHost(), network.addHost()];
    const publishing = publish({ name: "Printer", type: TYPE, port: 631, host: "shared", mdns: server.mdns });
    const outcome = publishing.then(
      () => network.now,
      ({ code }) => code,
    );
    await network.advance(260);
    const claimed = address("223.0.0.1", "shared.local");
    const question = { name: claimed.name, type: "ANY", class: 1, unicastResponse: false };
    rival.send({ questions: [question], authorities: [{ ...claimed, cacheFlush: false }] });
    const firstSent = (type) =>
      network.packets.find(
        ({ sender, message }) => sender === server && message.answers.some((each) => each.type === type),
      )?.time;
    return { network, outcome, firstSent };
  }

  test("is not announced until the host's last probe has gone", async () => {
    const { network, outcome, firstSent } = await delayedHost();
    await network.run(outcome);
    expect(firstSent("A")).toBeGreaterThan(2000);
    expect(firstSent("SRV")).toBeGreaterThanOrEqual(firstSent("A") - 250);
  });

  test("is not reported as published until the host is announced", async () => {
    const { network, outcome, firstSent } = await delayedHost();
    expect(await network.run(outcome)).toBeGreaterThanOrEqual(firstSent("A") ?? Number.NaN);
  });
});

test("a closed list asks nothing more about its instances", async () => {
  const { network, client, list, says } = await browserAndDevice();
  await says(ptr(printer), srv(printer));
  await network.run(list.close());
  network.packets.length = 0;
  await network.advance(60_000);
  expect(network.packets.filter(({ sender }) => sender === client)).toEqual([]);
});

test("a host name made of hexadecimal letters is no address", async () => {
  const { list, says } = await browserAndDevice();
  await says(...on("cafe", "198.51.100.7"));
  expect(list.snapshot()).toMatchObject([{ host: "cafe", addresses: [{ address: "198.51.100.7" }] }]);
});
