// What the caller has been told of a task, kept as lengths and hashes so that a reply of any size takes no room.
// A saved conversation holds these hashes: changing one would make its last turn come back.
import { createHash } from "node:crypto";
import type { Part } from "../parts.ts";
import { isFields } from "../wire/fields.ts";
import type { Artifact, Message } from "../wire/results.ts";

/** New parts of the reply. */
export interface Piece {
  /** Undefined for a message. */
  readonly artifact?: string;
  /** The agent has withdrawn what this artifact held before. */
  readonly replaces?: boolean;
  /** It says the same again, but for white space: the better text to keep, and no news. */
  readonly restates?: boolean;
  readonly parts: readonly Part[];
}

export interface SavedLedger {
  readonly artifacts: readonly (readonly [key: string, length: number, hash: number])[];
  readonly forgotten: number;
}

/** Stands for a run of text, wherever it was cut. */
interface Mark {
  readonly length: number;
  readonly hash: number;
}

interface Entry {
  readonly told: Mark;
  /** Marked apart, since an artifact that is given again may lack its thoughts. They are not saved. */
  readonly thoughts?: Mark;
  /** Its words in this turn. Undefined if it is from an earlier one, and untouched. */
  readonly words: Mark | undefined;
}

/** Some agents give each chunk an id of its own. Past this many, the oldest are only counted. */
const MOST_REMEMBERED = 4096;
const LONGEST_KEY = 64;
const NOTHING: Mark = { length: 0, hash: 0x811c9dc5 | 0 };

export class Ledger {
  readonly #artifacts = new Map<string, Entry>();
  #forgotten: number;
  #lastKey: string | undefined;
  /** The words of the whole reply, and of its last message. */
  #words = NOTHING;
  #lastMessage = NOTHING;
  /** The digests of this turn's data and files. */
  readonly #attachments = new Set<string>();

  constructor(saved?: SavedLedger) {
    this.#forgotten = saved?.forgotten ?? 0;
    for (const [key, length, hash] of saved?.artifacts ?? [])
      this.#artifacts.set(key, { told: { length, hash }, words: undefined });
  }

  save(): SavedLedger {
    const artifacts = [...this.#artifacts].map(([key, { told }]) => [key, told.length, told.hash] as const);
    return { artifacts, forgotten: this.#forgotten };
  }

  /** What is new in an event that appends to an artifact, or gives all of it. */
  update({ id, parts }: Artifact, appends: boolean): Piece[] {
    const unnamed = appends && this.#lastKey ? this.#lastKey : `#${this.#forgotten + this.#artifacts.size}`;
    const key = id === undefined ? unnamed : keyOf(id);
    const entry = this.#artifacts.get(key);
    this.#lastKey = key;
    if (appends) return this.#tell(key, parts, entry);
    const rest = entry?.words && newIn(entry, parts);
    return rest ? this.#tell(key, rest, entry) : this.#replace(key, parts);
  }

  /** What is new in all the artifacts of a task. Until it `isSettled`, its store may lag behind its stream. */
  compare(artifacts: readonly Artifact[], isSettled: boolean): Piece[] {
    const whole = new Map<string, Part[]>();
    for (const [index, { id, parts }] of artifacts.entries()) {
      const key = id === undefined ? `#${index}` : keyOf(id);
      const all = whole.get(key) ?? [];
      for (const part of parts) all.push(part);
      whole.set(key, all);
    }
    return [...whole].slice(this.#forgotten).flatMap(([key, parts]) => {
      const entry = this.#artifacts.get(key);
      const rest = entry && newIn(entry, parts);
      if (rest) return rest.length > 0 ? this.#tell(key, rest, entry) : [];
      const lags = entry && !isSettled && markOf(NOTHING, spoken(parts)).length < entry.told.length;
      return lags ? [] : this.#replace(key, parts);
    });
  }

  /** What a message says that the reply has not said already. */
  say({ parts }: Message): Piece[] {
    const marks = [
      this.#words,
      this.#lastMessage,
      ...[...this.#artifacts.values()].map(({ words }) => words),
    ];
    const said = new Set(marks.flatMap((mark) => (mark?.length ? nameOf(mark) : [])));
    const isSaid = (some: readonly Part[]): boolean => said.has(nameOf(withWords(NOTHING, some)));
    const isEcho = isSaid(parts);
    const fresh = parts.filter((part) =>
      part.text === undefined
        ? !this.#attachments.has(runOf(part))
        : part.thought || !(isEcho || isSaid([part])),
    );
    this.#lastMessage = withWords(NOTHING, parts);
    this.#note(fresh);
    return fresh.length > 0 ? [{ parts: fresh }] : [];
  }

  #replace(key: string, parts: readonly Part[]): Piece[] {
    const words = this.#artifacts.get(key)?.words;
    if (!words) return this.#tell(key, parts, undefined);
    const isText = parts.every(({ text }) => text !== undefined);
    const restates = isText && words.length > 0 && isSame(words, withWords(NOTHING, parts));
    // The reply no longer says what was withdrawn.
    this.#words = NOTHING;
    this.#attachments.clear();
    this.#tell(key, parts, undefined);
    return [{ artifact: key, replaces: true, restates, parts }];
  }

  /** Without `before`, the artifact starts anew. */
  #tell(key: string, parts: readonly Part[], before: Entry | undefined): Piece[] {
    this.#artifacts.set(key, {
      told: markOf(before?.told ?? NOTHING, spoken(parts)),
      thoughts: before
        ? before.thoughts && markOf(before.thoughts, thoughtsIn(parts))
        : markOf(NOTHING, thoughtsIn(parts)),
      words: withWords(before?.words ?? NOTHING, parts),
    });
    if (this.#artifacts.size > MOST_REMEMBERED) {
      this.#artifacts.delete(this.#artifacts.keys().next().value as string);
      this.#forgotten++;
    }
    this.#note(parts);
    return parts.length > 0 ? [{ artifact: key, parts }] : [];
  }

  #note(parts: readonly Part[]): void {
    this.#words = withWords(this.#words, parts);
    for (const part of parts)
      if (part.text === undefined && this.#attachments.size < MOST_REMEMBERED)
        this.#attachments.add(runOf(part));
  }
}

export const digestOfMessage = ({ id, parts }: Message): string =>
  digest(JSON.stringify([id, parts.map(runOf)]));

const digest = (content: string | Uint8Array): string =>
  createHash("sha256").update(content).digest("base64url").slice(0, 16);

const keyOf = (id: string): string => (id.length > LONGEST_KEY ? digest(id) : id);

/** A part as text to be marked. Protobuf keeps the members of data in no order. */
function runOf({ text, data, url, bytes }: Part): string {
  const inOrder = (_name: string, value: unknown): unknown =>
    isFields(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return text ?? digest(url ?? bytes ?? JSON.stringify(data, inOrder));
}

const spoken = (parts: readonly Part[]): Part[] => parts.filter(({ thought }) => !thought);
const thoughtsIn = (parts: readonly Part[]): Part[] => parts.filter(({ thought }) => thought);

const markOf = (start: Mark, parts: readonly Part[]): Mark =>
  parts.reduce((mark, part) => extended(mark, runOf(part)), start);

const nameOf = ({ length, hash }: Mark): string => `${length} ${hash}`;

const isSame = (a: Mark, b: Mark): boolean => a.length === b.length && a.hash === b.hash;

/** FNV-1a, since a hash of `node:crypto` cannot be saved half way. Passes over code units below `least`. */
function extended({ length, hash }: Mark, text: string, least = 0): Mark {
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit < least) continue;
    hash = Math.imul(hash ^ unit, 0x01000193);
    length++;
  }
  return { length, hash };
}

/** Words are text without thoughts and white space, which an agent that repeats itself often trims. */
function withWords(mark: Mark, parts: readonly Part[]): Mark {
  return parts.reduce((sum, { text, thought }) => (text && !thought ? extended(sum, text, 0x21) : sum), mark);
}

/** What a whole artifact has beyond its entry, or undefined if it was rewritten. */
function newIn({ told, thoughts, words }: Entry, parts: readonly Part[]): Part[] | undefined {
  // An earlier turn's text that has grown within a part was rewritten, and its end alone would mean nothing.
  const rest = beyond(told, spoken(parts), words !== undefined);
  return rest && [...((thoughts && beyond(thoughts, thoughtsIn(parts), true)) ?? []), ...rest];
}

/** What follows `told` in these parts, or undefined if they do not begin with it. */
function beyond(told: Mark, parts: readonly Part[], mayCutText: boolean): Part[] | undefined {
  let mark = NOTHING;
  for (const [index, part] of parts.entries()) {
    const [run, wanted] = [runOf(part), told.length - mark.length];
    mark = extended(mark, run.slice(0, wanted));
    if (run.length <= wanted) continue;
    if (!isSame(mark, told)) return undefined;
    if (wanted === 0) return parts.slice(index);
    if (part.text === undefined || !mayCutText) return undefined;
    return [{ ...part, text: run.slice(wanted) }, ...parts.slice(index + 1)];
  }
  return isSame(mark, told) ? [] : undefined;
}
