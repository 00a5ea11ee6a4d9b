import type { ResourceRecord } from "@earshot/dns-wire";
import { ResponsePacker } from "../packer.ts";
import { recordKey } from "../records.ts";
import { BURST_GAP } from "../timing.ts";

/** The goodbyes that one link is owed (RFC 6762 10.1). */
export class Goodbyes {
  readonly #owed = new Map<string, ResourceRecord>();
  #resumeAt = Number.NEGATIVE_INFINITY;

  get isEmpty(): boolean {
    return this.#owed.size === 0;
  }

  get nextDeadline(): number {
    return this.isEmpty ? Number.POSITIVE_INFINITY : this.#resumeAt;
  }

  add(records: readonly ResourceRecord[]): void {
    for (const record of records) this.#owed.set(recordKey(record), record);
  }

  /** For records that are being announced again before their goodbye has left. */
  cancel(records: readonly ResourceRecord[]): void {
    if (this.isEmpty) return;
    for (const record of records) this.#owed.delete(recordKey(record));
  }

  advance(now: number): Uint8Array[] {
    const packer = new ResponsePacker();
    for (const [key, record] of this.#owed) {
      this.#owed.delete(key);
      // No cache-flush bit: it would also flush the records of whoever holds the name next.
      packer.add([{ ...record, ttl: 0, cacheFlush: false }]);
      if (packer.isBurstFull) {
        this.#resumeAt = now + BURST_GAP;
        break;
      }
    }
    return packer.finish();
  }
}
