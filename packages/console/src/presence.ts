import type { Agent, AgentList } from "@earshot/a2a-profile";
import type { AgentRow } from "./protocol.ts";

/** Milliseconds between two requests for a card. With the time that one may take, silence shows within 15 s. */
const PROBE_INTERVAL = 8000;
export const FETCH_TIMEOUT = 5000;
/** Longer, so that the list's own requests do not come on top of the probes, whatever a card's headers say. */
export const LEAST_CARD_LIFE = 2 * PROBE_INTERVAL;
/** Of the agents that only a catalog lists and no entry names, which are other people's servers. */
const MOST_STRANGERS = 100;

/**
 * Why the list's word on an agent is not to be taken.
 * - `checking`: someone has approved a card that may be newer than ours.
 * - `overdue`: its probe still waits for a turn, behind others that its server has left unanswered.
 */
export type Doubt = "checking" | "overdue";

/** Notices that an agent has died, frozen or come back. It asks for cards, since a frozen process takes connections. */
export class Presence {
  readonly #agents: Pick<AgentList, "probe">;
  readonly #probing = new Map<string, { readonly since: number; readonly isCheck: boolean }>();
  #probeAt = new Map<string, number>();
  #checkedAt: number;

  constructor(agents: Pick<AgentList, "probe">, now: number) {
    this.#agents = agents;
    this.#checkedAt = now;
  }

  /** To be called for as long as someone is looking. */
  watch(rows: Iterable<readonly [Agent, AgentRow]>, now: number): void {
    const before = this.#probeAt;
    this.#probeAt = new Map();
    let strangers = 0;
    for (const [{ id, cardUrl, doors }, { entryId }] of rows) {
      if (cardUrl === null) continue;
      const isStranger = entryId === null && doors.every(({ strategy }) => strategy === "catalog");
      if (isStranger && ++strangers > MOST_STRANGERS) continue;
      const dueAt = before.get(id) ?? this.#checkedAt + PROBE_INTERVAL;
      this.#probeAt.set(id, now < dueAt ? dueAt : now + PROBE_INTERVAL);
      // A new probe starts over, so one that waits for a vanished machine would never end.
      if (now >= dueAt && !this.#probing.has(id)) this.#probe(id, now, false);
    }
    this.#checkedAt = now;
  }

  /** Fetches a card now, and doubts the old one until then. */
  check(id: string, now: number): void {
    this.#probe(id, now, true);
  }

  doubts(agents: readonly Agent[], now: number): Map<Agent, Doubt> {
    const serverOf = ({ cardUrl }: Agent): string | undefined => URL.parse(cardUrl ?? "")?.origin;
    const frozen = new Set(agents.filter(({ problems }) => problems[0]?.code === "timeout").map(serverOf));
    const doubts = new Map<Agent, Doubt>();
    for (const agent of agents) {
      const probe = this.#probing.get(agent.id);
      if (probe?.isCheck) doubts.set(agent, "checking");
      else if (probe && now - probe.since > FETCH_TIMEOUT && frozen.has(serverOf(agent)))
        doubts.set(agent, "overdue");
    }
    return doubts;
  }

  /** The list hears the result. It rejects only if the agent has left the list, or that has closed. */
  #probe(id: string, since: number, isCheck: boolean): void {
    this.#probing.set(id, { since, isCheck });
    const done = () => this.#probing.delete(id);
    this.#agents.probe(id).then(done, done);
  }
}
