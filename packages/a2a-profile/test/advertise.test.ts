import { createServer } from "node:http";
import { browse, resolve } from "@earshot/dnssd";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { cardAt } from "../../agent-directory/test/support/cards.ts";
import { certificateAuthority } from "../../agent-directory/test/support/certificates.ts";
import { isOwnAgent, rememberOwnAgent } from "../src/advertise/own.ts";
import { advertise, cardHandler } from "../src/index.ts";
import { CARD_PATH, eventually, startBareSite, startSite } from "./support/stage.ts";

const card = cardAt("http://localhost:9000/a2a");

function twoLinks() {
  const network = new VirtualNetwork();
  const guests = network.addLink();
  const host = network.addHost({ links: [network.link, guests], loopback: true });
  const lists = [host, network.addHost(), network.addHost({ links: [guests] })].map(({ mdns }) =>
    browse("_a2a._tcp", { mdns }),
  );
  const [here, office, guest] = lists;
  async function start(options) {
    const advertisement = await network.run(advertise({ card, mdns: host.mdns, ...options }));
    await network.advance(2000);
    return advertisement;
  }
  return { network, host, here, office, guest, start };
}

const addressesIn = (list) =>
  list.snapshot().flatMap(({ addresses }) => addresses.map(({ address }) => address));

describe("advertise", () => {
  test("[a2a-3.1-a] [a2a-3.2-a] [a2a-3.4-a] publishes _a2a._tcp under the card's name, with its path", async () => {
    const { office, start } = twoLinks();
    await start({ port: 9000, txt: { floor: "2" } });
    expect(office.snapshot()).toMatchObject([{ name: "Returns", type: "_a2a._tcp", port: 9000 }]);
    expect({ ...office.snapshot()[0].txt }).toEqual({
      card: CARD_PATH,
      proto: "jsonrpc",
      v: "1.0",
      floor: "2",
    });
  });

  test("takes port and TLS from the server, and keeps one on 127.0.0.1 to loopback", async () => {
    const { here, office, start } = twoLinks();
    const site = await startSite({ tls: certificateAuthority().issue("agent.local") });
    await start({ server: site.server });
    expect(here.snapshot()).toMatchObject([{ port: site.port, txt: { tls: "1" } }]);
    expect(addressesIn(here)).toEqual(["127.0.0.1"]);
    expect(office.snapshot()).toEqual([]);
  });

  test.each([
    ["0.0.0.0", 1],
    ["198.51.100.1", 0],
  ])("[a2a-3.3-a] gives only addresses at which a server on %s listens", async (address, guests) => {
    const { office, guest, start } = twoLinks();
    await start({ port: 9000, address });
    expect(addressesIn(office)).toEqual(["198.51.100.1"]);
    expect(guest.snapshot()).toHaveLength(guests);
  });

  test("[a2a-6-b] can be limited to an interface, and turned off", async () => {
    const { network, office, guest, start } = twoLinks();
    const advertisement = await start({ port: 9000, interfaces: ["eth0"] });
    expect([office.snapshot().length, guest.snapshot().length]).toEqual([1, 0]);
    await network.run(advertisement.close());
    await network.advance(2000);
    expect(office.snapshot()).toEqual([]);
  });

  test("says goodbye when the server closes", async () => {
    const { network, here, start } = twoLinks();
    const site = await startSite();
    await start({ server: site.server });
    expect(here.snapshot()).toHaveLength(1);
    await site.stop();
    await network.advance(2000);
    expect(here.snapshot()).toEqual([]);
  });

  test.each([
    ["x".repeat(80), "x".repeat(63)],
    ["é".repeat(40), "é".repeat(31)],
    [`${"x".repeat(50)}👩‍👩‍👧`, "x".repeat(50)],
    ["Two\nlines v1.2", "Two lines v1.2"],
  ])("fits the name %j into a label", async (name, expected) => {
    const { network, host, start } = twoLinks();
    await start({ port: 9000, card: { ...card, name } });
    expect((await network.run(resolve(expected, "_a2a._tcp", { mdns: host.mdns }))).name).toBe(expected);
  });

  test.each([
    { txt: { token: "abc" } },
    { txt: { apiKey: "abc" } },
    { txt: { db_password: "abc" } },
    { txt: { max_tokens: "sk-abcdefghijklmnopqrstuvwx" } },
    { txt: { pin: 1234 } },
    { txt: { note: "Bearer abcdefghijklmnop" } },
    { txt: { note: "eyJhbGciOiJIUzI1NiJ9.e30.c2ln" } },
    { txt: { db: "postgres://user:pw@db/x" } },
    { cardPath: "/card?access_token=abc" },
  ])("[a2a-3.4-e] refuses %j as a credential, and sends nothing", async (options) => {
    const network = new VirtualNetwork();
    const attempt = advertise({ card, port: 9000, mdns: network.addHost().mdns, ...options });
    await expect(attempt).rejects.toThrow(/looks like a credential/);
    await network.advance(2000);
    expect(network.packets).toEqual([]);
  });

  test.each([
    { keywords: "a,b", author: "shop", auth: "oauth2", tier: "basic plan" },
    {
      max_tokens: "4096",
      maxTokens2: "1",
      tokenizer: "bpe",
      token_url: "https://id.example/t",
      "session-ttl": "60",
    },
  ])("does not take %j for credentials", async (txt) => {
    expect((await twoLinks().start({ port: 9000, txt })).txt).toMatchObject(txt);
  });

  test("takes the caller's word for publicTxt", async () => {
    expect((await twoLinks().start({ port: 9000, publicTxt: { key: "C minor" } })).txt.key).toBe("C minor");
  });

  test.each([
    ["a server that goes by the Host header", {}, "EARSHOT_CARD_NOT_SERVED"],
    ["an address as the host", { host: "192.0.2.7" }, "EARSHOT_HOST_IS_ADDRESS"],
  ])("warns of %s, and goes on", async (_, options, code) => {
    const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const { server } = await startBareSite((_, response) => response.writeHead(404).end());
    await twoLinks().start({ server, ...options });
    await eventually(() =>
      expect(warn).toHaveBeenCalledWith(expect.any(String), { type: "EarshotWarning", code }),
    );
  });

  test.each([
    [{}, "invalid-argument"],
    [{ port: 1, card: { name: "Half a card" } }, "invalid-card"],
    [{ port: 1, txt: { TLS: "1" } }, "invalid-argument"],
    [{ port: 1, cardPath: "//other/x" }, "invalid-argument"],
    [{ port: 1, address: "203.0.113.9" }, "invalid-argument"],
    [{ port: 1, address: "127.0.0.1", interfaces: ["eth0"] }, "invalid-argument"],
    [{ port: 1, address: "0.0.0.0", families: ["IPv6"] }, "invalid-argument"],
  ])("refuses %j", async (options, code) => {
    await expect(twoLinks().start(options)).rejects.toMatchObject({ code });
  });

  test("waits for a server that is about to listen", async () => {
    const { network, host } = twoLinks();
    const server = createServer();
    const advertising = advertise({ card, server, mdns: host.mdns });
    server.listen(0, "127.0.0.1");
    expect((await network.run(advertising)).port).toBe(server.address().port);
    server.close();
  });
});

test("[a2a-5-a] our own agent is told by its port, host and local addresses", () => {
  const links = [{ addresses: [{ address: "198.51.100.1" }] }];
  const own = { port: 9100, host: "Me.local", txt: { card: "/c" }, addresses: [{ address: "198.51.100.1" }] };
  const forget = rememberOwnAgent(9100, { cardPath: "/c", host: () => "me.local" });
  expect(isOwnAgent(own, links)).toBe(true);
  for (const other of [{ port: 9101 }, { host: "you.local" }, { addresses: [{ address: "198.51.100.2" }] }]) {
    expect(isOwnAgent({ ...own, ...other }, links)).toBe(false);
  }
  forget();
  expect(isOwnAgent(own, links)).toBe(false);
});

test("cardHandler serves a card with ETag, Cache-Control and 304, and passes on the rest", async () => {
  const serveCard = cardHandler(card, { maxAge: 30 });
  const { url } = await startBareSite((request, response) =>
    serveCard(request, response, () => response.writeHead(418).end()),
  );
  const first = await fetch(url + CARD_PATH);
  expect(await first.json()).toEqual(card);
  expect(first.headers.get("cache-control")).toBe("max-age=30");
  const statusOf = async (path, init) => (await fetch(url + path, init)).status;
  expect(
    await statusOf(CARD_PATH, { headers: { "if-none-match": `"old", W/${first.headers.get("etag")}` } }),
  ).toBe(304);
  expect(await statusOf(CARD_PATH, { headers: { "if-none-match": '"old"' } })).toBe(200);
  expect(await statusOf(CARD_PATH, { method: "POST" })).toBe(405);
  expect(await statusOf("/other")).toBe(418);
});

test("cardHandler answers a Request too, and says what to give it in place of a framework's own objects", async () => {
  const serveCard = cardHandler(card);
  const ask = (path, init) => serveCard(new Request(`http://shop.local${path}`, init));
  const response = ask(`${CARD_PATH}?v=1`);
  expect(await response.json()).toEqual(card);
  const again = ask(CARD_PATH, { headers: { "if-none-match": response.headers.get("etag") } });
  expect([again.status, ask(CARD_PATH, { method: "PUT" }).status, ask("/other")]).toEqual([
    304,
    405,
    undefined,
  ]);
  expect(() => serveCard({ url: CARD_PATH, headers: {} }, { raw: {} })).toThrow("reply.raw");
});
