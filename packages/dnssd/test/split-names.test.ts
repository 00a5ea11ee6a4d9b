import { Name } from "@earshot/dns-wire";
import { resolve } from "@earshot/dnssd";
import { expect, test } from "vitest";
import { TYPE } from "./helpers.ts";
import { address, answering, browserAndDevice, playDevice, ptr, srv, txt } from "./peer.ts";

test.each(["Agent v1.2", "a.b.c"])("%s, sent as a label for each part, is listed whole", async (text) => {
  const { list, says } = await browserAndDevice();
  const name = Name.parse(`${text}.${TYPE}.local`);
  await says(ptr(name), srv(name), txt(name), address());
  expect(list.snapshot()).toMatchObject([{ name: text, type: TYPE, domain: "local" }]);
});

test("a name that was split is resolved by the name under which it is listed", async () => {
  const { network, client, device } = await browserAndDevice();
  const name = Name.parse(`Agent v1.2.${TYPE}.local`);
  const found = resolve("Agent v1.2", TYPE, { mdns: client.mdns });
  await playDevice(network, device, 1000, (asked) => answering([srv(name), txt(name), address()], asked));
  expect(await network.run(found)).toMatchObject({ name: "Agent v1.2", port: 631 });
});
