import { generateKey, publicKeys, signCard } from "@earshot/a2a-profile";
import { cardAt, rpc, skill } from "@earshot/agent-directory-fixtures/cards";
import { certificateAuthority } from "@earshot/agent-directory-fixtures/certificates";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Lan, type LanProcess } from "../src/lan/index.ts";

const key = generateKey();
const { ca, issue } = certificateAuthority();
const LONG_NAME = "Überlänge ".repeat(9);
const OLD = { protocolVersion: "0.3" };
const REST = { protocolBinding: "HTTP+JSON" };

/** An agent that is found by its label, and answers with it. */
function agent(label, url, { name = label, offers = {}, signed = false, ...more } = {}) {
  const card = cardAt("", {
    name,
    supportedInterfaces: [rpc(`${url}/a2a`, offers)],
    skills: [skill(label, label)],
  });
  return {
    label,
    port: Number(new URL(url).port),
    card: signed ? signCard(card, key).card : card,
    verbatim: signed,
    ...more,
  };
}

const copied = agent("copied", "http://localhost:4020", { signed: true });
const ON_CALLER = [
  agent("loopback6", "http://localhost:4032", { listen: "::1" }),
  agent("decoy", "http://localhost:4002", { hidden: true }),
  agent("loopback", "http://127.0.0.1:4030", { listen: "127.0.0.1" }),
];
const ON_SECOND = [
  // Nobody has the first address, so a connection to it neither opens nor fails for seconds.
  agent("second-address", "http://localhost:4014", { addresses: ["198.51.100.99", "fd00:a2a::2"] }),
  agent("unanswered", "http://nobody.local:4015"),
  agent("plain", "http://198.51.100.2:4001"),
  agent("localhost", "http://localhost:4002"),
  agent("wildcard", "http://0.0.0.0:4003", { listen: "0.0.0.0" }),
  agent("local", "http://shop.local:4004", { host: "shop.local" }),
  agent("machine", "http://h2.local:4013"),
  agent("tls", "https://vault.local:4005", { host: "vault.local", tls: issue("vault.local"), signed: true }),
  agent("dotted", "http://localhost:4006", { name: "Returns v1.2" }),
  agent("emoji", "http://localhost:4007", { name: "Café 🤖" }),
  agent("long", "http://localhost:4008", { name: LONG_NAME }),
  agent("twin-a", "http://localhost:4009", { name: "Twin" }),
  agent("old", "http://localhost:4010", { offers: OLD }),
  agent("rest", "http://localhost:4011", { offers: REST }),
  agent("old-rest", "http://localhost:4012", { offers: { ...OLD, ...REST } }),
  agent("private", "http://127.0.0.1:4031", { listen: "127.0.0.1" }),
  agent("bound", "http://198.51.100.2:4021", { signed: true }),
];
const ON_THIRD = [
  agent("twin-b", "http://localhost:4009", { name: "Twin" }),
  { ...copied, label: "impostor" },
];
const ON_LINK_LOCAL = [agent("link-local", "http://localhost:4040")];

let lan: Lan;
let caller: LanProcess;
let servers: LanProcess[];

beforeAll(async () => {
  lan = await Lan.create({ hosts: 3 });
  const linkLocal = await lan.addHost({ families: ["IPv6"] });
  await linkLocal.ip(`address delete ${linkLocal.ipv6}/64 dev eth0`);
  const program = (name) => new URL(`agents/${name}.ts`, import.meta.url);
  servers = [ON_CALLER, ON_SECOND, ON_THIRD, ON_LINK_LOCAL].map((agents, index) =>
    lan.host(index + 1).node(program("serve"), [JSON.stringify(agents)]),
  );
  caller = lan.host(1).node(program("caller"), [JSON.stringify({ ca, keys: publicKeys(key) })]);
  await Promise.all(servers.map((server) => server.waitForLine("ready", { timeout: 90_000 })));
});

afterAll(() => lan?.close());

async function call(tag, list = "open") {
  const from = caller.lines.length;
  caller.writeLine(JSON.stringify({ tag, list }));
  const outcome = JSON.parse(await caller.waitForLine(`{"tag":"${tag}"`, { from, timeout: 60_000 }));
  expect(outcome.error).toBeUndefined();
  expect(outcome).toMatchObject({ sent: `${tag}: hello`, streamed: `${tag}: stream`, events: 3 });
  return outcome;
}

test.each([
  ["plain", {}],
  ["wildcard", { address: "198.51.100.2" }],
  ["local", {}],
  ["machine", {}],
  ["tls", {}],
  ["link-local", { address: "fe80::4%eth0" }],
  ["loopback", { address: "127.0.0.1" }],
  ["loopback6", { address: "::1" }],
  ["second-address", { address: "fd00:a2a::2" }],
  ["unanswered", {}],
  ["dotted", { name: "Returns v1.2" }],
  ["emoji", { name: "Café 🤖" }],
  ["long", { name: `${"Überlänge ".repeat(5)}Üb` }],
  ["old", { dialect: "0.3" }],
  ["rest", { dialect: "1.0" }],
  ["old-rest", { dialect: "0.3" }],
])("the %s agent gets a message and a streamed one", async (tag, expected) => {
  expect(await call(tag)).toMatchObject(expected);
});

test("[a2a-3.3-a] a card that says localhost is called where it was served, not at the caller's own port", async () => {
  await call("localhost");
  expect(servers[0].lines).not.toContain("called decoy");
});

test("two agents with one name are both called", async () => {
  expect([(await call("twin-a")).name, (await call("twin-b")).name].sort()).toEqual(["Twin", "Twin (2)"]);
});

test("signedBy admits bound agents, and not an impostor with a copy of a signed localhost card", async () => {
  await call("bound", "strict");
  await call("tls", "strict");
  expect(
    await caller.waitForJson(({ name, signature }) => name === "copied" && signature === "verified"),
  ).toMatchObject({
    admitted: false,
    refusal: expect.stringContaining("not bound"),
    attempt: "not-admitted",
  });
  expect(servers[2].lines).not.toContain("called impostor");
});

test("another host's loopback agent is never heard of", async () => {
  await caller.waitForJson(({ type, name }) => type === "added" && name === "plain");
  expect(caller.lines.filter((line) => line.includes('"private"'))).toEqual([]);
});

test("a killed agent is removed by the health check", async () => {
  await caller.waitForJson(({ type, name }) => type === "added" && name === "link-local");
  const from = caller.lines.length;
  await servers[3].close("SIGKILL");
  const removal = await caller.waitForLine(/"removed".*"link-local"/, { from });
  expect(JSON.parse(removal).reason).toBe("unreachable");
});

test("the caller exits by itself once its lists are closed", async () => {
  caller.endInput();
  expect(await caller.exited).toMatchObject({ code: 0 });
  expect(caller.errorLines).toEqual([]);
});
