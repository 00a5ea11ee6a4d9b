import { channel } from "node:diagnostics_channel";
import { isDeepStrictEqual } from "node:util";
import { LiveList, type Mdns, sharedMdns } from "@earshot/dnssd";
import { isOwnAgent } from "../advertise/own.ts";
import type { Agent, AgentFacts, AgentQuery, AgentRemovalReason, Selection } from "../agent.ts";
import { check, checkOptions, positive } from "../arguments.ts";
import { factsWithout } from "../card/facts.ts";
import type { AgentList, DiscoverOptions, FindOptions } from "../discover.ts";
import { AgentError, quote } from "../errors.ts";
import { type Settings, settingsFrom } from "../settings.ts";
import { localLink } from "../sources/link.ts";
import type { Source } from "../sources/source.ts";
import { abortable, onAbort, signalOf, type WaitOptions } from "../waiting.ts";
import { type Group, Groups } from "./groups.ts";
import { checkSource } from "./hits.ts";
import { leaderOf } from "./identity.ts";
import type { Prospect } from "./prospect.ts";
import { isSelectable, queryOf, select, type Trace, trace } from "./selection.ts";
import { agentOf, dataOf } from "./snapshot.ts";
import { type Owner, SourceRunner } from "./source-runner.ts";

const trouble = channel("earshot:trouble");

export class OpenAgentList extends LiveList<"agent", Agent, AgentRemovalReason> implements AgentList {
  readonly #options: DiscoverOptions;
  readonly #settings: Settings;
  readonly #runners: readonly SourceRunner[];
  readonly #agents = new Map<string, Agent>();
  readonly #groups = new Groups({
    changed: (group) => this.#show(group),
    removed: ({ id }, reason) => {
      this.#agents.delete(id);
      this.remove(id, reason);
    },
  });
  readonly #stopWatching: (() => void) | undefined;
  #lease: Mdns | undefined;

  constructor(options: DiscoverOptions) {
    // Checked before `super` listens to the signal, so that bad options leave nothing behind.
    checkOptions(options, { sources: "list", includeOwn: "boolean", onError: "function" });
    const { sources = [localLink()], healthInterval, includeOwn } = options;
    const settings = settingsFrom(options, () => (options.mdns ?? this.#lease)?.links ?? []);
    const checked = [...new Set(sources)].map(checkSource);
    if (healthInterval !== undefined) positive("healthInterval", healthInterval);
    super("agent", options.signal);
    this.#options = options;
    this.#settings = settings;

    const owner: Owner = {
      settings,
      healthInterval,
      mdns: () => this.#mdns(),
      ignores: (hit) => !includeOwn && "service" in hit && isOwnAgent(hit.service, settings.links()),
      changed: (prospect) => this.#place(prospect, prospect.finding?.unreachable ? "unreachable" : undefined),
      removed: (prospect, reason) => this.#place(prospect, reason),
      report: (error, source) => this.#report(error, source),
    };
    this.#runners = checked.map((source) => new SourceRunner(source, owner));
    this.#stopWatching = settings.policy.watch?.(() => {
      for (const prospect of this.#prospects()) prospect.reconsider();
    });
    // Later, so that no callback runs before the caller has the list.
    for (const runner of this.#runners) queueMicrotask(() => void runner.run());
  }

  get(id: string): Agent | undefined {
    return this.#agents.get(id);
  }

  pending(): AgentFacts[] {
    const problem = { severity: "error", code: "pending", message: "Its card has not arrived yet." } as const;
    return this.#prospects().flatMap(({ finding, hit }) => (finding ? [] : factsWithout(hit, problem)));
  }

  async settled(options: WaitOptions = {}): Promise<void> {
    const signal = signalOf(options);
    await abortable(Promise.all(this.#runners.map(({ started }) => started)), signal);
    const firstFetches = (): Promise<void>[] =>
      this.#prospects().flatMap((prospect) => prospect.firstFetch ?? []);
    for (let rest = firstFetches(); rest.length > 0; rest = firstFetches())
      await abortable(Promise.all(rest), signal);
  }

  async probe(id: string, options: WaitOptions = {}): Promise<Agent> {
    check("The id", id, "string");
    const signal = signalOf(options);
    if (this.isClosed) throw closed();
    const members = [...(this.#groups.get(id)?.members ?? [])];
    if (members.length === 0) throw new AgentError("not-found", `No listed agent has the id ${quote(id)}.`);
    await abortable(Promise.all(members.map((member) => member.probe())), signal);
    const agent =
      this.get(id) ?? members.map((member) => this.get(this.#groups.of(member)?.id ?? "")).find(Boolean);
    if (agent) return agent;
    throw new AgentError("gone", "The agent does not answer, and has left the list.");
  }

  select(query: AgentQuery = {}): Selection {
    return select(this.snapshot(), queryOf(query));
  }

  trace(query: AgentQuery = {}): Trace {
    const sources = this.#runners.map(({ source: { strategy, name = strategy }, error }) => {
      return { strategy, name, error: error?.message ?? null };
    });
    return trace(this.snapshot(), queryOf(query), sources);
  }

  async find(options: FindOptions = {}): Promise<Agent> {
    const query = queryOf(options);
    const { timeout, signal } = options;
    if (timeout !== undefined) positive("timeout", timeout);
    const waiting = new AbortController();
    const stop = onAbort(signal, () => waiting.abort());
    const cancel =
      timeout === undefined ? undefined : this.#settings.clock.after(timeout, () => waiting.abort());
    try {
      for await (const { agent } of this.events({ signal: waiting.signal })) {
        const present = this.get(agent.id);
        if (present && isSelectable(present, query)) return this.select(query).agent;
      }
      throw closed();
    } catch (error) {
      signal?.throwIfAborted();
      if (error !== waiting.signal.reason) throw error;
      const failure = this.#runners.find((runner) => runner.error)?.error;
      if (failure && this.#agents.size === 0) throw failure;
      return this.select(query).agent;
    } finally {
      stop();
      cancel?.();
    }
  }

  override async ready(options: WaitOptions = {}): Promise<void> {
    const signal = signalOf(options);
    if (this.#runners.length === 0) return;
    const starts = this.#runners.map(async ({ started }) => {
      const failure = await started;
      if (failure) throw failure;
    });
    const oneStarted = Promise.any(starts).catch(({ errors }: AggregateError) => Promise.reject(errors[0]));
    await abortable(oneStarted, signal);
  }

  /** A source that fails is tried again, so no failure ends the list. */
  protected async opened(): Promise<void> {}

  protected async release(): Promise<void> {
    this.#stopWatching?.();
    for (const runner of this.#runners) runner.close();
    await this.#lease?.close();
  }

  #mdns(): Mdns {
    const { mdns, interfaces, families } = this.#options;
    if (mdns) return mdns;
    this.#lease ??= sharedMdns({ interfaces, families });
    return this.#lease;
  }

  #prospects(): Prospect[] {
    return this.#runners.flatMap(({ prospects }) => [...prospects.values()]);
  }

  #place(prospect: Prospect, absence: AgentRemovalReason | undefined): void {
    if (absence) this.#groups.remove(prospect, absence);
    else this.#groups.put(prospect);
  }

  #show({ id, members }: Group): void {
    const leader = leaderOf(members);
    const data = dataOf(id, leader, members);
    if (isDeepStrictEqual(data, this.#agents.get(id))) return;
    const agent = agentOf(data, this.#settings, () => this.#heirsOf(leader, id));
    this.#agents.set(id, agent);
    this.put(id, agent);
  }

  /** The entry that a snapshot's leader is in now, and the one with its id, which may have left and come back. */
  #heirsOf(leader: Prospect, id: string): Prospect[] {
    const groups = [this.#groups.of(leader), this.#groups.get(id)];
    return groups.flatMap((group) => (group ? leaderOf(group.members) : []));
  }

  #report(error: AgentError, source: Source): void {
    trouble.publish({ error });
    try {
      this.#options.onError?.(error, source);
    } catch (thrown) {
      this.fail(thrown);
    }
  }
}

function closed(): AgentError {
  return new AgentError("closed", "The list of agents is closed. Call discover again.");
}
