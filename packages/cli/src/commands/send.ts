import { type Agent, type AgentList, anyone, discover, matchSkills } from "@earshot/a2a-profile";
import { didYouMean } from "@earshot/async-primitives";
import {
  checkLocation,
  fetchLimits,
  inspectLocation,
  isUrl,
  refuseInvalidSignature,
  usable,
} from "../agents/locate.ts";
import { SOURCE_OPTIONS, sourcesOf } from "../agents/sources.ts";
import { admitting, CHECK_OPTIONS, ROSTER_OPTION, readChecks, rosterAt } from "../agents/trust.ts";
import { type Context, defineCommand } from "../command.ts";
import { Failure, UsageError } from "../errors.ts";
import { INTERFACE_OPTION, type Network, withNetwork } from "../network.ts";
import { converse, SPOKEN } from "../send/converse.ts";
import { milliseconds } from "../values.ts";
import { within } from "../waiting.ts";

const SEARCH_SECONDS = 5;

const OPTIONS = {
  tag: { value: "TAG", repeatable: true, help: "Send to an agent with a skill that has every tag given" },
  task: { value: "ID", help: "Continue this task" },
  context: { value: "ID", help: "Continue this conversation" },
  json: { help: "Print one event a line" },
  timeout: { value: "SECONDS", help: `How long to look for the agent (default ${SEARCH_SECONDS})` },
  "idle-timeout": { value: "SECONDS", help: "Give up when the agent says nothing new for this long" },
  ...CHECK_OPTIONS,
  roster: ROSTER_OPTION,
  ...SOURCE_OPTIONS,
  interface: INTERFACE_OPTION,
} as const;

export const send = defineCommand({
  name: "send",
  summary: "Send an agent a message, and print its reply",
  description: [
    "The reply goes to stdout as it comes, and the state of its task to stderr. Ctrl-C cancels the task. Exits 1 " +
      "unless the agent has answered or asked a question.",
    "An agent that is found by NAME or --tag must be on the roster, or signed by one of --keys. A URL needs no admission.",
  ],
  operands: ["[NAME|URL]", "TEXT"],
  options: OPTIONS,
  examples: [
    ['earshot send http://localhost:8080 "Where is order 17?"', "An agent at a URL"],
    [
      'earshot send --tag returns "Take this back" --keys keys.json',
      "Any trusted agent that handles returns",
    ],
  ],

  async run([target, text], options, context) {
    if ((target === undefined) === (options.tag.length === 0)) {
      throw new UsageError("Give the agent's NAME or URL, or else --tag, and then the TEXT in quotes.");
    }
    checkLocation(target ?? "");
    const checks = await readChecks(options);
    const message = {
      text,
      taskId: options.task,
      contextId: options.context,
      idleTimeout: milliseconds("--idle-timeout", options["idle-timeout"], Infinity),
      headers: () => checks.cardHeaders?.() ?? {},
    };
    const talk = (agent: Agent): Promise<number> => converse(agent, message, options.json, context);
    if (target !== undefined && isUrl(target)) {
      const given = { ...fetchLimits(options.timeout), ...checks, admit: anyone };
      const agent = usable(await inspectLocation(target, given, options.interface, context));
      refuseInvalidSignature(agent);
      return await talk(agent);
    }
    const time = milliseconds("--timeout", options.timeout, SEARCH_SECONDS);
    const sources = sourcesOf(options, checks.ca, context);
    const admission = admitting(await rosterAt(options.roster, context), checks);
    const findAndTalk = async (network?: Network): Promise<number> => {
      const onError = ({ message }: Error): void => context.terminal.warn(message);
      const agents = discover({ ...admission, sources, mdns: network?.mdns, includeOwn: true, onError });
      try {
        return await talk(await choose(agents, target, options.tag, time, context, network));
      } finally {
        await agents.close();
      }
    };
    return options["no-link"] ? findAndTalk() : withNetwork(options.interface, context, findAndTalk);
  },
});

async function choose(
  agents: AgentList,
  name: string | undefined,
  tags: string[],
  time: number,
  context: Context,
  network?: Network,
): Promise<Agent> {
  const isMeant = (agent: Agent): boolean =>
    name === undefined
      ? agent.card !== null && matchSkills(agent.card, { tags }).length > 0
      : agent.name.toLowerCase() === name.toLowerCase();
  const search = within(time, context, async (signal) => {
    if (name === undefined) return await agents.find({ tags, ...SPOKEN, signal });
    for await (const { type, agent } of agents.events({ signal })) {
      if (type !== "removed" && agent.admitted && isMeant(agent)) return agent;
    }
  });
  const found = await context.terminal.progress(() => "Looking for the agent", search);
  if (found) return found;
  context.signal.throwIfAborted();
  const listed = agents.snapshot();
  const refused = listed.find((agent) => isMeant(agent) && !agent.admitted);
  if (refused) {
    const how = `Check it with "earshot inspect ${usable(refused).cardUrl}", then run "earshot admit" with its name or URL, or give --keys.`;
    throw new Failure(`"${refused.name}" is not admitted. ${refused.refusal} ${how}`);
  }
  if (listed.length === 0) network?.assertHeard();
  if (name === undefined) return agents.select({ tags, ...SPOKEN }).agent;
  throw new Failure(
    `No agent is named "${name}".${didYouMean(
      name,
      listed.map((agent) => agent.name),
    )}`,
  );
}
