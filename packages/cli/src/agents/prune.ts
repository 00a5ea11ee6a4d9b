// Tells what `pruneZone` does.
import { type PruneFinding, pruneZone } from "@earshot/dnssd";
import type { Context } from "../command.ts";
import type { DnsZone } from "../dns-zone.ts";
import { hostAndPort } from "../network.ts";

const KEPT = {
  leased: "with a lease that holds",
  "no-evidence": "with no lease, and not shown to be gone",
  "by-hand": "added by hand",
};

function describe({ kind, name, host, port = 0 }: PruneFinding): string {
  if (kind !== "service") return `the unused ${kind} ${name}`;
  return host === undefined ? `"${name}"` : `"${name}" at ${hostAndPort(host, port)}`;
}

export async function prune(zone: DnsZone, dryRun: boolean, { terminal, signal }: Context): Promise<void> {
  const { domain, servers, tsig } = zone;
  const pruning = pruneZone({
    domain,
    servers,
    tsig,
    dryRun,
    signal,
    onFinding(finding) {
      if (finding.removed) terminal.print([`${dryRun ? "Would remove" : "Removed"} ${describe(finding)}`]);
    },
    onWait: ({ owners, milliseconds }) =>
      terminal.note(
        `Leases that have lapsed: ${owners}. Their owners get ${milliseconds / 1000} s to renew them.`,
      ),
  });
  const { findings, sawWholeZone } = await terminal.progress(() => `Pruning ${domain}`, pruning);
  const services = findings.filter(({ kind }) => kind === "service");
  const kept = services.filter(({ removed }) => !removed);
  const reasons = Object.entries(KEPT).flatMap(([reason, words]) => {
    const { length } = kept.filter((finding) => finding.reason === reason);
    return length > 0 ? `; ${length} ${words}` : [];
  });
  terminal.note(`Services that stay in ${domain}: ${kept.length} of ${services.length}${reasons.join("")}.`);
  if (!sawWholeZone) terminal.note("To find stray host records too, let the key transfer the zone.");
}
