// Who holds a name in a zone. These records are stored, so every format that a release wrote stays readable.
//
//   _owner.INSTANCE TXT  v=2 run=ID                  Never changes, and every update of that run depends on it.
//   _lease.INSTANCE TXT  expires=SECONDS machine=MARK,… boot=ID beacon=PORT host=NAME sub=SUBTYPE…
//   _owner.HOST     PTR  INSTANCE                    One for each instance that needs the host's addresses.
//   _owner.HOST     TXT  vacated                     One has left, and the addresses go if it was the last.
//
// Format 1 has no lease: _owner.INSTANCE TXT run=ID machine=MARK,… pid=N port=N host=NAME sub=SUBTYPE…
// Its readers take a record without a pid for one made by hand, and so leave format 2 alone.
import { ClassCode, Name, type ResourceRecord } from "@earshot/dns-wire";
import type { Boot, OwnAddress } from "../outward.ts";
import { LEASE } from "./timing.ts";
import { hmac, type SharedSecret } from "./tsig.ts";

export interface Owner {
  /** Random, for one publication. */
  readonly run: string;
  /** Marks of its interfaces. A shared mark means the same machine. */
  readonly machine: readonly string[];
  readonly boot: string | undefined;
  /** Seconds since 1970 on the primary's clock. Undefined in format 1. */
  readonly expires: number | undefined;
  /** The loopback port at which its machine can ask whether it still runs. */
  readonly beacon: number | undefined;
  /** What else it added, for whoever removes it: the host that it gave addresses, and its subtypes. */
  readonly host: Name | undefined;
  readonly subtypes: readonly string[];
}

/** They must fit in one string of a TXT record. */
export const MOST_MARKS = 16;

/** Many machines share a name, and interfaces come and go. The key hides both from the zone's readers. */
export function marksOf(machineName: string, addresses: readonly OwnAddress[], key: SharedSecret): string[] {
  const outward = addresses.filter(({ internal }) => !internal);
  const ids = new Set(outward.map(({ mac, address }) => (/[^0:]/.test(mac) ? mac : address)));
  return [...(ids.size > 0 ? ids : [""])].map((id) =>
    hmac(key, `owner ${machineName} ${id}`).toString("hex", 0, 6),
  );
}

/** A machine as it knows itself at a `time` on the primary's clock. */
export interface Self {
  readonly marks: readonly string[];
  readonly boot?: (Boot & { readonly time: number }) | undefined;
}

/**
 * Clones, and containers on two Docker hosts, may have the same marks. But a lease that another kernel has renewed
 * since this one started is another machine's.
 */
export function isOn(owner: Owner, { marks, boot }: Self): boolean {
  const isOtherKernel = boot !== undefined && owner.boot !== undefined && owner.boot !== boot.id;
  if (isOtherKernel && (owner.expires ?? 0) - LEASE > boot.time - boot.uptime) return false;
  return owner.machine.some((mark) => marks.includes(mark));
}

export const ownerName = (name: Name): Name => name.child("_owner");
export const leaseName = (instance: Name): Name => instance.child("_lease");

function textRecord(name: Name, entries: readonly string[], ttl: number): ResourceRecord {
  const strings = entries.map((entry) => Buffer.from(entry));
  return { name, type: "TXT", class: ClassCode.IN, cacheFlush: false, ttl, strings };
}

export const vacatedRecord = (host: Name): ResourceRecord => textRecord(ownerName(host), ["vacated"], 0);

export function ownerRecord(instance: Name, run: string, ttl = 0): ResourceRecord {
  return textRecord(ownerName(instance), ["v=2", `run=${run}`], ttl);
}

export function leaseRecord(instance: Name, owner: Owner, ttl: number): ResourceRecord {
  const { expires, machine, boot, beacon, host, subtypes } = owner;
  const given = Object.entries({ expires, machine, boot, beacon, host }).filter(
    ([, value]) => value !== undefined,
  );
  const entries = [...given, ...subtypes.map((subtype) => ["sub", subtype])];
  return textRecord(
    leaseName(instance),
    entries.map(([key, value]) => `${key}=${value}`),
    ttl,
  );
}

/** The values of a key in a set of just one TXT record. */
function valuesIn([record, another]: readonly ResourceRecord[], key: string): string[] {
  if (record?.type !== "TXT" || another !== undefined) return [];
  return record.strings
    .map((bytes) => Buffer.from(bytes).toString())
    .filter((entry) => entry.startsWith(`${key}=`))
    .map((entry) => entry.slice(key.length + 1));
}

export const hasLease = (ownerSet: readonly ResourceRecord[]): boolean => valuesIn(ownerSet, "v")[0] === "2";

/** Undefined for any other records, such as a wildcard's or those of a later format. */
export function readOwner(
  ownerSet: readonly ResourceRecord[],
  leaseSet: readonly ResourceRecord[],
): Owner | undefined {
  const details = hasLease(ownerSet) ? leaseSet : ownerSet;
  const numberOf = (key: string): number | undefined => Number(valuesIn(details, key)[0]) || undefined;
  const [[run], [machine], [host]] = [
    valuesIn(ownerSet, "run"),
    valuesIn(details, "machine"),
    valuesIn(details, "host"),
  ];
  if (!run || !machine || !numberOf(hasLease(ownerSet) ? "expires" : "pid")) return undefined;
  try {
    return {
      run,
      machine: machine.split(","),
      boot: valuesIn(details, "boot")[0],
      expires: numberOf("expires"),
      beacon: numberOf("beacon"),
      host: host ? Name.parse(host) : undefined,
      subtypes: valuesIn(details, "sub").filter((each) => each !== "" && Buffer.byteLength(each) < 64),
    };
  } catch {
    return undefined;
  }
}
