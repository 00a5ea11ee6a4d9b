import { invalid } from "./errors.ts";
import { HASH_MASK, mixByte, WEIGHT } from "./hash.ts";
import { escapeLabel, foldCase, type Label, labelBytes, labelText, parseLabels, toLabel } from "./label.ts";

export const MOST_NAME_BYTES = 255;

/**
 * A domain name: immutable labels of any bytes, compared without ASCII case.
 *
 * @example
 * const name = Name.parse("_ipp._tcp.local").child("Printer v1.2");
 * name.labelText(0); // Printer v1.2
 * name.toString(); // Printer v1\.2._ipp._tcp.local
 */
export class Name {
  // A name is a label and the name after it, as in a compressed packet, so suffixes and their caches are shared.
  /** @internal */
  declare readonly first: Label;
  /** @internal */
  declare readonly rest: Name | undefined;
  declare readonly labelCount: number;
  /** On the wire, uncompressed. */
  declare readonly byteLength: number;
  #key: string | undefined;
  #text: string | undefined;
  #hash = -1;

  private constructor(first: Label, rest: Name | undefined) {
    this.first = first;
    this.rest = rest;
    this.labelCount = rest === undefined ? 0 : rest.labelCount + 1;
    this.byteLength = rest === undefined ? 1 : rest.byteLength + first.length + 1;
  }

  /** @internal */
  static readonly root: Name = new Name("", undefined);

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
    const { first, rest } = this;
    this.#key ??= rest === undefined ? "" : String.fromCharCode(first.length) + foldCase(first) + rest.key;
    return this.#key;
  }

  /** A small integer that is equal for equal names, and to `MessageReader.nameHash()`. */
  get hash(): number {
    if (this.#hash < 0) this.#hash = this.#computeHash();
    return this.#hash;
  }

  /** A copy of a label's bytes. Label 0 is the leftmost. */
  label(index: number): Uint8Array {
    return labelBytes(this.#labelAt(index));
  }

  /** A label as text, with no escapes. Bytes that are not UTF-8 become U+FFFD. */
  labelText(index: number): string {
    return labelText(this.#labelAt(index));
  }

  /** This name with one more label at the front, taken as it is. */
  child(label: string | Uint8Array): Name {
    return this.prepend(toLabel(label));
  }

  /** This name without its first label. The root is its own parent. */
  parent(): Name {
    return this.rest ?? this;
  }

  equals(other: Name): boolean {
    return this === other || (this.byteLength === other.byteLength && this.key === other.key);
  }

  /** Whether this name is `suffix` or lies under it. */
  endsWith(suffix: Name): boolean {
    return this.#without(this.labelCount - suffix.labelCount).equals(suffix);
  }

  /** Escaped so that `Name.parse` gives the same bytes back, with no final dot. The root is ".". */
  toString(): string {
    this.#text ??= this.#computeText();
    return this.#text;
  }

  toJSON(): string {
    return this.toString();
  }

  /** @internal */
  prepend(label: Label): Name {
    if (this.byteLength + label.length >= MOST_NAME_BYTES) throw tooLong();
    return new Name(label, this);
  }

  #computeText(): string {
    const { first, rest } = this;
    if (rest === undefined) return ".";
    return rest.labelCount === 0 ? escapeLabel(first) : `${escapeLabel(first)}.${rest.toString()}`;
  }

  #computeHash(): number {
    const { first, rest } = this;
    if (rest === undefined) return 0;
    let hash = first.length;
    for (let at = 0; at < first.length; at++) hash = mixByte(hash, first.charCodeAt(at));
    return (hash + Math.imul(rest.hash, WEIGHT)) & HASH_MASK;
  }

  #without(count: number): Name {
    let name: Name = this;
    for (let left = count; left > 0; left--) name = name.parent();
    return name;
  }

  #labelAt(index: number): Label {
    if (index >>> 0 === index && index < this.labelCount) return this.#without(index).first;
    throw invalid("index", `must name one of the ${this.labelCount} labels, counting from 0, not ${index}`);
  }
}

function tooLong(): Error {
  return invalid("name", `must take at most ${MOST_NAME_BYTES} bytes on the wire`);
}
