import { isDeepStrictEqual } from "node:util";
import { judge, refusal, type Verdict } from "../admission/policy.ts";
import type { AgentFacts } from "../agent.ts";
import type { Assessment } from "../call/callee.ts";
import { factsOf, factsWithout } from "../card/facts.ts";
import type { Loaded } from "../card/load.ts";
import { UNSIGNED, verify } from "../card/verify.ts";
import { messageOf, type Problem } from "../errors.ts";
import type { Settings } from "../settings.ts";
import type { Hit } from "../sources/source.ts";
import { abortable, UNWANTED } from "../waiting.ts";
import { LatestTask } from "./latest-task.ts";

/** A policy may ask a person. After this long the agent is listed as not admitted, until the answer comes. */
const POLICY_PATIENCE = 1000;

/** What one fetch brought. */
interface Evidence {
  readonly hit: Hit;
  readonly outcome: Loaded | Problem;
  /** It answered once, and now fails its health checks. */
  readonly unreachable: boolean;
}

export type Finding = Assessment & Omit<Evidence, "outcome">;

interface Question {
  readonly facts: AgentFacts;
  readonly answer: Promise<Verdict>;
  withdraw(): void;
}

/** Turns evidence into a finding: verifies the card, and asks the policy when the facts are new. */
export class Assessor {
  finding: Finding | undefined;
  readonly #settings: Settings;
  readonly #changed: () => void;
  readonly #task = new LatestTask();
  #evidence: Evidence | undefined;
  /** The last question put to the policy. It stands, answered or not, for as long as the facts do. */
  #question: Question | undefined;
  #patience: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(settings: Settings, changed: () => void) {
    this.#settings = settings;
    this.#changed = changed;
  }

  get running(): Promise<void> | undefined {
    return this.#task.running;
  }

  get answer(): Promise<unknown> {
    return this.#question?.answer ?? Promise.resolve();
  }

  assess(evidence: Evidence): Promise<void> {
    this.#evidence = evidence;
    clearTimeout(this.#patience);
    return this.#task.start(async (signal) => {
      const fresh = await factsFrom(evidence, this.#settings, signal);
      if (signal.aborted) return;
      const { facts, answer } = this.#ask(fresh);
      await this.#hear(answer, (verdict) => {
        if (signal.aborted) return;
        this.finding = { hit: evidence.hit, unreachable: evidence.unreachable, facts, verdict };
        // What made a policy throw may pass, so it is asked again with the next fetch.
        if (verdict.failed) this.#question = undefined;
        this.#changed();
      });
    });
  }

  /** Verifies the same card again, and asks the policy even if the facts are the same. */
  reconsider(): void {
    this.#question?.withdraw();
    this.#question = undefined;
    if (this.#evidence) void this.assess(this.#evidence);
  }

  /** The finding, after any decision that is under way. */
  async present(signal: AbortSignal = new AbortController().signal): Promise<Assessment> {
    await abortable(this.#task.running ?? Promise.resolve(), signal);
    const { facts, verdict } = this.finding as Finding;
    const { policy } = this.#settings;
    // Once the list has closed, nothing else would notice a revocation.
    const unwatched = this.#closed && policy.watch !== undefined;
    return { facts, verdict: unwatched ? await abortable(judge(facts, policy, signal), signal) : verdict };
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#patience);
    this.#task.close();
    this.#question?.withdraw();
  }

  /** Publishes the answer, and a refusal before it if it is slow. Resolves after the first of them. */
  #hear(answer: Promise<Verdict>, publish: (verdict: Verdict) => void): Promise<void> {
    return new Promise((done) => {
      const settle = (verdict: Verdict): void => {
        clearTimeout(timer);
        publish(verdict);
        done();
      };
      const timer = setTimeout(() => settle(refusal("The policy has not answered yet.")), POLICY_PATIENCE);
      this.#patience = timer;
      void answer.then(settle);
    });
  }

  #ask(facts: AgentFacts): Question {
    if (this.#question && isDeepStrictEqual(facts, this.#question.facts)) return this.#question;
    this.#question?.withdraw();
    const controller = new AbortController();
    const answer = judge(facts, this.#settings.policy, controller.signal);
    this.#question = { facts, answer, withdraw: () => controller.abort(UNWANTED) };
    return this.#question;
  }
}

async function factsFrom(
  { hit, outcome }: Evidence,
  settings: Settings,
  signal: AbortSignal,
): Promise<AgentFacts> {
  if (!("reading" in outcome)) return factsWithout(hit, outcome);
  try {
    const { original } = outcome.reading;
    return factsOf(hit, outcome, original ? await verify(original, settings, signal) : UNSIGNED);
  } catch (error) {
    return factsWithout(hit, { severity: "error", code: "invalid-card", message: messageOf(error) });
  }
}
