import { isIP } from "node:net";
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import { invalid, LOCAL, toHostName, toOwnRecords } from "./arguments.ts";
import { OpenClaim } from "./claim.ts";
import type { ClaimSpec } from "./core/claims.ts";
import type { Family } from "./core/link.ts";
import { INTERNET_CLASS } from "./core/records.ts";
import { HOST_TTL } from "./core/timing.ts";
import { nextName } from "./next-name.ts";
import type { Stack } from "./stack.ts";
import type { WaitOptions } from "./waiting.ts";

export interface HostOptions {
  /** One label, or a name under `local`. The default is the machine's name with a random suffix. */
  readonly name?: Name | string;
  /** Another host's addresses, to answer for it. The default gives each link this machine's addresses there. */
  readonly addresses?: readonly string[];
  /** Leaves out this machine's addresses of the other family. */
  readonly family?: Family;
  readonly interfaces?: readonly string[];
  /** The name was taken, and this one is being tried in its place. */
  readonly onRename?: (name: Name) => void;
}

/** A host name that this stack answers for. */
export interface HostClaim extends AsyncDisposable {
  readonly name: Name;
  announced(options?: WaitOptions): Promise<void>;
  close(): Promise<void>;
}

/** One host name, kept for as long as anyone holds it. */
class Host {
  name: Name;
  readonly claim: OpenClaim;
  readonly holders = new Set<HostOptions>();
  #scope: HostOptions;
  #renames = 0;

  constructor(stack: Stack, name: Name, scope: HostOptions) {
    this.name = name;
    this.#scope = scope;
    const onConflict = (): void => {
      const label = nextName(this.name.labelText(0), ["-", ""], this.#renames++, () => stack.clock.random());
      this.name = this.name.parent().child(label);
      this.claim.assert(this.#spec());
      for (const { onRename } of [...this.holders]) stack.guard(() => onRename?.(this.name));
    };
    this.claim = new OpenClaim(stack, this.#spec(), { onConflict });
  }

  /** A later holder of the same name may need it on more links, or with both families. */
  widen({ addresses, interfaces, family }: HostOptions): void {
    const held = this.#scope;
    if (keyOf(addresses) !== keyOf(held.addresses)) {
      throw invalid(`"${this.name}" is already published here with other addresses.`);
    }
    if (keyOf(interfaces) === keyOf(held.interfaces) && family === held.family) return;
    this.#scope = {
      addresses,
      interfaces: interfaces && held.interfaces && [...new Set([...held.interfaces, ...interfaces])],
      family: family === held.family ? family : undefined,
    };
    this.claim.assert(this.#spec());
  }

  #spec(): ClaimSpec {
    const { name } = this;
    const { addresses, interfaces, family } = this.#scope;
    if (addresses === undefined) return { records: [], host: { name, family }, interfaces, probe: true };
    const records = toOwnRecords(addresses.map((address) => addressRecord(name, address)));
    return { records, interfaces, probe: true };
  }
}

function keyOf(list: readonly string[] | undefined): string {
  return JSON.stringify(list?.toSorted() ?? null);
}

function addressRecord(name: Name, address: string): ResourceRecord {
  const version = address.includes("%") ? 0 : isIP(address);
  if (version === 0) throw invalid(`${JSON.stringify(address)} is not an IP address without a zone.`);
  const type = version === 4 ? "A" : "AAAA";
  return { name, type, class: INTERNET_CLASS, cacheFlush: true, ttl: HOST_TTL, address };
}

/** The host names of one stack. Those who ask for the same one share it, so they never conflict. */
export class Hosts {
  readonly #stack: Stack;
  readonly #machineLabel: string;
  readonly #held = new Map<string, Host>();

  constructor(stack: Stack, hostname: string) {
    this.#stack = stack;
    const [label = ""] = hostname.split(".");
    this.#machineLabel = label.replace(/[^a-z0-9-]/gi, "").slice(0, 40) || "earshot";
  }

  hold(options: HostOptions, onClose: () => void): HostClaim {
    const { addresses, interfaces, family } = options;
    if (addresses?.length === 0) throw invalid("A host needs at least one address.");
    const chosen = options.name === undefined ? undefined : toHostName(options.name);
    const key = chosen?.key ?? `${keyOf(addresses)} ${keyOf(interfaces)} ${family}`;
    const host = this.#held.get(key) ?? new Host(this.#stack, chosen ?? this.#newName(), options);
    host.widen(options);
    host.holders.add(options);
    this.#held.set(key, host);

    let closing: Promise<void> | undefined;
    const release = async (): Promise<void> => {
      onClose();
      host.holders.delete(options);
      if (host.holders.size > 0) return;
      this.#held.delete(key);
      await host.claim.close();
    };
    const close = (): Promise<void> => (closing ??= release());
    return {
      get name() {
        return host.name;
      },
      announced: (wait) => host.claim.announced(wait),
      close,
      [Symbol.asyncDispose]: close,
    };
  }

  /** Never the bare host name: the system's responder owns that, and macOS renames the computer if challenged. */
  #newName(): Name {
    const suffix = Math.floor(this.#stack.clock.random() * 0x1000000).toString(16);
    return LOCAL.child(`${this.#machineLabel}-${suffix.padStart(6, "0")}`);
  }
}
