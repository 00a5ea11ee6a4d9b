import { release } from "node:os";
import { AGENT_TYPE } from "@earshot/a2a-profile";
import { didYouMean } from "@earshot/async-primitives";
import { nodePlatform } from "@earshot/mdns";
import type { Checks } from "../agents/trust.ts";
import type { Context } from "../command.ts";
import { codeOf, messageOf } from "../errors.ts";
import { withStack } from "../network.ts";
import { pause } from "../waiting.ts";
import { checkInstance, checkUrl } from "./agent-checks.ts";
import { type Check, failed } from "./checks.ts";
import type { Examination } from "./examination.ts";
import { describeMachine } from "./machine.ts";
import { networkChecks, portTaken } from "./network-checks.ts";
import { Survey } from "./survey.ts";

const AGENTS_AT_ONCE = 16;
/** In milliseconds. Any less, and a question that has not left yet would look like one that a firewall took. */
const SHORTEST_LISTEN = 1000;

export interface AgentDiagnosis {
  readonly name: string;
  readonly checks: readonly Check[];
}

export interface Diagnosis {
  /** Whether no hop failed. Warnings do not count. */
  readonly healthy: boolean;
  readonly network: readonly Check[];
  readonly agents: readonly AgentDiagnosis[];
  /** For whoever reads a report from another machine, as in `darwin 24.5.0 arm64, Node v22.16.0`. */
  readonly system: string;
}

export interface Request extends Checks {
  /** An instance name or a URL. The default is every agent on the link. */
  readonly target: string | URL | undefined;
  readonly type: string;
  readonly interfaces: readonly string[];
  readonly timeout: number;
}

export async function diagnose(request: Request, context: Context): Promise<Diagnosis> {
  const { target, type, interfaces, timeout, ...checks } = request;
  const { signal } = context;
  const machine = await describeMachine();
  const survey = new Survey(context.platform ?? nodePlatform);
  const surveyed = { ...context, platform: survey.platform };
  try {
    return await withStack(
      interfaces,
      surveyed,
      (error) => survey.trouble.push(error),
      async (mdns) => {
        const instances = await survey.listen(mdns, type, () =>
          pause(Math.max(timeout, SHORTEST_LISTEN), context),
        );
        signal.throwIfAborted();
        const network = networkChecks(survey, machine);
        const options = { ...checks, mdns, signal, limits: { fetchTimeout: timeout } };
        return verdict(network, await examine(target, instances, { mdns, type, timeout, signal, options }));
      },
    );
  } catch (error) {
    if (codeOf(error) === "port-in-use") return verdict([portTaken(machine)], []);
    if (codeOf(error) !== "interface-failed") throw error;
    return verdict([failed("interfaces", "no-multicast", messageOf(error))], []);
  }
}

function verdict(network: readonly Check[], agents: readonly AgentDiagnosis[]): Diagnosis {
  const checks = [...network, ...agents.flatMap((agent) => agent.checks)];
  const system = `${process.platform} ${release()} ${process.arch}, Node ${process.version}`;
  return { healthy: checks.every(({ status }) => status !== "failed"), network, agents, system };
}

async function examine(
  target: Request["target"],
  instances: readonly string[],
  examination: Examination,
): Promise<AgentDiagnosis[]> {
  if (target instanceof URL) {
    return [
      { name: target.origin + target.pathname, checks: await checkUrl(target, instances, examination) },
    ];
  }
  const { type } = examination;
  const waiting = instances.filter(
    (each) => target === undefined || each.toLowerCase() === target.toLowerCase(),
  );
  if (target !== undefined && waiting.length === 0) {
    const detail = `Nobody lists this name under ${type}.local.${didYouMean(target, instances)}`;
    return [
      {
        name: target,
        checks: [failed("PTR", type === AGENT_TYPE ? "not-advertised" : "not-published", detail)],
      },
    ];
  }
  const examined: AgentDiagnosis[] = [];
  const work = async (): Promise<void> => {
    for (let instance = waiting.pop(); instance; instance = waiting.pop()) {
      examined.push({ name: instance, checks: await checkInstance(instance, examination) });
    }
  };
  await Promise.all(Array.from({ length: AGENTS_AT_ONCE }, work));
  return examined.sort((a, b) => a.name.localeCompare(b.name));
}
