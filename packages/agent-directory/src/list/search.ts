// Waiting for an agent: one that matches a query, or the one that has a saved conversation.
import { abortable, type Clock, onAbort, type WaitOptions } from "@earshot/async-primitives";
import type { Agent, AgentEvent, AgentQuery } from "../agent.ts";
import { type Directory, gone } from "../call/callee.ts";
import { isKin, type Matches, silentReplicasOf } from "../call/dispatch.ts";
import { type CallOptions, spokenBy } from "../call/options.ts";
import type { State } from "../call/saved.ts";
import { AgentError, hasLeft } from "../errors.ts";
import { UNWANTED } from "../timeouts.ts";
import type { Listing } from "./listings.ts";
import { isNamed, isRanked, queryOf } from "./selection.ts";
import { hasSkill, isMatch, type Shortlist } from "./shortlist.ts";

/** How long the best of the matches is waited for, once there is one. A dead advertisement is pending for longer. */
const RANKING_PATIENCE = 2000;
/** How often a wait for a match has the policy asked again about those that it no longer admits. */
const LAPSE_INTERVAL = 3000;

type Wait = WaitOptions & { readonly timeout?: number };

interface List {
  events(options: WaitOptions): AsyncIterable<AgentEvent>;
  get(id: string): Agent | undefined;
  /** Throws the reason why nobody matches. */
  select(query: AgentQuery): unknown;
  isClosed(): boolean;
  /** Why a source has failed, if nothing is listed. */
  failure(): AgentError | undefined;
}

export class Search {
  readonly #directory: Directory;
  readonly #shortlist: Shortlist;
  readonly #clock: Clock;
  readonly #list: List;
  #lapsesAskedAt = Number.NEGATIVE_INFINITY;
  #hasWaitedForBest = false;

  constructor(directory: Directory, shortlist: Shortlist, clock: Clock, list: List) {
    this.#directory = directory;
    this.#shortlist = shortlist;
    this.#clock = clock;
    this.#list = list;
  }

  /** Its own agent, or with a shared store any admitted kin. Without a timeout, it waits until the list has settled. */
  async heirOf({ agent: id, home, sharedStore }: State, { timeout, signal }: Wait): Promise<Listing> {
    const { listings, settled } = this.#directory;
    const own = (): Listing | undefined => {
      const held = listings.get(id);
      return held && listings.current(held);
    };
    const kin = (): Listing[] =>
      sharedStore && home ? [...listings.all()].filter((each) => isKin(home, each)) : [];
    const heir = (): Listing | undefined => (own()?.snapshot.admitted ? own() : kin()[0]);
    const isHeir = (agent: Agent): boolean =>
      (agent.id === id || agent.card?.name === home?.name) && heir() !== undefined;
    if (!heir()) {
      await this.#within(timeout ?? Number.POSITIVE_INFINITY, signal, (signal) =>
        Promise.race([this.#until(isHeir, signal), ...(timeout === undefined ? [settled(signal)] : [])]),
      );
    }
    const listing = heir() ?? own();
    if (listing) return listing;
    throw this.#list.failure() ?? gone(home?.name ?? id);
  }

  /** The admitted matches of a query, now and later. Waits until there is one. */
  async matches(wanted: AgentQuery & Wait, options: CallOptions): Promise<Matches> {
    const spoken = spokenBy(options);
    const query = queryOf({ ...wanted, ...spoken });
    const has = (): boolean => this.#shortlist.has(query);
    const awaitMatch = async (wait: Wait): Promise<void> => {
      if (!(await this.awaitMatch(query, wait, has))) this.#list.select(query);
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
        const cardless = this.#directory.listings
          .cardless()
          .filter((each) => each.lineage.latest === each && mayOwn(each));
        const silent = [...cardless.map(({ leader }) => leader), ...agents.flatMap(silentReplicasOf)];
        return { agents, silent: silent.map(({ finding }) => finding.facts.name) };
      },
    };
  }

  /** Gives what `look` finds once there is a match or the time is up, and throws if no source works. */
  async awaitMatch<Found>(
    query: AgentQuery,
    { timeout = Number.POSITIVE_INFINITY, signal }: Wait,
    look: () => Found,
  ): Promise<Found> {
    signal?.throwIfAborted();
    if (this.#list.isClosed()) throw closed();
    // The first agent that fits a sentence at all is rarely the one that fits it best.
    const awaitsBest = isRanked(query) && !this.#hasWaitedForBest;
    const found = look();
    if (found && !awaitsBest) return found;
    if (timeout === 0) await abortable(this.#askAboutLapses(), signal);
    else {
      await this.#within(timeout, signal, async (signal) => {
        if (!found) await this.#until((agent) => isMatch(agent, query), signal);
        if (!awaitsBest) return;
        await this.#within(RANKING_PATIENCE, signal, this.#directory.settled);
        this.#hasWaitedForBest = true;
      });
    }
    const failure = this.#list.failure();
    if (failure) throw failure;
    return look();
  }

  /** Waits for work until the time is up, and ends it either way. */
  async #within(
    timeout: number,
    signal: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<void>,
  ): Promise<void> {
    const ending = new AbortController();
    const stopListening = onAbort(signal, () => ending.abort(signal?.reason));
    const stopTimer = this.#clock.after(timeout, () => ending.abort(UNWANTED));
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
      for await (const { agent } of this.#list.events({ signal })) {
        const present = this.#list.get(agent.id);
        if (present && isWanted(present)) return;
      }
    } finally {
      stopAsking();
    }
    throw closed();
  }

  async #askAboutLapses(): Promise<void> {
    const now = this.#directory.settings.elapsed();
    if (this.#shortlist.lapsed.size === 0 || now - this.#lapsesAskedAt < LAPSE_INTERVAL / 3) return;
    this.#lapsesAskedAt = now;
    const doors = [...this.#shortlist.lapsed].flatMap(({ doors }) => [...doors.keys()]);
    await Promise.all(doors.map((door) => door.finding.facts.card && door.present(undefined)));
  }
}

export function closed(): AgentError {
  return new AgentError("closed", "The list of agents is closed. Call discover again.");
}
