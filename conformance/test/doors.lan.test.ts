import { generateKey, publicKeys, signCard, zoneRecords } from "@earshot/a2a-profile";
import {
  cardOf,
  communityEntry,
  GOOGLE_PARENT,
  googleEntry,
} from "@earshot/agent-directory-fixtures/catalog-servers";
import { expect, test } from "vitest";
import { Lan, writeRunFile } from "../src/lan/index.ts";
import { createCertificate, DOMAIN, serve, startClient, startKnot, useDnsServer } from "./doors/stage.ts";

const key = generateKey();
const keys = publicKeys(key);
/** The second host of each LAN. */
const AGENT_ORIGIN = "http://198.51.100.2:8080";

let paths = 0;

function agentOf(name, tags, { origin = AGENT_ORIGIN, version = "1.0.0" } = {}) {
  const base = `${origin}/agents/${++paths}`;
  return {
    card: signCard(cardOf(name, `${base}/rpc`, tags, version), key).card,
    cardUrl: `${base}/card.json`,
  };
}

const zoneOf = (agents, ttl) =>
  agents.map(({ card, cardUrl }) => zoneRecords({ card, cardUrl, domain: DOMAIN, ttl })).join("");
const namesOf = (agents) => agents.map(({ name }) => name).sort();
/** Knot keeps names with their ASCII letters in lower case. */
const namesInKnot = (agents) =>
  agents.map(({ card }) => card.name.replace(/[A-Z]/g, (x) => x.toLowerCase())).sort();

test("finds agents through every door at once, and calls the right one after the catalogs stop", async () => {
  await using lan = await Lan.create({ hosts: 3 });
  const [caller, agentHost, services] = lan.hosts;
  const tls = await createCertificate(services);
  const token = "catalog-secret";

  const nearby = { ...agentOf("Nearby", ["printing"]), onLink: true };
  const byUrl = agentOf("By URL", ["billing"]);
  const byFile = agentOf("By file", ["payroll"]);
  const frontDesk = {
    ...agentOf("Front desk", ["visitors"], { origin: `https://${DOMAIN}` }),
    cardUrl: `https://${DOMAIN}/.well-known/agent-card.json`,
  };
  const pointedAt = agentOf("Returns", ["returns"]);
  const embedded = agentOf("Travel", ["travel"]);
  const inZone = agentOf("Stock v2.1", ["stock"]);
  const everywhere = { ...agentOf("everywhere", ["search"]), onLink: true };
  const agents = [nearby, byUrl, byFile, frontDesk, pointedAt, embedded, inZone, everywhere];

  const hostRecords = `@ 60 A ${agentHost.ipv4}\nregistry 60 A ${services.ipv4}\n`;
  const [catalogs, served] = await Promise.all([
    serve(services, "catalogs", {
      community: [pointedAt, everywhere].map(({ card, cardUrl }) => communityEntry(card, cardUrl)),
      google: [googleEntry(embedded.card)],
      token,
      tls,
    }),
    serve(agentHost, "agents", { agents, tls }),
    startKnot(services, hostRecords + zoneOf([inZone, everywhere])),
    useDnsServer(caller, services),
    writeRunFile(caller, "payroll.json", JSON.stringify(byFile.card)),
  ]);
  const client = await startClient(caller, {
    keys,
    ca: tls.cert,
    doors: [
      ["localLink"],
      ["configured", [byUrl.cardUrl, "/run/payroll.json", everywhere.cardUrl]],
      ["wellKnown", DOMAIN],
      ["community", { url: `http://registry.${DOMAIN}` }],
      ["google", { url: `https://registry.${DOMAIN}${GOOGLE_PARENT}`, token }],
      ["dnsDomain", DOMAIN],
    ],
  });

  const summary = (list) =>
    list
      .map(({ name, admitted, doors }) => `${name}: ${admitted} ${doors.map((door) => door.strategy).sort()}`)
      .sort();
  const expected = [
    "By URL: true configured",
    "By file: true configured",
    "Front desk: true well-known",
    "Nearby: true mdns",
    "Returns: true catalog",
    "Travel: true catalog",
    "everywhere: true catalog,configured,dns,mdns",
    "stock v2.1: true dns",
  ];
  await expect.poll(async () => summary(await client.ask("list")), { timeout: 30_000 }).toEqual(expected);

  await catalogs.close();
  for (const name of ["a2a-registry", "google-agent-registry"]) await client.failureOf(name);
  expect(summary(await client.ask("list"))).toEqual(expected);
  for (const { card } of agents) {
    expect(await client.ask("call", { tags: card.skills[0].tags })).toBe(card.name);
  }

  const trace = await client.ask("trace", { tags: ["returns"] });
  expect(trace.selected).toMatchObject({ name: "Returns", skillId: "do-returns" });
  expect(trace.sources.filter(({ error }) => error).map(({ strategy }) => strategy)).toEqual([
    "catalog",
    "catalog",
  ]);
  expect(JSON.stringify([trace, served.lines])).not.toContain(token);
});

test("reports a stale catalog entry as drift, and does not select it", async () => {
  await using lan = await Lan.create({ hosts: 3 });
  const [caller, agentHost, services] = lan.hosts;
  const changed = agentOf("A former returns desk", ["billing"], { version: "2.0.0" });
  const current = agentOf("Returns", ["returns"]);
  const asIndexed = cardOf(changed.card.name, `${AGENT_ORIGIN}/old`, ["returns"]);
  const community = [
    communityEntry(asIndexed, changed.cardUrl),
    communityEntry(current.card, current.cardUrl),
  ];
  const [served] = await Promise.all([
    serve(agentHost, "agents", { agents: [changed, current] }),
    serve(services, "catalogs", { community }),
  ]);
  const client = await startClient(caller, {
    keys,
    doors: [["community", { url: `http://${services.ipv4}` }]],
  });
  await client.listWhen("both are admitted", (list) => list.filter(({ admitted }) => admitted).length === 2);

  const { hits, selected } = await client.ask("trace", { tags: ["returns"] });
  const stale = hits.find(({ cardUrl }) => cardUrl === changed.cardUrl);
  expect(stale).toMatchObject({ skillId: null, passedOver: { code: "no-matching-skill" } });
  expect(Object.fromEntries(stale.drift.map(({ field, removed }) => [field, removed]))).toEqual({
    version: ["1.0.0"],
    skills: ["do-returns"],
    tags: ["returns"],
    interfaces: [expect.stringContaining("/old")],
  });
  expect(hits.find(({ cardUrl }) => cardUrl === current.cardUrl).drift).toEqual([]);
  expect(selected).toMatchObject({ cardUrl: current.cardUrl, skillId: "do-returns" });

  expect(await client.ask("call", { tags: ["returns"] })).toBe("Returns");
  await served.waitForJson(({ method }) => method === "POST");
  expect(served.lines.filter((line) => line.includes('"POST"'))).toHaveLength(1);
});

test("follows 500 agents in a zone that Knot serves, through a change and an outage", async () => {
  await using lan = await Lan.create({ hosts: 3 });
  const [caller, agentHost, services] = lan.hosts;
  const oddNames = [
    ".",
    "a.b.c.",
    'Say "hi"; (now)',
    "back\\slash\\046",
    "$ORIGIN @",
    "*",
    "Büro 東京 🦉",
    "x".repeat(63),
  ];
  const names = [...oddNames, ...Array.from({ length: 500 - oddNames.length }, (_, n) => `Agent v1.${n}`)];
  const fleet = names.map((name, n) => agentOf(name, [`task-${n}`]));
  const newcomer = agentOf("Newcomer", ["new"]);
  const [knot] = await Promise.all([
    startKnot(services, zoneOf(fleet, 5)),
    serve(agentHost, "agents", { agents: [...fleet, newcomer] }),
  ]);
  const client = await startClient(caller, {
    keys,
    doors: [["dnsDomain", DOMAIN, { servers: [services.ipv4] }]],
  });

  const found = await client.listWhen(
    "500 are admitted",
    (list) => list.filter(({ admitted }) => admitted).length >= 500,
  );
  expect(namesOf(found)).toEqual(namesInKnot(fleet));

  const later = [...fleet.slice(0, -1), newcomer];
  await knot.reload(zoneOf(later, 5));
  await expect
    .poll(async () => namesOf(await client.ask("list")), { timeout: 30_000, interval: 250 })
    .toEqual(namesInKnot(later));

  await knot.daemon.close();
  expect((await client.failureOf("dns")).message).toContain(`${services.ipv4}:53 cannot be reached`);
  expect(await client.ask("list")).toHaveLength(500);
  expect(await client.ask("call", { tags: ["task-2"] })).toBe(oddNames[2]);
});

test("follows the domains that a domain lists, 32 at most, one level deep and never onto the link", async () => {
  await using lan = await Lan.create({ hosts: 3 });
  const [caller, agentHost, services] = lan.hosts;
  const sites = Array.from({ length: 33 }, (_, n) => `site${n}`);
  const agents = [...sites, "deeper"].map((site) => agentOf(site, [site]));
  const zoneListing = (listed) =>
    [
      ...[...listed, "@", "local."].map((site) => `b._dns-sd._udp 5 PTR ${site}\n`),
      "b._dns-sd._udp.site0 5 PTR deeper\n",
      ...agents.map(({ card, cardUrl }) =>
        zoneRecords({ card, cardUrl, domain: `${card.name}.${DOMAIN}`, ttl: 5 }),
      ),
    ].join("");
  const [knot] = await Promise.all([
    startKnot(services, zoneListing(["site0", "site1"])),
    serve(agentHost, "agents", { agents }),
  ]);
  const client = await startClient(caller, {
    keys,
    doors: [["dnsDomain", DOMAIN, { servers: [services.ipv4] }]],
  });
  const listed = () => expect.poll(async () => namesOf(await client.ask("list")), { timeout: 30_000 });
  await listed().toEqual(["site0", "site1"]);
  expect((await caller.run("ss", ["-Huan", "sport = 5353"])).stdout).toBe("");

  await knot.reload(zoneListing(["site1", "site2"]));
  await listed().toEqual(["site1", "site2"]);
  await knot.reload(zoneListing(sites));
  await listed().toHaveLength(32);
  expect((await client.failureOf("dns")).message).toContain("only 32 are followed");
});
