/** Why a request or a turn failed. */
export type A2AErrorCode =
  // How a task ended.
  | "task-failed"
  | "task-rejected"
  | "task-cancelled"
  | "unknown-state"
  // The protocol's own errors. `agent-error` is any other that the agent reports.
  | "task-not-found"
  | "task-not-cancelable"
  | "unsupported-operation"
  | "content-type-not-supported"
  | "extension-required"
  | "version-not-supported"
  | "no-extended-card"
  | "agent-error"
  // What lies beneath the protocol.
  | "http-status"
  | "invalid-answer"
  | "connection"
  | "too-large"
  | "timeout"
  | "invalid-argument";

type Facts = Partial<Pick<A2AError, "text" | "state" | "taskId" | "contextId" | "status" | "rpcCode">>;

const LONGEST_QUOTE = 500;

/** A request or a turn failed. Branch on `code`. */
export class A2AError extends Error {
  override readonly name = "A2AError";
  readonly code: A2AErrorCode;
  /** The agent's own words, in full. */
  declare readonly text?: string;
  /** The state in which the task ended. */
  declare readonly state?: string;
  /** As far as the turn knew them. */
  declare readonly taskId?: string | null;
  declare readonly contextId?: string | null;
  /** The HTTP status of a refusal. */
  declare readonly status?: number;
  /** The JSON-RPC code of a refusal. */
  declare readonly rpcCode?: number;

  constructor(code: A2AErrorCode, message: string, facts: Facts = {}, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    Object.assign(this, facts);
  }
}

/** Ends a sentence with the agent's words, on one line, so that they cannot forge a line of a log. */
export function quoting(sentence: string, words: string): string {
  const line = words
    .slice(0, LONGEST_QUOTE)
    .replace(/\p{Cc}+/gu, " ")
    .trim();
  return line === "" ? `${sentence}.` : `${sentence}: ${line}`;
}

export const invalidArgument = (message: string): A2AError => new A2AError("invalid-argument", message);

export function tooLarge(what: string, limit: number): A2AError {
  const size = limit % 2 ** 20 === 0 ? `${limit / 2 ** 20} MiB` : `${limit} bytes`;
  return new A2AError("too-large", `${what} is larger than ${size}.`);
}
