import {
  type Agent,
  type AgentList,
  anyone,
  capabilitiesOf,
  discover,
  matchSkills,
} from "@earshot/a2a-profile";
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
import {
  admitting,
  CHECK_OPTIONS,
  type Checks,
  ROSTER_OPTION,
  readChecks,
  rosterAt,
} from "../agents/trust.ts";
import { type Context, defineCommand, type Values } from "../command.ts";
import { Failure, messageOf, UsageError } from "../errors.ts";
import { INTERFACE_OPTION, type Network, withNetwork } from "../network.ts";
import { exchange } from "../send/exchange.ts";
import { messageRequest, type Request, request } from "../send/protocol.ts";
import { Transcript } from "../send/transcript.ts";
import { milliseconds } from "../values.ts";
import { pause, within } from "../waiting.ts";

const SEARCH_SECONDS = 5;
const SPOKEN = { bindings: ["JSONRPC", "HTTP+JSON"], versions: ["1.0", "0.3"] };
/** In milliseconds. The first is doubled up to the second. */
const [FIRST_POLL, LONGEST_POLL] = [50, 1000];
/** Within the time that an interrupted command is given to end. */
const CANCEL_PATIENCE = 3000;

const OPTIONS = {
  tag: { value: "TAG", repeatable: true, help: "Send to an agent with a skill that has every tag given" },
  task: { value: "ID", help: "Continue this task" },
  context: { value: "ID", help: "Continue this conversation" },
  json: { help: "Print one event a line" },
  timeout: { value: "SECONDS", help: `How long to look for the agent (default ${SEARCH_SECONDS})` },
  ...CHECK_OPTIONS,
  roster: ROSTER_OPTION,
  ...SOURCE_OPTIONS,
  interface: INTERFACE_OPTION,
} as const;

type SendValues = Values<typeof OPTIONS>;

export const send = defineCommand({
  name: "send",
  summary: "Send an agent a message, and print its reply",
  description: [
    "The reply goes to stdout as it comes, and the state of its task to stderr. Ctrl-C cancels the task. Exits 1 " +
      "if the task fails.",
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
    const talk = (agent: Agent): Promise<number> => converse(agent, text, checks, options, context);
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

async function converse(
  agent: Agent,
  text: string,
  checks: Checks,
  options: SendValues,
  context: Context,
): Promise<number> {
  const { terminal, signal } = context;
  const endpoint = await agent.pickEndpoint({ ...SPOKEN, signal });
  const transcript = new Transcript(terminal, options.json);
  const ask = async (asked: Request, until: AbortSignal): Promise<void> => {
    for await (const result of exchange(agent, asked, checks.cardHeaders?.() ?? {}, until))
      transcript.add(result);
  };
  const { streaming } = capabilitiesOf(usable(agent).card);
  try {
    await ask(
      messageRequest(endpoint, text, { taskId: options.task, contextId: options.context }, streaming),
      signal,
    );
    for (let wait = FIRST_POLL; transcript.isUnderWay; wait = Math.min(2 * wait, LONGEST_POLL)) {
      await pause(wait, context);
      await ask(request(endpoint, "get", { id: transcript.taskId }), signal);
    }
  } catch (error) {
    if (signal.aborted && transcript.isUnderWay) {
      await ask(
        request(endpoint, "cancel", { id: transcript.taskId }),
        AbortSignal.timeout(CANCEL_PATIENCE),
      ).catch((cause) =>
        terminal.warn(`Task ${transcript.taskId} may still be running. ${messageOf(cause)}`),
      );
    }
    throw error;
  } finally {
    transcript.endLine();
  }
  return transcript.finish();
}
