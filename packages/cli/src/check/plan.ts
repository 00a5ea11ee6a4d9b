// From the options of `earshot check` to what is played.
import { Name } from "@earshot/dns-wire";
import { messageOf, UsageError } from "../errors.ts";
import { oneOf, unlessEmpty, wholeNumber } from "../values.ts";
import type { Scenario } from "./check.ts";
import { launchCommand, openInterface, openLan } from "./live/stages.ts";
import { QUERIER_SCENARIOS } from "./querier/index.ts";
import type { Plan } from "./run.ts";
import { SCENARIOS } from "./scenarios/index.ts";

export const DEFAULT_JOBS = 8;

export interface Choices {
  readonly type?: string | undefined;
  readonly family?: string | undefined;
  readonly only: readonly string[];
  readonly jobs?: string | undefined;
  readonly instance?: string | undefined;
  readonly interface?: string | undefined;
  readonly querier?: boolean;
  readonly removed?: string | undefined;
}

/** The scenarios, cut down to the checks and scenarios in `names`. */
export function select(scenarios: readonly Scenario[], names: readonly string[] | undefined): Scenario[] {
  const known = scenarios.flatMap(({ name, checks }) => [name, ...checks.map(({ id }) => id)]);
  const unknown = names?.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new UsageError(`There is no check or scenario ${unknown} in this mode. --list names them.`);
  return scenarios
    .map((scenario) => {
      const isWanted = ({ id }: { id: string }): boolean =>
        names?.some((name) => name === id || name === scenario.name) ?? true;
      return { ...scenario, checks: scenario.checks.filter(isWanted) };
    })
    .filter(({ checks }) => checks.length > 0);
}

export function scenariosFor({ instance, only, querier }: Choices): Scenario[] {
  if (querier) return select(QUERIER_SCENARIOS, unlessEmpty(only));
  const playable = SCENARIOS.filter(({ disruptive }) => instance === undefined || !disruptive);
  return select(playable, unlessEmpty(only));
}

function removalOf({ querier, removed }: Choices): RegExp | undefined {
  if (removed === undefined) return undefined;
  if (!querier) throw new UsageError("--removed goes with --querier.");
  try {
    return new RegExp(removed);
  } catch (error) {
    throw new UsageError(`--removed: ${messageOf(error)}.`);
  }
}

export function planFor([command, ...args]: readonly string[], choices: Choices): Plan {
  const { instance, interface: device } = choices;
  const family = oneOf("--family", choices.family ?? "IPv4", ["IPv4", "IPv6"]);
  const jobs = wholeNumber("--jobs", choices.jobs ?? String(DEFAULT_JOBS), 1, 64);
  const [, service] =
    /^(_[^.\\]{1,62}\._(?:tcp|udp))(?:\.local\.?)?$/i.exec(choices.type ?? "_a2a._tcp") ?? [];
  if (service === undefined) throw new UsageError("--type is a service type such as _http._tcp.");
  const type = Name.parse(`${service}.local`);
  const scenarios = scenariosFor(choices);
  const removal = removalOf(choices);
  if (choices.querier && (command === undefined || (instance ?? device) !== undefined))
    throw new UsageError("--querier takes a command after --, and neither --instance nor --interface.");

  if (command !== undefined && instance === undefined && device === undefined) {
    const launch = launchCommand([command, ...args]);
    return {
      scenarios,
      target: { type, removal },
      jobs,
      open: (scenario) => openLan(launch, family, scenario),
    };
  }
  if (command !== undefined || instance === undefined || device === undefined) {
    throw new UsageError("Give either a command after --, or both --instance and --interface.");
  }
  if (Buffer.byteLength(instance) > 63) throw new UsageError("--instance is a name of 1 to 63 bytes.");
  const target = { type, instance: type.child(instance.normalize()) };
  return { scenarios, target, jobs: 1, open: () => openInterface(device, family) };
}
