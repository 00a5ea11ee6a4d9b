import { STATUS_CODES } from "node:http";
import type { Agent } from "@earshot/a2a-profile";
import { Failure } from "../errors.ts";
import { fieldsOf, type Request } from "./protocol.ts";

const LARGEST_EVENT = 16 * 2 ** 20;

/** Makes one request, and yields its result or each event of its stream. */
export async function* exchange(
  agent: Agent,
  { url, ...init }: Request,
  given: Readonly<Record<string, string>>,
  signal: AbortSignal,
): AsyncGenerator<unknown> {
  const headers = {
    accept: "application/json, text/event-stream",
    ...(init.body && { "content-type": "application/json" }),
    ...given,
  };
  const response = await agent.fetch(url, { ...init, headers, signal });
  const isStream = response.headers.get("content-type")?.startsWith("text/event-stream") === true;
  for await (const text of documentsIn(response, isStream)) yield resultIn(text, response.status);
}

/** The whole body, or the data of each server-sent event. */
async function* documentsIn({ body }: Response, isStream: boolean): AsyncGenerator<string> {
  let pending = "";
  for await (const piece of body?.pipeThrough(new TextDecoderStream()) ?? []) {
    pending += piece;
    if (pending.length > LARGEST_EVENT) throw new Failure("The agent's answer is larger than 16 MiB.");
    if (!isStream || !/[\r\n]/.test(piece)) continue;
    const events = pending.split(/\r\n\r\n|\n\n|\r\r/);
    pending = events.pop() ?? "";
    const data = events.map((event) =>
      [...event.matchAll(/(?<=^|[\r\n])data: ?([^\r\n]*)/g)].map(([, line]) => line).join("\n"),
    );
    yield* data.filter((each) => each !== "");
  }
  if (!isStream) yield pending;
}

function resultIn(text: string, status: number): unknown {
  const reply = fieldsOf(parse(text));
  const { code, message } = fieldsOf(reply.error ?? (status > 299 && reply));
  const said = typeof message === "string" ? `: ${message.slice(0, 500)}` : ".";
  if (status > 299) {
    const advice = status === 401 || status === 403 ? " Give its credentials with --header." : "";
    throw new Failure(`The agent answered ${status} ${STATUS_CODES[status] ?? ""}${said}${advice}`);
  }
  if (reply.error) throw new Failure(`The agent answered with error ${code}${said}`);
  return reply.jsonrpc ? reply.result : reply;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
