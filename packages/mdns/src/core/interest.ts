import { MessageReader, type Name } from "@earshot/dns-wire";
import type { Overhearer } from "./watch.ts";

/** The hashes of every name that is claimed, watched or cached: a packet with none of them needs no decoding. */
export class Interest {
  /** While there is one, every response is of interest. */
  readonly overhearers = new Set<Overhearer>();
  readonly #holders = new Map<number, number>();

  add({ hash }: Name): void {
    this.#holders.set(hash, (this.#holders.get(hash) ?? 0) + 1);
  }

  remove({ hash }: Name): void {
    const left = (this.#holders.get(hash) ?? 0) - 1;
    if (left > 0) this.#holders.set(hash, left);
    else this.#holders.delete(hash);
  }

  isTouchedBy(packet: Uint8Array): boolean {
    const reader = new MessageReader(packet);
    // RFC 6762 7.2: each part of a long known-answer list puts off our reply, whatever it lists.
    if (reader.truncated && !reader.response) return true;
    if (reader.response && this.overhearers.size > 0) return true;
    while (reader.next()) {
      if (this.#holders.has(reader.nameHash())) return true;
    }
    return false;
  }
}
