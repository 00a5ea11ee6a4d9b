import type { ResourceRecord } from "@earshot/dns-wire";
import { recordKey } from "../records.ts";
import { ECHO_TIME } from "../timing.ts";

/** Records that were ours a moment ago. A bridge or reflector may still bring them back, and that is no conflict. */
export class Echoes {
  // Two generations, so that forgetting needs neither a timer nor a scan.
  #young = new Map<string, number>();
  #old = new Map<string, number>();
  #turnedAt = Number.NEGATIVE_INFINITY;

  expect(records: readonly ResourceRecord[], now: number): void {
    if (now - this.#turnedAt > ECHO_TIME) {
      this.#old = this.#young;
      this.#young = new Map();
      this.#turnedAt = now;
    }
    for (const record of records) this.#young.set(recordKey(record), now + ECHO_TIME);
  }

  includes(record: ResourceRecord, now: number): boolean {
    const key = recordKey(record);
    return now < (this.#young.get(key) ?? this.#old.get(key) ?? now);
  }
}
