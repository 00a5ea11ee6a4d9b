import { quote } from "@earshot/async-primitives";
import type { Agent, Door } from "../agent.ts";
import { checkEveryOption } from "../arguments.ts";
import { admittedIn, type Callee, pickEndpoint } from "../call/callee.ts";
import { CONNECT_KINDS, connect } from "../call/connect.ts";
import { extendedCard } from "../call/extended-card.ts";
import { fetchFrom } from "../call/fetch.ts";
import type { AgentRequestInit } from "../call/options.ts";
import { driftBetween } from "../card/changes.ts";
import { AgentError } from "../errors.ts";
import type { Settings } from "../settings.ts";
import { advertisedIn } from "../sources/hit.ts";
import type { Entry } from "./entry.ts";
import { isStill } from "./identity.ts";

type AgentData = Omit<Agent, "fetch" | "connect" | "pickEndpoint" | "extendedCard">;

/** An agent's fields: those of its leading entry, with the doors of all. */
export function dataOf(id: string, leader: Entry, members: readonly Entry[]): AgentData {
  const { facts, verdict } = leader.finding;
  const admitted = verdict.refusal === null;
  const endpoints = admitted ? verdict.endpoints : facts.endpoints;
  const doors = members.map(({ context, finding: { hit, facts: own } }): Door => {
    const { strategy, name = strategy } = context.source;
    const drift = hit.indexed && facts.card ? driftBetween(hit.indexed, facts.card) : [];
    return { strategy, source: name, cardUrl: own.cardUrl, drift };
  });
  const advertised = [leader, ...members]
    .map(({ finding }) => finding)
    .filter(({ hit }) => advertisedIn(hit));
  // A name that was heard at first hand has kept its case.
  const named = advertised.find(({ hit }) => advertisedIn(hit)?.some(({ scope }) => scope)) ?? advertised[0];
  return {
    id,
    ...facts,
    name: named?.facts.name ?? facts.name,
    service: advertised[0]?.facts.service ?? null,
    advertisedAddresses: advertised[0]?.facts.advertisedAddresses ?? null,
    endpoint: endpoints[0] ?? null,
    endpoints,
    doors,
    admitted,
    refusal: verdict.refusal,
  };
}

/** `candidates` are what may stand for an agent at the time of a call. */
export function calleeOf(data: AgentData, candidates: () => Entry[]): Callee {
  const gone = (): AgentError =>
    new AgentError("gone", `${quote(data.card?.name ?? data.id)} has left the list. Find another agent.`);
  return async (signal) => {
    const entry = candidates().find(({ finding }) => isStill(data, finding.facts));
    if (!entry) throw gone();
    const finding = await entry.present(signal);
    const agent = admittedIn(finding);
    // The wait may have brought another card.
    if (!isStill(data, agent)) throw gone();
    return {
      agent,
      direct: finding.hit.direct === true,
      failed: () => entry.send({ type: "call-failed" }),
      onLost(end) {
        entry.calls.add(end);
        return () => entry.calls.delete(end);
      },
    };
  };
}

/** Gives the fields their methods. */
export function agentOf(data: AgentData, callee: Callee, settings: Settings): Agent {
  const matches = async (signal: AbortSignal | undefined) => [
    { callee, agent: (await callee(signal)).agent },
  ];
  const methods: Omit<Agent, keyof AgentData> = {
    fetch: (input: string | URL | Request, init?: AgentRequestInit) =>
      fetchFrom(callee, settings, input, init),
    async connect(sdk, options = {}) {
      checkEveryOption("connect", options, CONNECT_KINDS);
      return await connect(sdk, options, settings, { matches, spreads: false });
    },
    pickEndpoint: (options = {}) => pickEndpoint(callee, options),
    extendedCard: (options) => extendedCard(callee, settings, options),
  };
  // Not enumerable, so that an agent logs, clones and compares as the data that it is.
  for (const [name, value] of Object.entries(methods))
    Object.defineProperty(data, name, { value, writable: true });
  return data as Agent;
}
