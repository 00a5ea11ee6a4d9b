// Services of one stack that point at the same host name.
import { VirtualNetwork } from "@earshot/mdns/testing";
import { expect, test } from "vitest";
import { published, twoHosts } from "./helpers.ts";

test.each([undefined, "office"])("a service can use the host that another got for %s", async (host) => {
  const { network, server, client } = twoHosts();
  await published(network, client, { name: "Rival", host: "office" });
  const first = await published(network, server, { host });
  const second = await published(network, server, { name: "Scanner", host: first.host, onConflict: "fail" });
  expect(second.host).toBe(first.host);
});

test("a service that must have its host fails, though an earlier one has settled for another", async () => {
  const { network, server, client } = twoHosts();
  await published(network, client, { name: "Rival", host: "office" });
  expect((await published(network, server, { host: "office" })).host).toBe("office-2.local");
  const attempt = published(network, server, { name: "Scanner", host: "office", onConflict: "fail" });
  await expect(attempt).rejects.toMatchObject({ code: "name-conflict" });
});

test("a host stops giving the addresses that only a closed service wanted", async () => {
  const { network, server, client } = twoHosts();
  const families = async () => {
    await network.advance(5000);
    return (await network.run(client.mdns.resolveHost("office"))).map(({ family }) => family);
  };
  await published(network, server, { host: "office", families: ["IPv4"] });
  const wider = await published(network, server, { name: "Scanner", host: "office" });
  expect(await families()).toEqual(["IPv4", "IPv6", "IPv6"]);
  await network.run(wider.close());
  expect(await families()).toEqual(["IPv4"]);
});

test("a host that one service has on loopback and another on the link is answered for on both", async () => {
  const network = new VirtualNetwork();
  const [server, client] = [network.addHost({ loopback: true }), network.addHost()];
  const resolved = async ({ mdns }, interfaces) => {
    const addresses = await network.run(mdns.resolveHost("office", { interfaces, family: "IPv4" }));
    return addresses.map(({ address }) => address);
  };
  await published(network, server, { name: "Private", host: "office", interfaces: ["lo"] });
  await published(network, server, { host: "office" });
  await network.advance(5000);
  expect(await resolved(server, ["lo"])).toEqual(["127.0.0.1"]);
  expect(await resolved(client)).toEqual(["198.51.100.1"]);
});
