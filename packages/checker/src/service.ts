// Learns from the wire what the responder advertises.
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import { type Opening, Skip } from "./check.ts";
import {
  assertedIn,
  asserts,
  isAddress,
  isOneShot,
  isSrv,
  named,
  question,
  type RecordOf,
  sameAs,
} from "./records.ts";
import type { Tester } from "./tester.ts";
import { SETTLING } from "./timing.ts";
import type { Packet } from "./wire.ts";

/** How long to wait for an announcement before asking, in milliseconds. */
const PATIENCE = 5000;

export interface Service {
  readonly type: Name;
  readonly instance: Name;
  readonly host: Name;
  readonly ptr: ResourceRecord;
  readonly srv: RecordOf<"SRV">;
  readonly txt: RecordOf<"TXT"> | undefined;
  readonly addresses: readonly RecordOf<"A" | "AAAA">[];
  /** The first packet with the SRV. */
  readonly appeared: Packet;
}

export function isInstance(tester: Tester, name: Name): boolean {
  const { type } = tester.target;
  return name.labelCount === type.labelCount + 1 && name.endsWith(type) && tester.owns(name);
}

/** The instances that a packet probes for or asserts an SRV of. */
export function instancesIn(tester: Tester, packet: Packet): Name[] {
  if (isOneShot(packet)) return [];
  const { message } = packet;
  const entries = message.response ? assertedIn(packet).filter(isSrv) : message.questions;
  return entries.map(({ name }) => name).filter((name) => isInstance(tester, name));
}

/** The first packet about the service, which for a correct responder is a probe. */
function firstSign(tester: Tester): Promise<{ packet: Packet; instance: Name }> {
  return tester.untilStarted(() => {
    const [packet] = tester.heard((each) => instancesIn(tester, each).length > 0);
    return packet && { packet, instance: instancesIn(tester, packet)[0] as Name };
  });
}

export async function firstProbe(tester: Tester): Promise<{ packet: Packet; instance: Name }> {
  const sign = await firstSign(tester);
  if (sign.packet.message.response) throw new Skip("it sent no probe for the instance name");
  return sign;
}

export const INSTANCE_PROBES: Opening = { name: "instance", firstProbe };

/** Waits until the service is up and its first announcements are over. */
export async function settle(tester: Tester): Promise<Service> {
  const { type } = tester.target;
  const isOurSrv = (record: ResourceRecord): record is RecordOf<"SRV"> =>
    isSrv(record) && isInstance(tester, record.name);
  const appeared = await awaitSrv(tester, isOurSrv);
  const srv = assertedIn(appeared).find(isOurSrv) as RecordOf<"SRV">;
  const { name: instance, target: host } = srv;
  const known = (): ResourceRecord[] => tester.heard().flatMap(assertedIn);
  const addresses = (): Service["addresses"] => distinct(known().filter(isAddress).filter(named(host)));

  await tester.quiet(asserts(named(instance)), SETTLING);

  const template = {
    name: type,
    type: "PTR",
    class: 1,
    cacheFlush: false,
    ttl: 4500,
    target: instance,
  } as const;
  const parts = [
    [question(type, "PTR"), sameAs(template)],
    [question(instance, "TXT"), named(instance, "TXT")],
    [question(host, tester.wire.family === "IPv4" ? "A" : "AAAA"), named(host)],
  ] as const;
  for (const [asked, test] of parts) {
    if (!known().some(test)) await tester.ask({ questions: [asked] }, asserts(test));
  }
  const ptr = known().find(sameAs(template)) ?? template;
  const txt = known().findLast(named(instance, "TXT")) as Service["txt"];
  return { type, instance, host, ptr, srv, txt, addresses: addresses(), appeared };
}

/** A responder that never announces is still found, by asking. */
async function awaitSrv(tester: Tester, isOurSrv: (record: ResourceRecord) => boolean): Promise<Packet> {
  const look = (): Packet | undefined => tester.heard(asserts(isOurSrv))[0];
  if (tester.failure === undefined && (await tester.until(look, PATIENCE)) === undefined) {
    await tester.send({ questions: [question(tester.target.type, "PTR")] });
  }
  return tester.untilStarted(look);
}

function distinct<Item extends ResourceRecord>(records: readonly Item[]): Item[] {
  return records.filter((record, index) => records.findIndex(sameAs(record)) === index);
}
