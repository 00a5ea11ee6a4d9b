import type { Agent, ConversationOptions, Endpoint } from "@earshot/a2a-profile";
import { hostOf, joinHostPort, portOf } from "@earshot/async-primitives";
import type { Checks } from "../agents/trust.ts";
import type { Terminal } from "../terminal/terminal.ts";

/** The doors whose URL the user has typed. */
const GIVEN: readonly unknown[] = ["configured", "well-known"];

/** --header, for the server at a URL that was given and for hosts that --ca certifies. A card cannot send it elsewhere. */
export function headersAmong(
  agents: () => readonly Agent[],
  { cardHeaders, ca }: Checks,
  terminal: Terminal,
): ConversationOptions["headers"] {
  const warned = new Set<string>();
  return (
    cardHeaders &&
    (({ url }) => {
      // Two agents may both say localhost, and it is not known here which of them is being called.
      const mayHave = (agent: Agent): boolean =>
        !agent.admitted ||
        agent.endpoints.every((each) => URL.parse(each.url)?.origin !== url.origin || isGiven(each, agent));
      if ((ca && url.protocol === "https:") || agents().every(mayHave)) return cardHeaders();
      if (!warned.has(url.origin))
        terminal.warn(
          `--header is not sent to ${url.origin}, which is no URL that you gave and no host that --ca certifies.`,
        );
      warned.add(url.origin);
      return undefined;
    })
  );
}

function isGiven({ target, tls }: Endpoint, { doors, address, cardUrl }: Agent): boolean {
  return doors.some((door) => {
    const given = GIVEN.includes(door.strategy) ? URL.parse(door.cardUrl ?? "") : null;
    // A card in a file is the user's own word, as a URL is.
    if (!given || given.protocol === "file:") return given !== null;
    const hosts = [hostOf(given), ...(door.cardUrl === cardUrl && address ? [address] : [])];
    return (
      (tls || given.protocol === "http:") &&
      hosts.some((host) => target === joinHostPort(host, portOf(given)))
    );
  });
}
