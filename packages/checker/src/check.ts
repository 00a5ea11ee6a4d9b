import type { Tester } from "./tester.ts";
import type { Packet } from "./wire.ts";

export type Level = "MUST" | "SHOULD" | "MAY";

export interface Finding {
  readonly outcome: "pass" | "fail" | "skipped";
  readonly seen: string;
  readonly packets: readonly Packet[];
}

export interface CheckSummary {
  readonly id: string;
  /** The specification, its section, and a letter for the rule within it. */
  readonly rule: string;
  readonly level: Level;
  readonly expected: string;
}

export interface Check<Observed> extends CheckSummary {
  /** A busy machine can fail it for a correct responder, so a failure counts only if it repeats. */
  readonly timed?: true;
  judge(observed: Observed, tester: Tester): Finding | Promise<Finding>;
}

/** Checks that share one start of the responder. */
export interface Scenario<Observed = unknown> {
  readonly name: string;
  /** Whether it has to start, stop or unplug the responder, or may make it rename itself. */
  readonly disruptive: boolean;
  /** Whether the hosts have only the family that the checker speaks. */
  readonly singleFamily?: true;
  play(tester: Tester): Promise<Observed>;
  readonly checks: readonly Check<Observed>[];
}

type Evidence = readonly (Packet | undefined)[];

export function judged(holds: boolean, seen: string, packets: Evidence = []): Finding {
  return {
    outcome: holds ? "pass" : "fail",
    seen,
    packets: packets.filter((packet) => packet !== undefined),
  };
}

export const passed = (seen: string, packets?: Evidence): Finding => judged(true, seen, packets);
export const failed = (seen: string, packets?: Evidence): Finding => judged(false, seen, packets);

/** Passes unless there are `faults`, which are then what was seen. */
export function faultless(faults: readonly string[], seen: string, packets?: Evidence): Finding {
  return faults.length === 0 ? passed(seen, packets) : failed([...new Set(faults)].join("; "), packets);
}

/** Thrown where a rule does not apply, or where another fault leaves nothing to judge. */
export class Skip extends Error {}

/** The checker itself missed its moment. The scenario is played again. */
export class TooLate extends Skip {
  constructor() {
    super("this machine was too busy to send in time");
  }
}
