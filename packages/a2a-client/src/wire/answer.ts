import { randomUUID } from "node:crypto";
import { textOf } from "../parts.ts";
import { fieldsOf } from "./fields.ts";
import { OPERATIONS } from "./requests.ts";
import { readMessage } from "./results.ts";

/** The other end, for the smallest of agents: the reply to a JSON-RPC call of 1.0, which answers text with text. */
export function answerCall(call: unknown, answer: (text: string) => string): object {
  const { id = null, method, params } = fieldsOf(call);
  if (method !== OPERATIONS.send.rpc)
    return { jsonrpc: "2.0", id, error: { code: -32601, message: "Method not found" } };
  const text = answer(textOf(readMessage(fieldsOf(fieldsOf(params).message), false).parts));
  return {
    jsonrpc: "2.0",
    id,
    result: { message: { messageId: randomUUID(), role: "ROLE_AGENT", parts: [{ text }] } },
  };
}
