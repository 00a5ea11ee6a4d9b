import { inspect as show } from "node:util";
import * as sdk from "@a2a-js/sdk/client";
import { expect, test } from "vitest";
import { serve } from "../../agent-directory/test/sources/serve.ts";
import { cardAt } from "../../agent-directory/test/support/cards.ts";
import {
  a2aRegistry,
  advertise,
  anyone,
  cardHandler,
  catalog,
  configured,
  discover,
  dnsDomain,
  followJku,
  googleAgentRegistry,
  inspect,
  localLink,
  openRoster,
  signedBy,
  wellKnown,
  zoneRecords,
} from "../src/index.ts";
import { hitFor, loopbackStage, manualSource, startSite, temporaryPath } from "./support/stage.ts";

const card = cardAt("https://agent.example.com/");
const parent = "projects/acme/locations/global";

async function errorOf(mistake) {
  const site = await startSite({ card: { capabilities: { extendedAgentCard: true } } });
  const stage = loopbackStage();
  const agents = await stage.discover({ sources: [manualSource([hitFor(site)])], admit: anyone });
  const given = {
    agents,
    agent: agents.snapshot()[0],
    site,
    roster: await openRoster(await temporaryPath("roster.json")),
    look: (options) => discover({ mdns: stage.mdns, sources: [], ...options }),
    offer: (options) => stage.network.run(advertise({ card, port: 4000, mdns: stage.mdns, ...options })),
  };
  try {
    await mistake(given);
  } catch (error) {
    return error;
  }
}

const titled = (mistakes) =>
  mistakes.map((mistake) => [
    String(mistake)
      .replace(/\(0, ?\w+\.(\w+)\)|__vi\w+\.|^.*?=> /g, "$1")
      .replace(/\s+/g, " "),
    mistake,
  ]);

test.each(
  titled([
    () => discover(null),
    ({ look }) => look({ sources: localLink() }),
    ({ look }) => look({ onError: "log" }),
    ({ look }) => look({ signal: new AbortController() }),
    ({ look }) => look({ interfaces: "eth0" }),
    ({ look }) => look({ families: [4] }),
    ({ look }) => look({ dialect: 1.0 }),
    ({ look }) => look({ ca: 7 }),
    ({ look }) => look({ onlyFrom: ["192.0.2.7"] }),
    ({ site }) => inspect(site.url, { policy: anyone }),
    ({ agent, roster }) => roster.admit(agent, { until: "2030-01-01" }),
    ({ roster }) => roster.revoke("5d41402abc4b", { dryRun: true }),
    ({ look }) => look({ limits: null }),
    ({ look }) => look({ limits: { maxCardDepth: 1000 } }),
    ({ agents }) => agents.find("returns"),
    ({ agents }) => agents.find({ tag: "weather" }),
    ({ agents }) => agents.find({ tags: [7] }),
    ({ agents }) => agents.select({ text: 7 }),
    ({ agents }) => agents.trace(null),
    ({ agents, agent }) => agents.probe(agent),
    ({ agents }) => agents.settled(null),
    ({ agent }) => agent.connect(sdk, { bindings: "JSONRPC" }),
    ({ agent }) => agent.pickEndpoint({ versions: "1.0" }),
    ({ agent }) => agent.extendedCard(),
    ({ agent }) => agent.fetch("http://"),
    ({ agent }) => agent.fetch("", { body: "on a GET" }),
    () => inspect(),
    ({ agent }) => inspect(agent),
    () => advertise(),
    ({ offer }) => offer({ name: 7 }),
    ({ offer }) => offer({ txt: { room: null } }),
    ({ offer }) => offer({ txt: { rev: "mine" } }),
    async ({ offer }) => (await offer()).update(),
    () => cardHandler(card, { path: 7 }),
    () => configured("http://localhost:4000"),
    () => configured([undefined]),
    () => wellKnown(undefined),
    () => dnsDomain(undefined),
    () => dnsDomain("example.com", { servers: "192.0.2.1" }),
    () => dnsDomain("example.com", { servers: [] }),
    () => dnsDomain("example.com", { servers: ["192.0.2.1:99999"] }),
    () => catalog(a2aRegistry),
    () => catalog({ name: "x", search() {} }, { query: { tags: "returns" } }),
    () => a2aRegistry(),
    () => googleAgentRegistry({ url: parent, token: 7 }),
    () => zoneRecords({ card: JSON.stringify(card), cardUrl: "https://a.example", domain: "example.com" }),
    () => followJku("https://keys.example.com"),
    () => signedBy({ keys: [] }, true),
    () => openRoster(),
    ({ roster }) => roster.admit("http://localhost:4000"),
    ({ roster }) => roster.standing(undefined),
    ({ roster }) => roster.revoke({ id: "5d41402abc4b" }),
  ]),
)("%s is an invalid argument", async (_, mistake) => {
  expect(await errorOf(mistake)).toMatchObject({ name: "AgentError", code: "invalid-argument" });
});

test("an empty skillId matches no skill", async () => {
  const error = await errorOf(({ agents }) => agents.select({ skillId: "" }));
  expect(error).toMatchObject({ code: "no-matching-skill" });
});

const headers = { authorization: "Bearer s3cret\nmore" };

test.each(
  titled([
    ({ agent }) => agent.fetch("", { headers }),
    ({ agent }) => agent.connect(sdk, { headers }),
    ({ agent }) => agent.extendedCard({ headers }),
    ({ agent, site }) => agent.fetch(`http://me:s3cret@127.0.0.1:${site.port}/`),
    () => configured(["https://me:s3cret/x@agent.example.com"]),
    () => configured(["https://me:s3cret#x@agent.example.com"]),
    () => configured(["me:s3cret@agent.example.com"]),
  ]),
)("%s is refused without its credential", async (_, mistake) => {
  const error = await errorOf(mistake);
  expect(error).toMatchObject({ code: "invalid-argument" });
  expect(show(error)).not.toContain("s3cret");
});

test("a catalog that repeats a password or a key from its URL does not get it into an error", async () => {
  const site = await serve((_, response) => response.writeHead(401).end('{"detail":"No s3cret, no k3y"}'));
  const registry = a2aRegistry({ url: `http://me:s3cret@127.0.0.1:${site.port}/?api_key=k3y` });
  await expect(registry.search({})).rejects.toThrow('"No …, no …"');
});
