// What comes back, read into one shape. The dialects differ little enough for one lenient reader.
import type { Json, JsonObject } from "@earshot/agent-card";
import { A2AError } from "../errors.ts";
import type { Part } from "../parts.ts";
import { type Fields, fieldsOf, isFields, listOf, stringOf } from "./fields.ts";

/** The states that A2A defines. An agent may report another, which is never success. */
export type TaskState =
  | "submitted"
  | "working"
  | "input-required"
  | "auth-required"
  | "completed"
  | "failed"
  | "rejected"
  | "canceled"
  | (string & {});

export interface Message {
  readonly id: string | undefined;
  readonly isUsers: boolean;
  readonly parts: readonly Part[];
}

export interface Artifact {
  readonly id: string | undefined;
  readonly parts: readonly Part[];
}

/** A reply, or one event of a stream. */
export interface Result {
  readonly type: "message" | "task" | "status" | "artifact";
  readonly taskId: string | undefined;
  readonly contextId: string | undefined;
  readonly state: TaskState;
  readonly timestamp: string | undefined;
  /** The message itself, or that of the status. Not the user's own, which some agents echo. */
  readonly message: Message | undefined;
  readonly artifacts: readonly Artifact[];
  readonly history: readonly Message[];
  /** Its artifact goes on from the one with that id. */
  readonly appends: boolean;
  /** 0.3's word that the agent has no more to say in this turn. */
  readonly isFinal: boolean;
  /** As the agent sent it. */
  readonly raw: unknown;
}

/** `wrapsData` is for 0.3's HTTP+JSON, where a part's data is `{ "data": … }`. */
export function readResult(raw: unknown, wrapsData: boolean): Result {
  const outer = fieldsOf(raw);
  // 1.0 and HTTP+JSON wrap a result in a member that names its kind, but not a task that was asked for.
  const wrapped = outer.task ?? outer.message ?? outer.msg ?? outer.statusUpdate ?? outer.artifactUpdate;
  const inner = fieldsOf(wrapped ?? outer);
  const type = typeOf(inner);
  const status = fieldsOf(inner.status);
  const said = type === "message" ? inner : status.message;
  const message = isFields(said) ? readMessage(said, wrapsData) : undefined;
  return {
    type,
    taskId: stringOf(type === "task" ? inner.id : inner.taskId),
    contextId: stringOf(inner.contextId),
    state: stateOf(status.state),
    timestamp: stringOf(status.timestamp),
    message: message?.isUsers ? undefined : message,
    artifacts: listOf(type === "artifact" ? [inner.artifact] : inner.artifacts).map((artifact) => ({
      id: stringOf(artifact.artifactId),
      parts: readParts(artifact.parts, wrapsData),
    })),
    history: listOf(inner.history).map((each) => readMessage(each, wrapsData)),
    appends: inner.append === true,
    isFinal: inner.final === true,
    raw,
  };
}

function typeOf({ artifact, status, id, taskId, messageId, parts, content }: Fields): Result["type"] {
  if (isFields(artifact)) return "artifact";
  if (isFields(status)) return id === undefined || taskId !== undefined ? "status" : "task";
  if (Array.isArray(parts ?? content) || messageId !== undefined) return "message";
  throw new A2AError(
    "invalid-answer",
    "The answer is no A2A message or task. Check the URL in the agent's card.",
  );
}

function stateOf(state: unknown): TaskState {
  const word = (stringOf(state) ?? "")
    .slice(0, 64)
    .toLowerCase()
    .replace("task_state_", "")
    .replaceAll("_", "-");
  if (word === "" || word === "unspecified") return "unknown";
  return word === "cancelled" ? "canceled" : word;
}

export function readMessage({ messageId, role, parts, content }: Fields, wrapsData: boolean): Message {
  return {
    id: stringOf(messageId),
    isUsers: role === "user" || role === "ROLE_USER",
    parts: readParts(parts ?? content, wrapsData),
  };
}

function readParts(parts: unknown, wrapsData: boolean): Part[] {
  return listOf(parts).flatMap((part) => {
    const file = fieldsOf(part.file);
    const content = contentOf(part, file, wrapsData);
    if (!content) return [];
    const filename = stringOf(part.filename ?? file.name);
    const mediaType = stringOf(part.mediaType ?? file.mimeType);
    const metadata = fieldsOf(part.metadata) as JsonObject;
    return {
      ...content,
      ...(filename && { filename }),
      ...(mediaType && { mediaType }),
      ...(Object.keys(metadata).length > 0 && { metadata }),
      ...((metadata.adk_thought === true || metadata.thought === true) && { thought: true as const }),
    };
  });
}

function contentOf({ text, data, url, raw }: Fields, file: Fields, wrapsData: boolean): Part | undefined {
  if (typeof text === "string") return text === "" ? undefined : { text };
  const address = stringOf(url ?? file.uri ?? file.fileWithUri);
  if (address) return { url: address };
  const encoded = raw ?? file.bytes ?? file.fileWithBytes;
  if (typeof encoded === "string") return { bytes: Buffer.from(encoded, "base64") };
  if (data === undefined) return undefined;
  return { data: (wrapsData ? (fieldsOf(data).data ?? data) : data) as Json };
}
