import { MessageWriter, type Question, type ResourceRecord } from "@earshot/dns-wire";
import { BURST_PACKETS, LARGEST_PACKET_BYTES, PACKET_BYTES } from "./limits.ts";

type Records = readonly ResourceRecord[];

const RESPONSE = { response: true, authoritative: true } as const;
const QUERY = {} as const;
const ORDINARY = { limit: PACKET_BYTES } as const;
const LARGEST = { limit: LARGEST_PACKET_BYTES } as const;

/** A question whose name is written elsewhere in the packet: a pointer, a type and a class. */
const COMPRESSED_QUESTION_BYTES = 6;

// Packing is synchronous and one packer is finished before the next starts, so one buffer serves all.
const writer = new MessageWriter({ capacity: LARGEST_PACKET_BYTES });

/** Writes all of `records` as answers, or none. */
function fitsWhole(records: Records, limit = PACKET_BYTES): boolean {
  const before = writer.mark();
  if (records.every((record) => writer.answer(record)) && writer.length <= limit) return true;
  writer.rollBack(before);
  return false;
}

abstract class Packer {
  protected readonly packets: Uint8Array[] = [];

  /** Whether to stop adding, and send the rest after a pause. */
  get isBurstFull(): boolean {
    return this.packets.length >= BURST_PACKETS;
  }

  finish(): Uint8Array[] {
    this.closePacket();
    return this.packets;
  }

  protected abstract closePacket(): void;
}

/**
 * Fills responses, keeping each answer in one packet with its additional records. Sections must be written in
 * order, so all goes in as answers to learn what fits, and the packet is written again if it has additionals.
 */
export class ResponsePacker extends Packer {
  #answers: ResourceRecord[] = [];
  #additionals: ResourceRecord[] = [];
  #lastGroupBytes = 0;

  constructor() {
    super();
    writer.begin(RESPONSE, ORDINARY);
  }

  /** Also when the last packet has no room for more of the same: one more answer would leave in a packet alone. */
  override get isBurstFull(): boolean {
    const isPacketFull = writer.length + this.#lastGroupBytes > PACKET_BYTES;
    return this.packets.length + Number(isPacketFull) >= BURST_PACKETS;
  }

  add(answers: Records, additionals: Records = []): void {
    const group = additionals.length === 0 ? answers : [...answers, ...additionals];
    const lengthBefore = writer.length;
    if (fitsWhole(group)) {
      this.#lastGroupBytes = writer.length - lengthBefore;
    } else {
      this.closePacket();
      if (!fitsWhole(group)) {
        this.#spill(group);
        return;
      }
    }
    this.#answers.push(...answers);
    this.#additionals.push(...additionals);
  }

  #spill(records: Records): void {
    if (records.length > 1) {
      for (const record of records) this.add([record]);
      return;
    }
    // RFC 6762 17: a packet that needs fragmenting holds one record.
    writer.begin(RESPONSE, LARGEST);
    if (fitsWhole(records, LARGEST_PACKET_BYTES)) this.packets.push(writer.finish());
    writer.begin(RESPONSE, ORDINARY);
  }

  protected closePacket(): void {
    if (this.#answers.length === 0) return;
    if (this.#additionals.length > 0) {
      writer.begin(RESPONSE, ORDINARY);
      for (const record of this.#answers) writer.answer(record);
      for (const record of this.#additionals) writer.additional(record);
    }
    this.packets.push(writer.finish());
    this.#answers = [];
    this.#additionals = [];
    writer.begin(RESPONSE, ORDINARY);
  }
}

/** Fills probes, keeping each name's question in one packet with its proposed records (RFC 6762 8.2). */
export class ProbePacker extends Packer {
  #questions: Question[] = [];
  #proposed: ResourceRecord[] = [];

  constructor() {
    super();
    writer.begin(QUERY, ORDINARY);
  }

  /** `proposed` is in tie-break order, so that if only its start fits, rivals still agree on the winner. */
  add(question: Question, proposed: Records): void {
    if (!this.#fits(proposed)) {
      this.closePacket();
      let count = proposed.length;
      while (!this.#fits(proposed.slice(0, count))) count--;
      if (count < proposed.length) {
        this.#questions = [question];
        this.#proposed = proposed.slice(0, Math.max(count, 1));
        this.closePacket();
        return;
      }
    }
    this.#questions.push(question);
    this.#proposed.push(...proposed);
  }

  #fits(records: Records): boolean {
    return fitsWhole(records, PACKET_BYTES - COMPRESSED_QUESTION_BYTES * (this.#questions.length + 1));
  }

  protected closePacket(): void {
    if (this.#questions.length === 0) return;
    writer.begin(QUERY, LARGEST);
    for (const question of this.#questions) writer.question(question);
    for (const record of this.#proposed) writer.authority(record);
    this.packets.push(writer.finish());
    this.#questions = [];
    this.#proposed = [];
    writer.begin(QUERY, ORDINARY);
  }
}

export interface Asking {
  readonly question: Question;
  readonly knownAnswers: Records;
}

/** Packs questions, each packet followed by the known answers that overflow it (RFC 6762 7.2). */
export function packQueries(askings: readonly Asking[], id = 0): Uint8Array[] {
  const packets: Uint8Array[] = [];
  for (let next = 0; next < askings.length; ) {
    const first = next;
    writer.begin({ id }, ORDINARY);
    while (next < askings.length && writer.question((askings[next] as Asking).question)) next++;
    for (const record of askings.slice(first, next).flatMap(({ knownAnswers }) => knownAnswers)) {
      if (writer.answer(record)) continue;
      packets.push(writer.finish({ truncated: true }));
      writer.begin(QUERY, ORDINARY);
      writer.answer(record);
    }
    packets.push(writer.finish());
  }
  return packets;
}

/** The single packet that a conventional resolver expects (RFC 6762 6.7, 18.14). */
export function packLegacyReply(
  id: number,
  questions: readonly Question[],
  answers: Records,
  additionals: Records,
): Uint8Array {
  const write = (limit: number, records: Records): boolean => {
    writer.begin({ ...RESPONSE, id }, { limit, compressSrvTargets: false });
    return questions.every((each) => writer.question(each)) && records.every((each) => writer.answer(each));
  };
  if (write(PACKET_BYTES, answers)) {
    additionals.every((record) => writer.additional(record));
    return writer.finish();
  }
  const isOneLargeRecord = answers.length === 1 && write(LARGEST_PACKET_BYTES, answers);
  return writer.finish({ truncated: !isOneLargeRecord });
}
