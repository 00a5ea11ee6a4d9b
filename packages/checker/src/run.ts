import { type Check, type CheckSummary, type Finding, type Scenario, Skip, TooLate } from "./check.ts";
import { CheckError } from "./check-error.ts";
import { type Target, Tester } from "./tester.ts";
import type { Packet, Stage } from "./wire.ts";

/** How often a scenario is played before a timed check's failure is believed. */
const PLAYS = 3;
/** Where each play costs a restart of a device, which does not share this machine's load. */
const COSTLY_PLAYS = 2;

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
  /** Lower ranks play first. The report keeps the order of `scenarios`. */
  readonly rankOf?: ((scenario: Scenario) => number) | undefined;
  onScenarioDone?(name: string): void;
  /** Before a run that has played some scenarios rejects: what it has, with the other checks skipped. */
  onUnfinished?(run: Run): Promise<unknown>;
  /** After the last stage is closed. Resolves to the packets of the whole run, where they were on one link. */
  close?(): Promise<readonly Packet[] | undefined>;
}

/** Plays the scenarios. Rejects, once every stage is closed, if one of them could not be played at all. */
export async function runChecks(plan: Plan): Promise<Run> {
  const { rankOf = () => 0 } = plan;
  const waiting = [...plan.scenarios.entries()].sort(([, a], [, b]) => rankOf(a) - rankOf(b));
  const runs: Run[] = [];
  const errors: unknown[] = [];
  const inTurn = turns(STARTS_AT_ONCE);
  const verdicts = (): Verdict[] => runs.flatMap((run) => run.verdicts);
  const start = (scenario: Scenario): Promise<Play> =>
    inTurn(async () => {
      if (errors.length > 0) throw errors[0];
      const { buildsOn } = scenario;
      if (buildsOn && verdicts().some(({ id, outcome }) => id === buildsOn.id && outcome === "fail"))
        throw new Skip(buildsOn.otherwise);
      return startPlay(plan, scenario);
    });
  async function work(): Promise<void> {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const [index, scenario] = next;
      runs[index] = await runScenario(scenario, () => start(scenario));
      plan.onScenarioDone?.(scenario.name);
    }
  }
  await Promise.all(Array.from({ length: plan.jobs }, () => work().catch((error) => errors.push(error))));
  const packets = await plan.close?.().catch((error) => void errors.push(error));
  const all = plan.scenarios.flatMap((scenario, index) => runs[index]?.verdicts ?? unplayed(scenario));
  const asked = plan.scenarios.flatMap(({ checks }) => checks).filter(({ isUnasked }) => !isUnasked);
  const run = {
    verdicts: asked.map((check) => controlled(check, all)),
    packets: packets ?? runs.flatMap((each) => each.packets),
  };
  if (errors.length === 0) return run;
  if (runs.length > 0) await plan.onUnfinished?.(run);
  throw errors[0];
}

function unplayed({ name, checks }: Scenario): Verdict[] {
  const finding = { outcome: "skipped", seen: "the run ended early", packets: [], plays: 0 } as const;
  return checks.map(({ id, rule, level, expected }) => ({
    id,
    rule,
    level,
    expected,
    scenario: name,
    ...finding,
  }));
}

/** The check's verdict, unless it passed only because nothing at all moves the subject. */
function controlled({ id, control }: Check<unknown>, verdicts: readonly Verdict[]): Verdict {
  const verdict = verdicts.find((each) => each.id === id) as Verdict;
  if (control === undefined || verdict.outcome !== "pass") return verdict;
  const proof = verdicts.find((each) => each.id === control.id);
  if (proof?.reacted ?? proof?.outcome === "pass") return verdict;
  let doubt = control.otherwise;
  if (proof === undefined) doubt = `its control, ${control.id}, needs --restart or --ask`;
  else if (proof.outcome === "skipped") doubt = `its control, ${control.id}, was skipped`;
  return { ...verdict, outcome: "skipped", seen: `${verdict.seen}, but ${doubt}` };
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
    const starting = start();
    const play = await starting.catch(() => undefined);
    const observing = starting.then(({ tester }) => scenario.play(tester));
    const again: Check<unknown>[] = [];
    try {
      for (const check of unsettled) {
        const { id, rule, level, expected } = check;
        const judging = observing.then((observed) => check.judge(observed, (play as Play).tester));
        const { isDoubtful, ...finding } = await find(check, judging);
        verdicts.set(id, { id, rule, level, expected, scenario: scenario.name, ...finding, plays });
        if (isDoubtful) again.push(check);
      }
    } finally {
      await play?.stage.close();
    }
    packets.push(...(play?.stage.wire.packets ?? []));
    unsettled = play?.stage.wasRestarted && plays >= COSTLY_PLAYS ? [] : again;
  }
  return { verdicts: [...verdicts.values()], packets };
}

async function find(
  check: Check<unknown>,
  judging: Promise<Finding>,
): Promise<Finding & { readonly isDoubtful: boolean }> {
  try {
    const finding = await judging;
    return {
      ...finding,
      isDoubtful: finding.outcome === "fail" && check.timed === true && !finding.isCertain,
    };
  } catch (error) {
    if (!(error instanceof Skip)) throw error;
    return { outcome: "skipped", seen: error.message, packets: [], isDoubtful: error instanceof TooLate };
  }
}

/** The scenarios, cut down to the checks and scenarios in `names`, and their controls. */
export function select(scenarios: readonly Scenario[], names: readonly string[] | undefined): Scenario[] {
  const known = scenarios.flatMap(({ name, checks }) => [name, ...checks.map(({ id }) => id)]);
  const unknown = names?.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new CheckError("unknown-check", `There is no check or scenario ${unknown} in this mode.`);
  const wanted = scenarios.flatMap((scenario) =>
    scenario.checks.filter(({ id }) => names?.some((name) => name === id || name === scenario.name) ?? true),
  );
  const keep = (check: Check<unknown>): Check<unknown>[] => {
    if (wanted.includes(check)) return [check];
    return wanted.some(({ control }) => control?.id === check.id) ? [{ ...check, isUnasked: true }] : [];
  };
  return scenarios
    .map((scenario) => ({ ...scenario, checks: scenario.checks.flatMap(keep) }))
    .filter(({ checks }) => checks.length > 0);
}
