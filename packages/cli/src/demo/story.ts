import {
  type Agent,
  type AgentEvent,
  type AgentList,
  discover,
  generateKey,
  type Mdns,
  publicKeys,
} from "@earshot/a2a-profile";
import type { Context } from "../command.ts";
import { Failure } from "../errors.ts";
import { AGENT_VIEW } from "../listing/agent-view.ts";
import { sorted } from "../listing/feed.ts";
import { hanging, table } from "../terminal/layout.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { type Span, spansOf, styled } from "../terminal/text.ts";
import { type DemoAgent, startAgent } from "./agent.ts";
import { CAST } from "./cast.ts";

const TAG = "returns";
const QUESTION = "Can I send back order 1042?";
const INDENT = "   ";

/** The agents and the client each have a stack of their own, so all that passes between them crosses a socket. */
export async function tellStory(
  agentSide: Mdns,
  clientSide: Mdns,
  { terminal, signal }: Context,
): Promise<void> {
  const narrator = new Narrator(terminal);
  const key = generateKey({ keyId: "demo" });
  const starting = CAST.map((role) => startAgent(role, key, agentSide, signal));
  let agents: AgentList | undefined;
  try {
    const running = await narrator.step("Start three agents on loopback", Promise.all(starting));
    narrator.show([
      `Each signs its card and advertises _a2a._tcp: ${running.map(({ name }) => name).join(", ")}`,
    ]);

    // Other agents may be running on this machine. Only those with this run's key are admitted, or shown.
    agents = discover({
      mdns: clientSide,
      includeOwn: true,
      keys: publicKeys(key),
      admit: ({ signature }) => signature.status === "verified",
    });
    await narrator.step("Discover them over mDNS, and verify their cards", untilAllListed(agents, signal));
    narrator.showAgents(agents);

    const { agent, skill, endpoint } = await narrator.step(
      `Pick one by skill: the tag "${TAG}"`,
      Promise.resolve(agents.select({ tags: [TAG], bindings: ["JSONRPC"] })),
    );
    narrator.show([
      `${agent.name} has the skill ${skill?.id}, over ${endpoint.protocolBinding} at ${endpoint.url}`,
    ]);

    const desk = await agent.conversation({ signal });
    const { text } = await narrator.step("Call it", desk.send(QUESTION, { signal }));
    narrator.show([`> ${QUESTION}`, styled("green", `< ${text}`)]);

    const leaver = running.at(-1) as DemoAgent;
    const [farewell] = await narrator.step(
      `Stop ${leaver.name}`,
      Promise.all([untilGone(agents, leaver.name, signal), leaver.close()]),
    );
    narrator.show([farewell]);
    narrator.showAgents(agents);
  } finally {
    await agents?.close();
    await Promise.allSettled(starting.map(async (agent) => (await agent).close()));
  }
}

const admittedIn = (agents: AgentList): Agent[] => agents.snapshot().filter(({ admitted }) => admitted);

/** The first event that is wanted. */
async function until(
  agents: AgentList,
  isWanted: (event: AgentEvent) => boolean,
  signal: AbortSignal,
): Promise<AgentEvent> {
  for await (const event of agents.events({ signal })) {
    if (isWanted(event)) return event;
  }
  throw new Failure("The list of agents closed early.");
}

async function untilAllListed(agents: AgentList, signal: AbortSignal): Promise<void> {
  await until(agents, () => admittedIn(agents).length === CAST.length, signal);
}

/** A name that is free can be taken at once, by a second demo for one. The entry then stays, as a stranger's. */
async function untilGone(agents: AgentList, name: string, signal: AbortSignal): Promise<string> {
  const isGone = ({ type, agent }: AgentEvent): boolean =>
    agent.name === name && (type === "removed" || !agent.admitted);
  const event = await until(agents, isGone, signal);
  return event.type === "removed"
    ? `${name} was removed (${event.reason})`
    : `${name} has left, and another agent has taken its name`;
}

class Narrator {
  readonly #terminal: Terminal;
  #steps = 0;

  constructor(terminal: Terminal) {
    this.#terminal = terminal;
  }

  step<Result>(title: string, work: Promise<Result>): Promise<Result> {
    this.#terminal.print([...(this.#steps > 0 ? [""] : []), styled("bold", `${++this.#steps}. ${title}`)]);
    return this.#terminal.progress(() => "", work);
  }

  show(paragraphs: readonly Span[]): void {
    this.#terminal.print(paragraphs.flatMap((each) => hanging([INDENT], each, this.#terminal.stdout.width)));
  }

  showAgents(agents: AgentList): void {
    const width = this.#terminal.stdout.width - INDENT.length;
    const lines = table(AGENT_VIEW.columns, sorted(admittedIn(agents), AGENT_VIEW), width);
    this.#terminal.print(lines.map((line) => [INDENT, ...spansOf(line)]));
  }
}
