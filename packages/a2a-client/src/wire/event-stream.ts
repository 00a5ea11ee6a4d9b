import { tooLarge } from "../errors.ts";
import { isFields, jsonIn } from "./fields.ts";

/** Reads server-sent events whose data is JSON, however their bytes are cut, and holds one event at most. */
export class EventStream {
  readonly #decoder = new TextDecoder();
  readonly #limit: number;
  #line = "";
  #endedInReturn = false;
  #data: string[] = [];
  #size = 0;
  #isError = false;

  constructor(limit: number) {
    this.#limit = limit;
  }

  *read(bytes: Uint8Array): Generator<unknown> {
    const decoded = this.#decoder.decode(bytes, { stream: true });
    if (decoded === "") return;
    const text = this.#endedInReturn && decoded.startsWith("\n") ? decoded.slice(1) : decoded;
    this.#endedInReturn = decoded.endsWith("\r");
    const pieces = text.split(/\r\n|\n|\r/);
    for (const [index, piece] of pieces.entries()) {
      this.#size += Buffer.byteLength(piece);
      if (this.#size > this.#limit) throw tooLarge("An event of the agent's answer", this.#limit);
      this.#line += piece;
      if (index < pieces.length - 1) yield* this.#endLine();
    }
  }

  /** The last event may lack its blank line. If it is no whole JSON, it was cut off. */
  *end(): Generator<unknown> {
    if (this.#line !== "") yield* this.#endLine();
    const last = jsonIn(this.#data.join("\n"));
    if (isFields(last)) yield* this.#dispatch(last);
  }

  *#endLine(): Generator<unknown> {
    const line = this.#line;
    this.#line = "";
    if (line === "") {
      const text = this.#data.join("\n");
      // Data that is no object is a keep-alive, or a marker such as [DONE].
      if (this.#isError ? text !== "" : /^\s*\{/.test(text)) yield* this.#dispatch(jsonIn(text) ?? text);
      this.#forget();
    } else if (line.startsWith("data:")) {
      // One line that is a whole object waits for no blank line, which an agent may never send.
      const whole = this.#data.length === 0 ? jsonIn(line.slice(5)) : undefined;
      if (isFields(whole)) yield* this.#dispatch(whole);
      else this.#data.push(line.slice(5));
    } else {
      if (line.startsWith("event:")) this.#isError = line.slice(6).trim() === "error";
      this.#size -= Buffer.byteLength(line);
    }
  }

  *#dispatch(document: unknown): Generator<unknown> {
    const isBareError = this.#isError && !(isFields(document) && document.error);
    this.#forget();
    yield isBareError ? { error: document } : document;
  }

  #forget(): void {
    this.#data = [];
    this.#size = 0;
    this.#isError = false;
  }
}
