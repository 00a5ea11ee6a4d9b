// Joins IP fragments (RFC 791 3.2, RFC 8200 4.5) in bounded memory.

const MOST_UNFINISHED = 256;
/** Of them all. There is room for that many mDNS packets of the greatest size, 9000 bytes. */
const MOST_BYTES = 4 << 20;
/** An mDNS packet of 9000 bytes takes 17 at the least MTU. */
const MOST_FRAGMENTS = 64;
/** After this many milliseconds, the same id is another datagram's. */
const LIFETIME = 30_000;

export interface Fragment {
  readonly offset: number;
  readonly isLast: boolean;
  readonly bytes: Buffer;
}

export class Reassembler {
  readonly #unfinished = new Map<string, { readonly since: number; readonly fragments: Fragment[] }>();
  readonly #onAbandoned: (start: Buffer) => void;
  #bytes = 0;

  /** `onAbandoned` gets the first fragment of each payload that never became whole. */
  constructor(onAbandoned: (start: Buffer) => void) {
    this.#onAbandoned = onAbandoned;
  }

  /** The whole payload, if this fragment completes it. */
  add(key: string, time: number, fragment: Fragment): Buffer | undefined {
    const old = this.#unfinished.get(key);
    if (old && (time - old.since > LIFETIME || old.fragments.length >= MOST_FRAGMENTS)) this.#abandon(key);
    const entry = this.#unfinished.get(key) ?? { since: time, fragments: [] };
    this.#unfinished.set(key, entry);
    // Not from Buffer's pool, where a few bytes would hold on to a whole slab.
    entry.fragments.push({ ...fragment, bytes: Buffer.from(new Uint8Array(fragment.bytes).buffer) });
    this.#bytes += fragment.bytes.length;
    const whole = join(entry.fragments);
    if (whole) this.#take(key);
    while (this.#unfinished.size > MOST_UNFINISHED || this.#bytes > MOST_BYTES)
      this.#abandon(this.#unfinished.keys().next().value as string);
    return whole;
  }

  end(): void {
    for (const key of this.#unfinished.keys()) this.#abandon(key);
  }

  #abandon(key: string): void {
    const first = this.#take(key).find(({ offset }) => offset === 0);
    if (first) this.#onAbandoned(first.bytes);
  }

  #take(key: string): readonly Fragment[] {
    const fragments = this.#unfinished.get(key)?.fragments ?? [];
    this.#unfinished.delete(key);
    for (const { bytes } of fragments) this.#bytes -= bytes.length;
    return fragments;
  }
}

/** Fragments may come in any order, and more than once. */
function join(fragments: readonly Fragment[]): Buffer | undefined {
  const parts: Buffer[] = [];
  let length = 0;
  for (const { offset, isLast, bytes } of fragments.toSorted((a, b) => a.offset - b.offset)) {
    if (offset > length) return undefined;
    parts.push(bytes.subarray(length - offset));
    length = Math.max(length, offset + bytes.length);
    if (isLast) return Buffer.concat(parts);
  }
  return undefined;
}
