// What reaches this package from beyond the link, damaged: a proxy's queries, signed replies and key files.
// For a long run, set EARSHOT_FUZZ_RUNS.
import assert from "node:assert/strict";
import { decode, encode, Name, TypeCode } from "@earshot/dns-wire";
import fc from "fast-check";
import { expect, test } from "vitest";
import { NameServer } from "../src/proxy/name-server.ts";
import { ProxiedZone } from "../src/proxy/zone.ts";
import { EDNS } from "../src/unicast/exchange.ts";
import { readKey } from "../src/update/key-file.ts";
import { verify } from "../src/update/tsig.ts";
import { published, TYPE, twoHosts } from "./helpers.ts";
import { query } from "./peer.ts";
import { signReply } from "./update/zone-server.ts";

const RUNS = { seed: 1, numRuns: Number(process.env.EARSHOT_FUZZ_RUNS ?? 4000) };
const ZONE = Name.parse("office.example.com");
const SECRET = "q83v//7dzLuqmYh3ZlVEMyIRAP/u3cy7qpmId2ZVRDM=";
const QUERIES = ["", `${TYPE}.`, `Printer.${TYPE}.`, "shop.", "_services._dns-sd._udp."].flatMap((name) =>
  ["PTR", "SRV", "TXT", "A", "ANY", "NSEC"].flatMap((type) =>
    [[], [EDNS]].map((additionals) => ({ ...query(`${name}${ZONE}`, type), additionals })),
  ),
);

/** One of the samples, with up to three bytes changed, added or taken out. */
const damaged = (samples) =>
  fc
    .tuple(
      fc.constantFrom(...samples),
      fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.uint8Array({ maxLength: 2 })), { maxLength: 3 }),
    )
    .map(([sample, edits]) => ({
      sample,
      bytes: Buffer.from(
        edits.reduce(
          (bytes, [at, cut, added]) => bytes.toSpliced(at % bytes.length, cut, ...added),
          [...sample],
        ),
      ),
    }));

test("a query gets at most one reply, which is sound, within its limit and silent about .local", {
  timeout: 0,
}, async () => {
  const { network, server: shop, client: gateway } = twoHosts();
  await published(network, shop, { host: "shop" });
  const server = new NameServer(gateway.mdns, {
    zone: new ProxiedZone(ZONE, [Name.parse("ns.example.com")]),
  });
  const tally = { answered: 0, refused: 0 };
  const queries = damaged(QUERIES.map(encode));
  const property = fc.asyncProperty(
    queries,
    fc.constantFrom("udp", "tcp"),
    fc.nat(7),
    async ({ bytes }, transport, who) => {
      const isAllowed = who > 0;
      let replies = 0;
      const send = (reply) => {
        const { id, rcode, answers, additionals, skipped } = decode(reply);
        assert.deepEqual([++replies, id, skipped], [1, decode(bytes).id, []]);
        assert.ok(reply.length <= (isAllowed ? (transport === "udp" ? EDNS.class : 0xffff) : bytes.length));
        for (const record of [...answers, ...additionals].filter(({ type }) => type !== "OPT")) {
          assert.ok(
            (isAllowed && (record.target ?? record.name).endsWith(ZONE)) || record.type === TypeCode.NS,
          );
        }
        if (answers.length > 0) tally.answered++;
        if (rcode !== 0) tally.refused++;
      };
      server.receive(bytes, { address: `192.0.2.${who}`, transport, isAllowed, send });
      await network.advance(50);
      network.packets.length = 0;
    },
  );
  await fc.assert(property, RUNS);
  for (const count of Object.values(tally)) expect(count).toBeGreaterThan(50);
});

test("a damaged reply verifies only if it still says the same", { timeout: 0 }, () => {
  const [key, mac] = [readKey({ name: "agents", secret: SECRET }), Buffer.alloc(32, 1)];
  const replies = QUERIES.map((each) => signReply(encode({ ...each, response: true }), mac, key, 1e9));
  const statuses = new Set();
  const property = fc.property(damaged(replies), ({ sample, bytes }) => {
    const { status } = verify(bytes, mac, key, 1e9);
    statuses.add(status);
    // The id is signed as the TSIG record repeats it.
    const said = (reply) => ({
      ...decode(reply),
      id: 0,
      additionals: decode(reply).additionals.slice(0, -1),
    });
    if (status === "verified") expect(said(bytes)).toEqual(said(sample));
  });
  fc.assert(property, RUNS);
  expect([...statuses]).toEqual(expect.arrayContaining(["verified", "forged", "unsigned"]));
});

test("a damaged key file is read, or refused without its secret", { timeout: 0 }, () => {
  const files = [
    `// A key\nkey "agents" {\n\talgorithm hmac-sha256;\n\tsecret "${SECRET}";\n};\n`,
    `# hmac-sha256:agents:${SECRET}\nkey:\n  - id: agents\n    algorithm: hmac-sha256\n    secret: ${SECRET}\n`,
    `hmac-sha256:agents:${SECRET}\n`,
  ];
  let refused = 0;
  const property = fc.property(damaged(files.map((file) => Buffer.from(file))), ({ bytes }) => {
    try {
      readKey(bytes);
    } catch (error) {
      expect(error.code).toBe("invalid-argument");
      expect(error.message).not.toContain(SECRET.slice(8, 16));
      refused++;
    }
  });
  fc.assert(property, RUNS);
  expect(refused).toBeGreaterThan(50);
});
