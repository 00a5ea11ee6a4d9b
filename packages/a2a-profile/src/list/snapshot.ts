import type { Agent, Door } from "../agent.ts";
import { type Callee, pickEndpoint } from "../call/callee.ts";
import { connect } from "../call/connect.ts";
import { extendedCard } from "../call/extended-card.ts";
import { fetchFrom } from "../call/fetch.ts";
import { driftBetween } from "../card/changes.ts";
import { AgentError, quote } from "../errors.ts";
import type { Settings } from "../settings.ts";
import { isStill } from "./identity.ts";
import { findingOf, type Prospect } from "./prospect.ts";

type AgentData = Omit<Agent, "fetch" | "connect" | "pickEndpoint" | "extendedCard">;

/** An agent's fields: those of its leading prospect, with the doors of all. */
export function dataOf(id: string, leader: Prospect, members: readonly Prospect[]): AgentData {
  const { facts, verdict } = findingOf(leader);
  const admitted = verdict.refusal === null;
  const endpoints = admitted ? verdict.endpoints : facts.endpoints;
  const doors = members.map((member): Door => {
    const { strategy, name = strategy } = member.source;
    const { hit, facts: own } = findingOf(member);
    const drift = hit.indexed && facts.card ? driftBetween(hit.indexed, facts.card) : [];
    return { strategy, source: name, cardUrl: own.cardUrl, drift };
  });
  const services = [leader, ...members].flatMap((member) => findingOf(member).facts.service ?? []);
  const service = services[0] ?? null;
  // DNS servers fold the case of names, so the name on the link is the better one.
  const name = (services.find(({ domain }) => domain === "local") ?? service)?.name ?? facts.name;
  return {
    id,
    ...facts,
    name,
    service,
    endpoint: endpoints[0] ?? null,
    endpoints,
    doors,
    admitted,
    refusal: verdict.refusal,
  };
}

/** Gives the fields their methods. `candidates` are what may stand for the agent at the time of a call. */
export function agentOf(data: AgentData, settings: Settings, candidates: () => Prospect[]): Agent {
  const gone = (): AgentError =>
    new AgentError("gone", `${quote(data.card?.name ?? data.id)} has left the list. Find another agent.`);
  let called: Prospect | undefined;
  const callee: Callee = {
    async admitted(signal) {
      const prospect = candidates().find((each) => isStill(data, findingOf(each).facts));
      if (!prospect) throw gone();
      called = prospect;
      const agent = await prospect.admitted(signal);
      // The wait may have brought another card.
      if (!isStill(data, agent)) throw gone();
      return { agent, direct: findingOf(prospect).hit.direct === true };
    },
    failed: () => called?.callFailed(),
  };
  const fetch: Agent["fetch"] = (input, init) => fetchFrom(callee, settings, input, init);
  const methods: Omit<Agent, keyof AgentData> = {
    fetch,
    connect: (sdk, options = {}) => connect(sdk, callee, fetch, options),
    pickEndpoint: (options = {}) => pickEndpoint(callee, options),
    extendedCard: (options) => extendedCard(callee, settings, options),
  };
  // Not enumerable, so that an agent logs, clones and compares as the data that it is.
  for (const [name, value] of Object.entries(methods))
    Object.defineProperty(data, name, { value, writable: true });
  return data as Agent;
}
