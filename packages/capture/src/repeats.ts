const SLOTS = 1024;
/** With `SLOTS`, this bounds the memory. */
const MOST_BYTES = 1500;

/**
 * Remembers what was made of a payload. Much of a link's traffic is the same bytes again: on the other family, or
 * a minute later. Only what has come twice is kept, so traffic that never repeats costs one hash.
 */
export class Repeats<Value> {
  readonly #hashes = new Int32Array(SLOTS);
  readonly #kept = new Map<number, { readonly bytes: Buffer; readonly value: Value }>();

  /** `make` has to depend on `bytes` alone. */
  of(bytes: Uint8Array, make: () => Value): Value {
    if (bytes.length > MOST_BYTES) return make();
    let hash = bytes.length;
    for (let at = 0; at < bytes.length; at++) hash = (Math.imul(hash, 31) + (bytes[at] as number)) | 0;
    const slot = (hash ^ (hash >>> 16)) & (SLOTS - 1);
    const kept = this.#kept.get(slot);
    if (kept?.bytes.equals(bytes)) return kept.value;
    const value = make();
    if (this.#hashes[slot] === hash) this.#kept.set(slot, { bytes: Buffer.from(bytes), value });
    this.#hashes[slot] = hash;
    return value;
  }
}
