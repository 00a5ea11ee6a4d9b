import type { Tester } from "./tester.ts";
import type { Packet } from "./wire.ts";

export type Level = "MUST" | "SHOULD" | "MAY";

export interface Finding {
  readonly outcome: "pass" | "fail" | "skipped";
  readonly seen: string;
  readonly packets: readonly Packet[];
  /** As a control: whether the subject did react, if not as it should. The default is whether it passed. */
  readonly reacted?: boolean;
  /** For a failure of a timed check: neither load nor one lost packet explains it, so it need not repeat. */
  readonly isCertain?: boolean;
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
  /** For a check that is passed by doing nothing: the check which shows that it can react. Else a pass is a skip. */
  readonly control?: { readonly id: string; readonly otherwise: string };
  /** It is run only as another's control, and is not reported. */
  readonly isUnasked?: true;
  judge(observed: Observed, tester: Tester): Finding | Promise<Finding>;
}

/** A round of probes for a name that it has yet to use. */
export interface Opening {
  readonly name: "instance" | "host";
  /** Waits for the first, and throws `Skip` if the scenario can do nothing with it. */
  firstProbe(tester: Tester): Promise<unknown>;
}

/** Checks that share one start of the responder. */
export interface Scenario<Observed = unknown> {
  readonly name: string;
  /** Whether it has to start, stop or unplug the responder, or may make it rename itself. */
  readonly disruptive: boolean;
  /** What it has to see from its beginning, which a device has to be brought to. A command is always just started. */
  readonly opening?: "start" | "after-start" | "announcement" | Opening;
  /** Whether it pulls the responder's cable. */
  readonly unplugs?: true;
  /** A check whose failure leaves nothing to play. */
  readonly buildsOn?: { readonly id: string; readonly otherwise: string };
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
