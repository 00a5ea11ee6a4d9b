// An agent in words, the same on the page and in the command.
import type { Agent, Service } from "@earshot/a2a-profile";

/** An origin stands for the usual path wherever a URL is asked for. */
export function shortUrl(cardUrl: string): string {
  return cardUrl.replace(/^(https?:\/\/[^/]+)\/\.well-known\/agent-card\.json$/, "$1");
}

export function tagsOf(card: Agent["card"]): string[] {
  return [...new Set(card?.skills.flatMap(({ tags }) => tags))];
}

/** Each entry as `key=value`, with bytes in hexadecimal. `show` writes a value that is text. */
export function txtEntries(txt: Service["txt"], show: (text: string) => string = String): string[] {
  return Object.entries(txt).map(([key, value]) => {
    if (value === true) return key;
    return `${key}=${typeof value === "string" ? show(value) : `0x${Buffer.from(value).toString("hex")}`}`;
  });
}
