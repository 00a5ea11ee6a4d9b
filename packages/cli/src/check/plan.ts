// From the options of `earshot check` to what is played.

import type { Plan, Scenario } from "@earshot/checker";
import {
  CheckError,
  DEFAULT_JOBS,
  launchCommand,
  openInterface,
  openLan,
  QUERIER_SCENARIOS,
  SCENARIOS,
  select,
} from "@earshot/checker";
import { Name } from "@earshot/dns-wire";
import { messageOf, UsageError } from "../errors.ts";
import { oneOf, unlessEmpty, wholeNumber } from "../values.ts";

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

export function scenariosFor({ instance, only, querier }: Choices): Scenario[] {
  const playable = SCENARIOS.filter(({ disruptive }) => instance === undefined || !disruptive);
  try {
    return select(querier ? QUERIER_SCENARIOS : playable, unlessEmpty(only));
  } catch (error) {
    throw error instanceof CheckError ? new UsageError(`${error.message} --list names them.`) : error;
  }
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
