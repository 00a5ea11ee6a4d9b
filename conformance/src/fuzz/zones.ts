// What reaches Earshot from beyond the link: a proxy's queries, a DNS server's signed replies, and key files.
import assert from "node:assert/strict";
import { decode, encode, type Message, Name } from "@earshot/dns-wire";
import { publish } from "@earshot/dnssd";
import { MdnsError } from "@earshot/mdns";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { NameServer } from "../../../packages/dnssd/src/proxy/name-server.ts";
import { ProxiedZone } from "../../../packages/dnssd/src/proxy/zone.ts";
import { EDNS } from "../../../packages/dnssd/src/unicast/exchange.ts";
import { readKey } from "../../../packages/dnssd/src/update/key-file.ts";
import { verify } from "../../../packages/dnssd/src/update/tsig.ts";
import { signReply } from "../../../packages/dnssd/test/update/zone-server.ts";
import { Dice } from "./dice.ts";
import { PacketMutator } from "./mutate-packet.ts";

const ZONE = Name.parse("office.example.com");
const TYPE = Name.parse(`_ipp._tcp.${ZONE}`);
const NAMES = [
  ZONE,
  TYPE,
  TYPE.child("Printer"),
  ZONE.child("shop"),
  Name.parse(`_services._dns-sd._udp.${ZONE}`),
];
const QUERIES: Message[] = (["PTR", "SRV", "TXT", "A", "ANY", "NSEC"] as const).map((type, index) => {
  const questions = [{ name: TYPE, type, class: 1, unicastResponse: false }];
  return decode(encode({ questions, additionals: index % 2 ? [EDNS] : [] }));
});
const SECRET = "q83v//7dzLuqmYh3ZlVEMyIRAP/u3cy7qpmId2ZVRDM=";
const KEY = readKey({ name: "agents", secret: SECRET });
const KEY_FILES = [
  `// A key\nkey "agents" {\n\talgorithm hmac-sha256;\n\tsecret "${SECRET}";\n};\n`,
  `# hmac-sha256:agents:${SECRET}\nkey:\n  - id: agents\n    algorithm: hmac-sha256\n    secret: ${SECRET}\n`,
  `hmac-sha256:agents:${SECRET}\n`,
];
const INPUTS_PER_ROUND = 2000;
const TIME = 1e9;

export type ZoneTally = Record<"inputs" | "answered" | "refused" | "forged" | "keys" | "badKeys", number>;

/** A query gets at most one reply, which is sound, within its limit and silent about `.local`. */
function tryQuery(server: NameServer, query: Uint8Array, dice: Dice, tally: ZoneTally): void {
  const [transport, isAllowed] = [dice.pick(["udp", "tcp"] as const), !dice.oneIn(8)];
  let replies = 0;
  const send = (bytes: Uint8Array): void => {
    const { id, rcode, answers, additionals, skipped } = decode(bytes);
    assert.deepEqual([++replies, id, skipped], [1, decode(query).id, []]);
    assert.ok(bytes.length <= (isAllowed ? (transport === "udp" ? EDNS.class : 0xffff) : query.length));
    for (const record of [...answers, ...additionals].filter(({ type }) => type !== "OPT")) {
      assert.ok(
        (isAllowed && ("target" in record ? record.target : record.name).endsWith(ZONE)) || record.type === 2,
      );
    }
    if (answers.length > 0) tally.answered++;
    if (rcode !== 0) tally.refused++;
  };
  server.receive(query, { transport, isAllowed, send });
}

/** A signed reply verifies, and a damaged one only if it still says the same. */
function tryReply(message: Uint8Array, mutator: PacketMutator, tally: ZoneTally): void {
  const mac = Buffer.alloc(32, 1);
  const signed = signReply(message, mac, KEY, TIME);
  assert.equal(verify(signed, mac, KEY, TIME).status, "verified");
  const damaged = mutator.damaged(signed);
  if (damaged.length < 12) return;
  if (verify(damaged, mac, KEY, TIME).status !== "verified") tally.forged++;
  // The id is signed as the TSIG record repeats it.
  else assert.deepEqual(Buffer.from(damaged.subarray(2, message.length)), signed.subarray(2, message.length));
}

function tryKeyFile(file: Uint8Array, tally: ZoneTally): void {
  try {
    readKey(file);
    tally.keys++;
  } catch (error) {
    if (!(error instanceof MdnsError) || error.message.includes(SECRET.slice(8, 16))) throw error;
    tally.badKeys++;
  }
}

/** Throws at the first fault. `deadline` is on the scale of `performance.now()`. */
export async function fuzzZones(seed: number, count: number, deadline = Infinity): Promise<ZoneTally> {
  const dice = new Dice(seed);
  const mutator = new PacketMutator(dice, QUERIES);
  const tally = { inputs: 0, answered: 0, refused: 0, forged: 0, keys: 0, badKeys: 0 };
  while (tally.inputs < count && performance.now() < deadline) {
    const network = new VirtualNetwork({ seed: dice.below(2 ** 31) });
    const printer = { name: "Printer", type: "_ipp._tcp", port: 631, host: "shop" };
    await network.run(publish({ ...printer, mdns: network.addHost().mdns }));
    const zone = new ProxiedZone(ZONE, [Name.parse("ns.example.com")]);
    const server = new NameServer(network.addHost().mdns, { zone });
    for (const end = Math.min(count, tally.inputs + INPUTS_PER_ROUND); tally.inputs < end; tally.inputs++) {
      try {
        tryQuery(server, mutator.next(NAMES), dice, tally);
        tryReply(encode({ ...dice.pick(QUERIES), response: true }), mutator, tally);
        tryKeyFile(mutator.damaged(Buffer.from(dice.pick(KEY_FILES))), tally);
        await network.advance(dice.below(100));
      } catch (cause) {
        throw new Error(`Input ${tally.inputs} of seed ${seed}`, { cause });
      }
    }
    server.close();
  }
  return tally;
}
