// As much of A2A as it takes to send a text and follow its task: JSON-RPC and HTTP+JSON, in 1.0 and 0.3.
import { randomUUID } from "node:crypto";
import type { Endpoint } from "@earshot/a2a-profile";

export type Fields = Readonly<Record<string, unknown>>;

export interface Request {
  readonly url: URL;
  readonly method: "GET" | "POST";
  readonly body?: string;
}

export interface Conversation {
  readonly taskId?: string | undefined;
  readonly contextId?: string | undefined;
}

/** One result or stream event, in the same words for every binding and version. */
export interface ReplyEvent {
  readonly type: "message" | "task" | "status" | "artifact";
  readonly taskId: string | null;
  readonly contextId: string | null;
  /** In lower case, such as `working` or `input-required`. */
  readonly state: string | null;
  /** All the text that it carries. */
  readonly text: string;
  /** As the agent sent it. */
  readonly result: unknown;
}

/** A message or an artifact. */
export interface Content {
  readonly id: string;
  readonly isArtifact: boolean;
  /** It goes on from the last one with its id. */
  readonly appends: boolean;
  readonly text: string;
}

const OPERATIONS = {
  send: { "1.0": "SendMessage", "0.3": "message/send", path: "message:send" },
  stream: { "1.0": "SendStreamingMessage", "0.3": "message/stream", path: "message:stream" },
  get: { "1.0": "GetTask", "0.3": "tasks/get", path: "tasks/{id}" },
  cancel: { "1.0": "CancelTask", "0.3": "tasks/cancel", path: "tasks/{id}:cancel" },
} as const;

export const fieldsOf = (value: unknown): Fields =>
  typeof value === "object" && value ? (value as Fields) : {};
const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : []);
const textOf = (value: unknown): string | null => (typeof value === "string" && value !== "" ? value : null);
const isOld = ({ protocolVersion }: Endpoint): boolean => protocolVersion.startsWith("0.");

/** Without a stream it asks for the task at once, since only a task whose id is known can be cancelled. */
export function messageRequest(
  endpoint: Endpoint,
  text: string,
  conversation: Conversation,
  streams: boolean,
): Request {
  let body: Fields = { role: "ROLE_USER", parts: [{ text }] };
  if (isOld(endpoint) && endpoint.protocolBinding === "JSONRPC")
    body = { kind: "message", role: "user", parts: [{ kind: "text", text }] };
  else if (isOld(endpoint)) body = { role: "ROLE_USER", content: [{ text }] };
  const message = { messageId: randomUUID(), ...conversation, ...body };
  const configuration = isOld(endpoint) ? { blocking: false } : { returnImmediately: true };
  return streams
    ? request(endpoint, "stream", { message })
    : request(endpoint, "send", { message, configuration });
}

export function request(endpoint: Endpoint, operation: keyof typeof OPERATIONS, params: Fields): Request {
  const { protocolBinding, tenant } = endpoint;
  const url = new URL(endpoint.url);
  if (protocolBinding === "JSONRPC") {
    const method = OPERATIONS[operation][isOld(endpoint) ? "0.3" : "1.0"];
    return {
      url,
      method: "POST",
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: { ...params, tenant } }),
    };
  }
  const { id, ...rest } = params;
  const prefix = isOld(endpoint) ? "v1/" : tenant ? `${encodeURIComponent(tenant)}/` : "";
  const path = OPERATIONS[operation].path.replace("{id}", () => encodeURIComponent(String(id)));
  url.pathname = `${url.pathname.replace(/\/$/, "")}/${prefix}${path}`;
  return operation === "get" ? { url, method: "GET" } : { url, method: "POST", body: JSON.stringify(rest) };
}

/** Undefined for a result of no kind that A2A defines. */
export function readResult(result: unknown): { event: ReplyEvent; contents: Content[] } | undefined {
  const outer = fieldsOf(result);
  // 1.0 and HTTP+JSON wrap a result in a member that names its kind, but not a task that was asked for.
  const wrapped = outer.task ?? outer.message ?? outer.msg ?? outer.statusUpdate ?? outer.artifactUpdate;
  const inner = fieldsOf(wrapped ?? outer);
  const type = typeOf(inner);
  if (type === undefined) return undefined;
  const status = fieldsOf(inner.status);
  const messages = listOf([type === "message" ? inner : status.message].filter(Boolean));
  const artifacts = listOf(type === "artifact" ? [inner.artifact] : inner.artifacts);
  const contents = [...artifacts, ...messages].map((each) => ({
    id: String(each.artifactId ?? each.messageId),
    isArtifact: artifacts.includes(each),
    appends: inner.append === true,
    text: listOf(each.parts ?? each.content)
      .map(partText)
      .join(""),
  }));
  const state = textOf(status.state)
    ?.toLowerCase()
    .replace("task_state_", "")
    .replaceAll("_", "-")
    .replace("cancelled", "canceled");
  const text = contents.map((content) => content.text).join("\n");
  const ids = { taskId: textOf(inner.taskId ?? inner.id), contextId: textOf(inner.contextId) };
  return { event: { type, ...ids, state: state ?? null, text, result }, contents };
}

function typeOf({ artifact, status, id, parts, content }: Fields): ReplyEvent["type"] | undefined {
  if (artifact) return "artifact";
  if (status) return id === undefined ? "status" : "task";
  return (parts ?? content) ? "message" : undefined;
}

function partText({ text, data, file, ...rest }: Fields): string {
  if (typeof text === "string") return text;
  if (data !== undefined) return JSON.stringify(data);
  const { filename, name, url, uri, fileWithUri, mediaType, mimeType } = { ...rest, ...fieldsOf(file) };
  return `[file ${[filename ?? name, mediaType ?? mimeType, url ?? uri ?? fileWithUri].filter(textOf).join(" ")}]`;
}
