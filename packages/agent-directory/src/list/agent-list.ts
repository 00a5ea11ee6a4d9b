import { channel } from "node:diagnostics_channel";
import { isDeepStrictEqual } from "node:util";
import {
  abortable,
  deferred,
  LiveList,
  onAbort,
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
import { type Directory, gone, presentOf } from "../call/callee.ts";
import { checkSdk, connect } from "../call/connect.ts";
import { OpenConversation, openConversation } from "../call/conversation.ts";
import { isKin, type Matches, only, silentReplicasOf } from "../call/dispatch.ts";
import {
  CALL_KINDS,
  type CallOptions,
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
import { AgentError, hasLeft } from "../errors.ts";
import { type CheckOptions, type Platform, settingsFrom } from "../settings.ts";
import { type Hit, isVouched } from "../sources/hit.ts";
import { checkSource, SourceRunner } from "../sources/runner.ts";
import type { Source, SourceContext } from "../sources/source.ts";
import { UNWANTED } from "../timeouts.ts";
import type { Entry } from "./entry.ts";
import { type Listing, Listings } from "./listings.ts";
import { isNamed, isRanked, queryOf, type Trace, trace, whyNone } from "./selection.ts";
import { hasSkill, isMatch, Shortlist } from "./shortlist.ts";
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
/** How long the best of the matches is waited for, once there is one. A dead advertisement is pending for longer. */
const RANKING_PATIENCE = 2000;
/** How often a wait for a match has the policy asked again about those that it no longer admits. */
const LAPSE_INTERVAL = 3000;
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
      this.#lapsed.delete(listing);
      this.#shortlist.set(listing, undefined);
      this.remove(listing.id, reason);
    },
  });
  readonly #shown = new Set<Listing>();
  /** Those that were admitted, and are refused now. No call would otherwise have the policy asked about them again. */
  readonly #lapsed = new Set<Listing>();
  #lapsesAskedAt = Number.NEGATIVE_INFINITY;
  #hasSettled = false;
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
    await abortable(Promise.race([Promise.all(answered), this.#closing.promise]), options.signal);
    const waiting = (): Entry[] =>
      this.isClosed ? [] : this.#entries().filter(({ machine }) => !machine.finding);
    for (let rest = waiting(); rest.length > 0; rest = waiting()) {
      for (const entry of rest) await entry.firstFinding(options.signal);
    }
    this.#hasSettled = true;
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
    const [best] = this.#shortlist.ranked(query);
    if (best) return best;
    throw whyNone(this.snapshot(), query, this.#shortlist.fits(this.snapshot(), query));
  }

  rank(query: AgentQuery = {}): Selection[] {
    return [...this.#shortlist.ranked(queryOf(query))];
  }

  trace(given: AgentQuery = {}): Trace {
    const query = queryOf(given);
    const sources = this.#runners.map(({ source: { strategy, name = strategy }, error }) => {
      return { strategy, name, error: error?.message ?? null };
    });
    const [best] = this.#shortlist.ranked(query);
    return trace(this.snapshot(), query, this.#shortlist.fits(this.snapshot(), query), best, sources);
  }

  async find(options: FindOptions = {}): Promise<Agent> {
    const query = queryOf(options);
    await this.#awaitMatch(query, options, () => !this.#shortlist.ranked(query).next().done);
    return this.select(query).agent;
  }

  async conversation(options: FindOptions & ConversationOptions = {}): Promise<Conversation> {
    checkOptions(options, CONVERSATION_KINDS);
    const { headers, sharedStore, idleTimeout, maxBytes, contextId, taskId, ...wanted } = options;
    return await openConversation(await this.#matches(wanted, options), options);
  }

  async connect<Client, Config>(
    sdk: Sdk<Client, Config>,
    options: FindOptions & ConnectOptions<Config> = {},
  ): Promise<Client> {
    checkOptions(options, CONNECT_KINDS);
    checkSdk(sdk);
    const { headers, sharedStore, clientConfig, ...wanted } = options;
    const matches = await this.#matches(wanted, options);
    const [first] = matches.all().agents;
    return await connect(sdk, options, matches, first as Listing);
  }

  async resume(saved: SavedConversation, options: ResumeOptions = {}): Promise<Conversation> {
    checkEveryOption("resume", options, { ...CALL_KINDS, ...TURN_KINDS, timeout: "timeout" });
    const stored = stateIn(saved);
    const { signal, timeout, sharedStore = stored.sharedStore } = options;
    const { agent: id, home } = stored;
    const spoken = spokenBy(options);
    const own = (): Listing | undefined => {
      const held = this.#listings.get(id);
      return held && this.#listings.current(held);
    };
    const heir = (): Listing | undefined =>
      [own(), ...(sharedStore && home ? [...this.#shown].filter((each) => isKin(home, each)) : [])].find(
        (each) => each?.snapshot.admitted,
      );
    const isHeir = (agent: Agent): boolean =>
      agent.admitted && (agent.id === id || agent.card?.name === home?.name) && heir() !== undefined;
    if (!heir()) {
      await this.#within(timeout ?? Number.POSITIVE_INFINITY, signal, (signal) =>
        Promise.race([
          this.#until(isHeir, signal),
          ...(timeout === undefined ? [this.settled({ signal })] : []),
        ]),
      );
    }
    const listing = heir() ?? own();
    if (!listing) throw gone(home?.name ?? id);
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

  /** The admitted matches of a query, now and later. Waits until there is one. */
  async #matches(wanted: FindOptions, options: CallOptions): Promise<Matches> {
    const spoken = spokenBy(options);
    const query = queryOf({ ...wanted, ...spoken });
    const has = (): boolean => this.#shortlist.has(query);
    const awaitMatch = async (wait: FindOptions): Promise<void> => {
      await this.#awaitMatch(query, wait, has);
      if (!has()) this.select(query);
    };
    await awaitMatch(wanted);
    return {
      directory: this.#directory,
      spoken,
      sharedStore: options.sharedStore ?? false,
      next: async (signal) => {
        void this.#askAboutLapses();
        if (!has()) await this.#directory.awaitReplicas(has, signal);
        // Beyond that, a message waits for a replica only if the caller has said for how long.
        if (!has()) await awaitMatch({ timeout: wanted.timeout ?? 0, signal });
        return this.#shortlist.inTurn(query);
      },
      all: () => {
        const agents = this.#shortlist.all(query);
        const mayOwn = ({ facts, leader }: Listing): boolean =>
          facts.card
            ? isNamed(facts, query) && hasSkill(facts, query)
            : hasLeft(facts) || (leader.finding.facts.problems[0]?.status ?? 0) >= 500;
        const cardless = this.#listings
          .cardless()
          .filter((each) => each.lineage.latest === each && mayOwn(each));
        const silent = [...cardless.map(({ leader }) => leader), ...agents.flatMap(silentReplicasOf)];
        return { agents, silent: silent.map(({ finding }) => finding.facts.name) };
      },
    };
  }

  /** Resolves when there is a match or the time is up, and throws if that is because no source works. */
  async #awaitMatch(
    query: AgentQuery,
    { timeout = Number.POSITIVE_INFINITY, signal }: FindOptions,
    has: () => boolean,
  ): Promise<void> {
    signal?.throwIfAborted();
    if (this.isClosed) throw closed();
    // The first agent that fits a sentence at all is rarely the one that fits it best.
    const awaitsBest = isRanked(query) && !this.#hasSettled;
    if (has() && !awaitsBest) return;
    if (timeout === 0) await abortable(this.#askAboutLapses(), signal);
    else {
      await this.#within(timeout, signal, async (signal) => {
        if (!has()) await this.#until((agent) => isMatch(agent, query), signal);
        if (awaitsBest) await this.#within(RANKING_PATIENCE, signal, (signal) => this.settled({ signal }));
      });
    }
    const failure = this.#shown.size === 0 && this.#runners.find(({ error }) => error)?.error;
    if (failure) throw failure;
  }

  /** Waits for work until the time is up, and ends it either way. */
  async #within(
    timeout: number,
    signal: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<void>,
  ): Promise<void> {
    const ending = new AbortController();
    const stopListening = onAbort(signal, () => ending.abort(signal?.reason));
    const stopTimer = (this.#platform.clock ?? systemClock).after(timeout, () => ending.abort(UNWANTED));
    try {
      await work(ending.signal);
    } catch (error) {
      if (error !== UNWANTED || signal?.aborted) throw error;
    } finally {
      stopTimer();
      stopListening();
      ending.abort(UNWANTED);
    }
  }

  async #until(isWanted: (agent: Agent) => boolean, signal: AbortSignal): Promise<void> {
    let stopAsking = (): void => {};
    const ask = (): void => {
      void this.#askAboutLapses();
      stopAsking = this.#directory.settings.clock.after(LAPSE_INTERVAL, ask);
    };
    ask();
    try {
      for await (const { agent } of this.events({ signal })) {
        const present = this.get(agent.id);
        if (present && isWanted(present)) return;
      }
    } finally {
      stopAsking();
    }
    throw closed();
  }

  async #askAboutLapses(): Promise<void> {
    const now = this.#directory.settings.elapsed();
    if (this.#lapsed.size === 0 || now - this.#lapsesAskedAt < LAPSE_INTERVAL / 3) return;
    this.#lapsesAskedAt = now;
    const doors = [...this.#lapsed].flatMap(({ doors }) => [...doors.keys()]);
    await Promise.all(doors.map((door) => door.finding.facts.card && door.present(undefined)));
  }

  #entries(): Entry[] {
    return this.#runners.flatMap(({ entries }) => [...entries.values()]);
  }

  #show(listing: Listing): void {
    const data = dataOf(listing);
    const wasAdmitted = listing.snapshot?.admitted;
    if (this.#shown.has(listing) && isDeepStrictEqual(data, listing.snapshot)) return;
    listing.snapshot = agentOf(data, listing, this.#directory);
    this.#shown.add(listing);
    if (data.admitted) this.#lapsed.delete(listing);
    else if (wasAdmitted) this.#lapsed.add(listing);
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

function closed(): AgentError {
  return new AgentError("closed", "The list of agents is closed. Call discover again.");
}
