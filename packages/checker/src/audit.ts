import { type Finding, faultless, Skip } from "./check.ts";
import { faultsUnder, type PacketRule, type ServiceNames } from "./packet-rules.ts";
import type { Packet } from "./wire.ts";

/** Passes when none of the packets breaks the rule. */
export function audit(
  rule: PacketRule,
  packets: readonly Packet[],
  services: readonly ServiceNames[] = [],
): Finding {
  const subjected = packets.filter(rule.appliesTo);
  if (subjected.length === 0) throw new Skip("it sent no packet that the rule applies to");
  const faultsIn = (packet: Packet): string[] => faultsUnder(rule, packet, services);
  const faulty = subjected.filter((packet) => faultsIn(packet).length > 0);
  const seen = subjected.length === 1 ? "as expected" : `so in all ${subjected.length} packets`;
  return faultless(faulty.flatMap(faultsIn), seen, faulty.length > 0 ? faulty : subjected);
}
