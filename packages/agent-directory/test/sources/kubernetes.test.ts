import * as sdk from "@a2a-js/sdk/client";
import { deferred } from "@earshot/async-primitives";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { anyone, discover, kubernetes } from "../../src/index.ts";
import { hitsOf, readSlice } from "../../src/sources/kubernetes-slices.ts";
import { cardAt } from "../support/cards.ts";
import { converse, sdkAgent } from "../support/sdk-agent.ts";
import { eventually, startSite } from "../support/sites.ts";
import { serve } from "./serve.ts";

const pod = (address, more = {}) => ({ addresses: [address], ...more });
const named = (name, address, more = {}) =>
  pod(address, { targetRef: { name, uid: `uid-${name}` }, ...more });

function slice(name, endpoints, { service = "desk", version = "1", ...more }: Record<string, unknown> = {}) {
  const labels = { "kubernetes.io/service-name": service };
  const metadata = { name, namespace: "shop", resourceVersion: version, labels };
  return { metadata, addressType: "IPv4", ports: [{ name: "", port: 8080 }], endpoints, ...more };
}

describe("slices", () => {
  const LOCATION = { port: undefined, cardPath: "/card", isOneNamespace: true };
  const read = (each, location = {}) => readSlice(each, { ...LOCATION, ...location });
  const hits = (slices, location = {}) => [...hitsOf(slices.map((each) => read(each, location))).values()];
  const addresses = (...slices) =>
    hits(slices).map((hit) => Object(hit).addresses.map(({ address }) => address));

  test.each([
    [undefined, "ready"],
    [{ ready: null }, "ready"],
    [{ ready: true, serving: true, terminating: false }, "ready"],
    [{ ready: false }, "left out"],
    [{ ready: true, serving: false }, "left out"],
    [{ ready: false, serving: false, terminating: true }, "left out"],
    [{ ready: false, serving: true, terminating: true }, "draining"],
    [{ ready: true, serving: true, terminating: true }, "draining"],
  ])("a pod with the conditions %j is %s", (conditions, state) => {
    const [hit] = hits([slice("a", [pod("10.0.0.1", { conditions })])]);
    expect(hit ? (hit.draining ? "draining" : "ready") : "left out").toBe(state);
  });

  test("a pod is one hit, in however many slices and families", () => {
    const six = slice("c", [named("x", "fd00::1"), named("y", "fd00::2")], { addressType: "IPv6" });
    const four = [slice("a", [named("x", "10.0.0.1")]), slice("b", [named("x", "10.0.0.1")])];
    expect(addresses(six, ...four)).toEqual([["10.0.0.1", "fd00::1"], ["fd00::2"]]);
  });

  test("where pods are not named, one family counts, and of an endpoint only the first address", () => {
    const six = slice("b", [pod("fd00::1")], { addressType: "IPv6" });
    expect(addresses(six)).toEqual([["fd00::1"]]);
    expect(addresses(six, slice("a", [{ addresses: ["10.0.0.1", "10.0.0.9"] }]))).toEqual([["10.0.0.1"]]);
  });

  test.each([
    [[{ port: 53, protocol: "UDP" }, { port: 81 }], undefined, "http://desk.shop.svc:81/card"],
    [
      [
        { name: "http", port: 81 },
        { name: "https-a2a", port: 82 },
      ],
      undefined,
      "https://desk.shop.svc:82/card",
    ],
    [
      [
        { name: "metrics", port: 81 },
        { name: "http", port: 8443 },
      ],
      undefined,
      "http://desk.shop.svc:8443/card",
    ],
    [
      [
        { name: "web", port: 81, appProtocol: "HTTPS" },
        { name: "a2a", port: 82 },
      ],
      "web",
      "https://desk.shop.svc:81/card",
    ],
    [
      [
        { name: "x", port: 8443 },
        { name: "a2a", port: 82 },
      ],
      8443,
      "https://desk.shop.svc:8443/card",
    ],
    [null, 4000, "http://desk.shop.svc:4000/card"],
  ])("of the ports %j, with port %s, the card is at %s", (ports, port, url) => {
    expect(hits([slice("a", [pod("10.0.0.1")], { ports })], { port })).toMatchObject([{ url }]);
  });

  test.each([
    [
      {
        ports: [
          { name: "x", port: 81 },
          { name: "y", port: 82 },
        ],
      },
      {},
      '81 "x", 82 "y". Name the one',
    ],
    [{}, { port: 80 }, "its number on the pod"],
    [{ addressType: "FQDN" }, {}, "no IP addresses"],
    [{ service: "api.example" }, {}, "names no Service"],
  ])("%j with %j gives no hit, and says why", (changes, location, words) => {
    expect(read(slice("a", [pod("10.0.0.1")], changes), location)).toMatchObject({
      pods: [],
      fault: expect.stringContaining(words),
    });
  });

  test("a pod stands behind its own name too, and behind a bare name only within one namespace", () => {
    const slices = [slice("a", [pod("10.0.0.1", { hostname: "desk-0" })])];
    expect(Object(hits(slices)[0]).aliases).toEqual(
      expect.arrayContaining(["desk", "desk-0.desk.shop.svc."]),
    );
    expect(Object(hits(slices, { isOneNamespace: false })[0]).aliases).not.toContain("desk");
  });
});

/** An API server whose lists are `pages`, and whose watches the test writes to. */
async function apiServer(...pages) {
  const api = { pages, version: "10", watches: [], refusal: undefined, url: "", requests: [] };
  const site = await serve((request, response) => {
    const query = new URL(request.url, "http://api").searchParams;
    api.requests.push({ ...Object.fromEntries(query), authorization: request.headers.authorization });
    if (api.refusal)
      return response.writeHead(api.refusal).end(JSON.stringify({ message: request.headers.authorization }));
    if (query.has("watch")) {
      api.watches.push(response);
      return response.flushHeaders();
    }
    const index = Number(query.get("continue"));
    const metadata = {
      resourceVersion: api.version,
      continue: index + 1 < api.pages.length ? `${index + 1}` : "",
    };
    response.end(JSON.stringify({ metadata, items: api.pages[index] }));
  });
  return Object.assign(api, { url: site.url });
}

const event = (type, object) => `${JSON.stringify({ type, object })}\n`;

/** One run of the source, on a clock that waits for nothing. */
function run(api, options = {}) {
  const state = { ids: new Set(), puts: 0, errors: [], waits: [] };
  const ending = new AbortController();
  onTestFinished(() => ending.abort());
  const started = deferred();
  const done = Promise.resolve(
    kubernetes({ labelSelector: "a2a in (true)", server: api.url, namespace: "shop", ...options }).run({
      signal: ending.signal,
      clock: {
        now: () => 0,
        random: () => 0,
        after(wait, callback) {
          state.waits.push(wait);
          const immediate = setImmediate(callback);
          return () => clearImmediate(immediate);
        },
      },
      list: (hits) => (state.ids = new Set([...hits].map(({ id }) => id))),
      put: ({ id }) => state.ids.add(id) && state.puts++,
      remove: (id) => state.ids.delete(id),
      ready: () => started.resolve(),
      report: (error) => state.errors.push(error),
    }),
  );
  done.catch(() => {});
  const watch = async (count) => {
    await eventually(() => expect(api.watches).toHaveLength(count));
    return api.watches.at(-1);
  };
  const has = (...ids) =>
    eventually(() => expect([...state.ids].sort()).toEqual(ids.map((id) => `shop/${id}`)));
  return { state, done, watch, has };
}

describe("the watch", () => {
  test("pages its list past an empty page, and then puts only what changes", async () => {
    const api = await apiServer([slice("a", [pod("10.0.0.1")])], null, [slice("b", [pod("10.0.0.2")])]);
    const { state, watch, has } = run(api);
    const stream = await watch(1);
    await has("desk/10.0.0.1", "desk/10.0.0.2");
    expect(api.requests.at(-1)).toMatchObject({ labelSelector: "a2a in (true)", resourceVersion: "10" });

    // A pod moves to another slice, in an event that comes in two pieces.
    const moved = event("MODIFIED", slice("a", [pod("10.0.0.1"), pod("10.0.0.2"), pod("10.0.0.3")]));
    stream.write(moved.slice(0, 50));
    stream.write(moved.slice(50) + event("DELETED", slice("b", [pod("10.0.0.2")])));
    await has("desk/10.0.0.1", "desk/10.0.0.2", "desk/10.0.0.3");
    expect(state.puts).toBe(1);
    stream.write(event("MODIFIED", slice("a", [pod("10.0.0.1")], { service: "till" })));
    await has("till/10.0.0.1");
    stream.write(event("DELETED", slice("a", [pod("10.0.0.1")], { service: "till" })));
    await has();
  });

  test("goes on from the last whole event or bookmark, with a fresh token, until that version has expired", async () => {
    const api = await apiServer([]);
    let tokens = 0;
    const { state, done, watch } = run(api, { token: async () => `token-${++tokens}\n` });
    (await watch(1)).end(event("BOOKMARK", { metadata: { resourceVersion: "20" } }));
    const second = await watch(2);
    second.write(`${event("ADDED", slice("a", null, { version: "30" }))}{"type":"MODI`, () =>
      second.destroy(),
    );
    (await watch(3)).end(event("ERROR", { kind: "Status", code: 410 }));
    await done;
    expect(api.requests.slice(1)).toMatchObject(
      ["10", "20", "30"].map((resourceVersion, index) => ({
        resourceVersion,
        allowWatchBookmarks: "true",
        authorization: `Bearer token-${index + 2}`,
      })),
    );
    expect(state).toMatchObject({ errors: [], waits: [500, 500] });
  });

  test("keeps its hits while the server fails, never waits long, and ends the run when it is back", async () => {
    const api = await apiServer([slice("a", [pod("10.0.0.1")])]);
    const { state, done, watch, has } = run(api, { token: "sesame" });
    const stream = await watch(1);
    api.refusal = 503;
    stream.destroy();
    await eventually(() => expect(state.waits.length).toBeGreaterThan(5));
    api.refusal = undefined;
    await done;
    await has("desk/10.0.0.1");
    expect(state.waits.slice(0, 6)).toEqual([500, 1000, 2000, 4000, 4000, 4000]);
    expect(state.errors[0]).toMatchObject({
      status: 503,
      message: 'The API server answered 503: "Bearer …".',
    });
  });

  test.each([
    ["not-json", "<html>\n"],
    ["too-large", "x".repeat(9 * 2 ** 20)],
  ])("reports a stream that is %s", async (code, text) => {
    const { state, done, watch } = run(await apiServer([]));
    (await watch(1)).write(text);
    await done;
    expect(state.errors).toMatchObject([{ code }]);
  });

  test("a 403 names the Role, and the account of the token", async () => {
    const api = Object.assign(await apiServer(), { refusal: 403 });
    const claims = Buffer.from('{"sub":"system:serviceaccount:front:bot"}').toString("base64url");
    await expect(run(api, { token: `e30.${claims}.x` }).done).rejects.toThrow(
      /this Role: .*--verb=list,watch .*--serviceaccount=front:bot --namespace=shop$/,
    );
  });
});

test("a list is read again after a 410, and closing it ends the watch", async () => {
  const site = await startSite();
  site.card = cardAt("http://desk.shop.svc.example.org/a2a");
  const api = await apiServer([]);
  const source = kubernetes({ labelSelector: "a2a", server: api.url, namespace: "shop" });
  const agents = discover({ sources: [source], admit: anyone });
  onTestFinished(() => agents.close());
  await eventually(() => expect(api.watches).toHaveLength(1));
  api.pages = [[slice("a", [pod("127.0.0.1")], { ports: [{ port: site.port }] })]];
  api.watches[0].end(event("ERROR", { code: 410 }));
  expect((await agents.find()).places).toEqual([`127.0.0.1:${site.port}`]);
  await eventually(() => expect(api.watches).toHaveLength(2));
  await agents.close();
  await eventually(() => expect(api.watches[1].destroyed).toBe(true));
});

describe("when the only pod is replaced in one event", () => {
  async function deploy() {
    const card = cardAt("http://desk.shop.svc/a2a");
    const [old, young, unseen] = await Promise.all(
      ["old", "young", "unseen"].map(async (name) => {
        const site = Object.assign(await startSite(), { card: undefined, handler: sdkAgent(name, card) });
        const sliceWith = (conditions = {}) =>
          slice(name, [named(name, "127.0.0.1", { conditions })], {
            ports: [{ name: "a2a", port: site.port }],
          });
        return Object.assign(site, { sliceWith });
      }),
    );
    const terminating = { ready: false, serving: true, terminating: true };
    const api = await apiServer([old.sliceWith(), unseen.sliceWith(terminating)]);
    const source = kubernetes({ labelSelector: "a2a", server: api.url, namespace: "shop" });
    const agents = discover({ sources: [source], admit: anyone });
    onTestFinished(() => agents.close());
    await agents.settled();
    const [agent, client] = [await agents.find(), await agents.connect(sdk)];
    const [own, shared] = [await agent.conversation(), await agent.conversation({ sharedStore: true })];
    for (const each of [own, shared]) await each.send("one");

    const { handler } = young;
    const started = deferred();
    young.handler = (request, response) => started.promise.then(() => handler(request, response));
    await eventually(() => expect(api.watches).toHaveLength(1));
    const send = (...events) => api.watches[0].write(events.join(""));
    send(event("ADDED", young.sliceWith()), event("MODIFIED", old.sliceWith(terminating)));
    await eventually(() => expect(agents.snapshot().map(({ places }) => places)).toEqual([[]]));
    expect(unseen.requests.map(({ method }) => method)).not.toContain("POST");
    const slices = [old.sliceWith(terminating), young.sliceWith()];
    return {
      source,
      api,
      slices,
      agent,
      client,
      own,
      shared,
      started,
      end: () => send(event("DELETED", old.sliceWith())),
    };
  }

  test("calls wait for the new pod's card", async () => {
    const { agent, client, shared, started } = await deploy();
    const calls = [
      converse(client),
      agent.conversation().then((each) => each.send("two")),
      shared.send("two"),
    ];
    started.resolve();
    expect(await Promise.all(calls)).toMatchObject([
      { sent: "young: hello" },
      { text: "young: two" },
      { text: "young: two" },
    ]);
  });

  test("another process resumes at a pod that it finds terminating, or finds it by its context", async () => {
    const { source, own, started, api, slices } = await deploy();
    started.resolve();
    api.pages = [slices];
    await using agents = discover({ sources: [source], admit: anyone });
    for (const desk of [
      await agents.resume(own.toJSON()),
      await agents.conversation({ contextId: own.contextId }),
    ])
      expect((await desk.send("two")).text).toBe("old: two");
  });

  test("a conversation that cannot move stays with the old one until that has gone", async () => {
    const { own, started, end } = await deploy();
    started.resolve();
    expect(await own.send("two")).toMatchObject({ text: "old: two" });
    end();
    await eventually(() => expect(own.send("three")).rejects.toMatchObject({ code: "gone" }));
  });
});

test.each([
  [{ labelSelector: " " }, "needs a labelSelector"],
  [{ selector: "a" }, "has no option"],
  [{ port: 0 }, "port must be"],
  [{ cardPath: "card.json" }, "must begin with"],
  [{ namespace: "../secrets" }, "not the name of a namespace"],
  [{ server: "api.example:6443" }, "starts with https://"],
  [{ server: "http://api.example", token: "t" }, "only over https"],
  [{ token: "two words" }, "bearer token"],
  [{ ca: "ca.crt" }, "PEM"],
])("%j is refused", (options, words) => {
  expect(() => kubernetes({ labelSelector: "a2a", server: "https://api.example", ...options })).toThrow(
    words,
  );
});

test("the source, which is not run here, takes its name from a pod's variables, and says when there are none", () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("KUBERNETES_SERVICE_HOST", "2001:db8::1").stubEnv("KUBERNETES_SERVICE_PORT", "6443");
  const options = { labelSelector: "a2a", namespace: "shop" };
  expect(kubernetes(options).name).toBe("kubernetes https://[2001:db8::1]:6443 shop a2a");
  vi.stubEnv("KUBERNETES_SERVICE_HOST", "");
  expect(() => kubernetes(options)).toThrow("not a Kubernetes pod");
});
