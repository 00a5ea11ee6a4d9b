import type { ResourceRecord } from "@earshot/dns-wire";
import { Deadlines } from "../deadlines.ts";
import type { OneShots } from "../one-shots.ts";
import { ProbePacker } from "../packer.ts";
import { BURST_GAP, FIRST_PROBE_DELAY, PROBE_COUNT, PROBE_GAP, pickFrom } from "../timing.ts";
import type { OwnedName, OwnedRecords, Registration } from "./owned.ts";
import { compareRecords } from "./tie-break.ts";

/** What a probe proposes for a name, in tie-break order. */
export function proposalFor(node: OwnedName): ResourceRecord[] {
  return [...node.sets.values()]
    .filter((set) => set.unique)
    .flatMap((set) => set.records.map((record) => ({ ...record, cacheFlush: false })))
    .sort(compareRecords);
}

/** Probing on one link (RFC 6762 8.1). */
export class Prober {
  readonly #owned: OwnedRecords;
  readonly #oneShots: OneShots;
  readonly #random: () => number;
  readonly #probing = new Deadlines<Registration>();
  /** When the next first probe leaves. Names claimed before then join it, and so share every packet. */
  #nextStart: number | undefined;
  #resumeAt = Number.NEGATIVE_INFINITY;

  constructor(owned: OwnedRecords, oneShots: OneShots, random: () => number) {
    this.#oneShots = oneShots;
    this.#owned = owned;
    this.#random = random;
  }

  get nextDeadline(): number {
    return Math.max(this.#probing.next, this.#resumeAt);
  }

  /** Starts afresh, after `pause` if there is one and else after the usual random delay. */
  start(registration: Registration, pause: number, now: number): void {
    registration.setActive(false);
    registration.probesSent = 0;
    if (pause > 0) {
      this.#probing.set(registration, now + pause);
      return;
    }
    if (this.#nextStart === undefined || this.#probing.next > this.#nextStart) {
      this.#nextStart = now + pickFrom(FIRST_PROBE_DELAY, this.#random);
    }
    this.#probing.set(registration, this.#nextStart);
  }

  stop(registration: Registration): void {
    this.#probing.delete(registration);
  }

  advance(now: number): { probes: Uint8Array[]; won: Registration[] } {
    if (now >= (this.#nextStart ?? now)) this.#nextStart = undefined;
    const packer = new ProbePacker();
    const won: Registration[] = [];
    while (!packer.isBurstFull) {
      const registration = this.#probing.takeDue(now);
      if (registration === undefined) break;
      if (registration.probesSent < PROBE_COUNT) {
        this.#probe(registration, packer);
      } else if (!this.#awaitsHost(registration)) {
        won.push(registration);
        continue;
      }
      this.#probing.set(registration, now + PROBE_GAP);
    }
    if (packer.isBurstFull) this.#resumeAt = now + BURST_GAP;
    return { probes: packer.finish(), won };
  }

  #probe(registration: Registration, packer: ProbePacker): void {
    registration.probesSent++;
    for (const node of registration.names) {
      const proposed = proposalFor(node);
      const { class: proposedClass } = proposed[0] as ResourceRecord;
      // Never QU: a unicast reply reaches only one of the programs that share the port (RFC 6762 15.1).
      const question = {
        name: node.name,
        type: "ANY",
        class: proposedClass,
        unicastResponse: false,
      } as const;
      packer.add(question, proposed);
      // Apple's responder ignores QM probes for a second after it has sent the record, but answers this.
      if (registration.probesSent === 1 && !registration.claim.isAnnounced) this.#oneShots.ask(question);
    }
  }

  /** An SRV must not be announced while the host name that it points at may yet prove to be another's. */
  #awaitsHost({ sets }: Registration): boolean {
    return sets.some(({ records }) =>
      records.some((record) => {
        const host = record.type === "SRV" ? this.#owned.get(record.target)?.owner : undefined;
        return host !== undefined && !host.isActive && host.probesSent < PROBE_COUNT;
      }),
    );
  }
}
