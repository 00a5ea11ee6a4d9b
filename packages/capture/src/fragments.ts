// Joins IP fragments (RFC 791 3.2, RFC 8200 4.5) in bounded memory.

const MOST_UNFINISHED = 256;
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
    entry.fragments.push({ ...fragment, bytes: Buffer.from(fragment.bytes) });
    const whole = join(entry.fragments);
    if (whole) this.#unfinished.delete(key);
    if (this.#unfinished.size > MOST_UNFINISHED)
      this.#abandon(this.#unfinished.keys().next().value as string);
    return whole;
  }

  end(): void {
    for (const key of this.#unfinished.keys()) this.#abandon(key);
  }

  #abandon(key: string): void {
    const first = this.#unfinished.get(key)?.fragments.find(({ offset }) => offset === 0);
    this.#unfinished.delete(key);
    if (first) this.#onAbandoned(first.bytes);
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
