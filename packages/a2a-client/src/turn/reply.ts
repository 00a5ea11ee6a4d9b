import { A2AError, tooLarge } from "../errors.ts";
import { type Part, Prose } from "../parts.ts";
import type { TaskState } from "../wire/results.ts";
import type { Piece } from "./ledger.ts";

/** All that an agent said in one turn. */
export interface Reply {
  /** The parts as text, without thoughts. Data is JSON, and a file is `[file NAME TYPE URL]`. */
  readonly text: string;
  readonly parts: readonly Part[];
  /** Only `completed` is success. With `input-required` the text is a question, and with `auth-required` a demand. */
  readonly state: TaskState;
  /** Null if the agent answered with a message alone. */
  readonly taskId: string | null;
  readonly contextId: string | null;
}

interface Section {
  readonly parts: Part[];
  size: number;
}

/** A part takes far more room than a byte of text, so the limit on bytes would not bound very small ones. */
const MOST_PARTS = 500_000;

/** Gathers pieces into a reply: each artifact in one place, and as the agent last had it. */
export class ReplyCollector {
  /** By the key of an artifact, or the number of a message. */
  readonly #sections = new Map<string | number, Section>();
  readonly #limit: number;
  #size = 0;
  #count = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  add({ artifact, replaces, parts }: Piece): void {
    const key = artifact ?? this.#sections.size;
    const before = this.#sections.get(key);
    if (before && replaces) {
      this.#size -= before.size;
      this.#count -= before.parts.length;
    }
    const section = before && !replaces ? before : { parts: [], size: 0 };
    this.#sections.set(key, section);
    for (const [index, part] of parts.entries()) {
      const last = section.parts.at(-1);
      const joins =
        index === 0 && last?.text !== undefined && part.text !== undefined && last.thought === part.thought;
      if (joins) section.parts[section.parts.length - 1] = { ...last, text: last.text + part.text };
      else section.parts.push(part);
      if (!joins && ++this.#count > MOST_PARTS)
        throw new A2AError("too-large", `The agent's reply has more than ${MOST_PARTS} parts.`);
      const size = sizeOf(joins ? { text: part.text } : part);
      section.size += size;
      this.#size += size;
      if (this.#size > this.#limit) throw tooLarge("The agent's reply", this.#limit);
    }
  }

  content(): Pick<Reply, "text" | "parts"> {
    const prose = new Prose();
    const sections = [...this.#sections];
    return {
      text: sections
        .map(([key, { parts }]) => prose.add(parts, typeof key === "string" ? key : undefined))
        .join(""),
      parts: sections.flatMap(([, { parts }]) => parts),
    };
  }
}

function sizeOf({ text, bytes, ...rest }: Part): number {
  const others = Object.keys(rest).length > 0 ? Buffer.byteLength(JSON.stringify(rest)) : 0;
  return others + (bytes ? Math.max(bytes.length, 1) : Buffer.byteLength(text ?? ""));
}
