// What a running responder does about a packet that it may take for a conflict (RFC 6762 9).
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import { type Finding, failed, judged } from "../check.ts";
import { probesFor, quoted } from "../records.ts";
import { instancesIn } from "../service.ts";
import type { Exchange, PacketTest, Tester } from "../tester.ts";
import { SILENCE } from "../timing.ts";
import type { Packet } from "../wire.ts";
import { askFor } from "./replies.ts";

/** The name that a packet probes for or announces in place of `instance`. */
export function successorIn(tester: Tester, instance: Name, packet: Packet): Name | undefined {
  return instancesIn(tester, packet).find((name) => !name.equals(instance));
}

const withdraws = (instance: Name, { message }: Packet): boolean =>
  message.response &&
  message.answers.some(
    (record) => record.ttl === 0 && (record.type === "PTR" ? record.target : record.name).equals(instance),
  );

/** A probe for the name, a new name or a goodbye. Other instances that it had before are no news. */
export function reactsFor(tester: Tester, instance: Name): PacketTest {
  const known = tester.heard().flatMap((packet) => instancesIn(tester, packet));
  const isNew = (name: Name): boolean => !known.some((each) => each.equals(name));
  return (packet) =>
    probesFor(instance)(packet) || withdraws(instance, packet) || instancesIn(tester, packet).some(isNew);
}

export function describeReaction(tester: Tester, instance: Name, packet: Packet): string {
  if (probesFor(instance)(packet)) return "probed again";
  const successor = successorIn(tester, instance, packet);
  return successor ? `renamed itself ${quoted(successor)}` : `withdrew ${quoted(instance)}`;
}

/** For a check that something is no conflict. */
export const HEARS_CONFLICTS = { id: "probes-after-conflict", otherwise: "it ignores a real conflict too" };

/** Passes if nothing passed `reactsFor`, and it still answers for the name. */
export async function unmoved(
  tester: Tester,
  srv: ResourceRecord,
  { query, reply }: Exchange,
): Promise<Finding> {
  if (reply !== undefined) {
    const renaming = await tester.next((each) => !!successorIn(tester, srv.name, each), reply.time, SILENCE);
    return failed(describeReaction(tester, srv.name, renaming ?? reply), [query, reply, renaming]);
  }
  const after = await askFor(tester, srv);
  const seen = after.reply ? "no probe, and still answers" : "no longer answers";
  return judged(after.reply !== undefined, seen, [query, ...after.packets]);
}
