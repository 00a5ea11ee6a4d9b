import type { Name } from "../name.ts";

const BUCKETS = 512;
const NONE = -1;

function bucketOf(name: Name): number {
  return (name.hash + name.byteLength) & (BUCKETS - 1);
}

/** With case: a pointer to another spelling would change the name's bytes. */
function isSpelledAlike(one: Name, other: Name): boolean {
  return one.byteLength === other.byteLength && one.toString() === other.toString();
}

/** Where each name was written: a hash table whose chains run newest first, so that undoing is popping. */
export class Suffixes {
  readonly #newest = new Int16Array(BUCKETS).fill(NONE);
  readonly #older: number[] = [];
  readonly #names: Name[] = [];
  readonly #offsets: number[] = [];
  #count = 0;

  find(name: Name): number | undefined {
    let entry = this.#newest[bucketOf(name)] as number;
    for (; entry !== NONE; entry = this.#older[entry] as number) {
      if (isSpelledAlike(this.#names[entry] as Name, name)) return this.#offsets[entry];
    }
    return undefined;
  }

  add(name: Name, offset: number): void {
    const bucket = bucketOf(name);
    const entry = this.#count++;
    this.#older[entry] = this.#newest[bucket] as number;
    this.#names[entry] = name;
    this.#offsets[entry] = offset;
    this.#newest[bucket] = entry;
  }

  forgetFrom(offset: number): void {
    while (this.#count > 0 && (this.#offsets[this.#count - 1] as number) >= offset) {
      const entry = --this.#count;
      this.#newest[bucketOf(this.#names[entry] as Name)] = this.#older[entry] as number;
    }
  }
}
