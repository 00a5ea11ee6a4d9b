import { existsSync } from "node:fs";
import { type Agent, type CheckOptions, discover, type Roster, type RosterEntry } from "@earshot/a2a-profile";
import { didYouMean } from "@earshot/async-primitives";
import { shortUrl } from "@earshot/console";
import type { Context } from "../command.ts";
import { Failure } from "../errors.ts";
import { withNetwork } from "../network.ts";
import { pause } from "../waiting.ts";
import { inspectLocation, isLocalUrl, isUrl } from "./locate.ts";

interface Search {
  /** Milliseconds to listen on the link. */
  readonly time: number;
  readonly checks: CheckOptions;
  readonly interfaces: readonly string[];
  readonly roster: Roster;
}

/** The agent that an operator means, and the others that were seen in looking for it. */
interface Candidate {
  readonly agent: Agent;
  /** Absent if there was no need to look on the link. */
  readonly onLink?: readonly Agent[] | undefined;
}

/** The one agent that an operator means by a name, a URL or a file. */
export async function findCandidate(target: string, search: Search, context: Context): Promise<Candidate> {
  let onLink: Agent[] | undefined;
  if (isLocalUrl(target)) {
    // Its advertisement gives all its addresses to pin, where a fetch gives only the one that answered first.
    const wanted = shortUrl(new URL(target).href).replace(/\/$/, "");
    onLink = await agentsOnLink(search, context);
    const [match, ...others] = onLink.filter(({ cardUrl }) => shortUrl(cardUrl ?? "") === wanted);
    if (match && others.length === 0) return { agent: match, onLink };
  }
  if (isUrl(target) || target.endsWith(".json") || (/[/\\]/.test(target) && existsSync(target))) {
    return { agent: await inspectLocation(target, search.checks, search.interfaces, context), onLink };
  }
  onLink = await agentsOnLink(search, context);
  return { agent: onlyOneNamed(target, onLink), onLink };
}

/** All but the candidate that may be an entry's agent: those on the link, and whatever is where its card was. */
export async function survey(
  { cardUrl }: RosterEntry,
  { agent, onLink }: Candidate,
  search: Search,
  context: Context,
): Promise<Agent[]> {
  if (cardUrl === null) return [];
  // The credentials were given for another URL.
  const { ca, limits } = search.checks;
  const checks = { ca, limits, admit: search.roster };
  // An advertised agent may have another host name in each run.
  const others = onLink ?? (isLocalUrl(cardUrl) ? await agentsOnLink({ ...search, checks }, context) : []);
  const there =
    cardUrl === agent.cardUrl ? agent : await inspectLocation(cardUrl, checks, search.interfaces, context);
  return [...others.filter(({ id }) => id !== agent.id), there];
}

function onlyOneNamed(name: string, agents: readonly Agent[]): Agent {
  const matches = agents.filter((agent) => agent.name.toLowerCase() === name.toLowerCase());
  if (matches[0] === undefined) {
    const names = agents.map((agent) => agent.name);
    throw new Failure(`No agent on the link is named "${name}".${didYouMean(name, names)}`);
  }
  if (matches.length === 1) return matches[0];
  const urls = matches.map(({ cardUrl }) => cardUrl).join(" or ");
  throw new Failure(`Several agents are named "${name}". Give the URL of one: ${urls}`);
}

/** Listens for the whole time, so that a second agent with the same name is noticed. */
function agentsOnLink({ time, checks, interfaces }: Search, context: Context): Promise<Agent[]> {
  const { terminal, signal } = context;
  return withNetwork(interfaces, context, async ({ mdns, assertHeard }) => {
    const agents = discover({ ...checks, mdns, includeOwn: true });
    try {
      const listening = pause(time, context).then(() => agents.settled({ signal }));
      await terminal.progress(() => "Looking on the link", listening);
      signal.throwIfAborted();
      if (agents.snapshot().length === 0) assertHeard();
      return agents.snapshot();
    } finally {
      await agents.close();
    }
  });
}
