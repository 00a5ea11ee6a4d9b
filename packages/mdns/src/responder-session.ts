import { abortable, type Clock, type ProcessHold, type WaitOptions } from "@earshot/async-primitives";
import type { ResourceRecord } from "@earshot/dns-wire";
import { checkEveryOption, checkFamily, checkSelection, checkTtl, toOwnRecords } from "./arguments.ts";
import { type Claim, type ClaimOptions, OpenClaim } from "./claim.ts";
import type { Counters } from "./core/counters.ts";
import type { Link } from "./core/link.ts";
import type { Scope } from "./core/scope.ts";
import { MdnsError } from "./errors.ts";
import type { HostClaim, HostOptions, Hosts } from "./hosts.ts";
import type { MdnsResponder, QuestionOptions } from "./mdns.ts";
import { toAddressFilter, toInterfaceNames } from "./own-addresses.ts";
import type { Stack } from "./stack.ts";
import { guard } from "./trouble.ts";

export const closedError = (): MdnsError => new MdnsError("closed", "This mDNS stack has been closed.");

const PLACE_OPTIONS = {
  interfaces: "other",
  ownAddresses: "other",
  family: "other",
  probe: "other",
} as const;

const CLAIM_OPTIONS = { ...PLACE_OPTIONS, onConflict: "callback", onAnnounced: "callback" } as const;
const HOST_OPTIONS = {
  ...PLACE_OPTIONS,
  name: "other",
  addresses: "other",
  ttl: "other",
  onRename: "callback",
} as const;

/** One user's share of a stack, and the way to give it back. */
export interface Lease {
  readonly stack: Stack;
  readonly hosts: Hosts;
  release(): Promise<void>;
}

/** One user's hold on a stack, which others may share. It remembers what that user has started. */
export class ResponderSession implements MdnsResponder {
  protected readonly stack: Stack;
  protected readonly endings = new Set<() => unknown>();
  readonly #lease: Lease;
  readonly #hold: ProcessHold;
  #closing: Promise<void> | undefined;

  constructor(lease: Lease) {
    this.stack = lease.stack;
    this.#lease = lease;
    this.#hold = lease.stack.hold();
  }

  get links(): readonly Link[] {
    return this.stack.core.links;
  }

  get counters(): Counters {
    return { ...this.stack.core.counters };
  }

  get clock(): Clock {
    return this.stack.clock;
  }

  async ready(options: WaitOptions & Pick<QuestionOptions, "interfaces"> = {}): Promise<void> {
    checkEveryOption("ready", options, { interfaces: "other" });
    const interfaces = this.#names(options);
    await abortable(this.stack.ready, options.signal);
    this.stack.checkInterfaces(interfaces);
  }

  claim(records: readonly ResourceRecord[], options: ClaimOptions = {}): Claim {
    checkEveryOption("claim", options, CLAIM_OPTIONS);
    const { probe = true, onConflict, onAnnounced } = options;
    const spec = { scopes: [this.#place(options)], records: toOwnRecords(records), probe };
    const end = (): unknown => claim.close();
    const onClose = (): unknown => this.endings.delete(end);
    const claim = new OpenClaim(this.stack, spec, { onConflict, onAnnounced, onClose });
    this.endings.add(end);
    return claim;
  }

  claimHost(options: HostOptions = {}): HostClaim {
    checkEveryOption("claimHost", options, HOST_OPTIONS);
    checkTtl(options.ttl);
    const end = (): unknown => host.close();
    const onClose = (): unknown => this.endings.delete(end);
    const host = this.#lease.hosts.hold(this.stack, options, this.#place(options), onClose);
    this.endings.add(end);
    return host;
  }

  ref(): this {
    this.#hold.ref();
    return this;
  }

  unref(): this {
    this.#hold.unref();
    return this;
  }

  close(): Promise<void> {
    if (this.#closing === undefined) {
      // Set first, so that nothing new is started by what is being ended.
      this.#closing = Promise.resolve().then(async () => {
        await this.#hold.until(Promise.all([this.#lease.release(), this.stack.flushed()]));
      });
      for (const end of this.endings) guard(end);
    }
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** Checks that something may be started, and on these interfaces, and gives their names. */
  protected interfacesFor(options: QuestionOptions): readonly string[] | undefined {
    if (this.#closing !== undefined) throw closedError();
    // A browser comes here twice for each service, with the link on which it heard it.
    const only =
      Array.isArray(options.interfaces) && options.interfaces.length === 1
        ? options.interfaces[0]
        : undefined;
    if (this.stack.core.hasLink(only)) return [only];
    const interfaces = this.#names(options);
    this.stack.checkInterfaces(interfaces);
    return interfaces;
  }

  #names({ interfaces }: QuestionOptions): readonly string[] | undefined {
    checkSelection({ interfaces });
    return toInterfaceNames(interfaces, this.stack.platform);
  }

  #place(options: ClaimOptions): Scope {
    const { interfaces, families } = this.stack.selection;
    checkFamily(options.family);
    // A stack of one family tells only that family's addresses, unless the caller says which to tell.
    const followsStack = options.ownAddresses === undefined && new Set(families).size === 1;
    return {
      interfaces: this.interfacesFor(options) ?? interfaces,
      family: options.family ?? (followsStack ? families?.[0] : undefined),
      accepts: toAddressFilter(options.ownAddresses),
    };
  }
}
