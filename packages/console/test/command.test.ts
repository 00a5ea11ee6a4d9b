import { MdnsError } from "@earshot/a2a-profile";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { expect, test } from "vitest";
import { CARD_PATH, cardOf, serve, serveCard } from "../../cli/test/agents.ts";
import { earshot, scratch } from "../../cli/test/harness.ts";
import { LinkHealth } from "../src/status.ts";
import { eventually, startConsole } from "./operator.ts";

test("its URL is all that it prints, and it stops with a page still open", async () => {
  const agent = await serveCard(cardOf("Returns"));
  const { command, url, send } = await startConsole([agent]);
  const { status, stdout } = await command.interrupt();
  expect(status).toBe(0);
  expect(stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{32}\n$/);
  await expect(send("GET", "/")).rejects.toThrow(`ECONNREFUSED ${url.host}`);
});

test("a --port that is taken, or is no port at all, is explained", async () => {
  const agent = await serveCard(cardOf("Returns"));
  const on = (port) => earshot("console", "--no-link", "--url", agent.url, "--port", String(port));
  const taken = await on(agent.port);
  expect(taken).toMatchObject({ status: 1, stdout: "" });
  expect(taken.stderr).toContain(`Cannot listen on port ${agent.port}: another program has it.`);
  for (const port of ["65536", "http", "1.5"]) expect((await on(port)).status).toBe(2);
});

test("it does not start on a damaged roster", async () => {
  const roster = scratch().write("roster.json", "{");
  const result = await earshot("console", "--no-link", "--url", "http://127.0.0.1:1", "--roster", roster);
  expect(result).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining(`${roster} is damaged`),
  });
});

test("an update holds only what has changed", async () => {
  const [returns, billing] = await Promise.all(
    ["Returns", "Billing"].map((name) => serveCard(cardOf(name, { url: `https://${name}.example` }))),
  );
  const { inspect, post, page, row } = await startConsole([returns, billing]);
  const [{ id }] = await Promise.all([inspect("Returns"), inspect("Billing")]);
  await eventually(() => expect(page.status.pending).toBe(0));
  const seen = page.updates.length;
  returns.pages[CARD_PATH] = cardOf("Returns", { tags: ["refunds"] });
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
  const { page, inspect } = await startConsole([agent], "--catalog", `a2a-registry=${registry.url}`);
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
