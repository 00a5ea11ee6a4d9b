import {
  abortable,
  type Deferred,
  deferred,
  type ProcessHold,
  type Referenced,
  type WaitOptions,
} from "@earshot/async-primitives";
import type { ResourceRecord } from "@earshot/dns-wire";
import { checkEveryOption, toOwnRecords } from "./arguments.ts";
import { type ClaimSpec, Claim as CoreClaim } from "./core/claim.ts";
import type { Family } from "./core/link.ts";
import { covers, type Scope } from "./core/scope.ts";
import { MdnsError } from "./errors.ts";
import type { OwnAddresses } from "./own-addresses.ts";
import type { Stack } from "./stack.ts";
import { guard } from "./trouble.ts";

/** Where and how a name is claimed. */
export interface PlaceOptions {
  /** By name or address. The default is every interface of the stack, but loopback only when there is no other. */
  readonly interfaces?: readonly string[];
  /** Which of this machine's addresses a host tells. A link that has none of them is left out. */
  readonly ownAddresses?: OwnAddresses;
  /** Leaves out this machine's addresses of the other family. */
  readonly family?: Family;
  /** False skips probing, for names known by other means to be ours (RFC 6762 8.1). */
  readonly probe?: boolean;
}

/** The options of `claim`. */
export interface ClaimOptions extends PlaceOptions {
  /** Another host has won one of the names, and the records are withdrawn. Call `update` to try other names. */
  readonly onConflict?: () => void;
  /** The names are won: the first ones, or those of a later `update`. */
  readonly onAnnounced?: () => void;
}

interface Hooks extends Pick<ClaimOptions, "onConflict" | "onAnnounced"> {
  readonly onClose?: () => void;
}

/** Records that this host answers for. */
export interface Claim extends AsyncDisposable, Referenced {
  /** Resolves once the names are won. Rejects with `name-conflict` if one is lost and no other is being tried. */
  announced(options?: WaitOptions): Promise<void>;
  /** Replaces all the records. New unique names are probed first. */
  update(records: readonly ResourceRecord[]): void;
  /** Sends the records again, unasked. */
  announce(): void;
  /** Withdraws the records, and resolves once the goodbyes have left. */
  close(): Promise<void>;
}

export class OpenClaim implements Claim {
  readonly core: CoreClaim;
  readonly #stack: Stack;
  readonly #hold: ProcessHold;
  readonly #hooks: Hooks;
  #spec: ClaimSpec;
  /** Lost, and not revived by `onConflict`. */
  #isLost = false;
  #outcome: Deferred<void> | undefined;
  #closing: Promise<void> | undefined;

  constructor(stack: Stack, spec: ClaimSpec, hooks: Hooks) {
    this.#stack = stack;
    this.#spec = spec;
    this.core = new CoreClaim(spec);
    this.#hooks = hooks;
    this.#hold = stack.hold();
    stack.claimListeners.set(this.core, (kind) => this.#hear(kind));
    this.assert(spec);
  }

  announced(options: WaitOptions = {}): Promise<void> {
    return this.announcedIn(this.#spec.scopes[0] as Scope, options);
  }

  /** Also refuses a scope that has no link. */
  async announcedIn(scope: Scope, options: WaitOptions): Promise<void> {
    checkEveryOption("announced", options, {});
    await this.#stack.hold().until(abortable(this.#announced(scope), options.signal));
  }

  announce(): void {
    if (this.#closing !== undefined) throw this.#failure();
    this.#stack.change(({ claims }) => claims.announce(this.core));
  }

  ref(): this {
    this.#hold.ref();
    return this;
  }

  unref(): this {
    this.#hold.unref();
    return this;
  }

  update(records: readonly ResourceRecord[]): void {
    this.assert({ ...this.#spec, records: toOwnRecords(records) });
  }

  assert(spec: ClaimSpec): void {
    if (this.#closing !== undefined) throw this.#failure();
    this.#spec = spec;
    this.#isLost = false;
    this.#stack.change(({ claims }, now) => claims.assert(this.core, spec, now));
  }

  close(): Promise<void> {
    if (this.#closing === undefined) {
      this.#stack.claimListeners.delete(this.core);
      this.#stack.change(({ claims }, now) => claims.withdraw(this.core, now));
      this.#closing = this.#stack.flushed();
      this.#hold.end();
      this.#settle();
      this.#hooks.onClose?.();
    }
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  get #isLive(): boolean {
    return this.#stack.core.claims.has(this.core);
  }

  async #announced(scope: Scope): Promise<void> {
    await this.#stack.ready;
    if (!this.core.isAnnounced) this.#checkLinks(scope);
    this.#outcome ??= deferred();
    const { promise } = this.#outcome;
    this.#settle();
    return promise;
  }

  #checkLinks(scope: Scope): void {
    this.#stack.checkInterfaces(scope.interfaces);
    if (scope.accepts === undefined) return;
    const { links } = this.#stack.core;
    if (links.length === 0 || links.some((link) => covers(scope, link, links))) return;
    throw new MdnsError(
      "unknown-interface",
      'No interface in use has an address that "ownAddresses" accepts.',
    );
  }

  #hear(kind: "announced" | "lost"): void {
    if (kind === "lost" && !this.#isLive) {
      this.#isLost = true;
      guard(() => this.#hooks.onConflict?.());
    } else if (kind === "announced" && this.core.isAnnounced) {
      guard(() => this.#hooks.onAnnounced?.());
    }
    this.#settle();
  }

  #settle(): void {
    if (this.#isLost || this.#closing !== undefined) this.#outcome?.reject(this.#failure());
    else if (this.#isLive && this.core.isAnnounced) this.#outcome?.resolve();
    else return;
    this.#outcome = undefined;
  }

  #failure(): MdnsError {
    if (this.#closing !== undefined) return new MdnsError("closed", "These records have been withdrawn.");
    const names = new Set(
      this.#spec.records.filter((each) => each.cacheFlush).map(({ name }) => `"${name}"`),
    );
    return new MdnsError(
      "name-conflict",
      `${[...names].join(" or ")} is taken on this network. Choose another name.`,
    );
  }
}
