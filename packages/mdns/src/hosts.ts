import { isIP } from "node:net";
import type { Referenced, WaitOptions } from "@earshot/async-primitives";
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import { invalid, toHostName, toOwnRecords } from "./arguments.ts";
import { OpenClaim, type PlaceOptions } from "./claim.ts";
import type { ClaimSpec } from "./core/claim.ts";
import { INTERNET_CLASS } from "./core/records.ts";
import type { Scope } from "./core/scope.ts";
import { HOST_TTL } from "./core/timing.ts";
import { hostNameFor } from "./machine-name.ts";
import { nextName } from "./next-name.ts";
import type { Stack } from "./stack.ts";
import { guard } from "./trouble.ts";

/** The options of `claimHost`. */
export interface HostOptions extends PlaceOptions {
  /** One label, or a name under `local`. The default is the machine's name with a suffix that a restart keeps. */
  readonly name?: Name | string;
  /** Another host's addresses, to answer for it. The default gives each link this machine's addresses there. */
  readonly addresses?: readonly string[];
  /** Of the address records, in seconds. The default is 120. */
  readonly ttl?: number;
  /** The name was taken, and this one is being tried in its place. */
  readonly onRename?: (name: Name) => void;
}

/** A host name that this stack answers for. */
export interface HostClaim extends AsyncDisposable, Referenced {
  readonly name: Name;
  announced(options?: WaitOptions): Promise<void>;
  /** Sends the addresses again, unasked. */
  announce(): void;
  close(): Promise<void>;
}

/** What holders ask of a host. They are counted by need, since thousands of services may share a host. */
interface Need {
  readonly stack: Stack;
  readonly scope: Scope;
  readonly ttl: number;
  readonly probe: boolean;
  readonly holders: Set<HostOptions>;
}

interface HostHooks {
  onRename(lost: Name): void;
  onClose(): void;
}

/**
 * One host name, kept for as long as anyone holds it. Each stack that has a holder claims it, and all of them tell
 * a link the same addresses: those that any holder wants there.
 */
class Host {
  name: Name;
  readonly #addresses: readonly string[] | undefined;
  /** Whether the name is the one that the machine's other processes arrive at too. */
  readonly #isMade: boolean;
  readonly #hooks: HostHooks;
  readonly #needs = new Map<string, Need>();
  readonly #claims = new Map<Stack, OpenClaim>();
  #renames = 0;

  constructor(name: Name, addresses: readonly string[] | undefined, isMade: boolean, hooks: HostHooks) {
    this.#isMade = isMade;
    this.name = name;
    this.#addresses = addresses && [...addresses];
    this.#hooks = hooks;
  }

  has(need: string): boolean {
    return this.#needs.has(need);
  }

  /** Returns the claim of the holder's stack. */
  add(holder: HostOptions, key: string, wanted: Omit<Need, "holders">): OpenClaim {
    if (keyOf(holder.addresses) !== keyOf(this.#addresses)) {
      throw invalid(`"${this.name}" is already published here with other addresses.`);
    }
    const need = this.#needs.get(key) ?? { ...wanted, holders: new Set() };
    this.#needs.set(key, need);
    if (need.holders.add(holder).size === 1) this.#assert();
    return this.#claims.get(need.stack) as OpenClaim;
  }

  async delete(holder: HostOptions, key: string): Promise<void> {
    const { stack, holders } = this.#needs.get(key) as Need;
    holders.delete(holder);
    if (holders.size > 0) return;
    this.#needs.delete(key);
    this.#assert();
    if ([...this.#needs.values()].some((need) => need.stack === stack)) return;
    // While it is still a twin of the others, so that it says no goodbye for what they go on telling.
    const closing = this.#claims.get(stack)?.close();
    this.#claims.delete(stack);
    if (this.#claims.size === 0) this.#hooks.onClose();
    await closing;
  }

  #assert(): void {
    const needs = [...this.#needs.values()];
    for (const stack of new Set(needs.map((need) => need.stack))) {
      const spec = this.#spec(stack, needs);
      const claim = this.#claims.get(stack);
      if (claim !== undefined) claim.assert(spec);
      else
        this.#claims.set(
          stack,
          new OpenClaim(stack, spec, { onConflict: () => this.#rename(stack) }).unref(),
        );
    }
  }

  #rename({ clock }: Stack): void {
    const lost = this.name;
    const label = nextName(lost.labelText(0), ["-", ""], this.#renames++, () => clock.random());
    this.name = lost.parent().child(label);
    this.#assert();
    this.#hooks.onRename(lost);
    for (const { holders } of [...this.#needs.values()]) {
      for (const holder of [...holders]) guard(() => holder.onRename?.(this.name));
    }
  }

  #spec(stack: Stack, needs: readonly Need[]): ClaimSpec {
    const { name } = this;
    const ttl = Math.min(...needs.map((need) => need.ttl));
    const own = needs.filter((need) => need.stack === stack);
    const twins = () => [...this.#claims].flatMap(([other, { core }]) => (other === stack ? [] : [core]));
    const shared = { scopes: own.map(({ scope }) => scope), probe: own.some(({ probe }) => probe), twins };
    if (this.#addresses === undefined) {
      const host = { name, ttl, scopes: needs.map(({ scope }) => scope) };
      return { ...shared, records: [], host, isOfMachine: this.#isMade ? stack.isOfMachine : undefined };
    }
    return {
      ...shared,
      records: toOwnRecords(this.#addresses.map((each) => addressRecord(name, each, ttl))),
    };
  }
}

function keyOf(list: readonly string[] | undefined): string {
  return JSON.stringify(list?.toSorted() ?? null);
}

const identities = new WeakMap<object, number>();
let identityCount = 0;

function identityOf(object: object): number {
  if (!identities.has(object)) identities.set(object, identityCount++);
  return identities.get(object) as number;
}

function addressRecord(name: Name, address: string, ttl: number): ResourceRecord {
  const type = isIP(address) === 4 ? "A" : "AAAA";
  return { name, type, class: INTERNET_CLASS, cacheFlush: true, ttl, address };
}

function checkAddresses({ addresses, ownAddresses }: HostOptions): void {
  if (addresses === undefined) return;
  if (!Array.isArray(addresses) || addresses.length === 0) {
    throw invalid('"addresses" must list at least one address of the host.');
  }
  if (ownAddresses !== undefined) throw invalid('Give "addresses" or "ownAddresses", not both.');
  for (const address of addresses) {
    if (typeof address === "string" && !address.includes("%") && isIP(address) !== 0) continue;
    throw invalid(`${JSON.stringify(address)} is not an IP address without a zone.`);
  }
}

/** The host names of one process. Those who ask for the same one share it, so they never conflict. */
export class Hosts {
  /** By the name that was asked for or made. */
  readonly #held = new Map<string, Host>();
  /** By the name that each has now. */
  readonly #named = new Map<string, Host>();
  /** The names made for the needs that are held: making one lists the interfaces. */
  readonly #made = new Map<string, Name>();

  hold(stack: Stack, options: HostOptions, scope: Scope, onClose: () => void): HostClaim {
    checkAddresses(options);
    const { addresses, ownAddresses, ttl = HOST_TTL, probe = true } = options;
    const filter = typeof ownAddresses === "function" ? identityOf(ownAddresses) : keyOf(ownAddresses);
    const needKey = [identityOf(stack), keyOf(scope.interfaces), scope.family, filter, ttl, probe].join();
    const chosen = options.name === undefined ? undefined : toHostName(options.name);
    const wish = `${keyOf(addresses)} ${needKey}`;
    const name = chosen ?? this.#made.get(wish) ?? hostNameFor(stack.platform, scope, { addresses, ttl });
    if (chosen === undefined) this.#made.set(wish, name);
    const host =
      this.#held.get(name.key) ?? this.#named.get(name.key) ?? this.#open(name, addresses, !chosen);
    const holder = { ...options };
    const claim = host.add(holder, needKey, { stack, scope, ttl, probe });
    const hold = stack.hold();

    let closing: Promise<void> | undefined;
    const release = (): Promise<void> => {
      onClose();
      const closed = host.delete(holder, needKey);
      if (!host.has(needKey)) this.#made.delete(wish);
      return hold.until(closed);
    };
    const close = (): Promise<void> => (closing ??= release());
    return {
      get name() {
        return host.name;
      },
      announced: (wait = {}) => claim.announcedIn(scope, wait),
      announce: () => claim.announce(),
      ref() {
        hold.ref();
        return this;
      },
      unref() {
        hold.unref();
        return this;
      },
      close,
      [Symbol.asyncDispose]: close,
    };
  }

  #open(name: Name, addresses: readonly string[] | undefined, isMade: boolean): Host {
    const unfile = ({ key }: Name): void => {
      if (this.#named.get(key) === host) this.#named.delete(key);
    };
    const file = (): void => {
      // A name that another of our hosts has will be lost to it.
      if (!this.#named.has(host.name.key)) this.#named.set(host.name.key, host);
    };
    const host = new Host(name, addresses, isMade, {
      onRename: (lost) => {
        unfile(lost);
        file();
      },
      onClose: () => {
        unfile(host.name);
        this.#held.delete(name.key);
      },
    });
    this.#held.set(name.key, host);
    file();
    return host;
  }
}
