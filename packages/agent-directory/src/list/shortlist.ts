import type { AgentSkill } from "@earshot/agent-card";
import type { Agent, AgentQuery, Selection } from "../agent.ts";
import type { Match } from "../call/replicas.ts";
import { byName, selectionOf, trustIn } from "./selection.ts";

interface Candidate extends Match {
  readonly agent: Agent;
  /** That of its best endpoint, which a query may rule out. */
  readonly trust: number;
  /** Its skills' ids and tags, and all that they say: where to look for a query before matching in earnest. */
  names?: ReadonlySet<string>;
  words?: string;
}

const fold = (text: string): string => text.normalize("NFKC").toLowerCase().trim();

/** The admitted agents in the order of preference, so that a choice need not weigh them all. */
export class Shortlist {
  readonly #candidates = new Map<string, Candidate>();
  #sorted: Candidate[] | undefined;

  set(id: string, match: Pick<Candidate, "agent" | "callee"> | undefined): void {
    this.#sorted = undefined;
    this.#candidates.delete(id);
    if (!match?.agent.admitted) return;
    const trust = Math.max(...match.agent.endpoints.map((endpoint) => trustIn(match.agent, endpoint)));
    this.#candidates.set(id, { ...match, trust });
  }

  /** Prefers a bound endpoint, then the first by name. */
  best(query: AgentQuery): Selection | undefined {
    let best: (Selection & { readonly trust: number }) | undefined;
    const beats = (agent: Agent, trust: number): boolean =>
      !best || (trust - best.trust || byName(best.agent, agent)) > 0;
    for (const { agent, trust: atMost } of this.#likely(query)) {
      if (!beats(agent, atMost)) break;
      const selection = selectionOf(agent, query);
      const trust = selection ? trustIn(agent, selection.endpoint) : 0;
      if (selection && beats(agent, trust)) best = { ...selection, trust };
    }
    return best && { agent: best.agent, skill: best.skill, endpoint: best.endpoint };
  }

  all(query: AgentQuery): Match[] {
    return [...this.#likely(query)].filter(({ agent }) => selectionOf(agent, query));
  }

  *#likely({ skillId, tags = [], text = "" }: AgentQuery): Iterable<Candidate> {
    this.#sorted ??= [...this.#candidates.values()].sort(
      (a, b) => b.trust - a.trust || byName(a.agent, b.agent),
    );
    const names = (skillId === undefined ? tags : [skillId, ...tags]).map(fold);
    const words = fold(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
    for (const each of this.#sorted) {
      if (
        names.every((name) => namesOf(each).has(name)) &&
        words.every((word) => wordsOf(each).includes(word))
      )
        yield each;
    }
  }
}

function namesOf(candidate: Candidate): ReadonlySet<string> {
  candidate.names ??= new Set(
    candidate.agent.card?.skills.flatMap(({ id, tags }) => [id, ...tags]).map(fold),
  );
  return candidate.names;
}

function wordsOf(candidate: Candidate): string {
  const textOf = ({ id, name, tags, description, examples = [] }: AgentSkill): string =>
    [id, name, description, ...tags, ...examples].join(" ");
  candidate.words ??= fold(candidate.agent.card?.skills.map(textOf).join(" ") ?? "");
  return candidate.words;
}
