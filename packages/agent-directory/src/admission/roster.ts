import { resolve } from "node:path";
import type { KeySource } from "@earshot/agent-card";
import type { WaitOptions } from "@earshot/async-primitives";
import { quote } from "@earshot/async-primitives";
import type { AgentFacts } from "../agent.ts";
import { check, checkEveryOption, invalid } from "../arguments.ts";
import { summarise } from "../card/changes.ts";
import { AgentError } from "../errors.ts";
import { isElsewhere } from "./home.ts";
import { ignore } from "./lock.ts";
import {
  coveredEndpoints,
  entryFor,
  keysIn,
  type RosterEntry,
  type Standing,
  standingAmong,
  supersedes,
} from "./pin.ts";
import { cardIn, editRoster, readRoster, stampOf } from "./roster-file.ts";
import { hasAnotherHolder, isVacated, type Survey } from "./vacancy.ts";
import { allow, type Policy, refuse } from "./verdict.ts";

/** Polling works on every file system, and survives the file being replaced. */
const POLL_INTERVAL = 500;

/** An operator's decisions, in one file. Each method sees the file as it is now. There is nothing to close. */
export interface Roster {
  readonly path: string;
  /** What `admit: roster` uses. It admits nobody while the file cannot be read. */
  readonly policy: Policy;
  entries(): Promise<readonly RosterEntry[]>;
  /**
   * Pins exactly the snapshot that it is given, whatever the agent serves by now. It replaces the entry for the same
   * place, or for one on its machine that the agent has left. `replaces` is the id of one to replace, or null to keep all.
   */
  admit(
    agent: AgentFacts,
    options?: WaitOptions & {
      readonly replaces?: string | null;
      /** @internal For a caller that can look beyond the agent's own machine. */
      readonly survey?: Survey;
    },
  ): Promise<RosterEntry>;
  /** Takes an entry's id. Rejects with `not-found` when there is none. */
  revoke(id: string, options?: WaitOptions): Promise<RosterEntry>;
  standing(agent: AgentFacts): Promise<Standing>;
}

/**
 * Opens a roster. A missing file is an empty one; a damaged or newer file is an error, and is never overwritten.
 *
 * @example
 * const roster = await openRoster("roster.json");
 * await roster.admit(await inspect("http://192.0.2.7:4000"));
 * const agents = discover({ admit: roster });
 */
export async function openRoster(path: string): Promise<Roster> {
  check("The roster's path", path, "string");
  const roster = new FileRoster(resolve(path));
  await roster.entries();
  return roster;
}

interface Watcher {
  changed(): void;
  report: ((error: AgentError) => void) | undefined;
  /** The stamp of the file whose failure it has been told of. */
  toldOf?: string;
}

class FileRoster implements Roster {
  readonly path: string;
  readonly policy: Policy;
  readonly #watchers = new Set<Watcher>();
  #cached: { stamp: string; entries: Promise<readonly RosterEntry[]>; unreadable: boolean } | undefined;
  #poller: NodeJS.Timeout | undefined;

  constructor(path: string) {
    this.path = path;
    const policy: Policy = async (agent, review) => {
      const entries = await this.entries();
      const covered = entries.flatMap((entry) => coveredEndpoints(entry, agent));
      const endpoints = agent.endpoints.filter((endpoint) => covered.includes(endpoint));
      if (endpoints.length > 0) return allow(agent, review, endpoints);
      const { status, changes } = standingAmong(entries, agent);
      if (status === "unknown") return refuse(review, "It is not in the roster.");
      return refuse(review, `It is suspended until it is approved again. Changed: ${summarise(changes)}.`);
    };
    const pinnedKeys: KeySource = async ({ kid }) => {
      const pins = (await this.entries()).flatMap(({ pin }) => keysIn(pin));
      const named = pins.filter(({ key }) => key.kid === kid);
      // One key may be pinned for a whole fleet, and is tried once.
      return { keys: [...new Map(named.map(({ thumbprint, key }) => [thumbprint, key])).values()] };
    };
    this.policy = Object.assign(policy, {
      keys: [pinnedKeys],
      watch: (changed: Watcher["changed"], report: Watcher["report"]) => this.#watch({ changed, report }),
    });
  }

  async entries(): Promise<readonly RosterEntry[]> {
    const stamp = await stampOf(this.path);
    const cached = this.#cached;
    // A failure to read, unlike damage, may pass without the file changing.
    return cached?.stamp === stamp && !cached.unreadable ? cached.entries : this.#reload(stamp);
  }

  async admit(agent: AgentFacts, options: Parameters<Roster["admit"]>[1] = {}): Promise<RosterEntry> {
    checkAgent(agent);
    checkEveryOption("admit", options, { replaces: "other", survey: "function" }, () => "refuse");
    const { replaces, survey, signal } = options;
    if (replaces !== null && replaces !== undefined) check("replaces", replaces, "string");
    const entry = await entryFor(agent, new Date());
    const compared = replaces === undefined && (await this.standing(agent)).entry;
    const isReplaced = async (old: RosterEntry): Promise<boolean> => {
      if (replaces === null || old.id === entry.id) return false;
      if (supersedes(agent, old) && !isElsewhere(old, agent))
        return !(await hasAnotherHolder(old, agent, survey));
      return compared !== false && old.id === compared?.id && (await isVacated(old, agent, survey));
    };
    const replaced = new Set([entry.id, replaces]);
    for (const old of await this.entries())
      if (!replaced.has(old.id) && (await isReplaced(old))) replaced.add(old.id);
    signal?.throwIfAborted();
    const stays = ({ id }: RosterEntry): boolean => !replaced.has(id);
    await this.#edit((entries) => {
      if (typeof replaces === "string") withId(entries, replaces);
      return [...entries.filter(stays), entry];
    }, signal);
    return entry;
  }

  async revoke(id: string, options: WaitOptions = {}): Promise<RosterEntry> {
    check("The id", id, "string");
    checkEveryOption("revoke", options, {}, () => "refuse");
    let revoked = withId(await this.entries(), id);
    await this.#edit((entries) => {
      revoked = withId(entries, id);
      return entries.filter((entry) => entry.id !== id);
    }, options.signal);
    return revoked;
  }

  async standing(agent: AgentFacts): Promise<Standing> {
    checkAgent(agent);
    return standingAmong(await this.entries(), agent);
  }

  async #edit(edit: Parameters<typeof editRoster>[1], signal: AbortSignal | undefined): Promise<void> {
    await editRoster(this.path, edit, signal);
    await this.#reload(await stampOf(this.path));
  }

  #reload(stamp: string): Promise<readonly RosterEntry[]> {
    const entries = readRoster(this.path).then(({ agents }) =>
      agents.map((entry) => ({ ...entry, card: cardIn(entry) ?? entry.card })),
    );
    const previous = this.#cached;
    const isRetry = previous?.stamp === stamp && previous.unreadable;
    const cached = { stamp, entries, unreadable: false };
    this.#cached = cached;
    entries.then(
      () => {
        if (isRetry) this.#tellWatchers();
      },
      (error: AgentError) => {
        cached.unreadable = error.code === "roster-io";
      },
    );
    // A retry is news only if it works: watchers ask for the entries, and would set off the next one.
    if (previous?.stamp !== stamp) this.#tellWatchers();
    return entries;
  }

  #tellWatchers(): void {
    for (const { changed } of this.#watchers) changed();
  }

  /** Tells each watcher once that the file, as it now is, admits nobody. */
  async #poll(): Promise<void> {
    const error = await this.entries().then(ignore, (error: AgentError) => error);
    const failing = error && this.#cached?.stamp;
    for (const watcher of this.#watchers) {
      if (error && watcher.toldOf !== failing) watcher.report?.(error);
      watcher.toldOf = failing;
    }
  }

  #watch(watcher: Watcher): () => void {
    this.#watchers.add(watcher);
    this.#poller ??= setInterval(() => void this.#poll(), POLL_INTERVAL).unref();
    return () => {
      this.#watchers.delete(watcher);
      if (this.#watchers.size > 0) return;
      clearInterval(this.#poller);
      this.#poller = undefined;
    };
  }
}

function withId(entries: readonly RosterEntry[], id: string): RosterEntry {
  const entry = entries.find((candidate) => candidate.id === id);
  if (entry) return entry;
  throw new AgentError("not-found", `The roster has no entry with the id ${quote(id)}.`);
}

function checkAgent(agent: AgentFacts): void {
  if (![agent?.endpoints, agent?.signers].every(Array.isArray))
    throw invalid("Give an agent, as discover or inspect returns it.");
}
