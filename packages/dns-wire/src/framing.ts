// RFC 1035 4.2.2: on a stream, each message follows its length in two bytes.
import { joined, uint16 } from "./bytes.ts";
import { WireError } from "./errors.ts";
import { MOST_MESSAGE_BYTES } from "./message.ts";

const LENGTH_BYTES = 2;

function checkLength(length: number, limit: number): void {
  if (length > limit) throw new WireError("too-large", `A message of ${length} bytes is over ${limit}.`);
}

/** A message as it is sent over TCP. */
export function framed(message: Uint8Array): Uint8Array {
  checkLength(message.length, MOST_MESSAGE_BYTES);
  return joined(Uint8Array.of(message.length >> 8, message.length), message);
}

/**
 * Cuts a stream into its messages.
 *
 * @example
 * const frames = new FrameReader();
 * socket.on("data", (chunk) => { for (const message of frames.read(chunk)) console.log(decode(message)); });
 */
export class FrameReader {
  readonly #limit: number;
  #unread: Uint8Array = new Uint8Array();

  constructor(limit: number = MOST_MESSAGE_BYTES) {
    this.#limit = limit;
  }

  /** The messages that `chunk` completes. Throws `too-large` on coming to one that is announced as over the limit. */
  read(chunk: Uint8Array): Iterable<Uint8Array> {
    this.#unread = joined(this.#unread, chunk);
    return this.#messages();
  }

  *#messages(): Generator<Uint8Array> {
    while (this.#unread.length >= LENGTH_BYTES) {
      const length = uint16(this.#unread, 0);
      checkLength(length, this.#limit);
      const message = this.#unread.subarray(LENGTH_BYTES, LENGTH_BYTES + length);
      if (message.length < length) return;
      this.#unread = this.#unread.subarray(LENGTH_BYTES + length);
      yield message;
    }
  }
}
