// The ways in which an agent says no: A2A 5.4, 9.5 and 11.6, and 0.3's, whose HTTP+JSON has the error at the top.
import { STATUS_CODES } from "node:http";
import { A2AError, type A2AErrorCode, quoting } from "../errors.ts";
import { fieldsOf, listOf, stringOf } from "./fields.ts";

const KNOWN: readonly [code: A2AErrorCode, rpcCode: number, reason: string][] = [
  ["task-not-found", -32001, "TASK_NOT_FOUND"],
  ["task-not-cancelable", -32002, "TASK_NOT_CANCELABLE"],
  ["unsupported-operation", -32004, "UNSUPPORTED_OPERATION"],
  ["unsupported-operation", -32601, "METHOD_NOT_FOUND"],
  ["content-type-not-supported", -32005, "CONTENT_TYPE_NOT_SUPPORTED"],
  ["no-extended-card", -32007, "EXTENDED_AGENT_CARD_NOT_CONFIGURED"],
  ["extension-required", -32008, "EXTENSION_SUPPORT_REQUIRED"],
  ["version-not-supported", -32009, "VERSION_NOT_SUPPORTED"],
];

/** The error in a body or an event, if it is one. `isTaskPath` says that a 404 may be about a task. */
export function refusalIn(document: unknown, status: number, isTaskPath: boolean): A2AError | undefined {
  const body = fieldsOf(document);
  const isBare = typeof body.code === "number" && typeof body.message === "string";
  if (status <= 299 && !body.error && !isBare) return undefined;

  const { code, message, details, data } = fieldsOf(body.error ?? body);
  const text = stringOf(message) ?? stringOf(body.error) ?? "";
  const rpcCode = typeof code === "number" && code < 0 ? code : undefined;
  const reasons = listOf(details ?? data).map(({ reason }) => reason);
  const [known] = KNOWN.find(([, number, reason]) => number === code || reasons.includes(reason)) ?? [];
  // A server with no such path answers 404 too, but not with A2A's `message`.
  const isMissing = status === 404 && isTaskPath && rpcCode === undefined && message !== undefined;
  const what =
    status > 299
      ? `${status} ${STATUS_CODES[status] ?? ""}`.trim()
      : `with ${typeof code === "number" ? `error ${code}` : "an error"}`;
  return new A2AError(
    known ?? (isMissing ? "task-not-found" : status > 299 ? "http-status" : "agent-error"),
    quoting(`The agent answered ${what}`, text),
    { text, status, ...(rpcCode && { rpcCode }) },
  );
}
