import { abortable, type Deferred, deferred, type WaitOptions } from "@earshot/async-primitives";
import type { ResourceRecord } from "@earshot/dns-wire";
import { checkOptions, toOwnRecords } from "./arguments.ts";
import { type ClaimSpec, Claim as CoreClaim } from "./core/claims.ts";
import { MdnsError } from "./errors.ts";
import type { Stack } from "./stack.ts";

export interface ClaimOptions {
  /** The default is every interface of the stack, but loopback only when there is no other. */
  readonly interfaces?: readonly string[];
  /** False skips probing, for names known by other means to be ours (RFC 6762 8.1). */
  readonly probe?: boolean;
  /** Another host has won one of the names, and the records are withdrawn. Call `update` to try other names. */
  readonly onConflict?: () => void;
  /** The names are won: the first ones, or those of a later `update`. */
  readonly onAnnounced?: () => void;
}

interface Hooks extends Pick<ClaimOptions, "onConflict" | "onAnnounced"> {
  readonly onClose?: () => void;
}

/** Records that this host answers for. */
export interface Claim extends AsyncDisposable {
  /** Resolves once the names are won. Rejects with `name-conflict` if one is lost and no other is being tried. */
  announced(options?: WaitOptions): Promise<void>;
  /** Replaces all the records. New unique names are probed first. */
  update(records: readonly ResourceRecord[]): void;
  /** Withdraws the records, and resolves once the goodbyes have left. */
  close(): Promise<void>;
}

export class OpenClaim implements Claim {
  readonly #stack: Stack;
  readonly #claim: CoreClaim;
  readonly #hooks: Hooks;
  #spec: ClaimSpec;
  /** Lost, and not revived by `onConflict`. */
  #isLost = false;
  #outcome: Deferred<void> | undefined;
  #closing: Promise<void> | undefined;

  constructor(stack: Stack, spec: ClaimSpec, hooks: Hooks) {
    this.#stack = stack;
    this.#spec = spec;
    this.#claim = new CoreClaim(spec);
    this.#hooks = hooks;
    stack.claimListeners.set(this.#claim, (kind) => this.#hear(kind));
    this.assert(spec);
  }

  async announced(options: WaitOptions = {}): Promise<void> {
    checkOptions(options);
    await abortable(this.#announced(), options.signal);
  }

  update(records: readonly ResourceRecord[]): void {
    this.assert({ ...this.#spec, records: toOwnRecords(records) });
  }

  assert(spec: ClaimSpec): void {
    if (this.#closing !== undefined) throw this.#failure();
    this.#spec = spec;
    this.#isLost = false;
    this.#stack.change(({ claims }, now) => claims.assert(this.#claim, spec, now));
  }

  close(): Promise<void> {
    if (this.#closing === undefined) {
      this.#stack.claimListeners.delete(this.#claim);
      this.#stack.change(({ claims }, now) => claims.withdraw(this.#claim, now));
      this.#closing = this.#stack.flushed();
      this.#settle();
      this.#hooks.onClose?.();
    }
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  get #isLive(): boolean {
    return this.#stack.core.claims.has(this.#claim);
  }

  async #announced(): Promise<void> {
    await this.#stack.ready;
    if (!this.#claim.isAnnounced) this.#stack.checkInterfaces(this.#spec.interfaces);
    this.#outcome ??= deferred();
    const { promise } = this.#outcome;
    this.#settle();
    return promise;
  }

  #hear(kind: "announced" | "lost"): void {
    if (kind === "lost" && !this.#isLive) {
      this.#isLost = true;
      this.#stack.guard(() => this.#hooks.onConflict?.());
    } else if (kind === "announced" && this.#claim.isAnnounced) {
      this.#stack.guard(() => this.#hooks.onAnnounced?.());
    }
    this.#settle();
  }

  #settle(): void {
    if (this.#isLost || this.#closing !== undefined) this.#outcome?.reject(this.#failure());
    else if (this.#isLive && this.#claim.isAnnounced) this.#outcome?.resolve();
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
