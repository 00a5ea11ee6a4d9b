import { A2AError, type A2AErrorCode } from "@earshot/a2a-client";

/** The hop at which reaching an agent failed, in the order in which they are passed. */
export type Hop =
  | "bad-advertisement"
  | "unreadable-file"
  | "name-resolution"
  | "forbidden-address"
  | "connection"
  | "certificate"
  | "credentials"
  | "timeout"
  | "redirect"
  | "http-status"
  | "too-large"
  | "not-json"
  | "invalid-card";

/** What an `AgentError` says went wrong. */
export type AgentErrorCode =
  | Hop
  | A2AErrorCode
  | "not-found"
  | "no-matching-skill"
  | "not-admitted"
  | "no-shared-binding"
  | "gone"
  | "ambiguous"
  | "owner-unreachable"
  | "foreign-url"
  | "source-failed"
  | "roster-damaged"
  | "roster-newer"
  | "roster-locked"
  | "roster-io"
  | "closed";

/** What the other end, or the system, said. */
interface Evidence {
  /** The HTTP status, with `http-status`. */
  readonly status?: number;
  /** The system's or TLS's code, such as `ECONNREFUSED` or `CERT_HAS_EXPIRED`. */
  readonly errno?: string;
}

/** Every failure of finding, checking or calling an agent. Branch on its fields; the message is for people. */
export class AgentError extends Error {
  override readonly name = "AgentError";
  readonly code: AgentErrorCode;
  declare readonly status?: Evidence["status"];
  declare readonly errno?: Evidence["errno"];
  /** A call failed before any of it was sent, so it is safe to make again. */
  declare readonly unsent?: true;
  /** The agent's own words, where it refused a request or ended a task. */
  declare readonly text?: string;
  /** The state in which a task ended, and the ids of the turn as far as they were known. */
  declare readonly state?: string;
  declare readonly taskId?: string | null;
  declare readonly contextId?: string | null;
  declare readonly rpcCode?: number;

  constructor(code: AgentErrorCode, message: string, options: ErrorOptions & Evidence = {}) {
    super(message, options);
    this.code = code;
    Object.assign(this, evidenceIn({ errno: errnoOf(options.cause), ...options }));
  }
}

/** Something wrong with an agent. After an error it has no card; warnings leave it usable. */
export interface Problem extends Evidence {
  readonly severity: "error" | "warning";
  readonly code: Hop | "pending" | "advertisement-dialect" | "card-deviation";
  readonly message: string;
  /** A JSON pointer into the card as received, for problems that lie in the card. */
  readonly pointer?: string;
}

export function evidenceIn({ status, errno }: Evidence): Evidence {
  return { ...(status !== undefined && { status }), ...(errno !== undefined && { errno }) };
}

export function errnoOf(error: unknown): string | undefined {
  const code = error instanceof AgentError ? error.errno : (error as { code?: unknown } | null)?.code;
  return typeof code === "string" ? code : undefined;
}

/** Our own process, or the whole system, may open no more files or sockets. It is no fault of the agent's. */
export function isOutOfDescriptors(failure: unknown): boolean {
  const { errno } = Object(failure);
  return errno === "EMFILE" || errno === "ENFILE";
}

/** Statuses by which another program has the port now. */
const ABSENCES: readonly unknown[] = [404, 410];

/** Whether an agent has no card because it is not there, rather than because something is wrong with it. */
export function hasLeft({ problems: [cause] }: { readonly problems: readonly Problem[] }): boolean {
  if (cause?.severity !== "error" || isOutOfDescriptors(cause)) return false;
  return ["name-resolution", "connection", "timeout"].includes(cause.code) || ABSENCES.includes(cause.status);
}

/** Says whether a failure is one before which nothing was sent. It makes a copy, as several calls may share a failure. */
export function markedUnsent(error: unknown, isUnsent = true): unknown {
  if (!(error instanceof AgentError) || (error.unsent ?? false) === isUnsent) return error;
  const { name: _, unsent: __, code, ...facts } = error;
  const copy = new AgentError(code, error.message, error.cause ? { cause: error.cause } : {});
  return Object.assign(copy, facts, isUnsent && { unsent: true });
}

export function rethrowUnsent(error: unknown): never {
  throw markedUnsent(error);
}

export function isUnsent(error: unknown): boolean {
  return error instanceof AgentError && error.unsent === true;
}

/** The client's errors are ours to the caller, who has one class to catch. */
export function fromClient(error: unknown): unknown {
  if (!(error instanceof A2AError)) return error;
  const { name: _, code, ...facts } = error;
  return Object.assign(new AgentError(code, error.message, error.cause ? { cause: error.cause } : {}), facts);
}

/** A failure on the way to a card, as data. */
export function problemOf(error: unknown, otherwise: Hop): Problem {
  if (!(error instanceof AgentError))
    return { severity: "error", code: otherwise, message: messageOf(error) };
  return { severity: "error", code: error.code as Hop, message: error.message, ...evidenceIn(error) };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
