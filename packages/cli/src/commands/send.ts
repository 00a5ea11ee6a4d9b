import {
  type Agent,
  AgentError,
  type AgentList,
  type AgentQuery,
  anyone,
  type Conversation,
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
import { SEARCH_OPTIONS, withAgents } from "../agents/search.ts";
import { readChecks } from "../agents/trust.ts";
import { defineCommand } from "../command.ts";
import { Failure, UsageError } from "../errors.ts";
import type { Network } from "../network.ts";
import { converse } from "../send/converse.ts";
import { headersAmong } from "../send/headers.ts";
import { Transcript } from "../send/transcript.ts";
import { milliseconds, unlessEmpty } from "../values.ts";

const SEARCH_SECONDS = 5;

const OPTIONS = {
  about: { value: "WORDS", help: "Send to the agent whose skill best fits these plain words" },
  tag: { value: "TAG", repeatable: true, help: "Send to an agent with a skill that has every tag given" },
  agent: { value: "ID", help: "Send only to the agent with this id, or to its replica ID@PLACE" },
  task: { value: "ID", help: "Continue this task" },
  context: { value: "ID", help: "Continue this conversation" },
  json: { help: "Print one event a line" },
  timeout: { value: "SECONDS", help: `How long to look for the agent (default ${SEARCH_SECONDS})` },
  "idle-timeout": { value: "SECONDS", help: "Give up when the agent says nothing new for this long" },
  ...SEARCH_OPTIONS,
} as const;

export const send = defineCommand({
  name: "send",
  summary: "Send an agent a message, and print its reply",
  description: [
    "The reply goes to stdout as it comes, and the state of its task to stderr. Ctrl-C cancels the task. Exits 1 " +
      "unless the agent has answered or asked a question.",
    "An agent that is looked for must be on the roster, or signed by one of --keys. A URL needs no admission.",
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
    const { terminal, signal } = context;
    const isDescribed = options.tag.length > 0 || options.about !== undefined;
    if (target === undefined ? !isDescribed && options.agent === undefined : isDescribed) {
      throw new UsageError(
        "Give the agent's NAME or URL, or else --about or --tag, and then the TEXT in quotes.",
      );
    }
    checkLocation(target ?? "");
    const checks = await readChecks(options);
    const idleTimeout = milliseconds("--idle-timeout", options["idle-timeout"], Infinity);
    const turn = { taskId: options.task, contextId: options.context, idleTimeout, signal };
    const [id, place] = options.agent?.split("@", 2) ?? [];
    const talk = async (desk: Conversation): Promise<number> => {
      const transcript = new Transcript(terminal, options.json);
      return (await converse(desk, text, transcript, context))
        ? transcript.finish(desk, !isUrl(target ?? ""))
        : 1;
    };
    if (target !== undefined && isUrl(target)) {
      const given = { ...fetchLimits(options.timeout), ...checks, admit: anyone };
      const agent = usable(await inspectLocation(target, given, options.interface, context));
      refuseInvalidSignature(agent);
      if (agent.id !== (id ?? agent.id)) throw new Failure(`The agent at that URL is not ${id}.`);
      const headers = headersAmong(() => [agent], checks, terminal);
      return await talk(await agent.conversation({ ...turn, place, headers }));
    }

    const where = (agent: Agent): boolean =>
      agent.id === (id ?? agent.id) && agent.name.toLowerCase() === (target ?? agent.name).toLowerCase();
    const timeout = milliseconds("--timeout", options.timeout, SEARCH_SECONDS);
    const query = { about: options.about, tags: unlessEmpty(options.tag), where };
    return await withAgents(options, checks, context, async (agents, network) => {
      const settings = { ...turn, headers: headersAmong(() => agents.snapshot(), checks, terminal) };
      const open = async (): Promise<Conversation> => {
        const agent = await agents.find({ ...query, timeout, signal });
        if (id === undefined && turn.contextId) await agents.settled({ signal });
        const isChosen = id !== undefined || (!isDescribed && agents.snapshot().filter(where).length === 1);
        return await (isChosen
          ? agent.conversation({ ...settings, place })
          : agents.conversation({ ...query, ...settings, timeout }));
      };
      const opening = open().catch((error) =>
        Promise.reject(withAdvice(error, agents, query, target ?? id, network)),
      );
      return await talk(await terminal.progress(() => "Looking for the agent", opening));
    });
  },
});

function withAdvice(
  error: unknown,
  agents: AgentList,
  query: AgentQuery,
  name: string | undefined,
  network?: Network,
): unknown {
  if (!(error instanceof AgentError)) return error;
  const listed = agents.snapshot();
  if (listed.length === 0) network?.assertHeard();
  if (error.code === "ambiguous")
    return new Failure("Its replica cannot be told. Give --agent as its last reply printed it.");
  if (error.code === "not-admitted") {
    const url = agents
      .trace(query)
      .hits.find(({ passedOver }) => passedOver?.code === "not-admitted")?.cardUrl;
    return new Failure(
      `${error.message} Check it with "earshot inspect ${url}", then run "earshot admit" with its name or URL, or give --keys.`,
    );
  }
  if (name === undefined || listed.some((agent) => query.where?.(agent))) return error;
  const names = listed.map((agent) => agent.name);
  return new Failure(`No agent has the name or id "${name}".${didYouMean(name, names)}`);
}
