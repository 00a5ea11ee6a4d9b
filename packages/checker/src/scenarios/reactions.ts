// What a running responder does about a packet that it may take for a conflict (RFC 6762 9).
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import { type Finding, failed, judged } from "../check.ts";
import { probesFor, quoted, response } from "../records.ts";
import { instancesIn } from "../service.ts";
import type { PacketTest, Tester } from "../tester.ts";
import { SILENCE } from "../timing.ts";
import type { Packet, Route } from "../wire.ts";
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

export interface Upset {
  readonly sent: readonly Packet[];
  /** A probe for the name if there was one, or else a new name, or else a goodbye. */
  readonly reaction: Packet | undefined;
}

/**
 * Asserts an SRV under the responder's name, twice as an announcement goes: some stacks act only on the second.
 * Resolves as soon as the responder probes for the name.
 */
export async function upset(tester: Tester, srv: ResourceRecord, route?: Route): Promise<Upset> {
  await tester.rest();
  const isReaction = reactsFor(tester, srv.name);
  const sent: Packet[] = [];
  let reactions: Packet[] = [];
  while (sent.length < 2 && reactions.length === 0) {
    sent.push(await tester.send(response(srv), route));
    const { time } = sent[0] as Packet;
    const probe = await tester.next(probesFor(srv.name), time, 2 * SILENCE);
    if (probe) return { sent, reaction: probe };
    reactions = tester.heard(isReaction, time);
  }
  return { sent, reaction: reactions.find((each) => successorIn(tester, srv.name, each)) ?? reactions[0] };
}

/** Passes if it has not reacted, and still answers for the name. */
export async function unmoved(
  tester: Tester,
  srv: ResourceRecord,
  { sent, reaction }: Upset,
): Promise<Finding> {
  if (reaction) return failed(describeReaction(tester, srv.name, reaction), [...sent, reaction]);
  const after = await askFor(tester, srv);
  const seen = after.reply ? "no probe, and still answers" : "no longer answers";
  return judged(after.reply !== undefined, seen, [...sent, ...after.packets]);
}
