import { invalid } from "./errors.ts";
import { finishHash, HASHED_LABELS, mixByte } from "./hash.ts";
import {
  escapeLabel,
  foldCase,
  type Label,
  labelBytes,
  labelEnd,
  labelText,
  parseLabels,
  toLabel,
  unescapeLabel,
} from "./label.ts";

/** RFC 6762 appendix C: 255 bytes and the final zero. */
export const MOST_NAME_BYTES = 256;

/**
 * A domain name: immutable labels of any bytes, compared without ASCII case.
 *
 * @example
 * const name = Name.parse("_ipp._tcp.local").child("Printer v1.2");
 * name.labelText(0); // Printer v1.2
 * name.toString(); // Printer v1\.2._ipp._tcp.local
 */
export class Name {
  // The escaped text stands for exactly one string of bytes, and is all that most heard names are asked for.
  // The labels are split from it when they are first needed.
  declare private readonly text: string;
  declare readonly labelCount: number;
  /** On the wire, uncompressed. */
  declare readonly byteLength: number;
  #first: Label | undefined;
  #parent: Name | undefined;
  #key: string | undefined;
  #hash = -1;

  private constructor(text: string, labelCount: number, byteLength: number) {
    this.text = text;
    this.labelCount = labelCount;
    this.byteLength = byteLength;
  }

  /** @internal */
  static readonly root: Name = new Name(".", 0, 1);

  /**
   * For text that is already as `toString` would give it. A `parent` that is known is shared, with all that it has worked out.
   * @internal
   */
  static trusted(text: string, labelCount: number, byteLength: number, parent: Name | undefined): Name {
    const name = new Name(text, labelCount, byteLength);
    name.#parent = parent;
    return name;
  }

  /** Reads dotted text, with the escapes `\.`, `\\` and `\DDD`. A final dot is optional. */
  static parse(text: string): Name {
    // No byte takes more than four characters.
    if (text.length > 4 * MOST_NAME_BYTES) throw tooLong();
    return parseLabels(text).reduceRight((name, label) => name.prepend(label), Name.root);
  }

  /** Takes each label as it is, with no escapes. Text becomes UTF-8. */
  static fromLabels(labels: readonly (string | Uint8Array)[]): Name {
    return labels.reduceRight((name: Name, label) => name.child(label), Name.root);
  }

  /** Equal exactly for equal names: a key for a Map, not for display or storage. */
  get key(): string {
    this.#key ??= foldCase(this.text);
    return this.#key;
  }

  /** A filter: equal for equal names and to `MessageReader.nameHash()`. It covers the first two labels. */
  get hash(): number {
    if (this.#hash < 0) this.#hash = this.computeHash();
    return this.#hash;
  }

  /** A copy of a label's bytes. Label 0 is the leftmost. */
  label(index: number): Uint8Array {
    return labelBytes(this.labelAt(index));
  }

  /** A label as text, with no escapes. Bytes that are not UTF-8 become U+FFFD. */
  labelText(index: number): string {
    return labelText(this.labelAt(index));
  }

  /** This name with one more label at the front, taken as it is. */
  child(label: string | Uint8Array): Name {
    return this.prepend(toLabel(label));
  }

  /** This name without its first label. The root is its own parent. */
  parent(): Name {
    this.#parent ??= this.labelCount > 1 ? this.split() : Name.root;
    return this.#parent;
  }

  equals(other: Name): boolean {
    return this === other || (this.byteLength === other.byteLength && this.key === other.key);
  }

  /** Whether this name is `suffix` or lies under it. */
  endsWith(suffix: Name): boolean {
    return this.without(this.labelCount - suffix.labelCount).equals(suffix);
  }

  /** Escaped so that `Name.parse` gives the same bytes back, with no final dot. The root is ".". */
  toString(): string {
    return this.text;
  }

  /** Spares `String(name)` and template literals the search for a way to convert. */
  [Symbol.toPrimitive](): string {
    return this.text;
  }

  toJSON(): string {
    return this.text;
  }

  /** @internal */
  get first(): Label {
    this.#first ??= this.labelCount > 0 ? unescapeLabel(this.text.slice(0, labelEnd(this.text, 0))) : "";
    return this.#first;
  }

  /** @internal */
  prepend(label: Label): Name {
    const byteLength = this.byteLength + label.length + 1;
    if (byteLength > MOST_NAME_BYTES) throw tooLong();
    const text = this.labelCount === 0 ? escapeLabel(label) : `${escapeLabel(label)}.${this.text}`;
    const child = new Name(text, this.labelCount + 1, byteLength);
    child.#first = label;
    child.#parent = this;
    return child;
  }

  private split(): Name {
    const { text, labelCount, byteLength } = this;
    return new Name(text.slice(labelEnd(text, 0) + 1), labelCount - 1, byteLength - this.first.length - 1);
  }

  private computeHash(): number {
    let hash = 0;
    for (let index = 0; index < HASHED_LABELS && index < this.labelCount; index++) {
      const label = this.without(index).first;
      hash = mixByte(hash, label.length);
      for (let at = 0; at < label.length; at++) hash = mixByte(hash, label.charCodeAt(at));
    }
    return finishHash(hash);
  }

  private without(count: number): Name {
    let name: Name = this;
    for (let left = count; left > 0; left--) name = name.parent();
    return name;
  }

  private labelAt(index: number): Label {
    if (index >>> 0 === index && index < this.labelCount) return this.without(index).first;
    throw invalid("index", `must name one of the ${this.labelCount} labels, counting from 0, not ${index}`);
  }
}

function tooLong(): Error {
  return invalid("name", `must take at most ${MOST_NAME_BYTES} bytes on the wire`);
}
