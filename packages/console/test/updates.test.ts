import { a2aRegistry, catalog, MdnsError } from "@earshot/a2a-profile";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { expect, test } from "vitest";
import { CARD_PATH, cardOf, serve, serveCard } from "../../cli/test/agents.ts";
import { LinkHealth } from "../src/status.ts";
import { eventually, startConsole } from "./operator.ts";

test("an update holds only what has changed", async () => {
  const [returns, billing] = await Promise.all(
    ["Returns", "Billing"].map((name) => serveCard(cardOf(name, { url: `https://${name}.example` }))),
  );
  const { inspect, post, page, row } = await startConsole([returns, billing]);
  const [{ id }] = await Promise.all([inspect("Returns"), inspect("Billing")]);
  await eventually(() => expect(page.status.pending).toBe(0));
  const seen = page.updates.length;
  returns.pages[CARD_PATH] = cardOf("Returns", { url: "https://Returns.example", tags: ["refunds"] });
  await post("probe", { id });
  await eventually(() => expect(row("Returns").summary).toBe("refunds"));
  expect(page.updates.slice(seen)).toEqual([{ agents: [row("Returns")], gone: [] }]);
});

test("the row of a huge card is small, and still has its skills", async () => {
  const skills = ["Wordy", "Refund"].map((name) => ({
    id: name,
    name,
    description: name.repeat(50_000),
    tags: ["t"],
  }));
  const { page } = await startConsole([await serveCard(cardOf("N".repeat(100_000), { skills }))]);
  await eventually(() => expect(page.agents.size).toBe(1));
  const [row] = page.agents.values();
  expect(row.searchText).toContain("refund");
  expect(JSON.stringify(row).length).toBeLessThan(10_000);
});

test("a source is a notice for as long as it fails, and the others carry on", async () => {
  const [agent, registry] = await Promise.all([serveCard(cardOf("Returns")), serve({})]);
  const { page, inspect } = await startConsole([agent], {
    sources: [catalog(a2aRegistry({ url: registry.url }))],
  });
  await inspect("Returns");
  await eventually(() => expect(page.status.sources.map(({ failing }) => failing)).toEqual([false, true]));
  expect(page.status.notices).toMatchObject([{ severity: "warning", text: expect.stringContaining("404") }]);

  registry.pages[registry.requests[0].url.split("?")[0]] = { agents: [], total: 0 };
  await eventually(() => expect(page.status.notices).toEqual([]));
});

test("trouble on the link stands until the links change", async () => {
  const network = new VirtualNetwork({ seed: 1 });
  const host = network.addHost();
  const link = Object.assign(new LinkHealth(), { mdns: host.mdns });
  await network.run(host.mdns.ready());
  expect(link.notices).toEqual([]);
  link.report(new MdnsError("send-denied", "A firewall refuses."));
  expect(link.notices).toMatchObject([{ text: "A firewall refuses." }]);

  host.disconnect(network.link);
  await network.advance(10_000);
  expect(link.notices).toMatchObject([{ title: "No usable network interface" }]);
});
