import { Budget } from "@earshot/async-primitives";
import type { Asked } from "../unicast/reply.ts";
import { MOST_REMEMBERED_CLIENTS, NEW_QUESTIONS } from "./limits.ts";

const { perSecond, burst } = NEW_QUESTIONS;
const newShare = () => ({ whole: new Budget(perSecond, burst), byClient: new Map<string, Budget>() });

/**
 * How many new questions clients may make the proxy ask. Lists have a budget apart from other names, since behind a
 * resolver all clients are one, and no client may spend more than half of either.
 */
export class QuestionBudget {
  readonly #lists = newShare();
  readonly #names = newShare();

  spend({ type }: Asked, client: string, now: number): boolean {
    const { whole, byClient } = type === "PTR" ? this.#lists : this.#names;
    const own = byClient.get(client) ?? new Budget(perSecond / 2, burst / 2);
    if (byClient.size >= MOST_REMEMBERED_CLIENTS) byClient.clear();
    byClient.set(client, own);
    return own.spend(1, now) && whole.spend(1, now);
  }
}
