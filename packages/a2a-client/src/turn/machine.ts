// Decides what is new in a turn, and when the turn is over. Results and the time go in; it does no I/O.
import { A2AError, type A2AErrorCode, quoting } from "../errors.ts";
import { type Part, Prose, textOf } from "../parts.ts";
import { fieldsOf } from "../wire/fields.ts";
import type { Message, Result, TaskState } from "../wire/results.ts";
import { digestOfMessage, Ledger, type Piece, type SavedLedger } from "./ledger.ts";

/** One thing that the agent said. Nothing in it was in an earlier event, but for `result`. */
export interface TurnEvent {
  readonly type: "message" | "task" | "status" | "artifact";
  readonly taskId: string | null;
  readonly contextId: string | null;
  /** Null if the event tells no state. */
  readonly state: TaskState | null;
  /** The text of its parts, or else its note. */
  readonly text: string;
  /** The parts that it adds to the reply. */
  readonly parts: readonly Part[];
  /** Those parts as text, with any line break that sets them off. Printed one after another, these are the reply. */
  readonly delta: string;
  /** What the agent says beside the reply: its progress, why it failed, or how to authorize it. */
  readonly note: string;
  /** As the agent sent it. */
  readonly result: unknown;
}

/** What a turn leaves for the next one on the same task. It is JSON, and holds none of the agent's words. */
export interface TurnMemory extends SavedLedger {
  readonly taskId: string;
  readonly status: StatusMark;
}

interface StatusMark {
  readonly state: TaskState;
  /** The digest of the agent's last message. */
  readonly message: string | null;
  readonly time: number | null;
}

export interface News {
  readonly event: TurnEvent;
  readonly pieces: readonly Piece[];
}

export interface Start {
  /** Undefined when a task is only followed. */
  readonly messageId: string | undefined;
  readonly taskId: string | undefined;
  readonly contextId: string | undefined;
  readonly memory: TurnMemory | undefined;
}

/** `send` is the one answer to a message that is not streamed. */
export type Source = "stream" | "send" | "poll";

type Phase =
  /** The task has not moved since the message was sent. */
  | "unmoved"
  | "working"
  /** In a state that A2A does not define. */
  | "unknown"
  /** Over if the stream ends here, though the agent may go on in it: it wants authorization, or has sent a message. */
  | "pausing"
  /** It has ended without a word, which the stored task may have. */
  | "wordless"
  | "over";

/** In milliseconds. The first wait before a poll is doubled up to the second. */
const [FIRST_POLL, LONGEST_POLL] = [50, 1000];
/** How long polls may fail without a break. */
const TROUBLE_PATIENCE = 15_000;
/** How long polls may find a task in these phases before it is taken as it stands. */
const PATIENCE = { unmoved: 10_000, unknown: 3000 };

const UNDER_WAY: readonly unknown[] = ["submitted", "working"];
const WAITING: readonly unknown[] = ["input-required", "auth-required"];
const ANSWERED: readonly unknown[] = ["completed", "input-required"];
const FAILURES = new Map<unknown, [A2AErrorCode, string]>([
  ["failed", ["task-failed", "The task failed"]],
  ["rejected", ["task-rejected", "The agent rejected the task"]],
  ["canceled", ["task-cancelled", "The task was cancelled"]],
]);

export class TurnMachine {
  taskId: string | null;
  contextId: string | null;
  /** Null until the agent has told one in this turn. A message that ends the turn completes it. */
  state: TaskState | null = null;

  readonly #messageId: string | undefined;
  readonly #prose = new Prose();
  #phase: Phase = "unmoved";
  #ledger = new Ledger();
  /** How the last turn left the task, and how it stands now. */
  #before: StatusMark | undefined;
  #status: StatusMark | undefined;
  #isTaskNamed = false;
  #hasAnswer = false;
  #endsInMessage = false;
  /** The last message beside the reply, which is the reply if no other comes. */
  #aside: Message | undefined;
  #words = "";
  #wait = FIRST_POLL;
  #polledSince: number | undefined;
  #troubledSince: number | undefined;

  constructor({ messageId, taskId, contextId, memory }: Start) {
    this.#messageId = messageId;
    this.taskId = taskId ?? null;
    this.contextId = contextId ?? null;
    if (isMemoryOf(taskId, memory)) this.#remember(memory.status, memory);
  }

  /** Whether the rest of a stream can be left unread. */
  get hasHeardAll(): boolean {
    return this.#phase === "over" || this.#phase === "wordless";
  }

  get isOver(): boolean {
    return this.#phase === "over";
  }

  /** Whether there is a task that has not ended, as far as is known. */
  get isOpen(): boolean {
    return this.taskId !== null && this.state !== "completed" && !FAILURES.has(this.state);
  }

  /** A message goes to a task of which nothing is known, so its earlier turns could not be told from this one. */
  get lacksMemory(): boolean {
    return this.taskId !== null && this.#messageId !== undefined && this.#before === undefined;
  }

  get memory(): TurnMemory | undefined {
    const status = this.#status ?? this.#before;
    if (this.taskId === null || !this.isOpen || !status) return undefined;
    return { taskId: this.taskId, status, ...this.#ledger.save() };
  }

  /** The error in which a turn that is over has ended, if any. */
  get failure(): A2AError | undefined {
    const { state } = this;
    if (state === null) return undefined;
    const facts = { text: this.#words, state };
    const [code, sentence] = FAILURES.get(state) ?? [];
    if (code && sentence) return new A2AError(code, quoting(sentence, this.#words), facts);
    if (isKnown(state)) return undefined;
    const unknown = `The task is in the state ${JSON.stringify(state)}, which A2A does not define`;
    return new A2AError("unknown-state", quoting(unknown, this.#words), facts);
  }

  /** Takes all of this task as said in earlier turns. One that has ended takes no message, and has no next turn. */
  recall(task: Result): void {
    if (task.state === "completed" || FAILURES.has(task.state)) return;
    const ledger = new Ledger();
    ledger.compare(task.artifacts, true);
    const last = task.message ?? task.history.findLast(({ isUsers }) => !isUsers);
    this.#remember(markOf(task, last), ledger.save());
  }

  /** Undefined if the result holds nothing new. */
  hear(result: Result, source: Source, now: number): News | undefined {
    const { type } = result;
    // An echo of the user's own message.
    if (type === "message" && !result.message) return undefined;
    this.#troubledSince = undefined;
    this.#takeIds(result);
    if (type === "task" && this.lacksMemory && this.#isOpeningSnapshot(result, source)) this.recall(result);
    if (source === "poll") this.#polledSince ??= now;
    const waited = now - (this.#polledSince ?? now);

    const earlier = this.state;
    const pieces = this.#artifactsIn(result);
    let note = "";
    let state: TaskState | null = null;
    if (type === "message") {
      pieces.push(...this.#ledger.say(result.message as Message));
      this.#endsInMessage = true;
      this.#enter(source === "stream" && this.state !== null ? "pausing" : "over");
      if (this.isOver) this.state = "completed";
    } else if (type === "artifact") {
      this.#endsInMessage = false;
      if (this.#phase === "pausing") this.#enter("working");
    } else if (this.#phase === "wordless") {
      state = this.state;
      pieces.push(...this.#answerIn(result, pieces, this.#unlessOld(result.message)));
      this.#enter("over");
    } else if (!this.#isUnmoved(result) || waited >= PATIENCE.unmoved) {
      state = result.state;
      note = this.#takeStatus(result, pieces);
      this.#enter(this.#phaseAfter(result, source, pieces, waited));
    }

    if (type === "task" && pieces.length === 0 && note === "" && this.state === earlier) return undefined;
    this.#wait = Math.min(this.#wait, LONGEST_POLL / 4);
    return this.#newsOf(result, state, pieces, note);
  }

  /**
   * An exchange has ended, by itself or in `trouble`. Gives the wait before the task is fetched, or undefined if the
   * turn is over, and throws if it cannot go on.
   *
   * A stream that was cut is followed by polls, not by a new subscription. A chunk does not say where it belongs,
   * and servers lose or repeat those that cross the start of a subscription. A whole task can be compared.
   */
  next(now: number, trouble?: { readonly error: unknown }): number | undefined {
    const isPassing = trouble !== undefined && isPassingTrouble(trouble.error);
    if (trouble && !isPassing) {
      // The task did end well, and an agent need not keep it afterwards.
      const isRefusal =
        trouble.error instanceof A2AError && !["timeout", "too-large"].includes(trouble.error.code);
      if (this.#phase !== "wordless" || !isRefusal) throw trouble.error;
      this.#enter("over");
    }
    if (this.#phase === "pausing" && !trouble) {
      if (this.#endsInMessage) this.state = "completed";
      this.#enter("over");
    }
    if (this.isOver) return undefined;
    if (this.taskId === null)
      throw trouble?.error ?? new A2AError("invalid-answer", "The agent ended its answer without a reply.");
    if (trouble) {
      this.#troubledSince ??= now;
      if (now - this.#troubledSince >= TROUBLE_PATIENCE) throw trouble.error;
    } else if (this.#phase === "wordless") return 0;
    const wait = this.#wait;
    this.#wait = Math.min(2 * wait, LONGEST_POLL);
    return wait;
  }

  #remember(status: StatusMark, ledger: SavedLedger): void {
    this.#before = status;
    this.#ledger = new Ledger(ledger);
  }

  #enter(phase: Phase): void {
    if (phase !== this.#phase) this.#polledSince = undefined;
    this.#phase = phase;
  }

  /** The first id counts: FastA2A answers a follow-up with a new task, and the 0.3 JS SDK makes one up for a failure. */
  #takeIds({ taskId, contextId }: Result): void {
    this.contextId = contextId ?? this.contextId;
    if (taskId === undefined || this.#isTaskNamed) return;
    // A new task has no earlier turn.
    if (taskId !== this.taskId)
      this.#remember({ state: "submitted", message: null, time: null }, new Ledger().save());
    this.taskId = taskId;
    this.#isTaskNamed = true;
  }

  /** With no memory to go by: whether this is the task as it was before the message came. */
  #isOpeningSnapshot(task: Result, source: Source): boolean {
    const { state, message, history } = task;
    const isAnswered = history.some(({ id }) => id === this.#messageId) && this.#lastWordIn(task);
    if (this.state !== null || !WAITING.includes(state) || isAnswered) return false;
    return source === "stream" || (message?.id !== undefined && history.some(({ id }) => id === message.id));
  }

  /** Whether a whole task still waits as the last turn left it. An update is always news. */
  #isUnmoved(task: Result): boolean {
    const before = this.#before;
    if (task.type !== "task" || this.#phase !== "unmoved") return false;
    if (before?.state !== task.state || !WAITING.includes(task.state)) return false;
    const { message, time } = markOf(task, task.message);
    if (message !== null) return message === before.message;
    return !this.#lastWordIn(task) && (time === null || before.time === null || time === before.time);
  }

  #artifactsIn({ type, artifacts, appends, state }: Result): Piece[] {
    if (type === "task") return this.#ledger.compare(artifacts, !UNDER_WAY.includes(state));
    return artifacts.flatMap((artifact) => this.#ledger.update(artifact, appends));
  }

  /** Adds to `pieces` what the status gives to the reply, and returns its note. */
  #takeStatus(result: Result, pieces: Piece[]): string {
    const { type, state } = result;
    // A question can be asked again, but in any other state the last turn's message was only left standing.
    const message =
      type === "task" && !WAITING.includes(state) ? this.#unlessOld(result.message) : result.message;
    const previous = this.#status;
    const mark = markOf(result, message ?? this.#lastWordIn(result));
    this.#status = { ...mark, message: mark.message ?? (previous ?? this.#before)?.message ?? null };
    this.state = state;
    this.#endsInMessage = false;
    if (ANSWERED.includes(state)) {
      pieces.push(...this.#answerIn(result, pieces, message));
      return "";
    }
    const said = UNDER_WAY.includes(state) ? message : (message ?? this.#lastWordIn(result));
    this.#words = textOf(said?.parts ?? []);
    if (UNDER_WAY.includes(state) && this.#words !== "") this.#aside = said;
    const isRepeated = previous?.state === state && previous.message === mark.message;
    return isRepeated ? "" : this.#words;
  }

  /** The status's message, or else the last thing that the agent said, if the reply or its question is missing. */
  #answerIn(result: Result, pieces: readonly Piece[], message: Message | undefined): Piece[] {
    const said = message ? this.#ledger.say(message) : [];
    if (message && isSpoken(message)) return said;
    const hasAnswer = this.#hasAnswer || pieces.some(isSpoken);
    if (hasAnswer && (this.state !== "input-required" || this.#aside)) return said;
    const last = this.#lastWordIn(result) ?? this.#aside;
    return last ? [...said, ...this.#ledger.say(last)] : said;
  }

  /** The agent's last message in the history, if that is of this turn. */
  #lastWordIn({ history }: Result): Message | undefined {
    const own = history.findLastIndex(({ id }) => id !== undefined && id === this.#messageId);
    const start = own >= 0 ? own : history.findLastIndex(({ isUsers }) => isUsers);
    return this.#unlessOld(history.slice(start + 1).findLast((each) => !each.isUsers && isSpoken(each)));
  }

  #unlessOld(message: Message | undefined): Message | undefined {
    return message && digestOfMessage(message) !== this.#before?.message ? message : undefined;
  }

  #phaseAfter(
    { state, isFinal, history }: Result,
    source: Source,
    pieces: readonly Piece[],
    waited: number,
  ): Phase {
    if (ANSWERED.includes(state)) {
      const hasAll = this.#hasAnswer || pieces.some(isSpoken) || source === "poll" || history.length > 0;
      return hasAll || this.taskId === null ? "over" : "wordless";
    }
    if (isFinal || FAILURES.has(state)) return "over";
    if (UNDER_WAY.includes(state)) return "working";
    if (state === "auth-required") return source === "stream" ? "pausing" : "over";
    return this.#phase === "unknown" && waited >= PATIENCE.unknown ? "over" : "unknown";
  }

  #newsOf({ type, raw }: Result, state: TaskState | null, pieces: readonly Piece[], note: string): News {
    const fresh = pieces.filter(({ restates }) => !restates);
    const write = (prose: Prose): string =>
      fresh.map(({ parts, artifact, replaces }) => prose.add(parts, artifact, replaces)).join("");
    const { taskId, contextId } = this;
    const text = write(new Prose()) || note;
    const parts = fresh.flatMap((piece) => piece.parts);
    this.#hasAnswer ||= pieces.some(isSpoken);
    return {
      event: { type, taskId, contextId, state, text, parts, delta: write(this.#prose), note, result: raw },
      pieces,
    };
  }
}

const isKnown = (state: TaskState): boolean =>
  [UNDER_WAY, WAITING, ANSWERED].some((states) => states.includes(state)) || FAILURES.has(state);

const isSpoken = ({ parts }: Message | Piece): boolean => parts.some(({ thought }) => !thought);

function markOf({ state, timestamp }: Result, message: Message | undefined): StatusMark {
  return {
    state,
    message: message ? digestOfMessage(message) : null,
    time: Date.parse(timestamp ?? "") || null,
  };
}

/** A memory may have been through a file. One that is not whole is as good as none: the task is fetched. */
function isMemoryOf(taskId: string | undefined, memory: unknown): memory is TurnMemory {
  const { taskId: owner, status, artifacts, forgotten } = fieldsOf(memory);
  const isEntry = (entry: unknown): boolean =>
    Array.isArray(entry) && entry.map((each) => typeof each).join() === "string,number,number";
  const hasLedger = Array.isArray(artifacts) && artifacts.every(isEntry) && Number.isInteger(forgotten);
  return taskId !== undefined && owner === taskId && typeof fieldsOf(status).state === "string" && hasLedger;
}

/** Trouble on the way to the agent, whose task may be working still. Node's `fetch` rejects with a TypeError. */
function isPassingTrouble(error: unknown): boolean {
  if (error instanceof A2AError)
    return error.code === "connection" || [429, 502, 503, 504].includes(error.status ?? 0);
  const { code } = fieldsOf(error);
  return code === "connection" || code === "timeout" || (error instanceof TypeError && code === undefined);
}
