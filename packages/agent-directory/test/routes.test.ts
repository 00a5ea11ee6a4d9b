import { lookup } from "node:dns/promises";
import { describe, expect, test, vi } from "vitest";
import { hasLiveReplica, isNoWeaker, isOverHttp, routeTo } from "../src/call/endpoint-route.ts";
import { endpointOf } from "../src/card/endpoints.ts";
import { AgentError } from "../src/errors.ts";
import { routeByName } from "../src/http/route.ts";
import { anyone } from "../src/index.ts";
import { settingsFrom } from "../src/settings.ts";
import { cardAt, rpc } from "./support/cards.ts";
import { startDesk, startDesks } from "./support/desks.ts";
import { a, keysA, signed } from "./support/facts.ts";
import { hitFor, listOf, startSite } from "./support/sites.ts";

vi.mock("node:dns/promises", () => ({ lookup: vi.fn(async () => [{ address: "192.0.2.53" }]) }));

const NEVER = new AbortController().signal;
const outcomeOf = (route, host, signal = NEVER) =>
  route.addresses(host, signal).then(String, (error) => error.code ?? error);
const failing = () => Promise.reject(new Error("SERVFAIL"));

describe("a route by name", () => {
  const answering = (address) => async () => [{ address }];
  test.each([
    [
      "the first resolver that knows it",
      [async () => undefined, async () => [], answering("192.0.2.1"), failing],
      undefined,
      "192.0.2.1",
    ],
    ["the system, after those that do not", [async () => undefined], "192.0.2.9", "192.0.2.53"],
    ["the system, with no resolver", undefined, undefined, "192.0.2.53"],
    ["the fallback, if nobody answers", [async () => []], "192.0.2.9", "192.0.2.9"],
    ["the fallback, if asking fails", [failing], "192.0.2.9", "192.0.2.9"],
    ["nowhere, if asking fails", [failing], undefined, "name-resolution"],
    ["no address that may not be dialled", [answering("127.0.0.1")], undefined, "forbidden-address"],
  ])("leads to %s", async (_, resolvers, fallback, outcome) => {
    expect(await outcomeOf(routeByName({ resolvers }, false, fallback), "a.example")).toBe(outcome);
  });

  test("asks nobody about an address or this host, and the system for every address", async () => {
    const route = routeByName({ resolvers: [failing] }, true);
    expect([await outcomeOf(route, "192.0.2.7"), await outcomeOf(route, "localhost")]).toEqual([
      "192.0.2.7",
      "127.0.0.1,::1",
    ]);
    await routeByName({}, true).addresses("a.example", NEVER);
    expect(lookup).toHaveBeenLastCalledWith("a.example", { all: true });
  });

  test("gives a caller's abort back as it is, and takes a timeout for a failure to resolve", async () => {
    const resolver = vi.fn(() => new Promise(() => {}));
    const route = routeByName({ resolvers: [resolver] }, false);
    const [aborted, late] = [AbortSignal.abort("stop"), AbortSignal.abort(new AgentError("timeout", "Late"))];
    expect(await outcomeOf(route, "a.example", aborted)).toBe("stop");
    expect(resolver).toHaveBeenCalledWith("a.example", { signal: aborted });
    await expect(route.addresses("a.example", late)).rejects.toMatchObject({
      message: '"a.example" did not resolve: Late',
      cause: late.reason,
    });
  });
});

describe("the route to an endpoint", () => {
  const server = { names: ["shop.local"], address: "192.0.2.7", url: new URL("http://shop.local/") };
  const ADVERTISED = {
    address: "192.0.2.7",
    advertisedAddresses: ["192.0.2.7"],
    cardUrl: "http://shop.local/",
  };
  const routeFor = (
    url,
    agent = {},
    { isSigned = false, direct = false, addresses = undefined, ...options } = {},
  ) =>
    routeTo(
      endpointOf(rpc(url), server, isSigned),
      { ...ADVERTISED, ...agent },
      direct,
      settingsFrom("test", options),
      addresses,
    );

  test.each([
    ["https://other.local/", {}, "192.0.2.7"],
    ["https://other.local/", { advertisedAddresses: null }, "192.0.2.53"],
    ["https://other.local/", { address: null }, "192.0.2.53"],
    ["https://shop.example/", {}, "192.0.2.53"],
  ])("%s, for which nobody on the link answers, of %j leads to %s", async (url, agent, outcome) => {
    expect(await outcomeOf(routeFor(url, agent, { resolver: async () => [] }), new URL(url).hostname)).toBe(
      outcome,
    );
  });

  test.each([
    [{ address: "127.0.0.2" }, false, "127.0.0.1"],
    [{ address: null }, true, "127.0.0.1"],
    [{ address: null }, false, "forbidden-address"],
    [{ address: "192.0.2.7" }, true, "forbidden-address"],
  ])("a name for loopback, in the card of %j (direct: %s), leads to %s", async (agent, direct, outcome) => {
    const resolver = async () => [{ address: "127.0.0.1" }];
    expect(await outcomeOf(routeFor("http://a.example/", agent, { direct, resolver }), "a.example")).toBe(
      outcome,
    );
  });

  const SECURE = { cardUrl: "https://desk.local/" };
  test.each([
    ["https://shop.local:8443/", SECURE, { isSigned: true, servername: "x" }, [undefined, undefined]],
    [
      "https://a.example:8443/",
      SECURE,
      { addresses: ["192.0.2.7"], servername: "x" },
      [undefined, undefined],
    ],
    ["https://shop.local:8443/", SECURE, {}, [undefined, true]],
    ["https://localhost:8443/", SECURE, {}, ["desk.local", true]],
    ["https://localhost:8443/", {}, { servername: "x" }, [undefined, true]],
    ["https://localhost:8443/", { cardUrl: null }, {}, [undefined, true]],
    ["https://localhost:8443/", SECURE, { servername: "x" }, ["x", undefined]],
    [
      "https://localhost:8443/",
      { ...SECURE, advertisedAddresses: null },
      { servername: "x" },
      ["desk.local", true],
    ],
  ])("%s of %j with %j takes a certificate for: %j", async (url, agent, options, standIns) => {
    const route = routeFor(url, agent, options);
    expect([await route.addresses(), route.port, [route.certificateName, route.acceptsAddress]]).toEqual([
      ["192.0.2.7"],
      8443,
      standIns,
    ]);
  });
});

test("an endpoint is weaker if it lacks TLS or binding that the first has", () => {
  const all = [false, true].flatMap((tls) => [false, true].map((bound) => ({ tls, bound })));
  expect(all.map((first) => all.map((other) => Number(isNoWeaker(other, first))).join(""))).toEqual([
    "1111",
    "0101",
    "0011",
    "0001",
  ]);
  expect(["HTTP://a", "https://a", "a:1", "grpc+http://a"].map((url) => isOverHttp({ url }))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test("a card has a live replica if it lists several servers, and one that did not serve it takes a connection", async () => {
  const [own, other, dead] = await Promise.all([startSite(), startSite(), startSite()]);
  await dead.stop();
  const isServed = (cardUrl, ...urls) => {
    const agent = {
      cardUrl,
      address: "127.0.0.1",
      endpoints: urls.map((url) => endpointOf(rpc(url), undefined, false)),
    };
    return hasLiveReplica(agent, true, settingsFrom("test", {}), NEVER);
  };
  const byName = `http://localhost:${own.port}`;
  const answers = [
    isServed(own.url, own.url, dead.url, other.url),
    isServed(own.url, own.url, dead.url),
    isServed(byName, own.url, byName),
    isServed(own.url, other.url, `${other.url}/rest`, `127.0.0.1:${dead.port}`),
    isServed(null, own.url, other.url),
  ];
  expect(await Promise.all(answers)).toEqual([true, false, false, false, false]);
});

test("a call does not fail over from a bound endpoint to an unbound one, in one card or between two", async () => {
  const [bound, loose] = await startDesks("bound", "loose");
  const unbound = rpc(`http://localhost:${loose.port}/a2a`);
  loose.card = signed(
    { ...bound.card, supportedInterfaces: [...bound.card.supportedInterfaces, unbound] },
    a,
  );
  const other = await startDesk("other", { card: { name: "Z" } });
  const agents = await listOf([hitFor(loose), hitFor(other)], { admit: anyone, keys: keysA });
  const desk = await agents.conversation();
  await bound.stop();
  await expect(desk.send("hi")).rejects.toMatchObject({ errno: "ECONNREFUSED", unsent: true });
  expect([loose.heard, other.heard]).toEqual([[], []]);
});

test("two agents whose cards have one URL share no connection", async () => {
  const first = await startDesk("first", { address: "127.0.0.2" });
  const second = await startDesk("second", { address: "127.0.0.3", port: first.port });
  for (const site of [first, second])
    site.card = cardAt(`http://localhost:${first.port}/a2a`, { capabilities: {} });
  const agents = await listOf([hitFor(first), hitFor(second)], { admit: anyone });
  for (const agent of agents.snapshot()) await (await agent.conversation()).send(agent.address);
  expect([first.heard, second.heard]).toEqual([["127.0.0.2"], ["127.0.0.3"]]);
});

test.each([
  ["http://desk.svc:8080/", {}, "10.0.0.5:8080"],
  ["http://desk.svc:9000/", {}, "10.0.0.5:9000"],
  ["http://desk.svc/", {}, "10.0.0.5:8080"],
  ["http://desk.svc/", { vouched: {} }, "10.0.0.5:80"],
  ["http://desk.svc.cluster.local/", {}, "10.0.0.5:8080"],
  ["https://desk.svc/", {}, "desk.svc:443"],
  ["desk.svc:50051", {}, "desk.svc:50051"],
  ["http://desk.svc-other/", {}, "desk.svc-other:80"],
  ["http://desk.svc/", { vouched: undefined }, "desk.svc:80"],
  ["http://localhost:7000/", { names: ["localhost"] }, "10.0.0.5:7000"],
])("%s at a pod that is vouched for (%j) is dialled at %s", (url, changes, target) => {
  const pod = {
    names: ["desk.svc", "desk.svc."],
    address: "10.0.0.5",
    url: new URL("http://desk.svc:8080/"),
    vouched: { ports: [8080, 9000] },
  };
  const offered = rpc(url, url.startsWith("http") ? {} : { protocolBinding: "GRPC" });
  expect(endpointOf(offered, { ...pod, ...changes }, true).target).toBe(target);
});
