import { Name } from "@earshot/dns-wire";
import { browse, browseTypes } from "@earshot/dnssd";
import { expect, test } from "vitest";
import { namesIn, published, twoHosts } from "./helpers.ts";
import { address, browserAndDevice, ptr, srv, txt, wholeService } from "./peer.ts";

const TYPE_LIST = "_services._dns-sd._udp.local";

test("a pointer to something that is no service type is not listed as one", async () => {
  const { client, says } = await browserAndDevice();
  const types = browseTypes({ mdns: client.mdns });
  const targets = ["device.local", "_printer._sub._http._tcp.local", "http._tcp.local", "_http._tcp.local"];
  await says(...targets.map((target) => ptr(target, TYPE_LIST)));
  expect(types.snapshot()).toEqual(["_http._tcp"]);
});

test.each(["_a.b", "_a\\b", "_a b", `_${"\x01".repeat(62)}`])(
  "the listed type %j can be browsed",
  async (label) => {
    const { client, says } = await browserAndDevice();
    const types = browseTypes({ mdns: client.mdns });
    const type = Name.parse("_tcp.local").child(label);
    await says(ptr(type, TYPE_LIST));
    const list = browse(types.snapshot()[0], { mdns: client.mdns });
    const name = type.child("Odd");
    await says(ptr(name, type), srv(name), txt(name), address());
    expect(namesIn(list)).toEqual(["Odd"]);
  },
);

test("the services of one host share one list of addresses, so their number does not multiply it", async () => {
  const { list, says } = await browserAndDevice();
  await says(...wholeService("First"), ...wholeService("Second"));
  await says(address("198.51.100.78"));
  const [first, second] = list.snapshot();
  expect(first.addresses).toHaveLength(2);
  expect(second.addresses).toBe(first.addresses);
  expect(() => first.addresses.pop()).toThrow(TypeError);
});

test("the largest TXT record that is accepted leaves room for any rename", async () => {
  const { network, server, client } = twoHosts();
  const entries = Array.from({ length: 34 }, (_, n) => [`k${n + 10}`, "x".repeat(251)]);
  const ofSize = (size) => ({ ...Object.fromEntries(entries), z: "x".repeat(size - 34 * 256 - 3) });
  const service = { name: "n".repeat(59), type: "_fifteen-letters._tcp" };
  await expect(published(network, server, { txt: ofSize(8801) })).rejects.toThrow("at most 8800");
  await published(network, server, service);
  const second = await published(network, client, { ...service, txt: ofSize(8800) });
  expect(second.name).toBe(`${service.name} (2)`);
});
