import { type AgentList, type AgentQuery, matchSkills } from "@earshot/a2a-profile";
import { SkillIndex } from "@earshot/agent-card";
import { causeText } from "../agents/describe.ts";
import { SEARCH_OPTIONS, withAgents } from "../agents/search.ts";
import { readChecks } from "../agents/trust.ts";
import { type Context, defineCommand, type Values } from "../command.ts";
import { Failure, UsageError } from "../errors.ts";
import { AGENT_VIEW, type ListedAgent } from "../listing/agent-view.ts";
import { feedOf, filtered, sorted } from "../listing/feed.ts";
import { gather, LISTING_OPTIONS, listingTime, printList, watch } from "../listing/listing.ts";
import type { Network } from "../network.ts";
import { unlessEmpty } from "../values.ts";
import { within } from "../waiting.ts";

/** How much longer slow agents and catalogs get, unless --timeout has set the end. */
const PATIENCE_MILLISECONDS = 7000;
const MOST_PROBLEMS_TOLD = 5;

const OPTIONS = {
  ...LISTING_OPTIONS,
  about: { value: "WORDS", help: "Only agents with a skill that fits these plain words, the best first" },
  tag: { value: "TAG", repeatable: true, help: "Only agents with a skill that has every tag given" },
  skill: { value: "ID", help: "Only agents with this skill" },
  trace: { help: "Print, as JSON, which agent would be selected and why the others are not" },
  ...SEARCH_OPTIONS,
} as const;

type ListValues = Values<typeof OPTIONS>;

export const list = defineCommand({
  name: "list",
  summary: "List the agents within earshot",
  description: [
    "Finds agents on the link and through any other sources named, and fetches and checks each card. " +
      "An agent is admitted if it is on the roster, or signed by one of --keys with a bound endpoint.",
    "EARSHOT_AGENTS holds more values for --url, separated by commas. " +
      "EARSHOT_GOOGLE_TOKEN holds the access token for google-agent-registry.",
  ],
  operands: [],
  options: OPTIONS,
  examples: [
    ["earshot list", "Who is there?"],
    ["earshot list --watch --tag returns", "Follow the agents that handle returns"],
    [
      "earshot list --domain shop.example --keys keys.json --json",
      "Add a domain's agent, and verify signatures",
    ],
    ["earshot list --tag returns --trace", "Which one would be selected, and why?"],
  ],

  async run(_, options, context) {
    // Refuses a bad --timeout before anything is opened.
    listingTime(options);
    if (options.trace && options.watch)
      throw new UsageError("--trace describes one moment; leave out --watch.");
    await withAgents(options, await readChecks(options), context, (agents, network) =>
      show(agents, network, options, context),
    );
    return 0;
  },
});

async function show(
  agents: AgentList,
  network: Network | undefined,
  options: ListValues,
  context: Context,
): Promise<void> {
  const { terminal } = context;
  const query: AgentQuery = { about: options.about, tags: unlessEmpty(options.tag), skillId: options.skill };
  const wanted = (agent: ListedAgent): boolean => fitting([agent], query).length > 0;
  const feed = filtered(
    feedOf(agents, (event) => event.agent),
    wanted,
  );
  if (options.watch) return watch<ListedAgent>(feed, AGENT_VIEW, options, context);

  // DNS-SD never says that it has listed everything, so it is given its time. The other sources do say.
  const listens = network !== undefined || options["dns-domain"].length > 0;
  if (listens) await gather<ListedAgent>(feed, AGENT_VIEW, listingTime(options), context);
  const patience = patienceOf(options, listens);
  const settling = within(patience, context, (signal) => agents.settled({ signal }).then(() => true));
  const settled = await terminal.progress(() => "Waiting for the last answers", settling);
  context.signal.throwIfAborted();

  const trace = agents.trace(query);
  const everyone = [...agents.snapshot(), ...agents.pending()];
  if (!settled) terminal.warn("Not everyone had answered in time. A longer --timeout may find more.");
  if (everyone.length === 0) {
    network?.assertHeard();
    if (trace.sources.every(({ error }) => error !== null)) throw new Failure("Every source failed.");
  }
  if (options.trace) return terminal.printJson(trace);
  const listed = fitting(sorted(everyone, AGENT_VIEW), query);
  printList(listed, AGENT_VIEW, options.json, context);
  if (!options.json) explain(listed, everyone.length, context);
}

/** Admitted or not, which the library's own choice is not. */
function fitting(agents: ListedAgent[], { about, tags, skillId: id }: AgentQuery): ListedAgent[] {
  const skillsOf = ({ card }: ListedAgent): unknown[] => (card ? matchSkills(card, { tags, id }) : []);
  const isNarrowed = (tags ?? id) !== undefined;
  if (about === undefined) return agents.filter((agent) => !isNarrowed || skillsOf(agent).length > 0);
  const index = new SkillIndex<ListedAgent>();
  for (const agent of agents) if (agent.card) index.set(agent, agent.card);
  const ranked = index.rank(about, {
    where: (agent, skill) => !isNarrowed || skillsOf(agent).includes(skill),
  });
  return [...new Set(ranked.map(({ key }) => key))];
}

/** How long the last answers get. A --timeout covers both them and the listening. */
function patienceOf(options: ListValues, hasListened: boolean): number | undefined {
  if (options.timeout === undefined) return PATIENCE_MILLISECONDS;
  return hasListened ? 0 : listingTime(options);
}

/** Says what the table cannot: why it is empty, or why an agent has no card. */
function explain(listed: readonly ListedAgent[], found: number, { terminal }: Context): void {
  if (found === 0)
    terminal.note('No agents found. If there should be some, "earshot doctor" looks for the cause.');
  else if (listed.length === 0) terminal.note(`No agent has such a skill, out of ${found} found.`);
  const broken = listed.filter(({ card }) => card === null);
  for (const agent of broken.slice(0, MOST_PROBLEMS_TOLD))
    terminal.warn(`${agent.name}: ${causeText(agent)}`);
  const untold = broken.length - MOST_PROBLEMS_TOLD;
  if (untold > 0) terminal.warn(`${untold} more without a card; --json gives each cause.`);
}
