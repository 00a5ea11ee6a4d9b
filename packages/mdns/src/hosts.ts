import { isIP } from "node:net";
import type { WaitOptions } from "@earshot/async-primitives";
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import { invalid, LOCAL, toHostName, toOwnRecords } from "./arguments.ts";
import { OpenClaim } from "./claim.ts";
import type { ClaimSpec } from "./core/claims.ts";
import type { Family } from "./core/link.ts";
import { INTERNET_CLASS } from "./core/records.ts";
import { HOST_TTL } from "./core/timing.ts";
import { nextName } from "./next-name.ts";
import type { Stack } from "./stack.ts";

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

type Scope = Pick<HostOptions, "interfaces" | "family"> & Pick<ClaimSpec, "alsoOn">;

/** The least that serves all of `scopes`. */
function widest(scopes: readonly Scope[]): Scope {
  const families = new Set(scopes.map(({ family }) => family));
  const family = families.size === 1 ? scopes[0]?.family : undefined;
  const named = [...new Set(scopes.flatMap(({ interfaces }) => interfaces ?? []))];
  const wantsUsualLinks = scopes.some(({ interfaces }) => interfaces === undefined);
  return wantsUsualLinks ? { alsoOn: named, family } : { interfaces: named, family };
}

interface HostHooks {
  onRename(lost: Name): void;
  onClose(): void;
}

/** One host name, kept for as long as anyone holds it, on the links and families that its holders need. */
class Host {
  name: Name;
  readonly claim: OpenClaim;
  readonly holders = new Set<HostOptions>();
  readonly #addresses: readonly string[] | undefined;
  /** Holders are counted by scope, since thousands of services may share a host. */
  readonly #needs = new Map<string, { readonly scope: Scope; count: number }>();
  #renames = 0;

  constructor(stack: Stack, name: Name, first: HostOptions, { onRename, onClose }: HostHooks) {
    this.name = name;
    this.#addresses = first.addresses && [...first.addresses];
    const onConflict = (): void => {
      const lost = this.name;
      const label = nextName(lost.labelText(0), ["-", ""], this.#renames++, () => stack.clock.random());
      this.name = lost.parent().child(label);
      this.#assert();
      onRename(lost);
      for (const holder of [...this.holders]) stack.guard(() => holder.onRename?.(this.name));
    };
    this.claim = new OpenClaim(stack, this.#spec(widest([first])), { onConflict, onClose });
  }

  add(holder: HostOptions): void {
    if (keyOf(holder.addresses) !== keyOf(this.#addresses)) {
      throw invalid(`"${this.name}" is already published here with other addresses.`);
    }
    this.holders.add(holder);
    this.#count(holder, 1);
  }

  delete(holder: HostOptions): void {
    this.holders.delete(holder);
    this.#count(holder, -1);
  }

  #count(scope: Scope, change: 1 | -1): void {
    const key = scopeKey(scope);
    const before = this.#needs.size;
    const need = this.#needs.get(key) ?? { scope, count: 0 };
    need.count += change;
    if (need.count > 0) this.#needs.set(key, need);
    else this.#needs.delete(key);
    // The first need is claimed already, and the last one goes with the claim.
    if (before > 0 && this.#needs.size > 0 && this.#needs.size !== before) this.#assert();
  }

  #assert(): void {
    this.claim.assert(this.#spec(widest([...this.#needs.values()].map(({ scope }) => scope))));
  }

  #spec({ interfaces, alsoOn, family }: Scope): ClaimSpec {
    const { name } = this;
    if (this.#addresses === undefined)
      return { records: [], host: { name, family }, interfaces, alsoOn, probe: true };
    const records = toOwnRecords(this.#addresses.map((address) => addressRecord(name, address)));
    return { records, interfaces, alsoOn, probe: true };
  }
}

function scopeKey({ interfaces, family }: Scope): string {
  return `${keyOf(interfaces)} ${family}`;
}

function keyOf(list: readonly string[] | undefined): string {
  return JSON.stringify(list?.toSorted() ?? null);
}

function addressRecord(name: Name, address: string): ResourceRecord {
  const version = typeof address !== "string" || address.includes("%") ? 0 : isIP(address);
  if (version === 0) throw invalid(`${JSON.stringify(address)} is not an IP address without a zone.`);
  const type = version === 4 ? "A" : "AAAA";
  return { name, type, class: INTERNET_CLASS, cacheFlush: true, ttl: HOST_TTL, address };
}

/** The host names of one stack. Those who ask for the same one share it, so they never conflict. */
export class Hosts {
  readonly #stack: Stack;
  readonly #machineLabel: string;
  /** By what was asked for: a name, or else addresses and a scope. */
  readonly #held = new Map<string, Host>();
  /** By the name that each has now. */
  readonly #named = new Map<string, Host>();

  constructor(stack: Stack, hostname: string) {
    this.#stack = stack;
    const [label = ""] = hostname.split(".");
    this.#machineLabel = label.replace(/[^a-z0-9-]/gi, "").slice(0, 40) || "earshot";
  }

  hold(options: HostOptions, onClose: () => void): HostClaim {
    const { addresses } = options;
    if (addresses !== undefined && !(Array.isArray(addresses) && addresses.length > 0)) {
      throw invalid('"addresses" must list at least one address of the host.');
    }
    const chosen = options.name === undefined ? undefined : toHostName(options.name);
    const key = chosen?.key ?? `${keyOf(addresses)} ${scopeKey(options)}`;
    const host =
      this.#held.get(key) ?? this.#named.get(key) ?? this.#open(key, chosen ?? this.#newName(), options);
    host.add(options);

    let closing: Promise<void> | undefined;
    const release = async (): Promise<void> => {
      onClose();
      host.delete(options);
      if (host.holders.size === 0) await host.claim.close();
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

  #open(key: string, name: Name, first: HostOptions): Host {
    const unfile = ({ key }: Name): void => {
      if (this.#named.get(key) === host) this.#named.delete(key);
    };
    const file = (): void => {
      // A name that another of our hosts has will be lost to it.
      if (!this.#named.has(host.name.key)) this.#named.set(host.name.key, host);
    };
    const host = new Host(this.#stack, name, first, {
      onRename: (lost) => {
        unfile(lost);
        file();
      },
      onClose: () => {
        unfile(host.name);
        this.#held.delete(key);
      },
    });
    this.#held.set(key, host);
    file();
    return host;
  }

  /** Never the bare host name: the system's responder owns that, and macOS renames the computer if challenged. */
  #newName(): Name {
    const suffix = Math.floor(this.#stack.clock.random() * 0x1000000).toString(16);
    return LOCAL.child(`${this.#machineLabel}-${suffix.padStart(6, "0")}`);
  }
}
