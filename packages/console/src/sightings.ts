import { type Agent, type AgentList, hasLeft, mayHaveBecome } from "@earshot/a2a-profile";

/** Each holds a card, which may be a megabyte. */
const MOST_DEPARTED = 256;

/** The snapshots of one agent that outlast its card, and its place on the list. */
export interface Sighting {
  readonly latest: Agent;
  /** The last in which it answered, if only with an error. */
  readonly answering: Agent | undefined;
  /** The last that had a card. */
  readonly usable: Agent | undefined;
}

/** What the console has seen of each agent, and what has become of it. */
export class Sightings {
  readonly #agents: AgentList;
  readonly #byId = new Map<string, Sighting>();
  /** The longest gone first. */
  readonly #departed = new Set<string>();

  constructor(agents: AgentList) {
    this.#agents = agents;
    void this.#listen();
  }

  of(agent: Agent): Sighting {
    const before = this.#byId.get(agent.id);
    return {
      latest: agent,
      answering: hasLeft(agent) ? before?.answering : agent,
      usable: agent.card ? agent : before?.usable,
    };
  }

  /**
   * The agent that an id means now, or the last that was seen of it. A view follows further than a call does, as to a
   * restart with a broken card: it shows what is new, and sends it nothing.
   */
  follow(id: string): Agent | undefined {
    const listed = this.#agents.follow(id);
    const seen = this.#byId.get(id);
    if (!seen || (listed && !hasLeft(listed))) return listed;
    const forms = [seen.answering ?? seen.latest, seen.usable ?? []].flat();
    // One that is admitted under another name is an agent of its own, which has only taken the port.
    const isAnother = ({ admitted, card }: Agent): boolean =>
      admitted && seen.usable !== undefined && card?.name !== seen.usable.card?.name;
    const heirs = this.#agents
      .snapshot()
      .filter((agent) => !isAnother(agent) && forms.some((form) => mayHaveBecome(form, agent)));
    return heirs.find((agent) => !hasLeft(agent)) ?? listed ?? heirs[0] ?? seen.latest;
  }

  /** Also while no page is open. It ends with the list. */
  async #listen(): Promise<void> {
    for await (const { type, agent } of this.#agents.events()) {
      this.#note(agent);
      if (type === "removed") this.#depart(agent.id);
    }
  }

  #note(agent: Agent): void {
    this.#byId.set(agent.id, this.of(agent));
    this.#departed.delete(agent.id);
  }

  #depart(id: string): void {
    const [oldest = id] = this.#departed.add(id);
    if (this.#departed.size <= MOST_DEPARTED) return;
    this.#departed.delete(oldest);
    this.#byId.delete(oldest);
  }
}
