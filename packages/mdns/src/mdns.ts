import type { LookupFunction } from "node:net";
import type { Clock, LiveList, Referenced, WaitOptions } from "@earshot/async-primitives";
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import type { Claim, ClaimOptions } from "./claim.ts";
import type { Counters } from "./core/counters.ts";
import type { Family, Link } from "./core/link.ts";
import type { QuestionType } from "./core/records.ts";
import type { HeardRecord, RecalledRecord, RecordEvent, RemovalReason } from "./core/watch.ts";
import type { MdnsError } from "./errors.ts";
import type { HostClaim, HostOptions } from "./hosts.ts";

export interface QuestionOptions {
  /** By name or address. The default is every interface of the stack. */
  readonly interfaces?: readonly string[];
  /** Allows a name outside `local` and the link-local reverse zones (RFC 6762 13). */
  readonly anyDomain?: boolean;
}

/** The options of `listen`. */
export interface ListenOptions extends QuestionOptions {
  /**
   * `ask` also sends a one-shot query (RFC 6762 5.1), and `accept` only takes what such queries have brought. Those
   * records come at once, with a TTL of at most 10 s and no `cacheFlush`, until multicast confirms and corrects them.
   */
  readonly hints?: "ask" | "accept";
  /** Of several answers other than PTRs, some were heard without the rest. `recall` says which came last. */
  readonly onReorder?: () => void;
  /** The stack was closed while the listener was still on. */
  readonly onClose?: (error: MdnsError) => void;
}

/** The options of `watch`. */
export interface WatchOptions extends QuestionOptions {
  /** Closes the list, whose readers then throw the signal's reason. */
  readonly signal?: AbortSignal;
}

/** The options of `ask`. */
export interface AskOptions extends QuestionOptions, WaitOptions {
  /** In milliseconds. The default is 3000. */
  readonly timeout?: number;
}

/** An address that is ready to dial. */
export interface HostAddress {
  /** A link-local IPv6 address carries its zone, as in `fe80::1%eth0`, or `fe80::1%12` on Windows. */
  readonly address: string;
  readonly family: Family;
  /** Where it was heard; null when it came from unicast DNS. */
  readonly interface: string | null;
}

/** The options of `resolveHost`. */
export interface ResolveHostOptions extends Omit<AskOptions, "anyDomain"> {
  /** The default is both. */
  readonly family?: Family;
  /** False leaves out the one-shot query (RFC 6762 5.1) that speeds up the answer. */
  readonly oneShot?: boolean;
}

/** The half of a stack that answers. It can be used at once, without waiting for `ready`. */
export interface MdnsResponder extends AsyncDisposable, Referenced {
  /** The interfaces in use now. */
  readonly links: readonly Link[];
  readonly counters: Readonly<Counters>;
  /** The stack's own time, for layers above it that should also run on a virtual network. */
  readonly clock: Clock;

  /** Resolves once the sockets are open. Rejects if they cannot be, or if one of `interfaces` is not in use. */
  ready(options?: WaitOptions & Pick<QuestionOptions, "interfaces">): Promise<void>;

  /** Answers for `records`. Those with `cacheFlush` are unique: their names are probed for and defended. */
  claim(records: readonly ResourceRecord[], options?: ClaimOptions): Claim;

  /** Answers for a host name with addresses that follow the interfaces. A name that is taken gets a number. */
  claimHost(options?: HostOptions): HostClaim;

  /** Ends all that was started through this object, and resolves once the goodbyes have left. */
  close(): Promise<void>;
}

/** A multicast DNS responder and querier. */
export interface Mdns extends MdnsResponder {
  /** For the `lookup` option of `node:net` and `node:http`. Names outside `local` go to the system. */
  readonly lookup: LookupFunction;

  /** Keeps asking a question, and lists the answers as they come and go. */
  watch(
    name: Name | string,
    type: QuestionType,
    options?: WatchOptions,
  ): LiveList<"answer", HeardRecord, RemovalReason>;

  /** As `watch`, but cheap enough for thousands: calls `listener`, never before returning the way to stop. */
  listen(
    name: Name | string,
    type: QuestionType,
    listener: (event: RecordEvent) => void,
    options?: ListenOptions,
  ): () => void;

  /**
   * Calls `listener` for each record of this type that is cached now or heard later, whatever its name, and asks
   * nothing. Its packet is cached, so a `listen` that the call starts has it at once. Returns the way to stop.
   */
  overhear(
    type: QuestionType,
    listener: (heard: HeardRecord) => void,
    options?: Pick<QuestionOptions, "interfaces">,
  ): () => void;

  /** The answers, as soon as a unique one has come and else when `timeout` ends. There may be none. */
  ask(name: Name | string, type: QuestionType, options?: AskOptions): Promise<HeardRecord[]>;

  /** Rejects with `not-found` if no address comes before `timeout` ends. */
  resolveHost(host: Name | string, options?: ResolveHostOptions): Promise<HostAddress[]>;

  /** Reports a heard record as stale. It is asked for, and removed if 10 s pass unanswered (RFC 6762 10.4). */
  reconfirm(record: ResourceRecord): void;

  /** Sends a question that is being watched once more: now, or a second after it last went. */
  askAgain(name: Name | string, type: QuestionType, options?: Pick<QuestionOptions, "interfaces">): void;

  /** What the cache holds under a name, and the PTR and SRV records that point at it. Nothing is sent. */
  recall(name: Name | string, options?: Pick<QuestionOptions, "interfaces">): RecalledRecord[];
}
