import type { CardSource } from "@earshot/agent-card";
import type { Clock, Mdns, RemovalReason, Service } from "@earshot/dnssd";

/**
 * A door to agents. It only points: fetching, validation, verification and admission follow for every hit.
 *
 * @example
 * const inventory: Source = {
 *   strategy: "inventory",
 *   refresh: 60_000,
 *   async run({ list }) {
 *     list((await loadUrls()).map((url) => ({ id: url, url })));
 *   },
 * };
 */
export interface Source {
  /** The kind of door, such as `mdns` or `catalog`. */
  readonly strategy: string;
  /** Tells it from others of its kind. It goes into traces, so it holds no credential. */
  readonly name?: string;
  /** Milliseconds from the end of a good run to the next. Without it, a good run is the last. */
  readonly refresh?: number;
  /** Milliseconds in which a run must end or call `ready`; else it is aborted as failed. Default 30,000. */
  readonly timeout?: number;
  /**
   * Hits outlive the run that gave them. A run that rejects is reported and repeated with back-off,
   * no sooner than the error's `retryAfter` (milliseconds) if it has one.
   */
  run(context: SourceContext): void | Promise<void>;
}

/** Its functions need no `this`, and do nothing once `signal` has aborted. */
export interface SourceContext {
  /** Aborts when the list closes or the run is given up. */
  readonly signal: AbortSignal;
  readonly clock: Clock;
  /** The list's mDNS stack, opened on first use. The list closes it. */
  mdns(): Mdns;
  /** The interfaces to which the caller limited mDNS. */
  readonly interfaces: readonly string[] | undefined;
  /** Adds a hit, or replaces the one with its id. The card is fetched again only if the hit differs. */
  put(hit: Hit): void;
  remove(id: string, reason?: RemovalReason): void;
  /** Puts these hits and removes all others. */
  list(hits: Iterable<Hit>): void;
  /** For a run that goes on watching: says that it has started well. */
  ready(): void;
  /** Reports trouble that does not end the run. */
  report(error: unknown): void;
}

export type Hit = HitDetails & HitTarget;

type HitTarget =
  /** The agent's origin, or the URL of its card. */
  | { readonly url: string }
  /** The path of a card file, read again as a URL is fetched again. */
  | { readonly file: string }
  /** An embedded card. */
  | { readonly card: CardSource }
  /** An `_a2a._tcp` instance. */
  | { readonly service: Service };

export interface HitDetails {
  /** Unique within its source, and the same from run to run. */
  readonly id: string;
  /** Shown until there is a card. */
  readonly name?: string;
  /** The caller chose this place, so it may be on loopback. Leave it out for what a third party says. */
  readonly direct?: boolean;
  /** What a catalog says of the agent. It is compared with the card, and never matched against. */
  readonly indexed?: IndexEntry;
  /** Called when the agent stops answering, so that the source can check its hit. */
  reconfirm?(): void;
}

/** Only what is present is compared. */
export interface IndexEntry {
  readonly name?: string;
  readonly version?: string;
  readonly skills?: readonly { readonly id: string; readonly tags?: readonly string[] }[];
  /** Each must be on the card, which may have more. */
  readonly interfaces?: readonly {
    readonly url: string;
    readonly protocolBinding?: string;
    readonly protocolVersion?: string;
  }[];
}
