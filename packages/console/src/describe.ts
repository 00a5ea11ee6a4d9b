// An agent in words, the same on the page and in the command.
import type { Agent } from "@earshot/a2a-profile";

/** An origin stands for the usual path wherever a URL is asked for. */
export function shortUrl(cardUrl: string): string {
  return cardUrl.replace(/^(https?:\/\/[^/]+)\/\.well-known\/agent-card\.json$/, "$1");
}

export function tagsOf(card: Agent["card"]): string[] {
  return [...new Set(card?.skills.flatMap(({ tags }) => tags))];
}
