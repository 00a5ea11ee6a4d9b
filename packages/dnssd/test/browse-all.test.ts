import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { Name } from "@earshot/dns-wire";
import { browse, browseAll } from "@earshot/dnssd";
import { expect, onTestFinished, test } from "vitest";
import { eventsOf, namesIn, published, TYPE, twoHosts } from "./helpers.ts";
import { address, browserAndDevice, instance, ptr, response, srv, txt, wholeService } from "./peer.ts";

const TYPES = "_services._dns-sd._udp.local";

test("the services of every type are in one list, as they come and go", async () => {
  const { network, server, client } = twoHosts();
  const printer = await published(network, server);
  await network.advance(5000);
  const list = browseAll({ mdns: client.mdns });
  await network.advance(5);
  expect(namesIn(list)).toEqual(["Printer"]);
  await published(network, server, { name: "Wiki", type: "_http._tcp" });
  await network.run(printer.close());
  await network.advance(1100);
  expect(list.snapshot()).toMatchObject([{ name: "Wiki", type: "_http._tcp" }]);
  await network.run(Promise.all([list.close(), client.mdns.close(), server.mdns.close()]));
  await network.advance(1);
  expect(network.pendingTimers).toBe(0);
});

test("a device that only announces is listed from its announcement", async () => {
  const { network, server: device, client } = twoHosts();
  const list = browseAll({ mdns: client.mdns });
  await network.advance(5000);
  device.send(response(wholeService("Shy", "a=1")));
  await network.advance(1);
  expect(list.snapshot()).toMatchObject([{ name: "Shy", type: TYPE, txt: { a: "1" } }]);
});

test("what the stack has heard already is listed too", async () => {
  const { network, client, says } = await browserAndDevice();
  await says(...wholeService("Shy"));
  const list = browseAll({ mdns: client.mdns });
  await network.advance(1);
  expect(namesIn(list)).toEqual(["Shy"]);
});

test("a type outlives its goodbye while it has an instance, and is then asked for no more", async () => {
  const { network, server: device, client } = twoHosts();
  const events = eventsOf(browseAll({ mdns: client.mdns }));
  const [typeRecord, records] = [ptr(`${TYPE}.local`, TYPES), wholeService("Printer")];
  await network.advance(200);
  device.send(response([typeRecord, ...records]));
  device.send(response([{ ...typeRecord, ttl: 0 }]));
  await network.advance(30_000);
  expect(events).toMatchObject([{ type: "added" }]);
  device.send(response(records.map((record) => ({ ...record, ttl: 0 }))));
  await network.advance(15_000);
  network.packets.length = 0;
  await network.advance(600_000);
  const asked = network.packets.flatMap(({ message }) => message.questions.map(({ name }) => `${name}`));
  expect(new Set(asked)).toEqual(new Set([TYPES]));
});

test("a flood of types is capped, and said to be", async () => {
  const { network, server: device, client } = twoHosts();
  const codes = [];
  const note = ({ error }) => codes.push(error.code);
  subscribe("earshot:trouble", note);
  onTestFinished(() => unsubscribe("earshot:trouble", note));
  const list = browseAll({ mdns: client.mdns });
  await network.advance(200);
  for (let first = 0; first < 5000; first += 50) {
    const types = Array.from({ length: 50 }, (_, index) => Name.parse(`_t${first + index}._tcp.local`));
    device.send(response(types.map((type) => ptr(type.child("x"), type))));
  }
  await network.advance(1);
  expect([list.unresolved().length, codes]).toEqual([4096, ["limit-reached"]]);
});

test.each([browseAll, (options) => browse(TYPE, options)])(
  "unresolved() says what each lacks",
  async (open) => {
    const { network, server: device, client } = twoHosts();
    const list = open({ mdns: client.mdns });
    const [peer, lost, gone] = ["Peer", "Lost", "Gone"].map(instance);
    await network.advance(200);
    device.send(response([ptr(peer), txt(peer, "dnsaddr=/ip4"), ...wholeService("Whole")]));
    device.send(response([ptr(lost), srv(lost, { target: "lost.local" })]));
    device.send(
      response([
        ptr(gone),
        srv(gone, { target: "gone.local" }),
        { ...address(undefined, "gone.local"), ttl: 0 },
      ]),
    );
    await network.advance(3000);
    expect(namesIn(list)).toEqual(["Whole"]);
    expect(list.unresolved()).toEqual([
      { name: "Peer", type: TYPE, lacks: "SRV", host: null, port: null, txt: { dnsaddr: "/ip4" } },
      { name: "Lost", type: TYPE, lacks: "address", host: "lost.local", port: 631, txt: {} },
      { name: "Gone", type: TYPE, lacks: "address", host: "gone.local", port: 631, txt: {} },
    ]);
    device.send(response([address(undefined, "lost.local"), txt(lost)]));
    await network.advance(1);
    expect(list.unresolved().map(({ name }) => name)).toEqual(["Peer", "Gone"]);
  },
);
