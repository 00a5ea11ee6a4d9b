import { abortable } from "@earshot/async-primitives";
import { A2AError, tooLarge } from "../errors.ts";
import { EventStream } from "./event-stream.ts";
import { fieldsOf, jsonIn } from "./fields.ts";
import { refusalIn } from "./refusals.ts";
import { type Call, isRpc, type Target } from "./requests.ts";
import { type Result, readResult } from "./results.ts";

export interface FetchRequest {
  readonly method: "GET" | "POST";
  /** With names in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string;
  readonly signal?: AbortSignal;
}

export interface FetchResponse {
  readonly status: number;
  readonly headers: { get(name: string): string | null | undefined };
  /** Read only as fast as the caller reads, and ended with `return()` if it is left early. */
  readonly body: AsyncIterable<Uint8Array> | null;
}

/** As much of `fetch` as the client needs. Node's own fits. */
export type Fetch = (url: URL, request: FetchRequest) => Promise<FetchResponse>;

/** Where calls go, and the most that one answer or event may hold. */
export interface Line {
  readonly target: Target;
  readonly fetch: Fetch;
  readonly limit: number;
  readonly signal: AbortSignal | undefined;
}

/** Of a refusal only the start is worth reading, and its status stands whatever becomes of its body. */
const LARGEST_REFUSAL = 2 ** 16;

/** Makes the request, and throws what `fetch` rejects with, or the refusal that a status above 299 is. */
export async function open(line: Line, { url, namesTask, ...request }: Call): Promise<FetchResponse> {
  const { target, fetch, signal } = line;
  signal?.throwIfAborted();
  const response = await abortable(fetch(url, { ...request, signal }), signal);
  if (response.status <= 299) return response;
  const body = await bytesOf(response, { ...line, limit: LARGEST_REFUSAL }).then(parse, () => undefined);
  signal?.throwIfAborted();
  throw refusalIn(body, response.status, namesTask && !isRpc(target));
}

/** The one result of a response, or each of its stream. */
export async function* resultsOf(response: FetchResponse, line: Line): AsyncGenerator<Result> {
  const { target, limit } = line;
  const wrapsData = !isRpc(target) && target.protocolVersion.startsWith("0.");
  const read = (document: unknown): Result => readResult(unwrap(document, response.status), wrapsData);
  if (!response.headers.get("content-type")?.toLowerCase().startsWith("text/event-stream"))
    return yield read(parse(await bytesOf(response, line)));

  const events = new EventStream(limit);
  for await (const chunk of chunksOf(response, line)) for (const each of events.read(chunk)) yield read(each);
  for (const each of events.end()) yield read(each);
}

export async function fetchTask(line: Line, call: Call): Promise<Result> {
  for await (const result of resultsOf(await open(line, call), line)) {
    if (result.type === "task") return result;
    break;
  }
  throw new A2AError("invalid-answer", "The agent was asked about a task, and answered with something else.");
}

/** The result in a JSON-RPC envelope, or the document itself. Throws if it is an error. */
export function unwrap(document: unknown, status: number): unknown {
  const refusal = refusalIn(document, status, false);
  if (refusal) throw refusal;
  return fieldsOf(document).result ?? document;
}

export const parse = (bytes: Uint8Array): unknown => jsonIn(new TextDecoder().decode(bytes));

export async function bytesOf(response: FetchResponse, line: Line): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunksOf(response, line)) {
    size += chunk.length;
    if (size > line.limit) throw tooLarge("The agent's answer", line.limit);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, size);
}

async function* chunksOf({ body }: FetchResponse, { signal }: Line): AsyncGenerator<Uint8Array> {
  if (!body) return;
  const chunks = body[Symbol.asyncIterator]();
  try {
    for (;;) {
      const { done, value } = await abortable(chunks.next(), signal);
      if (done) return;
      yield value;
    }
  } catch (cause) {
    signal?.throwIfAborted();
    throw new A2AError(
      "connection",
      "The connection broke before the agent had answered in full.",
      {},
      { cause },
    );
  } finally {
    // Not awaited: behind a read that is still pending, it may never settle.
    chunks.return?.().catch(() => {});
  }
}
