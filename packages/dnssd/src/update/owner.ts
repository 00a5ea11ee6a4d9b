// Who registered a name. A TXT record at `_owner.INSTANCE` says so, and every update is conditional on it.
import { hostname, networkInterfaces } from "node:os";
import { ClassCode, Name, type ResourceRecord, type TxtRecord } from "@earshot/dns-wire";
import { hmac, type SharedSecret } from "./tsig.ts";

export interface Owner {
  /** Random, for one publication. */
  readonly run: string;
  /** One mark for each of its interfaces. A shared mark means the same machine. */
  readonly machine: readonly string[];
  readonly pid: number;
  readonly port: number;
  /** What else it added, for whoever removes it: the host that it gave addresses, and its subtypes. */
  readonly host: Name | undefined;
  readonly subtypes: readonly string[];
}

/** The machine that a publication runs on. */
export interface Machine {
  readonly name: string;
  readonly pid: number;
  interfaces(): readonly { name: string; address: string; mac: string; internal: boolean }[];
  isRunning(pid: number): boolean;
}

export const thisMachine = (): Machine => ({
  name: hostname().replace(/\..*/, ""),
  pid: process.pid,
  interfaces: () =>
    Object.entries(networkInterfaces()).flatMap(([name, all = []]) => all.map((each) => ({ ...each, name }))),
  isRunning(pid) {
    try {
      // Signal 0 only asks.
      return process.kill(pid, 0);
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === "EPERM";
    }
  },
});

const MOST_MARKS = 16;

/** Many machines share a name, and interfaces come and go. The key hides both from the zone's readers. */
export function marksOf(machine: Machine, key: SharedSecret): string[] {
  const outward = machine.interfaces().filter(({ internal }) => !internal);
  const ids = new Set(outward.map(({ mac, address }) => (/[^0:]/.test(mac) ? mac : address)));
  return [...(ids.size > 0 ? ids : [""])]
    .slice(0, MOST_MARKS)
    .map((id) => hmac(key, `owner ${machine.name} ${id}`).toString("hex", 0, 6));
}

/** Under an instance it holds the owner. Under a host, a PTR to each instance that needs the addresses. */
export const ownerName = (name: Name): Name => name.child("_owner");

export function ownerRecord(instance: Name, owner: Owner, ttl: number): TxtRecord {
  const { run, machine, pid, port, host, subtypes } = owner;
  const entries = [`run=${run}`, `machine=${machine}`, `pid=${pid}`, `port=${port}`];
  if (host !== undefined) entries.push(`host=${host}`);
  const strings = [...entries, ...subtypes.map((subtype) => `sub=${subtype}`)].map((entry) =>
    Buffer.from(entry),
  );
  return { name: ownerName(instance), type: "TXT", class: ClassCode.IN, cacheFlush: false, ttl, strings };
}

/** Undefined for any other record, such as a wildcard's. */
export function readOwner(record: ResourceRecord | undefined): Owner | undefined {
  if (record?.type !== "TXT") return undefined;
  const entries = record.strings.map((bytes) => Buffer.from(bytes).toString());
  const all = (key: string): string[] =>
    entries.filter((entry) => entry.startsWith(`${key}=`)).map((entry) => entry.slice(key.length + 1));
  const [[run], [machine], [host]] = [all("run"), all("machine"), all("host")];
  const [pid, port] = [Number(all("pid")[0]), Number(all("port")[0])];
  if (!run || !machine || !Number.isInteger(pid) || pid <= 0) return undefined;
  const subtypes = all("sub").filter((subtype) => subtype !== "" && Buffer.byteLength(subtype) < 64);
  try {
    return {
      run,
      machine: machine.split(","),
      pid,
      port,
      host: host ? Name.parse(host) : undefined,
      subtypes,
    };
  } catch {
    return undefined;
  }
}
