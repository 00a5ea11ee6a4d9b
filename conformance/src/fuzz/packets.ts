import assert from "node:assert/strict";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { decode, encode, type Message, Name, WireError } from "@earshot/dns-wire";
import { browse, browseTypes, publish } from "@earshot/dnssd";
import type { MdnsError } from "@earshot/mdns";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { Dice } from "./dice.ts";
import { PacketMutator } from "./mutate-packet.ts";

const TYPE = "_a2a._tcp";
/** A stack and its network are made anew this often, which bounds the memory of a long run. */
const PACKETS_PER_ROUND = 2000;
const LARGEST_PACKET_BYTES = 8952;

/** How deep the packets got, which shows that a run did more than fail at the header. */
export interface PacketTally {
  packets: number;
  brokenRecords: number;
  listed: number;
  conflicts: number;
  replies: number;
}

function samples(): Message[] {
  const devices = join(process.env.EARSHOT_CORPUS ?? "", "device-packets.jsonl");
  return [
    new URL("../../data/apple-transcript.jsonl", import.meta.url),
    ...(existsSync(devices) ? [devices] : []),
  ]
    .flatMap((file) => readFileSync(file, "utf8").trim().split("\n"))
    .map((line) => decode(Buffer.from(JSON.parse(line).hex, "hex")));
}

/** Any bytes give a message or the codec's one error, and a message that is written again reads the same. */
function checkCodec(packet: Uint8Array): void {
  let message: Message;
  try {
    message = decode(packet);
  } catch (error) {
    if (error instanceof WireError) return;
    throw error;
  }
  const written = encode(message);
  const reread = decode(written);
  assert.equal(reread.skipped.length, 0, "What was read cannot be read again once written.");
  assert.equal(Buffer.compare(encode(reread), written), 0, "What was read changes when written twice.");
}

async function round(dice: Dice, mutator: PacketMutator, count: number, tally: PacketTally): Promise<void> {
  const network = new VirtualNetwork({ seed: dice.below(2 ** 31) });
  const [host, stranger] = [network.addHost({ limits: { cachedRecords: 200 } }), network.addHost()];
  const { mdns } = host;
  const service = await network.run(publish({ name: "Ours", type: TYPE, port: 1, txt: { a: "1" }, mdns }));
  const list = browse(TYPE, { mdns });
  browseTypes({ mdns });
  const type = Name.parse(`${TYPE}.local`);
  const watched = [type, type, type.child("One"), type.child("Two"), Name.parse("device.local")];

  for (let sent = 0; sent < count; sent++) {
    const packet = mutator.next([...watched, type.child(service.name), Name.parse(service.host)]);
    try {
      checkCodec(packet);
      const to = dice.oneIn(10) ? "198.51.100.1" : undefined;
      stranger.send(packet, { to, port: dice.oneIn(10) ? 40_000 : 5353 });
      await network.advance(dice.oneIn(200) ? 60_000 : dice.below(100));
    } catch (cause) {
      throw new Error(`Failed on the packet ${Buffer.from(packet).toString("hex")}`, { cause });
    }
    if (dice.oneIn(100)) for (const each of list.snapshot()) list.reconfirm(each);
    tally.listed += list.snapshot().some(({ port }) => port !== service.port) ? 1 : 0;
  }

  await network.run(mdns.close());
  await network.advance(0);
  assert.equal(network.pendingTimers, 0, "Closing left a timer.");
  for (const { sender, bytes } of network.packets) {
    if (sender !== host) continue;
    assert.ok(
      bytes.length <= LARGEST_PACKET_BYTES && decode(bytes).skipped.length === 0,
      "We sent a bad packet.",
    );
    tally.replies++;
  }
  tally.packets += count;
  tally.brokenRecords += mdns.counters.badRecords;
  tally.conflicts += mdns.counters.conflicts;
}

/** Feeds mutated packets to the codec, and to a stack that publishes and browses. Throws at the first fault. */
export async function fuzzPackets(seed: number, count: number, deadline = Infinity): Promise<PacketTally> {
  const dice = new Dice(seed);
  const mutator = new PacketMutator(dice, samples());
  const tally = { packets: 0, brokenRecords: 0, listed: 0, conflicts: 0, replies: 0 };
  let thrown: MdnsError | undefined;
  const note = (message: unknown): void => {
    const { error } = message as { error: MdnsError };
    if (error.code === "listener-failed") thrown ??= error;
  };
  subscribe("earshot:trouble", note);
  try {
    while (tally.packets < count && performance.now() < deadline) {
      await round(dice, mutator, Math.min(PACKETS_PER_ROUND, count - tally.packets), tally);
      if (thrown !== undefined) throw thrown;
    }
  } finally {
    unsubscribe("earshot:trouble", note);
  }
  return tally;
}
