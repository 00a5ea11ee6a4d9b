/** The hop at which reaching an agent failed, in the order in which they are passed. */
export type Hop =
  | "bad-advertisement"
  | "unreadable-file"
  | "name-resolution"
  | "forbidden-address"
  | "connection"
  | "certificate"
  | "timeout"
  | "redirect"
  | "http-status"
  | "too-large"
  | "not-json"
  | "invalid-card";

export type AgentErrorCode =
  | Hop
  | "not-found"
  | "no-matching-skill"
  | "not-admitted"
  | "no-shared-binding"
  | "gone"
  | "foreign-url"
  | "no-extended-card"
  | "source-failed"
  | "roster-damaged"
  | "roster-newer"
  | "roster-locked"
  | "roster-io"
  | "invalid-argument"
  | "closed";

/** Every failure of the profile. Branch on `code`; the message is for people. */
export class AgentError extends Error {
  override readonly name = "AgentError";
  readonly code: AgentErrorCode;

  constructor(code: AgentErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Something wrong with an agent. After an error it has no card; warnings leave it usable. */
export interface Problem {
  readonly severity: "error" | "warning";
  readonly code: Hop | "pending" | "advertisement-dialect" | "card-deviation";
  readonly message: string;
  /** A JSON pointer into the card as received, for problems that lie in the card. */
  readonly pointer?: string;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Sets text from the network apart from our own words, and keeps it from steering a terminal. */
export function quote(text: string): string {
  const escaped = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text.slice(0, 200)).replace(/[\p{Cc}\p{Bidi_Control}]/gu, escaped);
}
