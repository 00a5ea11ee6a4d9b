// From the options of `earshot check` to what is played.

import type { Plan, Scenario } from "@earshot/checker";
import {
  CheckError,
  DEFAULT_JOBS,
  devicePlan,
  deviceScenarios,
  launchCommand,
  openInterface,
  openLan,
  QUERIER_SCENARIOS,
  SCENARIOS,
  select,
  subnetsOf,
} from "@earshot/checker";
import { Name } from "@earshot/dns-wire";
import { messageOf, UsageError } from "../errors.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { oneOf, unlessEmpty, wholeNumber } from "../values.ts";
import { restarter } from "./restart.ts";

export interface Choices {
  readonly type?: string | undefined;
  readonly family?: string | undefined;
  readonly only: readonly string[];
  readonly jobs?: string | undefined;
  readonly instance?: string | undefined;
  readonly interface?: string | undefined;
  readonly subnet?: readonly string[];
  readonly restart?: string | undefined;
  readonly ask?: boolean;
  readonly querier?: boolean;
  readonly removed?: string | undefined;
}

function orUsageError<Value>(read: () => Value, before: string, after = ""): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof CheckError ? new UsageError(before + error.message + after) : error;
  }
}

export const restarts = ({ restart, ask }: Choices): boolean => restart !== undefined || ask === true;

export function scenariosFor(choices: Choices): Scenario[] {
  const { instance, only, querier } = choices;
  const playable =
    instance === undefined && !restarts(choices) ? SCENARIOS : deviceScenarios(restarts(choices));
  const scenarios = querier ? QUERIER_SCENARIOS : playable;
  return orUsageError(() => select(scenarios, unlessEmpty(only)), "", " --list names them.");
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

export function planFor([command, ...args]: readonly string[], choices: Choices, terminal: Terminal): Plan {
  const { instance, interface: device, restart, subnet = [] } = choices;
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
    if (restarts(choices))
      throw new UsageError("--restart and --ask go with --instance, not with a command.");
    const subnets = orUsageError(() => subnetsOf(subnet), "--subnet: ");
    const launch = launchCommand([command, ...args]);
    return {
      scenarios,
      target: { type, removal, subnets },
      jobs,
      open: (scenario) => openLan(launch, family, scenario, subnets),
    };
  }
  if (command !== undefined || instance === undefined || device === undefined) {
    throw new UsageError("Give either a command after --, or both --instance and --interface.");
  }
  if (Buffer.byteLength(instance) > 63) throw new UsageError("--instance is a name of 1 to 63 bytes.");
  if (subnet.length > 0 || choices.jobs !== undefined)
    throw new UsageError(
      "--subnet and --jobs are for the LANs of a command, so they do not go with --instance.",
    );
  if (restart !== undefined && choices.ask) throw new UsageError("Give either --restart or --ask.");
  return devicePlan({
    scenarios,
    instance: type.child(instance.normalize()),
    connect: () => openInterface(device, family),
    restart: restarts(choices) ? restarter(restart, terminal) : undefined,
    onLeft: (name) =>
      terminal.note(
        name
          ? `The device now answers as "${name.labelText(0)}".`
          : "The device has stopped answering. Restart it.",
      ),
  });
}
