import type { Agent, AgentList } from "@earshot/a2a-profile";
import { portOf } from "@earshot/async-primitives";
import { knock } from "./knock.ts";
import type { AgentRow } from "./protocol.ts";

/** Milliseconds between two requests for the card of an agent that is watched. */
const PROBE_INTERVAL = 15_000;
/** Longer, so that the list's own requests do not come on top of the probes, whatever a card's headers say. */
export const LEAST_CARD_LIFE = 2 * PROBE_INTERVAL;
/** With the patience and the 5 s of a probe, these notice even a machine that has vanished within one interval. */
const KNOCK_INTERVAL = 4000;
const KNOCK_PATIENCE = 2000;

/**
 * Notices that an agent has died without a goodbye, or has come back. It watches those on the link or the roster:
 * the rest of a catalog is other people's servers.
 */
export class Presence {
  readonly #agents: Pick<AgentList, "probe">;
  readonly #probing = new Set<string>();
  #probeAt = new Map<string, number>();
  #knockAt = 0;

  constructor(agents: Pick<AgentList, "probe">) {
    this.#agents = agents;
  }

  /** To be called for as long as someone is looking. */
  check(rows: ReadonlyMap<Agent, AgentRow>, now: number): void {
    const before = this.#probeAt;
    this.#probeAt = new Map();
    for (const [{ id, service, card }, { entryId }] of rows) {
      if (entryId === null && !(service && card)) continue;
      const dueAt = before.get(id) ?? now + PROBE_INTERVAL;
      this.#probeAt.set(id, now < dueAt ? dueAt : now + PROBE_INTERVAL);
      if (now >= dueAt) this.#probe(id);
    }
    if (now < this.#knockAt) return;
    this.#knockAt = now + KNOCK_INTERVAL;
    // One that is not admitted gets nothing but requests for its card.
    this.#knockOn([...rows].flatMap(([agent, { state }]) => (state === "admitted" ? [agent] : [])));
  }

  /** Opens a connection to each server and sends nothing. The agents of one that does not take it are probed. */
  #knockOn(agents: readonly Agent[]): void {
    const knocks = new Map<string, Promise<string | null>>();
    for (const { id, address, cardUrl } of agents) {
      const url = URL.parse(cardUrl ?? "");
      if (!url || address === null) continue;
      const port = portOf(url);
      const server = `${address} ${port}`;
      const knocking = knocks.get(server) ?? knock(address, port, { timeout: KNOCK_PATIENCE });
      knocks.set(server, knocking);
      // Our own shortage of descriptors says nothing of the agent.
      void knocking.then((failure) => failure !== null && failure !== "EMFILE" && this.#probe(id));
    }
  }

  /** The list hears the result. It rejects only if the agent has left the list, or that has closed. */
  #probe(id: string): void {
    // A new probe starts over, so one that waits for a vanished machine would never end.
    if (this.#probing.has(id)) return;
    this.#probing.add(id);
    const done = () => this.#probing.delete(id);
    this.#agents.probe(id).then(done, done);
  }
}
