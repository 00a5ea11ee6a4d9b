import type { Json, JsonObject } from "@earshot/agent-card";
import { invalidArgument } from "./errors.ts";

interface Labels {
  readonly mediaType?: string;
  readonly filename?: string;
  readonly metadata?: JsonObject;
  /** The agent marked it as its reasoning. It is in no `text`. */
  readonly thought?: true;
}

/** A part has one of these members. The others can be read, so that `part.text` tells the kinds apart. */
type Only<Content> = Labels &
  Content & { readonly [Other in Exclude<(typeof CONTENTS)[number], keyof Content>]?: undefined };

/** Words. */
export type TextPart = Only<{ readonly text: string }>;
/** Any JSON. */
export type DataPart = Only<{ readonly data: Json }>;
/** A file, by reference or whole. */
export type FilePart = Only<{ readonly url: string }> | Only<{ readonly bytes: Uint8Array }>;

/** One piece of a message or a reply, the same in every binding and version. */
export type Part = TextPart | DataPart | FilePart;

/** What is sent. A string is one text part. */
export type MessageContent = string | Part | readonly (string | Part)[];

const CONTENTS = ["text", "data", "url", "bytes"] as const;

const isString = (value: unknown): boolean => typeof value === "string";

const MEMBERS = new Map<string, (value: unknown) => boolean>([
  ["text", isString],
  ["data", (value) => typeof value !== "function" && typeof value !== "symbol"],
  ["url", isString],
  ["bytes", (value) => value instanceof Uint8Array],
  ["mediaType", isString],
  ["filename", isString],
  ["metadata", (value) => typeof value === "object" && value !== null && !Array.isArray(value)],
  ["thought", (value) => value === true],
]);

export function partsFrom(content: MessageContent): Part[] {
  const given: unknown[] = [content].flat();
  if (given.length === 0) throw invalidArgument("A message needs at least one part.");
  return given.map((part, index) => {
    if (typeof part === "string") return { text: part };
    const members = Object.entries(part ?? {}).filter(([, value]) => value !== undefined);
    const wrong = members.find(([name, value]) => !MEMBERS.get(name)?.(value));
    const contents = members.filter(([name]) => CONTENTS.some((each) => each === name));
    if (!wrong && contents.length === 1) return part as Part;
    throw invalidArgument(
      `Part ${index + 1} must be a string, { text }, { data }, { url } or { bytes } with a Uint8Array, and may have ` +
        `mediaType, filename and metadata.${wrong ? ` Its ${JSON.stringify(wrong[0])} does not fit.` : ""}`,
    );
  });
}

function textOfPart({ text, data, filename, mediaType, url }: Part): string {
  if (text !== undefined) return text;
  if (data !== undefined) return JSON.stringify(data);
  return `[${["file", filename, mediaType, url].filter(Boolean).join(" ")}]`;
}

/**
 * Turns parts into text as they come. Each begins a line, but for the text of one artifact: a task that is fetched
 * has a part for each chunk that was appended, and those must read as they did in the stream.
 */
export class Prose {
  #isLineOpen = false;
  /** The artifact whose text was the last thing written. */
  #flowing: string | undefined;

  add(parts: readonly Part[], artifact?: string, startsAnew = false): string {
    let written = "";
    if (startsAnew) this.#flowing = undefined;
    for (const part of parts) {
      const text = part.thought ? "" : textOfPart(part);
      if (text === "") continue;
      const flowing = part.text === undefined ? undefined : artifact;
      const goesOn = flowing !== undefined && flowing === this.#flowing;
      written += this.#isLineOpen && !goesOn ? `\n${text}` : text;
      this.#isLineOpen = !text.endsWith("\n");
      this.#flowing = flowing;
    }
    return written;
  }
}

export const textOf = (parts: readonly Part[]): string => new Prose().add(parts);
