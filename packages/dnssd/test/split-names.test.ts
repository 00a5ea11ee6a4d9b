import { Name } from "@earshot/dns-wire";
import { expect, test } from "vitest";
import { TYPE } from "./helpers.ts";
import { address, browserAndDevice, ptr, srv, txt } from "./peer.ts";

test.each(["Agent v1.2", "a.b.c"])("%s, sent as a label for each part, is listed whole", async (text) => {
  const { list, says } = await browserAndDevice();
  const name = Name.parse(`${text}.${TYPE}.local`);
  await says(ptr(name), srv(name), txt(name), address());
  expect(list.snapshot()).toMatchObject([{ name: text, type: TYPE, domain: "local" }]);
});
