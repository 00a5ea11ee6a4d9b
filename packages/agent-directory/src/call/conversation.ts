import type { A2AClient, Fetch, MessageContent, Turn, TurnEvent } from "@earshot/a2a-client";
import { abortable, deferred, type WaitOptions } from "@earshot/async-primitives";
import type { Agent, Conversation, Reply, SavedConversation } from "../agent.ts";
import { checkEveryOption, invalid } from "../arguments.ts";
import { AgentError, fromClient, markedUnsent } from "../errors.ts";
import type { Listing } from "../list/listings.ts";
import {
  type Candidate,
  failOver,
  type Home,
  homeAt,
  type Matches,
  placesAtHome,
  placesForNew,
} from "./dispatch.ts";
import { clientOn, plainFetchOn } from "./fetch.ts";
import type { Line } from "./line.ts";
import { type ConversationOptions, TURN_KINDS, type TurnOptions } from "./options.ts";
import { type Asker, findOwner } from "./owner.ts";
import { sameAt } from "./request.ts";
import { type State, saved } from "./saved.ts";

/** How often `cancel` looks whether the turn under way has a task yet. */
const TASK_POLL = 10;
const WAITING: readonly unknown[] = ["input-required", "auth-required"];
/** By which an agent says that a task takes nothing more. */
const TASK_IS_OVER: readonly unknown[] = ["task-not-found", "task-not-cancelable", "unsupported-operation"];

type Rest = { readonly rest: readonly TurnEvent[]; readonly failures: readonly unknown[] };
type Begin = (client: A2AClient, options: Parameters<A2AClient["send"]>[1]) => Turn;

/** Opens one with the next match in turn, or with the replica that has the ids which are given. */
export async function openConversation(
  matches: Matches,
  options: ConversationOptions,
  given?: Home,
): Promise<Conversation> {
  const { contextId = null, taskId, signal, headers } = options;
  if (contextId === "" || taskId === "") throw invalid("contextId and taskId must not be empty.");
  const { directory, sharedStore } = matches;
  const asker: Asker = {
    task: (line, id, signal) => clientOn(line, plainFetchOn(line, headers)).getTask(id, { signal }),
    isNotFound: (error) => Object(error).code === "task-not-found",
    hasContext: (line, id, signal) => clientOn(line, plainFetchOn(line, headers)).hasContext(id, { signal }),
  };
  const home =
    !given && (contextId || taskId)
      ? await findOwner({ contextId, taskId }, matches, asker, { signal, mayBeNew: false }).catch((error) =>
          Promise.reject(fromClient(error)),
        )
      : given;
  const [chosen] = home ? [directory.listings.get(home.id)] : await matches.next(signal);
  const task = taskId ? { id: taskId, isWaiting: true } : null;
  const state = { agent: (chosen as Listing).id, home: home ?? null, sharedStore, contextId, task };
  return new OpenConversation(matches, options, chosen as Listing, state);
}

export class OpenConversation implements Conversation {
  readonly #matches: Matches;
  readonly #options: ConversationOptions;
  #listing: Listing;
  #state: State;
  /** The turns that are under way, or wait to be. */
  #turns = 0;
  #lastTurn: Promise<void> = Promise.resolve();
  /** Set while a stream waits for its reader. */
  #makeWay: (() => void) | undefined;
  #running: { readonly turn: Turn; readonly client: A2AClient } | undefined;

  constructor(matches: Matches, options: ConversationOptions, listing: Listing, state: State) {
    this.#matches = matches;
    this.#options = options;
    this.#listing = listing;
    this.#state = state;
  }

  get agent(): Agent {
    return (this.#matches.directory.listings.current(this.#listing) ?? this.#listing).snapshot;
  }

  get contextId(): string | null {
    return this.#now().contextId;
  }

  get place(): string | null {
    return this.#state.home?.place || null;
  }

  get taskId(): string | null {
    return this.#now().task?.id ?? null;
  }

  toJSON(): SavedConversation {
    return saved(this.#now());
  }

  async send(content: MessageContent, options: TurnOptions = {}): Promise<Reply> {
    checkEveryOption("send", options, TURN_KINDS);
    const end = await this.#takeTurn(options.signal);
    try {
      const reply = await this.#begin(options, this.#sending(content), (turn) => turn.collect());
      return { ...reply, agent: this.agent };
    } catch (error) {
      throw this.#failed(error);
    } finally {
      end();
    }
  }

  stream(content: MessageContent, options: TurnOptions = {}): AsyncGenerator<TurnEvent, void> {
    checkEveryOption("stream", options, TURN_KINDS);
    return this.#events(options, this.#sending(content));
  }

  follow(options: TurnOptions = {}): AsyncGenerator<TurnEvent, void> {
    checkEveryOption("follow", options, TURN_KINDS);
    return this.#events(options, (client, given) => {
      const { task, contextId } = this.#state;
      if (!task) throw invalid("The conversation has no open task to follow.");
      return client.follow(task.id, { ...given, contextId, memory: task.memory });
    });
  }

  async cancel(options: WaitOptions = {}): Promise<TurnEvent | null> {
    checkEveryOption("cancel", options, {});
    const { signal } = options;
    const { wireClock } = this.#matches.directory.settings;
    // The message may be on its way, and the agent has yet to name its task.
    while (this.#turns > 0 && !this.#running?.turn.taskId && !this.#running?.turn.state) {
      const { promise, resolve } = deferred();
      await abortable(promise, signal).finally(wireClock.after(TASK_POLL, resolve));
    }
    const { task } = this.#now();
    if (!task) return null;
    const ask = (client: A2AClient): Promise<TurnEvent> => client.cancelTask(task.id, { signal });
    try {
      // A place that is withdrawn may still be at work on the turn.
      const event = await (this.#running ? ask(this.#running.client) : this.#call(signal, ask));
      if (this.#state.task?.id === task.id) this.#state = { ...this.#state, task: null };
      return event;
    } catch (error) {
      throw this.#failed(error);
    }
  }

  #sending(content: MessageContent): Begin {
    return (client, options) => {
      const { task, contextId } = this.#state;
      return client.send(content, {
        ...options,
        contextId,
        ...(task?.isWaiting && { taskId: task.id, memory: task.memory }),
      });
    };
  }

  async *#events(options: TurnOptions, begin: Begin): AsyncGenerator<TurnEvent, void> {
    const end = await this.#takeTurn(options.signal);
    let events: AsyncGenerator<TurnEvent, void> | undefined;
    let ahead: Promise<Rest> | undefined;
    try {
      let next = await this.#begin(options, begin, (turn) => {
        events = turn[Symbol.asyncIterator]();
        return events.next();
      });
      const begun = events as AsyncGenerator<TurnEvent, void>;
      for (; !next.done; next = await begun.next()) {
        this.#makeWay = () => {
          ahead ??= this.#restOf(begun).finally(end);
        };
        yield next.value;
        if (ahead) break;
        this.#makeWay = undefined;
      }
    } catch (error) {
      throw this.#failed(error);
    } finally {
      if (!ahead) await Promise.resolve(events?.return()).finally(end);
    }
    const { rest = [], failures = [] } = (await ahead) ?? {};
    yield* rest;
    for (const failure of failures) throw failure;
  }

  /** Reads a stream to its end for a reader who has begun another turn, and may be waiting for that. */
  async #restOf(events: AsyncGenerator<TurnEvent, void>): Promise<Rest> {
    const rest: TurnEvent[] = [];
    try {
      // After this state the stream may stay open for good.
      while (this.#running?.turn.state !== "auth-required") {
        const { done, value } = await events.next();
        if (done) break;
        rest.push(value);
      }
      await events.return();
      return { rest, failures: [] };
    } catch (error) {
      return { rest, failures: [this.#failed(error)] };
    }
  }

  /** Waits for the turns before this one, and gives the function that ends it. */
  async #takeTurn(signal: AbortSignal | undefined): Promise<() => void> {
    const [before, ended] = [this.#lastTurn, deferred()];
    this.#lastTurn = before.then(() => ended.promise);
    this.#turns++;
    this.#makeWay?.();
    const leave = (): void => {
      this.#turns--;
      ended.resolve();
    };
    try {
      await abortable(before, signal);
    } catch (error) {
      leave();
      throw error;
    }
    return () => {
      [this.#state, this.#running, this.#makeWay] = [this.#now(), undefined, undefined];
      leave();
    };
  }

  #begin<Result>(given: TurnOptions, begin: Begin, read: (turn: Turn) => Promise<Result>): Promise<Result> {
    const { signal, idleTimeout = this.#options.idleTimeout, maxBytes = this.#options.maxBytes } = given;
    return this.#call(signal, (client) => {
      this.#running = { client, turn: begin(client, { signal, idleTimeout, maxBytes }) };
      return read(this.#running.turn);
    });
  }

  #call<Result>(
    signal: AbortSignal | undefined,
    call: (client: A2AClient) => Promise<Result>,
  ): Promise<Result> {
    return failOver(
      () => this.#places(signal),
      (line) => call(clientOn(line, this.#fetchOn(line))),
    );
  }

  #places(signal: AbortSignal | undefined): AsyncIterable<Candidate> {
    const { home } = this.#state;
    return home
      ? placesAtHome(home, this.#matches, signal)
      : placesForNew(this.#matches, signal, this.#listing);
  }

  /** With a shared store, a turn whose replica has died is followed to its end at another. */
  #fetchOn(first: Line): Fetch {
    const fetchOn = (line: Line): Fetch => {
      line.onSent = () => {
        this.#listing = line.place.listing;
        this.#state = { ...this.#state, agent: this.#listing.id, home: homeAt(line.place) };
      };
      return plainFetchOn(line, this.#options.headers);
    };
    return (url, request) => {
      if (!first.hasSent || !this.#state.sharedStore) return fetchOn(first)(url, request);
      return failOver(
        () => this.#places(request.signal),
        async (line) => {
          const there = sameAt(line.place.endpoint, url, first.place.endpoint);
          if (there) return await fetchOn(line)(there, request);
          throw markedUnsent(
            new AgentError(
              "no-shared-binding",
              "No replica is left that speaks as the one that began the turn.",
            ),
          );
        },
      ).catch((error) => {
        // The next replica may be on its way, and a broken connection is what the client tries again.
        throw error.code === "gone" ? new AgentError("connection", error.message, { cause: error }) : error;
      });
    };
  }

  /** With all that the turn under way has learnt. */
  #now(): State {
    const turn = this.#running?.turn;
    if (!turn || (turn.state === null && turn.taskId === null)) return this.#state;
    const isWaiting =
      turn.state === null
        ? (this.#state.task?.isWaiting ?? false) && this.#state.task?.id === turn.taskId
        : WAITING.includes(turn.state);
    const task = turn.isOpen && turn.taskId ? { id: turn.taskId, isWaiting, memory: turn.memory } : null;
    return { ...this.#state, contextId: turn.contextId ?? this.#state.contextId, task };
  }

  /** A task that takes nothing more would otherwise fail every later message. */
  #failed(error: unknown): unknown {
    const failure = fromClient(error);
    if (failure instanceof AgentError && TASK_IS_OVER.includes(failure.code) && !this.#running?.turn.state)
      [this.#state, this.#running] = [{ ...this.#now(), task: null }, undefined];
    return failure;
  }
}
