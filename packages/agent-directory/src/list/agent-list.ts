import { channel } from "node:diagnostics_channel";
import { isDeepStrictEqual } from "node:util";
import {
  abortable,
  deferred,
  LiveList,
  quote,
  systemClock,
  type WaitOptions,
} from "@earshot/async-primitives";
import type {
  Agent,
  AgentFacts,
  AgentQuery,
  AgentRemovalReason,
  Conversation,
  SavedConversation,
  Selection,
} from "../agent.ts";
import { check, checkEveryOption, checkOptions, invalid, positive } from "../arguments.ts";
import { type Directory, presentOf } from "../call/callee.ts";
import { checkSdk, connect } from "../call/connect.ts";
import { OpenConversation, openConversation } from "../call/conversation.ts";
import { only } from "../call/dispatch.ts";
import {
  CALL_KINDS,
  CONNECT_KINDS,
  CONVERSATION_KINDS,
  type ConnectOptions,
  type ConversationOptions,
  type Sdk,
  spokenBy,
  TURN_KINDS,
} from "../call/options.ts";
import { stateIn } from "../call/saved.ts";
import { factsOf, withoutCard } from "../card/facts.ts";
import { AgentError } from "../errors.ts";
import { type CheckOptions, type Platform, settingsFrom } from "../settings.ts";
import { type Hit, isVouched } from "../sources/hit.ts";
import { checkSource, SourceRunner } from "../sources/runner.ts";
import type { Source, SourceContext } from "../sources/source.ts";
import type { Entry } from "./entry.ts";
import { type Listing, Listings } from "./listings.ts";
import { closed, Search } from "./search.ts";
import { queryOf, type Trace, trace, whyNone } from "./selection.ts";
import { Shortlist } from "./shortlist.ts";
import { agentOf, dataOf } from "./snapshot.ts";

/** Where to look for agents, and how to check them. */
export interface DiscoverOptions<Service = unknown, Door = Source<SourceContext<Hit<Service>>>>
  extends CheckOptions<Service> {
  readonly sources?: readonly Door[];
  /** Milliseconds between checks that an agent still serves its card. One that does not is removed until it does. */
  readonly healthInterval?: number;
  /** Hears of each failure of a source, which is tried again, and of a roster that cannot be read. */
  readonly onError?: (error: AgentError, source: Door) => void;
}

/** A query, and how long to wait for a match. */
export interface FindOptions<Service = unknown> extends AgentQuery<Service>, WaitOptions {
  /** Milliseconds after which to reject as `select` would. The default is to go on waiting. */
  readonly timeout?: number;
}

/** How a saved conversation goes on. */
export interface ResumeOptions extends Omit<ConversationOptions, "contextId" | "taskId"> {
  /** Milliseconds to wait for its agent. The default is to wait until the list has settled. */
  readonly timeout?: number;
}

/**
 * Every agent that is found, usable or not, from the end of its first fetch. `ready()` resolves when one source
 * has started, and rejects if all fail.
 */
export interface AgentList<Service = unknown> extends LiveList<"agent", Agent<Service>, AgentRemovalReason> {
  /** Waits for an admitted agent that matches. */
  find(options?: FindOptions<Service>): Promise<Agent<Service>>;
  /** Waits for a match, and opens a conversation with the one whose turn it is. */
  conversation(options?: FindOptions<Service> & ConversationOptions): Promise<Conversation<Service>>;
  /** Goes on with a conversation that was saved in any process, at the replica that has it and under this list's policy. */
  resume(saved: SavedConversation, options?: ResumeOptions): Promise<Conversation<Service>>;
  /** The SDK's client for all admitted matches, now and later. It spreads new conversations, and keeps each with its replica. */
  connect<Client, Config>(
    sdk: Sdk<Client, Config>,
    options?: FindOptions<Service> & ConnectOptions<Config>,
  ): Promise<Client>;
  /** Chooses an agent, a skill and an endpoint now, or throws the error of the agent that came closest. */
  select(query?: AgentQuery<Service>): Selection<Service>;
  /** Each skill that `select` could choose, the best first. */
  rank(query?: AgentQuery<Service>): Selection<Service>[];
  /** What `select` would choose, and why it would pass over the others. */
  trace(query?: AgentQuery<Service>): Trace;
  get(id: string): Agent<Service> | undefined;
  /** The listed agent that calls to this one would reach: itself, or what it has become by a restart or a new name. */
  follow(id: string): Agent<Service> | undefined;
  /** Fetches an agent's card again now, past the cache. */
  probe(id: string, options?: WaitOptions): Promise<Agent<Service>>;
  /** The hits whose first fetch is still under way. */
  pending(): AgentFacts<Service>[];
  /** Resolves when every source has had its first answers or failed, and nothing is pending. */
  settled(options?: WaitOptions): Promise<void>;
}

const KINDS = { sources: "list", healthInterval: "other", onError: "function" } as const;
const PENDING = withoutCard({ severity: "error", code: "pending", message: "Its card has not arrived yet." });
/** What `onError` is given in place of a source when the policy cannot answer. */
const POLICY: Source = { strategy: "policy", run() {} };
const trouble = channel("earshot:trouble");

export class OpenAgentList extends LiveList<"agent", Agent, AgentRemovalReason> implements AgentList {
  readonly #onError: DiscoverOptions["onError"];
  readonly #platform: Platform;
  readonly #directory: Directory;
  readonly #runners: readonly SourceRunner[];
  readonly #shortlist = new Shortlist();
  readonly #listings = new Listings({
    changed: (listing) => this.#show(listing),
    removed: (listing, reason) => {
      this.#shown.delete(listing);
      this.#shortlist.set(listing, undefined);
      this.remove(listing.id, reason);
    },
  });
  readonly #shown = new Set<Listing>();
  readonly #search: Search;
  readonly #closing = deferred();
  readonly #stopWatching: (() => void) | undefined;

  constructor(options: DiscoverOptions) {
    // Checked before `super` listens to the signal, so that bad options leave nothing behind.
    const settings = settingsFrom("discover", options, KINDS);
    const { sources, healthInterval, platform = {} } = options;
    check("sources", sources, "list");
    const checked = [...new Set(sources)].map(checkSource);
    if (healthInterval !== undefined) positive("healthInterval", healthInterval);
    super("agent", options.signal, invalid, platform.clock ?? systemClock);
    this.#onError = options.onError;
    this.#platform = platform;
    this.#directory = {
      listings: this.#listings,
      settings,
      settled: (signal) => this.settled({ signal }),
      awaitReplicas: async (isThere, signal) => {
        for (const entry of this.#entries().filter(({ machine }) => isVouched(machine.hit)))
          if (!isThere()) await entry.firstFinding(signal);
      },
    };
    this.#search = new Search(this.#directory, this.#shortlist, platform.clock ?? systemClock, {
      events: (options) => this.events(options),
      get: (id) => this.get(id),
      select: (query) => this.select(query),
      isClosed: () => this.isClosed,
      failure: () => (this.#shown.size === 0 ? this.#runners.find(({ error }) => error)?.error : undefined),
    });

    const removed = (entry: Entry, reason: AgentRemovalReason): void => this.#listings.remove(entry, reason);
    const changed = (entry: Entry): void => this.#listings.put(entry);
    const report = (error: AgentError, source: Source): void => this.#report(error, source);
    const list = { settings, healthInterval, changed, removed, report };
    this.#runners = checked.map((source) => new SourceRunner(source, list));
    const reconsider = (): void => {
      for (const entry of this.#entries()) entry.send({ type: "reconsider" });
    };
    this.#stopWatching = settings.policy.watch?.(reconsider, (error) => report(error, POLICY));
    // Later, so that no callback runs before the caller has the list.
    for (const runner of this.#runners) queueMicrotask(() => void runner.run());
  }

  get(id: string): Agent | undefined {
    const listing = this.#listings.get(id);
    return listing && this.#shown.has(listing) ? listing.snapshot : undefined;
  }

  follow(id: string): Agent | undefined {
    const held = this.#listings.get(id);
    return held && this.#listings.current(held)?.snapshot;
  }

  pending(): AgentFacts[] {
    return this.#entries().flatMap(({ machine }) => (machine.finding ? [] : factsOf(machine.hit, PENDING)));
  }

  async settled(options: WaitOptions = {}): Promise<void> {
    checkEveryOption("settled", options, {});
    const answered = this.#runners.map((runner) => runner.started.then(() => runner.firstAnswers));
    const waiting = (): Entry[] =>
      this.isClosed ? [] : this.#entries().filter(({ machine }) => !machine.finding);
    // After `unref`, nothing else may keep the process alive.
    const letGo = systemClock.after(Number.POSITIVE_INFINITY, () => {});
    try {
      await abortable(Promise.race([Promise.all(answered), this.#closing.promise]), options.signal);
      for (let rest = waiting(); rest.length > 0; rest = waiting()) {
        for (const entry of rest) await entry.firstFinding(options.signal);
      }
    } finally {
      letGo();
    }
  }

  async probe(id: string, options: WaitOptions = {}): Promise<Agent> {
    check("The id", id, "string");
    checkEveryOption("probe", options, {});
    if (this.isClosed) throw closed();
    const held = this.#listings.get(id);
    const listing = held && this.#listings.current(held);
    if (!listing) throw new AgentError("not-found", `No listed agent has the id ${quote(id)}.`);
    const doors = [...listing.doors.keys()];
    await Promise.all(doors.map((door) => door.probe(options.signal)));
    const now = this.#listings.current(listing) ?? doors.map((door) => this.#listings.of(door)).find(Boolean);
    if (now) return now.snapshot;
    throw new AgentError("gone", "The agent does not answer, and has left the list.");
  }

  select(given: AgentQuery = {}): Selection {
    const query = queryOf(given);
    const [best] = this.#shortlist.ranked(query, 1);
    if (best) return best;
    throw whyNone(this.snapshot(), query, this.#shortlist.fits(query));
  }

  rank(query: AgentQuery = {}): Selection[] {
    return this.#shortlist.ranked(queryOf(query));
  }

  trace(given: AgentQuery = {}): Trace {
    const query = queryOf(given);
    const sources = this.#runners.map(({ source: { strategy, name = strategy }, error }) => {
      return { strategy, name, error: error?.message ?? null };
    });
    const [best] = this.#shortlist.ranked(query, 1);
    return trace(this.snapshot(), query, this.#shortlist.fits(query), best, sources);
  }

  async find(options: FindOptions = {}): Promise<Agent> {
    const query = queryOf(options);
    const best = (): Selection | undefined => this.#shortlist.ranked(query, 1)[0];
    return ((await this.#search.awaitMatch(query, options, best)) ?? this.select(query)).agent;
  }

  async conversation(options: FindOptions & ConversationOptions = {}): Promise<Conversation> {
    checkOptions(options, CONVERSATION_KINDS);
    const { headers, sharedStore, idleTimeout, maxBytes, contextId, taskId, ...wanted } = options;
    return await openConversation(await this.#search.matches(wanted, options), options);
  }

  async connect<Client, Config>(
    sdk: Sdk<Client, Config>,
    options: FindOptions & ConnectOptions<Config> = {},
  ): Promise<Client> {
    checkOptions(options, CONNECT_KINDS);
    checkSdk(sdk);
    const { headers, sharedStore, clientConfig, ...wanted } = options;
    const matches = await this.#search.matches(wanted, options);
    const [first] = matches.all().agents;
    return await connect(sdk, options, matches, (first as Listing).snapshot);
  }

  async resume(saved: SavedConversation, options: ResumeOptions = {}): Promise<Conversation> {
    checkEveryOption("resume", options, { ...CALL_KINDS, ...TURN_KINDS, timeout: "timeout" });
    const stored = stateIn(saved);
    const { signal, sharedStore = stored.sharedStore } = options;
    const spoken = spokenBy(options);
    const listing = await this.#search.heirOf({ ...stored, sharedStore }, options);
    await presentOf(listing, this.#directory, signal);
    return new OpenConversation(only(listing, this.#directory, spoken, sharedStore), options, listing, {
      ...stored,
      sharedStore,
    });
  }

  override async ready(options: WaitOptions = {}): Promise<void> {
    checkEveryOption("ready", options, {});
    if (this.#runners.length === 0) return;
    const starts = this.#runners.map(async ({ started }) => {
      const failure = await started;
      if (failure) throw failure;
    });
    const oneStarted = Promise.any(starts).catch(({ errors }: AggregateError) => Promise.reject(errors[0]));
    await abortable(oneStarted, options.signal);
  }

  /** A source that fails is tried again, so no failure ends the list. */
  protected async opened(): Promise<void> {}

  protected async release(): Promise<void> {
    this.#stopWatching?.();
    this.#closing.resolve();
    this.#directory.settings.peers.closeIdle();
    for (const runner of this.#runners) runner.close();
    await this.#platform.close?.();
  }

  #entries(): Entry[] {
    return this.#runners.flatMap(({ entries }) => [...entries.values()]);
  }

  #show(listing: Listing): void {
    const data = dataOf(listing);
    if (this.#shown.has(listing) && isDeepStrictEqual(data, listing.snapshot)) return;
    listing.snapshot = agentOf(data, listing, this.#directory);
    this.#shown.add(listing);
    this.#shortlist.set(listing, listing.snapshot);
    this.put(listing.id, listing.snapshot);
  }

  #report(error: AgentError, source: Source): void {
    trouble.publish({ error });
    try {
      this.#onError?.(error, source);
    } catch (thrown) {
      this.fail(thrown);
    }
  }
}
