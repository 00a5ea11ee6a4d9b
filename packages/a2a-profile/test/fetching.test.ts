import { writeFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { cardAt, inOldShape } from "../../agent-directory/test/support/cards.ts";
import { certificateAuthority } from "../../agent-directory/test/support/certificates.ts";
import { cardHandler, discover, inspect } from "../src/index.ts";
import {
  CARD_PATH,
  eventually,
  hitFor,
  loopbackStage,
  manualSource,
  serviceFor,
  startBareSite,
  startSite,
  temporaryPath,
} from "./support/stage.ts";

const card = cardAt("http://localhost:9000/a2a");
const codesOf = ({ problems }) => problems.map(({ code }) => code);

function siteWithCardAt(path) {
  const serveCard = cardHandler(card, { path });
  return startBareSite((request, response) => serveCard(request, response) || response.writeHead(404).end());
}

describe("a failure names its hop", () => {
  test.each([
    ["http-status", (_, response) => response.writeHead(500).end()],
    ["not-json", (_, response) => response.end("<html>")],
    ["invalid-card", (_, response) => response.end('{"name":"Half a card"}')],
    ["invalid-card", (_, response) => response.end(`${'{"a":'.repeat(100)}1${"}".repeat(100)}`)],
    ["too-large", (_, response) => response.writeHead(200, { "content-length": 5000 }).flushHeaders()],
    ["too-large", (_, response) => response.write(" ".repeat(5000))],
    ["connection", (request) => request.socket.destroy()],
    ["connection", (request) => request.socket.end("HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\n{")],
    ["connection", (request) => request.socket.end("SSH-2.0\r\n")],
    ["redirect", (request, response) => response.writeHead(302, { location: request.url }).end()],
  ])("%s (%#)", async (code, handler) => {
    const agent = await inspect((await startBareSite(handler)).url, { limits: { maxCardBytes: 4096 } });
    expect(agent).toMatchObject({ card: null, admitted: false });
    expect(agent.problems[0]).toMatchObject({ severity: "error", code });
    await expect(agent.fetch("/")).rejects.toMatchObject({ code });
  });

  test("timeout, for a body that never ends", async () => {
    const site = await startBareSite((_, response) => response.write("{"));
    expect(codesOf(await inspect(site.url, { limits: { fetchTimeout: 1000 } }))).toEqual(["timeout"]);
  });

  test("connection, with the system's code", async () => {
    const site = await startSite();
    await site.stop();
    expect((await inspect(site.url)).problems).toMatchObject([
      { code: "connection", message: expect.stringContaining("ECONNREFUSED") },
    ]);
  });

  test("name-resolution", async () => {
    // A label of 64 bytes cannot be put into a query, so nothing is sent.
    expect(codesOf(await inspect(`http://${"x".repeat(64)}.invalid`))).toEqual(["name-resolution"]);
  });

  test("unreadable-file, where a file with a BOM is read", async () => {
    const path = await temporaryPath("card.json");
    expect(codesOf(await inspect(path))).toEqual(["unreadable-file"]);
    await writeFile(path, `\ufeff${JSON.stringify(card, null, 2).replaceAll("\n", "\r\n")}`);
    expect((await inspect(path)).card).toEqual(card);
  });
});

describe("an advertisement", () => {
  test("[a2a-3.4-a] [a2a-3.4-d] without `card` means the well-known path, whatever other keys it has", async () => {
    const site = await startSite();
    const agent = await inspect(
      serviceFor(site, { txt: { colour: "red", flag: true, raw: Uint8Array.of(255) } }),
    );
    expect(agent).toMatchObject({ card: site.card, problems: [] });
  });

  test("[a2a-4-b] is fetched at its address, under its host name and with our version", async () => {
    const site = await siteWithCardAt("/cards/mine");
    const agent = await inspect(serviceFor(site, { txt: { card: "/cards/mine" } }));
    expect(agent).toMatchObject({
      cardUrl: `http://agent.local:${site.port}/cards/mine`,
      address: "127.0.0.1",
      card,
    });
    expect(site.requests[0].headers).toMatchObject({
      host: `agent.local:${site.port}`,
      "a2a-version": "1.0",
    });
  });

  test("is tried at its next address when one is dead", async () => {
    const site = await startSite();
    const addresses = ["127.0.0.2", "127.0.0.1"].map((address) => ({ address, interface: null }));
    expect(await inspect(serviceFor(site, { addresses }))).toMatchObject({
      address: "127.0.0.1",
      problems: [],
    });
  });

  test.each([
    [() => ({ path: "/c" }), "/c"],
    [() => ({ path: "/a2a" }), CARD_PATH],
    [(port) => ({ url: `http://agent.local:${port}/c` }), "/c"],
    [(port) => ({ url: `http://127.0.0.1:${port}` }), "/.well-known/agent.json"],
    [() => ({ card: "c" }), "/c"],
    [() => ({ card: true }), CARD_PATH],
    [() => ({}), "/.well-known/agent.json"],
  ])("in another dialect is accepted with a warning (%#)", async (txtFor, path) => {
    const site = await siteWithCardAt(path);
    const agent = await inspect(serviceFor(site, { txt: txtFor(site.port) }));
    expect(agent).toMatchObject({ card, cardUrl: `http://agent.local:${site.port}${path}` });
    expect(codesOf(agent)).toContain("advertisement-dialect");
  });

  test("[a2a-3.4-b] [a2a-3.4-f] gives hints in any case, and the card outranks them", async () => {
    const site = await startSite();
    expect((await inspect(serviceFor(site, { txt: { proto: "JsonRpc", v: "1.0" } }))).problems).toEqual([]);
    const agent = await inspect(serviceFor(site, { txt: { proto: "grpc", v: "0.3" } }));
    expect(agent.endpoint).toMatchObject({ protocolBinding: "JSONRPC", protocolVersion: "1.0" });
    expect(codesOf(agent)).toEqual(["advertisement-dialect", "advertisement-dialect"]);
  });

  test("cannot steer us to another server", async () => {
    const [other, site] = [await startSite(), await startSite()];
    const there = `127.0.0.1:${other.port}${CARD_PATH}`;
    for (const path of [
      `//${there}`,
      `/\\${there}`,
      `/\t/${there}`,
      `http://${there}`,
      "file:///card.json",
    ]) {
      expect(codesOf(await inspect(serviceFor(site, { txt: { card: path } })))).toEqual([
        "bad-advertisement",
      ]);
    }
    expect((await inspect(serviceFor(site, { txt: { url: `http://${there}` } }))).card).toEqual(site.card);
    expect((await inspect(serviceFor(site, { host: `127.0.0.1:${other.port}/` }))).card).toEqual(site.card);
    const redirecting = await startBareSite((_, response) =>
      response.writeHead(302, { location: `http://${there}` }).end(),
    );
    expect(codesOf(await inspect(serviceFor(redirecting)))).toEqual(["redirect"]);
    expect(other.requests).toEqual([]);
  });

  test("heard from another host cannot point at loopback, and nor can a third party's URL", async () => {
    const site = await startSite();
    const stage = loopbackStage();
    const service = serviceFor(site, { addresses: [{ address: "127.0.0.1", interface: "eth0" }] });
    const hits = [
      { id: "a", service },
      { id: "b", url: site.url },
      { id: "c", url: `http://localhost:${site.port}` },
    ];
    const agents = await stage.discover({
      mdns: stage.network.addHost().mdns,
      sources: [manualSource(hits)],
    });
    expect(agents.snapshot().flatMap(codesOf)).toEqual(Array(3).fill("forbidden-address"));
    expect(site.requests).toEqual([]);
  });
});

test("a redirect within the origin is followed", async () => {
  const site = await startSite();
  site.handler = (_, response) => response.writeHead(301, { location: CARD_PATH }).end();
  expect((await inspect(`${site.url}/moved`)).card).toEqual(site.card);
});

test("a caller can insist on 1.0", async () => {
  const site = Object.assign(await startSite(), { card: inOldShape(card) });
  expect(await inspect(site.url)).toMatchObject({ dialect: "0.3", card: { name: "Returns" } });
  expect(await inspect(site.url, { dialect: "1.0" })).toMatchObject({ card: null });
});

describe("TLS", () => {
  const { ca, issue } = certificateAuthority();
  const secure = { txt: { tls: "1" } };

  test("[a2a-3.4-c] is chosen by tls=1 alone, and never falls back to http", async () => {
    const plain = await startSite();
    expect(codesOf(await inspect(serviceFor(plain, secure), { ca }))).toEqual(["connection"]);
    expect(plain.requests).toEqual([]);
    for (const tls of ["0", "true", "1 ", true]) {
      expect((await inspect(serviceFor(plain, { txt: { tls } }))).card).toEqual(plain.card);
    }
  });

  test("checks the certificate against the SRV target, or the caller's name, and the CA", async () => {
    const site = await startSite({ tls: issue("agent.local") });
    const misnamed = serviceFor(site, { ...secure, host: "other.local" });
    expect(codesOf(await inspect(serviceFor(site, secure), { ca }))).toEqual([]);
    expect(codesOf(await inspect(serviceFor(site, secure)))).toEqual(["certificate"]);
    expect(codesOf(await inspect(misnamed, { ca }))).toEqual(["certificate"]);
    expect(codesOf(await inspect(misnamed, { ca, servername: "agent.local" }))).toEqual([]);
    await expect(inspect(misnamed, { ca: "ca.pem" })).rejects.toMatchObject({ code: "invalid-argument" });
  });
});

describe("freshness", () => {
  const date = "Thu, 01 Jan 2026 00:00:00 GMT";

  test.each([
    ["etag", '"a"', "if-none-match"],
    ["last-modified", date, "if-modified-since"],
  ])("a card is kept for its life, then revalidated by %s", async (validator, value, condition) => {
    const site = await startBareSite((request, response) => {
      const status = request.headers[condition] === value ? 304 : 200;
      response
        .writeHead(status, { [validator]: value, "cache-control": "max-age=100" })
        .end(JSON.stringify(card));
    });
    const stage = loopbackStage();
    let judgements = 0;
    const agents = await stage.discover({
      sources: [manualSource([hitFor(site)])],
      admit: () => ++judgements > 0,
    });
    const [before] = agents.snapshot();
    await stage.network.advance(99_000);
    expect(site.requests).toHaveLength(1);
    await stage.network.advance(2000);
    // The third request is due only if the 304 renewed the card.
    await eventually(async () => {
      await stage.network.advance(10_000);
      expect(site.requests.length).toBeGreaterThan(2);
    });
    expect(site.requests.slice(1, 3).map(({ headers }) => headers[condition])).toEqual([value, value]);
    expect(judgements).toBe(1);
    await agents.probe(before.id);
    expect(site.requests.at(-1).headers[condition]).toBeUndefined();
    expect(agents.snapshot()[0]).toBe(before);
  });
});

describe("fetches in flight", () => {
  test("a hundred silent agents do not hold up one that answers", async () => {
    const [silent, site] = [await startBareSite(() => {}), await startSite()];
    const hits = Array.from({ length: 100 }, (_, n) =>
      hitFor(silent, { id: `${n}`, url: `${silent.url}/${n}` }),
    );
    const { mdns } = loopbackStage();
    const agents = discover({
      mdns,
      sources: [manualSource([...hits, hitFor(site)])],
      limits: { fetchTimeout: 600_000 },
    });
    await eventually(() => expect(agents.snapshot()).toMatchObject([{ card: site.card }]));
    expect(agents.pending().flatMap(codesOf)).toEqual(Array(100).fill("pending"));
    await agents.close();
    await eventually(() => expect(silent.requests.every(({ socket }) => socket.destroyed)).toBe(true));
  });
});
