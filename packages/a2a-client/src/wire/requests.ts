// What is sent, in A2A's four dialects: JSON-RPC and HTTP+JSON, in 1.0 and 0.3.
import { invalidArgument } from "../errors.ts";
import type { Part } from "../parts.ts";
import { type Fields, isFields } from "./fields.ts";

/** One interface of an agent's card. */
export interface Target {
  readonly url: string;
  readonly protocolBinding: string;
  readonly protocolVersion: string;
  readonly tenant?: string | null | undefined;
}

export interface Call {
  readonly url: URL;
  readonly method: "GET" | "POST";
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string;
  /** Over HTTP+JSON, a 404 for this call may be about the task. */
  readonly namesTask: boolean;
}

export interface Outgoing {
  readonly messageId: string;
  readonly taskId: string | undefined;
  readonly contextId: string | undefined;
  readonly parts: readonly Part[];
}

export const OPERATIONS = {
  send: { rpc: "SendMessage", oldRpc: "message/send", method: "POST", path: "message:send" },
  stream: { rpc: "SendStreamingMessage", oldRpc: "message/stream", method: "POST", path: "message:stream" },
  get: { rpc: "GetTask", oldRpc: "tasks/get", method: "GET", path: "tasks/{id}" },
  cancel: { rpc: "CancelTask", oldRpc: "tasks/cancel", method: "POST", path: "tasks/{id}:cancel" },
  list: { rpc: "ListTasks", oldRpc: undefined, method: "GET", path: "tasks" },
  card: {
    rpc: "GetExtendedAgentCard",
    oldRpc: "agent/getAuthenticatedExtendedCard",
    method: "GET",
    path: "extendedAgentCard",
  },
} as const;

type Operation = keyof typeof OPERATIONS;

export const isRpc = ({ protocolBinding }: Target): boolean => protocolBinding === "JSONRPC";
const isOld = ({ protocolVersion }: Target): boolean => protocolVersion.startsWith("0.");

export function messageCall(target: Target, outgoing: Outgoing, streams: boolean): Call {
  const { parts, ...ids } = outgoing;
  const message = { ...ids, ...contentOf(target, parts) };
  const namesTask = ids.taskId !== undefined;
  if (streams) return call(target, "stream", { message }, namesTask);
  // Only a task whose id is known can be cancelled, so 1.0 is asked for a new one at once. Otherwise the request
  // blocks: the 0.3 JS SDK tells no other caller that its agent threw, or ended with a message.
  const waiting = isOld(target) ? { blocking: true } : { returnImmediately: !namesTask };
  // 0.2 requires the list, and FastA2A still does. An empty one rules nothing out.
  return call(target, "send", { message, configuration: { acceptedOutputModes: [], ...waiting } }, namesTask);
}

export const getCall = (target: Target, id: string, historyLength: number): Call =>
  call(target, "get", { id, historyLength }, true);

export const cancelCall = (target: Target, id: string): Call => call(target, "cancel", { id }, true);

/** Undefined in 0.3, whose servers do not list tasks. */
export const contextCall = (target: Target, contextId: string): Call | undefined =>
  isOld(target) ? undefined : call(target, "list", { contextId, pageSize: 1, historyLength: 0 }, false);

export const cardCall = (target: Target): Call => call(target, "card", undefined, false);

function call(target: Target, operation: Operation, params: Fields | undefined, namesTask: boolean): Call {
  const { rpc, oldRpc, method, path } = OPERATIONS[operation];
  const old = isOld(target);
  const tenant = target.tenant || undefined;
  const url = new URL(target.url);
  const headers = {
    accept: operation === "stream" ? "application/json, text/event-stream" : "application/json",
    "a2a-version": target.protocolVersion,
  };
  const post = (body: Fields): Call => ({
    url,
    method: "POST",
    headers: { ...headers, "content-type": "application/json" },
    body: serialized(body),
    namesTask,
  });
  if (isRpc(target)) {
    const named = old ? { method: oldRpc, params } : { method: rpc, params: { ...params, tenant } };
    return post({ jsonrpc: "2.0", id: 1, ...named });
  }

  const { id, ...rest } = params ?? {};
  const prefix = old ? "v1/" : tenant ? `${segment(tenant)}/` : "";
  const tail = old && operation === "card" ? "card" : path.replace("{id}", () => segment(String(id)));
  url.pathname = `${url.pathname.replace(/\/$/, "")}/${prefix}${tail}`;
  if (method === "POST") return post(rest);
  for (const [name, value] of Object.entries(rest)) url.searchParams.set(name, String(value));
  return { url, method, headers, namesTask };
}

/** A URL resolves "." and "..", escaped or not, and the request would go to another path. */
function segment(text: string): string {
  if (/^\.\.?$|\p{Cs}/u.test(text)) throw invalidArgument(`${JSON.stringify(text)} cannot stand in a path.`);
  return encodeURIComponent(text);
}

function serialized(body: Fields): string {
  try {
    return JSON.stringify(body);
  } catch {
    throw invalidArgument("The data or metadata of a part cannot be written as JSON.");
  }
}

function contentOf(target: Target, parts: readonly Part[]): Fields {
  if (!isOld(target)) return { role: "ROLE_USER", parts: parts.map(currentPart) };
  if (parts.some(({ data }) => data !== undefined && !isFields(data)))
    throw invalidArgument("This agent speaks A2A 0.3, in which the data of a part must be an object.");
  return isRpc(target)
    ? { kind: "message", role: "user", parts: parts.map(oldRpcPart) }
    : { role: "ROLE_USER", content: parts.map(oldRestPart) };
}

const base64 = (bytes: Uint8Array | undefined): string | undefined =>
  bytes && Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64");

function currentPart({ text, data, url, bytes, filename, mediaType, metadata }: Part): Fields {
  return { text, data, url, raw: base64(bytes), filename, mediaType, metadata };
}

function oldRpcPart({ text, data, url, bytes, filename, mediaType, metadata }: Part): Fields {
  if (text !== undefined) return { kind: "text", text, metadata };
  if (data !== undefined) return { kind: "data", data, metadata };
  return {
    kind: "file",
    file: { uri: url, bytes: base64(bytes), name: filename, mimeType: mediaType },
    metadata,
  };
}

/** The protobuf of 0.3.0 has no place for a file's name or a part's metadata, and strict readers refuse them. */
function oldRestPart({ text, data, url, bytes, mediaType }: Part): Fields {
  if (text !== undefined) return { text };
  if (data !== undefined) return { data: { data } };
  return { file: { fileWithUri: url, fileWithBytes: base64(bytes), mimeType: mediaType } };
}
