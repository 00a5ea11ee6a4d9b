import type { Name } from "@earshot/dns-wire";
import type { Scenario } from "../check.ts";
import type { Plan } from "../run.ts";
import { SCENARIOS } from "../scenarios/index.ts";
import type { Stage } from "../wire.ts";
import { Device } from "./device.ts";
import type { Restart } from "./restart.ts";

export interface DeviceOptions {
  readonly scenarios: readonly Scenario[];
  readonly instance: Name;
  /** Opens the link, once for the whole run. */
  connect(): Promise<Stage>;
  /** Without it, the device's records are never contradicted. */
  readonly restart?: Restart | undefined;
  /** After a run with `restart`: its instance name now, unless it has stopped answering. */
  onLeft?(instance: Name | undefined): void;
}

export function deviceScenarios(canRestart: boolean): Scenario[] {
  return SCENARIOS.filter(({ disruptive, unplugs }) => (canRestart ? !unplugs : !disruptive));
}

/**
 * One start serves all that leaves the device alone. Then come conflicts, the mildest first. Denying every name is
 * last, since a device rightly probes more slowly after that.
 */
function rankOf({ opening, disruptive, buildsOn }: Scenario): number {
  const ranks = [
    opening === "start",
    opening === "after-start",
    !opening && !disruptive,
    !opening,
    !buildsOn,
  ];
  return [...ranks, true].indexOf(true);
}

export function devicePlan({ scenarios, instance, connect, restart, onLeft }: DeviceOptions): Plan {
  const target = { type: instance.parent(), instance };
  let link: Stage | undefined;
  let device: Device | undefined;
  return {
    scenarios,
    target,
    jobs: 1,
    rankOf: restart && rankOf,
    async open(scenario) {
      link ??= await connect();
      device ??= await Device.meet(link.wire, target, restart);
      return device.open(scenario);
    },
    async close() {
      try {
        if (device && restart) await device.leave().then(onLeft);
        return device?.transcript;
      } finally {
        await link?.close();
      }
    },
  };
}
