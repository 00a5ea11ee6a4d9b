import type { JsonObject } from "@earshot/agent-card";
import { type Clock, optionChecks, systemClock } from "@earshot/async-primitives";
import { A2AError, invalidArgument } from "./errors.ts";
import { type MessageContent, partsFrom, textOf } from "./parts.ts";
import type { TurnEvent } from "./turn/machine.ts";
import { DEFAULT_MAX_BYTES, type Surroundings, Turn, type TurnOptions } from "./turn/turn.ts";
import { bytesOf, type Fetch, fetchTask, type Line, open, parse, unwrap } from "./wire/exchange.ts";
import { fieldsOf, isFields, listOf } from "./wire/fields.ts";
import {
  type Call,
  cancelCall,
  cardCall,
  contextCall,
  getCall,
  isRpc,
  type Target,
} from "./wire/requests.ts";

export interface ClientOptions {
  /** Whether the card has `capabilities.streaming`. */
  readonly streaming?: boolean | undefined;
  readonly fetch: Fetch;
  readonly clock?: Pick<Clock, "now" | "after"> | undefined;
}

export interface RequestOptions {
  readonly signal?: AbortSignal | undefined;
  /** The largest answer: 16 MiB by default. */
  readonly maxBytes?: number | undefined;
}

const { checkEveryOption } = optionChecks(invalidArgument);
/** How a server answers for a path that it does not serve. */
const NO_SUCH_PATH: readonly unknown[] = [404, 405, 501];

const refuse = (): "refuse" => "refuse";

/**
 * Talks to one interface of one agent. It holds no state, and costs nothing to make.
 *
 * @example
 * const client = new A2AClient(card.supportedInterfaces[0], { fetch, streaming: true });
 * const { text } = await client.send("Where is order 17?").collect();
 */
export class A2AClient {
  readonly #surroundings: Surroundings;

  constructor(target: Target, { streaming = false, fetch, clock = systemClock }: ClientOptions) {
    if (!isRpc(target) && target.protocolBinding !== "HTTP+JSON")
      throw invalidArgument(
        `The binding must be JSONRPC or HTTP+JSON, not ${JSON.stringify(target.protocolBinding)}.`,
      );
    this.#surroundings = { target, fetch, clock, streams: streaming };
  }

  /** The message is sent once at most, and whatever `fetch` rejects with for it is thrown unchanged. */
  send(content: MessageContent, options: TurnOptions = {}): Turn {
    checkTurnOptions("send", options);
    return new Turn(this.#surroundings, partsFrom(content), options);
  }

  /** A turn without a message, for a task that goes on by itself: after `auth-required`, or a turn that was left. */
  follow(taskId: string, options: Omit<TurnOptions, "taskId"> = {}): Turn {
    checkId("taskId", taskId);
    checkTurnOptions("follow", options);
    return new Turn(this.#surroundings, undefined, { ...options, taskId });
  }

  /** The task's state, with its status message as the note. Throws `task-not-found` if the agent has no such task. */
  async getTask(id: string, options: RequestOptions = {}): Promise<TurnEvent> {
    checkId("taskId", id);
    return await this.#statusFrom(getCall(this.#surroundings.target, id, 0), options);
  }

  /** The task's state afterwards. An agent may take its time, so that need not be `canceled` yet. */
  async cancelTask(id: string, options: RequestOptions = {}): Promise<TurnEvent> {
    checkId("taskId", id);
    return await this.#statusFrom(cancelCall(this.#surroundings.target, id), options);
  }

  /** Whether the agent lists a task in this context. Undefined if it keeps no list, as in 0.3, where nothing is sent. */
  async hasContext(contextId: string, options: RequestOptions = {}): Promise<boolean | undefined> {
    checkId("contextId", contextId);
    const line = this.#line(options);
    const call = contextCall(line.target, contextId);
    if (!call) return undefined;
    try {
      const response = await open(line, call);
      const page = unwrap(parse(await bytesOf(response, line)), response.status);
      if (!isFields(page)) throw new A2AError("invalid-answer", "The answer is no list of tasks.");
      // An agent may ignore the filter.
      return listOf(page.tasks).some((task) => task.contextId === contextId);
    } catch (error) {
      if (!(error instanceof A2AError)) throw error;
      if (error.code === "unsupported-operation") return undefined;
      if (!isRpc(line.target) && NO_SUCH_PATH.includes(error.status)) return undefined;
      throw error;
    }
  }

  /** The extended card, unchecked: its bytes, or its JSON if it came in an envelope. Throws `no-extended-card` if there is none. */
  async getExtendedCard(options: RequestOptions = {}): Promise<Uint8Array | JsonObject> {
    const line = this.#line(options);
    try {
      const response = await open(line, cardCall(line.target));
      const bytes = await bytesOf(response, line);
      if (!isRpc(line.target)) return bytes;
      const reply = parse(bytes);
      if (isFields(reply)) return fieldsOf(unwrap(reply, response.status)) as JsonObject;
      throw new A2AError("invalid-answer", "The answer to the request for an extended card is not JSON.");
    } catch (error) {
      if (!(error instanceof A2AError)) throw error;
      // The request has nothing in it that could be bad, so a plain 400 is how HTTP+JSON says "not offered".
      const isBadRequest = error.code === "http-status" && error.status === 400 && !isRpc(line.target);
      if (error.code !== "unsupported-operation" && !isBadRequest) throw error;
      const { message, text, status, rpcCode } = error;
      throw new A2AError("no-extended-card", message, { text, status, rpcCode });
    }
  }

  async #statusFrom(call: Call, options: RequestOptions): Promise<TurnEvent> {
    const {
      taskId = null,
      contextId = null,
      state,
      message,
      raw,
    } = await fetchTask(this.#line(options), call);
    const note = textOf(message?.parts ?? []);
    return { type: "task", taskId, contextId, state, text: note, parts: [], delta: "", note, result: raw };
  }

  #line({ signal, maxBytes = DEFAULT_MAX_BYTES }: RequestOptions): Line {
    const { target, fetch } = this.#surroundings;
    return { target, fetch, limit: maxBytes, signal };
  }
}

function checkId(name: string, id: unknown): void {
  if (typeof id !== "string" || id === "")
    throw invalidArgument(`"${name}" must be a string that is not empty.`);
}

function checkTurnOptions(call: string, options: TurnOptions): void {
  const kinds = {
    taskId: "other",
    contextId: "other",
    memory: "other",
    idleTimeout: "timeout",
    maxBytes: "other",
  } as const;
  checkEveryOption(call, options, kinds, refuse);
  const { taskId, contextId, maxBytes = 1 } = options;
  checkId("taskId", taskId ?? "none");
  checkId("contextId", contextId ?? "none");
  if (!(typeof maxBytes === "number" && maxBytes > 0))
    throw invalidArgument('"maxBytes" must be a number above 0.');
}
