import { type Check, type CheckSummary, type Finding, type Scenario, Skip, TooLate } from "./check.ts";
import { CheckError } from "./check-error.ts";
import { type Target, Tester } from "./tester.ts";
import type { Packet, Stage } from "./wire.ts";

/** How often a scenario is played before a timed check's failure is believed. */
const PLAYS = 3;

/** Starting is what takes the processor. Many at once would be slow to appear, and would upset each other's probes. */
const STARTS_AT_ONCE = 2;

export const DEFAULT_JOBS = 8;

interface Play {
  readonly stage: Stage;
  readonly tester: Tester;
}

export interface Verdict extends CheckSummary, Finding {
  readonly scenario: string;
  /** More than 1 where the scenario had to be played again. */
  readonly plays: number;
}

export interface Run {
  readonly verdicts: readonly Verdict[];
  /** Every packet, play by play. */
  readonly packets: readonly Packet[];
}

export interface Plan {
  readonly scenarios: readonly Scenario[];
  readonly target: Target;
  /** Gives each play a stage of its own. */
  open(scenario: Scenario): Promise<Stage>;
  /** How many scenarios play at once. */
  readonly jobs: number;
  onScenarioDone?(name: string): void;
}

/** Plays the scenarios. Rejects, once every stage is closed, if one of them could not be played at all. */
export async function runChecks(plan: Plan): Promise<Run> {
  const waiting = [...plan.scenarios.entries()];
  const runs: Run[] = [];
  const errors: unknown[] = [];
  const inTurn = turns(STARTS_AT_ONCE);
  const start = (scenario: Scenario): Promise<Play> =>
    inTurn(() => (errors.length > 0 ? Promise.reject(errors[0]) : startPlay(plan, scenario)));
  async function work(): Promise<void> {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const [index, scenario] = next;
      runs[index] = await runScenario(scenario, () => start(scenario));
      plan.onScenarioDone?.(scenario.name);
    }
  }
  await Promise.all(Array.from({ length: plan.jobs }, () => work().catch((error) => errors.push(error))));
  if (errors.length > 0) throw errors[0];
  return { verdicts: runs.flatMap((run) => run.verdicts), packets: runs.flatMap((run) => run.packets) };
}

/** Runs tasks in the order given, no more than `count` at once. */
function turns(count: number): <Value>(task: () => Promise<Value>) => Promise<Value> {
  const lanes: Promise<unknown>[] = Array.from({ length: count }, () => Promise.resolve());
  return (task) => {
    const result = (lanes.shift() as Promise<unknown>).then(task);
    lanes.push(result.catch(() => {}));
    return result;
  };
}

async function startPlay({ open, target }: Plan, scenario: Scenario): Promise<Play> {
  const stage = await open(scenario);
  const tester = new Tester(stage, target);
  try {
    await tester.untilAwake();
    return { stage, tester };
  } catch (error) {
    await stage.close();
    throw error;
  }
}

export function breaksMust({ outcome, level }: Verdict): boolean {
  return outcome === "fail" && level === "MUST";
}

async function runScenario(scenario: Scenario, start: () => Promise<Play>): Promise<Run> {
  const verdicts = new Map<string, Verdict>();
  const packets: Packet[] = [];
  let unsettled = scenario.checks;
  for (let plays = 1; plays <= PLAYS && unsettled.length > 0; plays++) {
    const { stage, tester } = await start();
    const again: Check<unknown>[] = [];
    try {
      const observing = scenario.play(tester);
      for (const check of unsettled) {
        const { id, rule, level, expected } = check;
        const { isDoubtful, ...finding } = await find(check, observing, tester);
        verdicts.set(id, { id, rule, level, expected, scenario: scenario.name, ...finding, plays });
        if (isDoubtful) again.push(check);
      }
    } finally {
      await stage.close();
    }
    packets.push(...tester.transcript);
    unsettled = again;
  }
  return { verdicts: [...verdicts.values()], packets };
}

async function find(
  check: Check<unknown>,
  observing: Promise<unknown>,
  tester: Tester,
): Promise<Finding & { readonly isDoubtful: boolean }> {
  try {
    const finding = await check.judge(await observing, tester);
    return { ...finding, isDoubtful: finding.outcome === "fail" && check.timed === true };
  } catch (error) {
    if (!(error instanceof Skip)) throw error;
    return { outcome: "skipped", seen: error.message, packets: [], isDoubtful: error instanceof TooLate };
  }
}

/** The scenarios, cut down to the checks and scenarios in `names`. */
export function select(scenarios: readonly Scenario[], names: readonly string[] | undefined): Scenario[] {
  const known = scenarios.flatMap(({ name, checks }) => [name, ...checks.map(({ id }) => id)]);
  const unknown = names?.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new CheckError("unknown-check", `There is no check or scenario ${unknown} in this mode.`);
  return scenarios
    .map((scenario) => {
      const isWanted = ({ id }: { id: string }): boolean =>
        names?.some((name) => name === id || name === scenario.name) ?? true;
      return { ...scenario, checks: scenario.checks.filter(isWanted) };
    })
    .filter(({ checks }) => checks.length > 0);
}
