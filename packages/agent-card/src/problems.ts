import { optionChecks } from "@earshot/async-primitives";
import { quote } from "./json.ts";
import { MAX_PROBLEMS } from "./limits.ts";

/** The kind of a problem in a card. */
export type CardProblemCode =
  | "too-large"
  | "too-deep"
  | "not-json"
  | "not-a-card"
  | "old-dialect"
  | "no-endpoint"
  | "missing"
  | "empty"
  | "wrong-type"
  | "bad-value"
  | "duplicate"
  | "ignored"
  | "too-many-problems"
  | "not-signed"
  | "sdk-differs"
  | "python-sdk-differs";

/** One thing that is wrong with a card. An error makes the card unusable; a warning does not. */
export interface CardProblem {
  severity: "error" | "warning";
  code: CardProblemCode;
  /** A JSON pointer into the card as it was received. Empty for the whole card. */
  pointer: string;
  message: string;
}

/** What a `CardError` says went wrong. */
export type CardErrorCode = "invalid-card" | "invalid-key" | "invalid-argument";

/** Every failure that this package throws. Branch on `code`; the message is for people. */
export class CardError extends Error {
  override readonly name = "CardError";
  readonly code: CardErrorCode;
  /** What is wrong with the card, for `invalid-card`. */
  readonly problems: CardProblem[];

  constructor(code: CardErrorCode, message: string, problems: CardProblem[] = []) {
    super(message);
    this.code = code;
    this.problems = problems;
  }
}

export function invalidCard(problems: CardProblem[]): CardError {
  const causes = problems
    .filter(({ severity }) => severity === "error")
    .slice(0, 3)
    .map(({ pointer, message }) => (pointer ? `At ${quote(pointer)}: ${message}` : message));
  return new CardError("invalid-card", `The card is unusable. ${causes.join(" ")}`, problems);
}

export const { check, checkEveryOption } = optionChecks(
  (message) => new CardError("invalid-argument", message),
);

/** Collects problems, up to a limit for each severity so that warnings never crowd out an error. */
export class Report {
  readonly #found: Record<CardProblem["severity"], CardProblem[]> = { error: [], warning: [] };
  #leftOut = 0;

  get hasErrors(): boolean {
    return this.#found.error.length > 0;
  }

  add(problem: CardProblem): void {
    const list = this.#found[problem.severity];
    if (list.length < MAX_PROBLEMS) list.push(problem);
    else this.#leftOut++;
  }

  error(code: CardProblemCode, pointer: string, message: string): void {
    this.add({ severity: "error", code, pointer, message });
  }

  warn(code: CardProblemCode, pointer: string, message: string): void {
    this.add({ severity: "warning", code, pointer, message });
  }

  /** Errors first. */
  problems(): CardProblem[] {
    const problems = [...this.#found.error, ...this.#found.warning];
    if (this.#leftOut === 0) return problems;
    const message = `${this.#leftOut} more problems are not listed.`;
    return [...problems, { severity: "warning", code: "too-many-problems", pointer: "", message }];
  }
}
