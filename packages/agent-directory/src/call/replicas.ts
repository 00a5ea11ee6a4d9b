import type { AgentCard, InterfaceQuery } from "@earshot/agent-card";
import type { AgentFacts, Endpoint } from "../agent.ts";
import { fieldsOf, listOf, textOf } from "../sources/fields.ts";
import { type Callee, endpointFor, spokenEndpoints } from "./callee.ts";
import { isNoWeaker } from "./endpoint-route.ts";
import type { Peers } from "./peers.ts";

/** Past this many, the conversation that has been idle the longest is forgotten. */
const MOST_CONVERSATIONS = 100_000;

/** An admitted agent, and the way to call it. */
export interface Match {
  readonly agent: AgentFacts;
  readonly callee: Callee;
}

/** One endpoint of one agent. */
export interface Replica {
  readonly key: string;
  readonly callee: Callee;
  readonly card: AgentCard;
  readonly endpoint: Endpoint;
  /** It is not in the binding and version that its card prefers. */
  readonly isSpare: boolean;
}

/** Chooses where a client's requests go: a task or context to the replica that began it, and the rest to the least busy. */
export class Replicas {
  readonly #matches: (signal: AbortSignal | undefined) => Promise<Match[]>;
  readonly #spoken: InterfaceQuery;
  readonly #peers: Peers;
  readonly #spreads: boolean;
  /** By task or context id, the longest idle first. */
  readonly #homes = new Map<string, Replica>();
  readonly #use = new Map<string, { busy: number; turn: number }>();
  #turns = 0;

  constructor(
    matches: (signal: AbortSignal | undefined) => Promise<Match[]>,
    spoken: InterfaceQuery,
    peers: Peers,
    spreads: boolean,
  ) {
    this.#matches = matches;
    this.#spoken = spoken;
    this.#peers = peers;
    this.#spreads = spreads;
  }

  /** Those to try for a request. `isSearch` says that it is about a task whose replica is not known. */
  async choose(
    params: unknown,
    signal: AbortSignal | undefined,
  ): Promise<{ order: Replica[]; isSearch: boolean }> {
    const homeOf = (): Replica | undefined =>
      idsIn(params)
        .map((id) => this.#homes.get(id))
        .find(Boolean);
    const matches = homeOf() ? [] : await this.#matches(signal);
    const home = homeOf();
    // A conversation may move between the endpoints of one card, which are one agent, and no further.
    const agents = home ? [{ callee: home.callee, agent: (await home.callee(signal)).agent }] : matches;
    const all = new Map(
      agents.flatMap((match) => this.#replicasOf(match)).map((replica) => [replica.key, replica]),
    );
    if (!home)
      for (const [key, { busy }] of this.#use) if (busy === 0 && !all.has(key)) this.#use.delete(key);
    const rankOf = ({ key, endpoint, isSpare }: Replica): number[] => {
      const { busy = 0, turn = 0 } = (this.#spreads && this.#use.get(key)) || {};
      return [key !== home?.key, this.#peers.isDown(endpoint.target), isSpare, busy, turn].map(Number);
    };
    const ranked = [...all.values()].map((replica) => ({ replica, rank: rankOf(replica) }));
    ranked.sort((a, b) => a.rank.map((value, index) => value - (b.rank[index] ?? 0)).find(Boolean) ?? 0);
    // Taken now, so that requests which are made together do not all choose the same.
    if (!home && params !== undefined && ranked[0]) this.#take(ranked[0].replica, params);
    const isSearch = !home && fieldsOf(params).message === undefined;
    return { order: ranked.map(({ replica }) => replica), isSearch };
  }

  /** Counts a request as under way until the function that it returns is called. */
  use(replica: Replica, params: unknown): () => void {
    const use = this.#take(replica, params);
    use.busy++;
    return () => void use.busy--;
  }

  /** Notes the tasks and contexts that a result names. */
  learn(replica: Replica, result: unknown): void {
    const { payload, tasks } = fieldsOf(result);
    for (const each of [result, fieldsOf(payload).value, ...listOf(tasks)]) {
      for (const id of idsIn(each)) this.#settle(id, replica);
    }
  }

  #take(replica: Replica, params: unknown): { busy: number } {
    // A context that the caller names begins wherever its first message goes.
    const { contextId, taskId } = fieldsOf(fieldsOf(params).message);
    if (textOf(contextId) && !taskId) this.#settle(contextId as string, replica);
    const use = Object.assign(this.#use.get(replica.key) ?? { busy: 0 }, { turn: ++this.#turns });
    this.#use.set(replica.key, use);
    return use;
  }

  #settle(id: string, replica: Replica): void {
    this.#homes.delete(id);
    this.#homes.set(id, replica);
    if (this.#homes.size > MOST_CONVERSATIONS) this.#homes.delete(this.#homes.keys().next().value as string);
  }

  #replicasOf({ agent, callee }: Match): Replica[] {
    const first = endpointFor(agent, this.#spoken);
    return spokenEndpoints(agent, this.#spoken)
      .filter((endpoint) => isNoWeaker(endpoint, first))
      .map((endpoint) => {
        const { url, target, tenant, protocolBinding, protocolVersion } = endpoint;
        const key = JSON.stringify([url, target, tenant, protocolBinding, protocolVersion]);
        const isSpare =
          protocolBinding !== first.protocolBinding || protocolVersion !== first.protocolVersion;
        return { key, callee, card: agent.card as AgentCard, endpoint, isSpare };
      });
  }
}

/** The task and the context that a request, a task, a message or an event belongs to. */
function idsIn(value: unknown): string[] {
  const { taskId, id, contextId } = fieldsOf(fieldsOf(value).message ?? value);
  return [textOf(taskId) ?? textOf(id), textOf(contextId)].filter((each) => each !== undefined);
}
