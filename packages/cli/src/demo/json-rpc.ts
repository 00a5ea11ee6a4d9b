import { randomUUID } from "node:crypto";

/** The one method of A2A 1.0 over JSON-RPC that the demo speaks, from both ends. */
const METHOD = "SendMessage";

interface Envelope {
  readonly message?: { readonly parts?: readonly { readonly text?: string }[] };
}

export interface Request {
  readonly id?: unknown;
  readonly method?: string;
  readonly params?: Envelope;
}

export interface Reply {
  readonly result?: Envelope;
  readonly error?: { readonly code: number; readonly message: string };
}

function envelope(role: "ROLE_USER" | "ROLE_AGENT", text: string): object {
  return { message: { messageId: randomUUID(), role, parts: [{ text }] } };
}

export function textIn(carrier: Envelope | undefined): string {
  return carrier?.message?.parts?.map(({ text }) => text).join("") ?? "";
}

export function request(question: string): object {
  return { jsonrpc: "2.0", id: 1, method: METHOD, params: envelope("ROLE_USER", question) };
}

export function reply({ id = null, method, params }: Request, answer: (question: string) => string): object {
  if (method !== METHOD) return { jsonrpc: "2.0", id, error: { code: -32601, message: "Method not found" } };
  return { jsonrpc: "2.0", id, result: envelope("ROLE_AGENT", answer(textIn(params))) };
}
