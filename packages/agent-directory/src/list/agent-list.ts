import { channel } from "node:diagnostics_channel";
import { isDeepStrictEqual } from "node:util";
import {
  abortable,
  LiveList,
  quote,
  systemClock,
  type WaitOptions,
  withDeadline,
} from "@earshot/async-primitives";
import type { Agent, AgentFacts, AgentQuery, AgentRemovalReason, Selection } from "../agent.ts";
import { check, checkEveryOption, checkOptions, invalid, positive } from "../arguments.ts";
import { CONNECT_KINDS, connect, spokenBy } from "../call/connect.ts";
import type { ConnectOptions, Sdk } from "../call/options.ts";
import type { Match } from "../call/replicas.ts";
import { factsOf, withoutCard } from "../card/facts.ts";
import { AgentError } from "../errors.ts";
import { type CheckOptions, type Platform, type Settings, settingsFrom } from "../settings.ts";
import type { Hit } from "../sources/hit.ts";
import { checkSource, SourceRunner } from "../sources/runner.ts";
import type { Source, SourceContext } from "../sources/source.ts";
import { UNWANTED } from "../timeouts.ts";
import type { Entry } from "./entry.ts";
import { type Group, Groups } from "./groups.ts";
import { isStill, isTwin, leaderOf } from "./identity.ts";
import { queryOf, selectionOf, type Trace, trace, whyNone } from "./selection.ts";
import { Shortlist } from "./shortlist.ts";
import { agentOf, calleeOf, dataOf } from "./snapshot.ts";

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
export interface FindOptions extends AgentQuery, WaitOptions {
  /** Milliseconds after which to reject as `select` would. The default is to go on waiting. */
  readonly timeout?: number;
}

/**
 * Every agent that is found, usable or not, from the end of its first fetch. `ready()` resolves when one source
 * has started, and rejects if all fail.
 */
export interface AgentList<Service = unknown> extends LiveList<"agent", Agent<Service>, AgentRemovalReason> {
  /** Waits for an admitted agent that matches. */
  find(options?: FindOptions): Promise<Agent<Service>>;
  /** The SDK's client for all admitted matches, now and later. It spreads new conversations, and keeps each with its replica. */
  connect<Client, Config>(
    sdk: Sdk<Client, Config>,
    options?: FindOptions & ConnectOptions<Config>,
  ): Promise<Client>;
  /** Chooses an agent, a skill and an endpoint now, or throws the error of the agent that came closest. */
  select(query?: AgentQuery): Selection<Service>;
  /** What `select` would choose, and why it would pass over the others. */
  trace(query?: AgentQuery): Trace;
  get(id: string): Agent<Service> | undefined;
  /** Fetches an agent's card again now, past the cache. */
  probe(id: string, options?: WaitOptions): Promise<Agent<Service>>;
  /** The hits whose first fetch is still under way. */
  pending(): AgentFacts<Service>[];
  /** Resolves when every source has started or failed, and nothing is pending. A source may still have more to say. */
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
  readonly #settings: Settings;
  readonly #runners: readonly SourceRunner[];
  readonly #agents = new Map<string, Agent>();
  readonly #shortlist = new Shortlist();
  readonly #groups = new Groups({
    changed: (group) => this.#show(group),
    removed: ({ id }, reason) => {
      this.#agents.delete(id);
      this.#shortlist.set(id, undefined);
      this.remove(id, reason);
    },
  });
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
    this.#settings = settings;

    const removed = (entry: Entry, reason: AgentRemovalReason): void => this.#groups.remove(entry, reason);
    const changed = (entry: Entry): void =>
      entry.finding.unreachable ? removed(entry, "unreachable") : this.#groups.put(entry);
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
    return this.#agents.get(id);
  }

  pending(): AgentFacts[] {
    return this.#entries().flatMap(({ machine }) => (machine.finding ? [] : factsOf(machine.hit, PENDING)));
  }

  async settled(options: WaitOptions = {}): Promise<void> {
    checkEveryOption("settled", options, {});
    await abortable(Promise.all(this.#runners.map(({ started }) => started)), options.signal);
    const waiting = (): Entry[] =>
      this.isClosed ? [] : this.#entries().filter(({ machine }) => !machine.finding);
    for (let rest = waiting(); rest.length > 0; rest = waiting()) {
      for (const entry of rest) await entry.until(({ finding }) => finding !== undefined, options.signal);
    }
  }

  async probe(id: string, options: WaitOptions = {}): Promise<Agent> {
    check("The id", id, "string");
    checkEveryOption("probe", options, {});
    if (this.isClosed) throw closed();
    const members = [...(this.#groups.get(id)?.members ?? [])];
    if (members.length === 0) throw new AgentError("not-found", `No listed agent has the id ${quote(id)}.`);
    await abortable(Promise.all(members.map((member) => member.probe())), options.signal);
    const agent =
      this.get(id) ?? members.map((member) => this.get(this.#groups.of(member)?.id ?? "")).find(Boolean);
    if (agent) return agent;
    throw new AgentError("gone", "The agent does not answer, and has left the list.");
  }

  select(query: AgentQuery = {}): Selection {
    const best = this.#shortlist.best(queryOf(query));
    if (best) return best;
    throw whyNone(this.snapshot(), queryOf(query));
  }

  trace(query: AgentQuery = {}): Trace {
    const sources = this.#runners.map(({ source: { strategy, name = strategy }, error }) => {
      return { strategy, name, error: error?.message ?? null };
    });
    return trace(this.snapshot(), queryOf(query), this.#shortlist.best(queryOf(query)), sources);
  }

  async find(options: FindOptions = {}): Promise<Agent> {
    const query = queryOf(options);
    const { timeout = Number.POSITIVE_INFINITY, signal } = options;
    signal?.throwIfAborted();
    const best = this.isClosed ? undefined : this.#shortlist.best(query);
    if (best) return best.agent;
    const deadline = {
      clock: this.#platform.clock ?? systemClock,
      timeout,
      signal,
      timedOut: () => UNWANTED,
    };
    try {
      if (timeout > 0 || this.isClosed)
        await withDeadline(deadline, (signal) => this.#matched(query, signal));
    } catch (error) {
      if (error !== UNWANTED) throw error;
    }
    const failure = this.#agents.size === 0 && this.#runners.find(({ error }) => error)?.error;
    if (failure) throw failure;
    return this.select(query).agent;
  }

  async connect<Client, Config>(
    sdk: Sdk<Client, Config>,
    options: FindOptions & ConnectOptions<Config> = {},
  ): Promise<Client> {
    checkOptions(options, CONNECT_KINDS);
    const { headers, clientConfig, timeout, signal, ...wanted } = options;
    const query = queryOf({ ...wanted, ...spokenBy(sdk, options) });
    await this.find({ ...query, timeout, signal });
    const matches = async (signal: AbortSignal | undefined): Promise<Match[]> => {
      const present = this.#shortlist.all(query);
      if (present.length > 0) return present;
      // A message waits for a replica only if the caller has said for how long.
      await this.find({ ...query, timeout: timeout ?? 0, signal });
      return await matches(signal);
    };
    return await connect(sdk, { ...query, headers, clientConfig, signal }, this.#settings, {
      matches,
      spreads: true,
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
    for (const runner of this.#runners) runner.close();
    await this.#platform.close?.();
  }

  async #matched(query: AgentQuery, signal: AbortSignal): Promise<void> {
    for await (const { agent } of this.events({ signal })) {
      const present = this.get(agent.id);
      if (present && selectionOf(present, query)) return;
    }
    throw closed();
  }

  #entries(): Entry[] {
    return this.#runners.flatMap(({ entries }) => [...entries.values()]);
  }

  #show({ id, members }: Group): void {
    const leader = leaderOf(members);
    const data = dataOf(id, leader, members);
    if (isDeepStrictEqual(data, this.#agents.get(id))) return;
    const callee = calleeOf(data, () => this.#heirsOf(leader, data));
    const agent = agentOf(data, callee, this.#settings);
    this.#agents.set(id, agent);
    this.#shortlist.set(id, { agent, callee });
    this.put(id, agent);
  }

  /** What may stand for a snapshot: the agent that its leader is in now, the one with its id, and else its twin. */
  #heirsOf(leader: Entry, held: AgentFacts & { readonly id: string }): Entry[] {
    const leaders = (groups: (Group | undefined)[]): Entry[] =>
      groups.flatMap((group) => (group ? leaderOf(group.members) : []));
    const heirs = leaders([this.#groups.of(leader), this.#groups.get(held.id)]);
    if (heirs.some(({ finding: { facts } }) => facts.card && isStill(held, facts))) return heirs;
    // One that has left and come back is a new hit. So is a replica that serves the same card.
    const twins = this.snapshot().filter((agent) => agent.admitted && isTwin(held, agent));
    return [...leaders(twins.map(({ id }) => this.#groups.get(id))), ...heirs];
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
