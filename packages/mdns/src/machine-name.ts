// The host name that every process of a machine arrives at by itself, so that their records agree (RFC 6762 6.6).
import type { Name } from "@earshot/dns-wire";
import { LOCAL } from "./arguments.ts";
import type { Link } from "./core/link.ts";
import { type Scope, tells } from "./core/scope.ts";
import type { Platform } from "./platform.ts";

/** FNV-1a, folded to 24 bits. */
function suffixFor(text: string): string {
  let hash = 0x811c9dc5;
  for (const byte of Buffer.from(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (((hash >>> 24) ^ hash) & 0xffffff).toString(16).padStart(6, "0");
}

/** What a scope tells of each family, in words that outlast a change of address where they can. */
function addressesToldIn(scope: Scope, platform: Platform): unknown[] {
  const listed = scope.accepts === undefined ? [] : (platform.interfaces?.() ?? []);
  const links = (listed as Link[]).filter(
    ({ name, loopback }) => scope.interfaces?.includes(name) ?? !loopback,
  );
  return (["IPv4", "IPv6"] as const).map((family) => {
    if (family !== (scope.family ?? family)) return [];
    const all = links.flatMap((link) =>
      link.addresses.filter((each) => each.family === family).map((each) => ({ link, each })),
    );
    const told = all.filter(({ link, each }) => tells(scope, each, link));
    return told.length === all.length ? "all" : told.map(({ each }) => each.address).sort();
  });
}

/**
 * Never the bare host name: the system's responder owns that, and macOS renames the computer if challenged. A name
 * has one set of address records, so those who want other records get another name.
 */
export function hostNameFor(
  platform: Platform,
  scope: Scope,
  { addresses, ttl }: { readonly addresses: readonly string[] | undefined; readonly ttl: number },
): Name {
  const [label = ""] = platform.hostname.split(".");
  const machine = label.replace(/[^a-z0-9-]/gi, "").slice(0, 40) || "earshot";
  const records = addresses?.toSorted() ?? addressesToldIn(scope, platform);
  const suffix = suffixFor(
    JSON.stringify([label, platform.machineId?.(), scope.interfaces?.toSorted(), records, ttl]),
  );
  return LOCAL.child(`${machine}-${suffix}`);
}

/** The machine's own name for a host name that was made from it, such as `shop.local` for `shop-0a1b2c.local`. */
export function machineNameOf(host: string): string {
  return host.replace(/-[\da-f]{6}(-\d+)?\.local$/, ".local");
}
