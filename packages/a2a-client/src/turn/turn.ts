// The I/O of one turn, and its timers. What any of it means is the machine's to say.
import { randomUUID } from "node:crypto";
import { abortable, type Clock, deferred, onAbort } from "@earshot/async-primitives";
import { A2AError, invalidArgument } from "../errors.ts";
import type { Part } from "../parts.ts";
import { type FetchResponse, fetchTask, type Line, open, resultsOf } from "../wire/exchange.ts";
import { type Call, getCall, messageCall } from "../wire/requests.ts";
import type { Result, TaskState } from "../wire/results.ts";
import { type News, type Source, type TurnEvent, TurnMachine, type TurnMemory } from "./machine.ts";
import { type Reply, ReplyCollector } from "./reply.ts";

export interface TurnOptions {
  /** The task to go on with, such as one that has asked a question. */
  readonly taskId?: string | null | undefined;
  readonly contextId?: string | null | undefined;
  /** Of the last turn on that task. Without it, the task is fetched before the message is sent. */
  readonly memory?: TurnMemory | undefined;
  /** Ends the turn with its reason. The task is not cancelled. */
  readonly signal?: AbortSignal | undefined;
  /** The milliseconds for which the agent may say nothing new. Keep-alives do not count. No limit by default. */
  readonly idleTimeout?: number | undefined;
  /** The most that `collect` gathers: 16 MiB by default. One event may be that large, or this if it is more. */
  readonly maxBytes?: number | undefined;
}

export interface Surroundings extends Pick<Line, "target" | "fetch"> {
  readonly streams: boolean;
  readonly clock: Pick<Clock, "now" | "after">;
}

export const DEFAULT_MAX_BYTES = 16 * 2 ** 20;
/** Enough to find the agent's last words. The 0.3 JS SDK gives no history unless it is asked. */
const HISTORY_LENGTH = 16;

/** One message and all that answers it. Nothing is sent until it is iterated or collected, which can be done once. */
export class Turn implements AsyncIterable<TurnEvent> {
  readonly #surroundings: Surroundings;
  readonly #options: TurnOptions;
  readonly #machine: TurnMachine;
  readonly #message: Call | undefined;
  #hasBegun = false;

  /** @internal */
  constructor(surroundings: Surroundings, parts: readonly Part[] | undefined, options: TurnOptions) {
    const ids = { taskId: options.taskId ?? undefined, contextId: options.contextId ?? undefined };
    const outgoing = parts && { messageId: randomUUID(), ...ids, parts };
    this.#surroundings = surroundings;
    this.#options = options;
    this.#machine = new TurnMachine({ messageId: outgoing?.messageId, ...ids, memory: options.memory });
    this.#message = outgoing && messageCall(surroundings.target, outgoing, surroundings.streams);
  }

  get taskId(): string | null {
    return this.#machine.taskId;
  }

  get contextId(): string | null {
    return this.#machine.contextId;
  }

  /** Null until the agent has told one in this turn. */
  get state(): TaskState | null {
    return this.#machine.state;
  }

  /** Whether there is a task that has not ended: one to cancel, or to send the next message to. */
  get isOpen(): boolean {
    return this.#machine.isOpen;
  }

  /** For the next turn, while the task is open. */
  get memory(): TurnMemory | undefined {
    return this.#machine.memory;
  }

  /** Reads from the agent only as fast as the events are taken. A task that fails yields that event, then throws. */
  async *[Symbol.asyncIterator](): AsyncGenerator<TurnEvent, void> {
    for await (const { event } of this.#run()) yield event;
  }

  /** Also ends at `auth-required`, where iterating waits for the stream: the caller must see what is asked for. */
  async collect(): Promise<Reply> {
    const reply = new ReplyCollector(this.#options.maxBytes ?? DEFAULT_MAX_BYTES);
    try {
      for await (const { event, pieces } of this.#run()) {
        for (const piece of pieces) reply.add(piece);
        if (event.state !== "auth-required") continue;
        if (event.note !== "") reply.add({ parts: [{ text: event.note }] });
        break;
      }
    } catch (error) {
      throw this.#withIds(error);
    }
    return {
      ...reply.content(),
      state: this.state ?? "unknown",
      taskId: this.taskId,
      contextId: this.contextId,
    };
  }

  async *#run(): AsyncGenerator<News, void> {
    if (this.#hasBegun) throw invalidArgument("A turn can be read only once.");
    this.#hasBegun = true;
    const { signal, idleTimeout, maxBytes = 0 } = this.#options;
    const { target, fetch, clock } = this.#surroundings;
    const ending = new AbortController();
    const line = { target, fetch, limit: Math.max(maxBytes, DEFAULT_MAX_BYTES), signal: ending.signal };
    const timeOut = (): void =>
      ending.abort(new A2AError("timeout", `The agent has said nothing new for ${idleTimeout} ms.`));
    const awaitNews = (): (() => void) | undefined =>
      idleTimeout === undefined || idleTimeout === Infinity ? undefined : clock.after(idleTimeout, timeOut);

    const stopListening = onAbort(signal, () => ending.abort(signal?.reason));
    let stopTimer = awaitNews();
    try {
      for await (const news of this.#converse(line)) {
        // The time that the caller takes is not the agent's silence.
        stopTimer?.();
        yield news;
        if (!this.#machine.isOver) ending.signal.throwIfAborted();
        stopTimer = awaitNews();
      }
      const { failure } = this.#machine;
      if (failure) throw failure;
    } catch (error) {
      throw this.#withIds(error);
    } finally {
      stopTimer?.();
      stopListening();
    }
  }

  async *#converse(line: Line): AsyncGenerator<News, void> {
    const machine = this.#machine;
    const { clock, streams } = this.#surroundings;
    const poll = (): Promise<Result> =>
      fetchTask(line, getCall(line.target, machine.taskId ?? "", HISTORY_LENGTH));
    // Whatever is wrong with the agent or the task, the message will meet it too.
    if (machine.lacksMemory) await poll().then((task) => machine.recall(task), ignore);

    let response: FetchResponse | undefined = this.#message && (await open(line, this.#message));
    for (;;) {
      const source: Source = !response ? "poll" : streams ? "stream" : "send";
      let trouble: { error: unknown } | undefined;
      try {
        for await (const result of response ? resultsOf(response, line) : [await poll()]) {
          const news = machine.hear(result, source, clock.now());
          if (news) yield news;
          if (machine.hasHeardAll) break;
        }
      } catch (error) {
        line.signal?.throwIfAborted();
        trouble = { error: error instanceof RangeError ? tooDeep(error) : error };
      }
      const wait = machine.next(clock.now(), trouble);
      if (wait === undefined) return;
      const { promise, resolve } = deferred();
      await abortable(promise, line.signal).finally(clock.after(wait, resolve));
      response = undefined;
    }
  }

  #withIds(error: unknown): unknown {
    const { taskId, contextId } = this;
    return error instanceof A2AError ? Object.assign(error, { taskId, contextId }) : error;
  }
}

const ignore = (): void => {};

/** `JSON.parse` reads what `JSON.stringify` has no stack to write. */
const tooDeep = (cause: RangeError): A2AError =>
  new A2AError("too-large", "The data in the agent's answer is nested too deeply.", {}, { cause });
