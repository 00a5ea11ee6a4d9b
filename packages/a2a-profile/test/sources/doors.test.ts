import { createSocket } from "node:dgram";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  cardOf,
  communityEntry,
  communityRegistry,
  sendJson,
} from "../../../agent-directory/test/sources/catalog-servers.ts";
import { serve } from "../../../agent-directory/test/sources/serve.ts";
import { a2aRegistry, anyone, catalog, configured, discover, dnsDomain, wellKnown } from "../../src/index.ts";

const card = cardOf("Returns", "https://returns.example.com/rpc", ["returns"]);
const invalidArgument = expect.objectContaining({ code: "invalid-argument" });
const serveCard = () => serve((_, response) => sendJson(response, 200, card));
const listing = (...hits) => catalog({ name: "test", search: async () => hits });

async function agentsOf(source) {
  const agents = discover({ sources: [source], admit: anyone });
  onTestFinished(() => agents.close());
  await agents.settled();
  return agents.snapshot();
}

function cardFile(text) {
  const folder = mkdtempSync(join(tmpdir(), "earshot-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "my card.json"), text);
  return join(folder, "my card.json");
}

describe("configured agents", () => {
  test("are found by origin and by card URL, and one place is one agent", async () => {
    const { url } = await serveCard();
    const agents = await agentsOf(
      configured([url, `${url}/.well-known/agent-card.json`, new URL("/b.json", url)]),
    );
    expect(agents.map(({ doors }) => [...new Set(doors.map(({ cardUrl }) => cardUrl))].sort())).toEqual([
      [`${url}/.well-known/agent-card.json`, `${url}/b.json`],
    ]);
  });

  test("are read from a file as an editor saves it, and a missing file spoils nothing", async () => {
    const file = cardFile(`\ufeff${JSON.stringify(card, null, 2).replaceAll("\n", "\r\n")}`);
    const agents = await agentsOf(configured([`${file}.missing`, file]));
    expect(agents.map(({ card, problems }) => card?.name ?? problems[0].code).sort()).toEqual([
      "Returns",
      "unreadable-file",
    ]);
  });

  test("are shown without the credentials in their URL", async () => {
    const { port } = await serve((_, response) => sendJson(response, 404, {}));
    const [agent] = await agentsOf(configured([`http://me:secret@127.0.0.1:${port}/card.json?key=secret`]));
    expect(agent.name).toContain(`127.0.0.1:${port}`);
    expect(agent.name).not.toContain("secret");
  });
});

describe("a well-known domain", () => {
  test("is asked over https alone", async () => {
    const site = await serveCard();
    expect(await agentsOf(wellKnown(`127.0.0.1:${site.port}`))).toMatchObject([
      { cardUrl: `https://127.0.0.1:${site.port}/.well-known/agent-card.json`, card: null },
    ]);
    expect(site.requests).toEqual([]);
  });

  test.each(["", "https://example.com", "example.com/card.json", "me@example.com", "a b"])(
    "is not %j",
    (domain) => {
      expect(() => wellKnown(domain)).toThrow(invalidArgument);
    },
  );
});

test.each(["", "local", "lab.LOCAL.", "192.0.2.1", "example.com/x", "a..b"])(
  "a DNS domain is not %j",
  (domain) => {
    expect(() => dnsDomain(domain)).toThrow(invalidArgument);
  },
);

test("a DNS server that is not an address is refused at once", () => {
  const servers = [
    "192.0.2.1",
    "192.0.2.1:5300",
    "2001:db8::1",
    "[2001:db8::1]",
    "[fe80::1%eth0]:53",
    "ns.example",
  ];
  expect(() => dnsDomain("example.com", { servers })).toThrow('not as "ns.example"');
});

test("a DNS domain whose server refuses is a failed source, not an empty one", async () => {
  const server = createSocket("udp4").on("message", (query, { port, address }) => {
    query.writeUInt16BE(0x8005, 2); // A response, REFUSED.
    server.send(query, port, address);
  });
  await once(server.bind(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const agents = discover({
    sources: [dnsDomain("example.com", { servers: [`127.0.0.1:${server.address().port}`] })],
  });
  onTestFinished(() => agents.close());
  await expect(agents.ready()).rejects.toThrow("answered REFUSED");
});

describe("a catalog", () => {
  test.each(["127.0.0.1", "localhost", "[::ffff:127.0.0.1]", "2130706433"])(
    "cannot point at loopback as %s, even from there",
    async (host) => {
      const target = await serveCard();
      const site = await serve(
        communityRegistry([communityEntry(card, `http://${host}:${target.port}/card.json`)]),
      );
      expect(await agentsOf(catalog(a2aRegistry({ url: site.url })))).toMatchObject([
        { name: "Returns", card: null, problems: [{ code: "forbidden-address" }] },
      ]);
      expect(target.requests).toEqual([]);
    },
  );

  test("cannot claim that the caller chose its hit, or name a file", async () => {
    const { url, requests } = await serveCard();
    const file = cardFile(JSON.stringify(card));
    const agents = await agentsOf(
      listing({ id: "1", url, direct: true }, { id: "2", file }, { id: "3", url: pathToFileURL(file).href }),
    );
    expect(agents.map(({ card }) => card)).toEqual([null, null, null]);
    expect(requests).toEqual([]);
  });

  test("cannot send a call to loopback through an embedded card", async () => {
    const { url, requests } = await serveCard();
    const [agent] = await agentsOf(listing({ id: "1", card: cardOf("Inside", `${url}/rpc`, ["returns"]) }));
    expect(agent.endpoints).toEqual([]);
    await expect(agent.fetch(`${url}/rpc`)).rejects.toThrow("None of its interfaces may be dialled");
    expect(requests).toEqual([]);
  });

  test("has its embedded cards validated", async () => {
    const agents = await agentsOf(listing({ id: "1", card }, { id: "2", card: { name: "Hollow" } }));
    expect(agents.map(({ card, problems }) => card?.name ?? problems[0].code).sort()).toEqual([
      "Returns",
      "invalid-card",
    ]);
  });

  test.each([0, -1, Number.NaN, Number.POSITIVE_INFINITY])("is not refreshed every %d ms", (refresh) => {
    expect(() => catalog({ name: "test", search: async () => [] }, { refresh })).toThrow(invalidArgument);
  });
});
