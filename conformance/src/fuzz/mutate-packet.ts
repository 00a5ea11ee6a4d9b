import { encode, type Message, type Name, type ResourceRecord, WireError } from "@earshot/dns-wire";
import type { Dice } from "./dice.ts";

const SECTIONS = ["answers", "authorities", "additionals"] as const;
const EDGE_BYTES = [0, 1, 0x2e, 0x3d, 0x3f, 0x40, 0x7f, 0x80, 0xc0, 0xff];
const EDGE_TTLS = [0, 1, 2, 60, 120, 4500, 2 ** 31, 2 ** 32 - 1];
const TYPE_CODES = [0, 1, 2, 5, 6, 12, 13, 15, 16, 24, 26, 28, 33, 41, 47, 250, 255, 256, 65_535];
const TXT_STRINGS = ["", "=", "a", "a=", "A=1", "__proto__=x", "constructor", "é=é", "k=\u0000"];

/** Breaks sample messages, first as records and then as bytes, so that what is broken still gets deep. */
export class PacketMutator {
  readonly #dice: Dice;
  readonly #samples: readonly Message[];
  readonly #records: readonly ResourceRecord[];

  constructor(dice: Dice, samples: readonly Message[]) {
    this.#dice = dice;
    this.#samples = samples;
    this.#records = samples.flatMap((sample) => SECTIONS.flatMap((section) => sample[section]));
  }

  /** `liveNames` are those that the stack under test holds or watches. */
  next(liveNames: readonly Name[]): Uint8Array {
    const dice = this.#dice;
    let bytes = this.#reshaped(liveNames);
    while (dice.oneIn(2)) bytes = this.damaged(bytes);
    return bytes;
  }

  #reshaped(liveNames: readonly Name[]): Uint8Array {
    const dice = this.#dice;
    const sample = dice.pick(this.#samples);
    const name = (): Name => (dice.oneIn(4) ? dice.pick(this.#records).name : dice.pick(liveNames));
    const [answers, authorities, additionals] = SECTIONS.map((section) => {
      const records = sample[section].slice(0, 8).filter(() => !dice.oneIn(6));
      while (dice.oneIn(4)) records.push(dice.pick(this.#records));
      return records.map((record) => (dice.oneIn(2) ? this.#altered(record, name) : record));
    });
    const questions = sample.questions.map((question) => ({
      name: dice.oneIn(2) ? name() : question.name,
      type: dice.oneIn(3) ? dice.pick(TYPE_CODES) : question.type,
      class: dice.oneIn(10) ? dice.pick([0, 3, 255]) : question.class,
      unicastResponse: dice.oneIn(3),
    }));
    const flags = { response: sample.response !== dice.oneIn(8), truncated: dice.oneIn(8) };
    try {
      return encode({ ...flags, questions, answers, authorities, additionals });
    } catch (error) {
      if (error instanceof WireError) return this.#reshaped(liveNames);
      throw error;
    }
  }

  #altered(record: ResourceRecord, name: () => Name): ResourceRecord {
    const dice = this.#dice;
    const txtString = (): Uint8Array =>
      dice.oneIn(2) ? dice.bytes(255) : Buffer.from(dice.pick(TXT_STRINGS));
    const changes = [
      () => ({ name: name() }),
      () => ({ name: name(), target: name(), next: name() }),
      () => ({ target: name(), priority: dice.below(3), weight: dice.below(3) }),
      () => ({ ttl: dice.pick(EDGE_TTLS) }),
      () => ({ cacheFlush: !record.cacheFlush }),
      () => ({ class: dice.pick([0, 3, 255]) }),
      () => ({ type: dice.pick(TYPE_CODES), data: dice.bytes(dice.pick([4, 16, 40, 1500])) }),
      () => ({ type: "TXT", strings: Array.from({ length: dice.below(6) }, txtString) }),
    ];
    const altered = { ...record, ...dice.pick<() => object>(changes)() } as ResourceRecord;
    return dice.oneIn(3) ? this.#altered(altered, name) : altered;
  }

  damaged(packet: Uint8Array): Uint8Array {
    const dice = this.#dice;
    const at = dice.below(packet.length);
    const overwritten = (offset: number, ...values: number[]): Uint8Array => {
      const copy = Buffer.from(packet);
      Buffer.from(values).copy(copy, Math.min(offset, copy.length));
      return copy;
    };
    const pointerTo = (offset: number): Uint8Array => overwritten(at, 0xc0 | (offset >> 8), offset & 0xff);
    const damages = [
      () => overwritten(at, dice.pick(EDGE_BYTES)),
      () => overwritten(at, (packet[at] ?? 0) + dice.pick([-1, 1])),
      () => overwritten(at, ...dice.bytes(4)),
      () => overwritten(4 + dice.below(8), dice.pick(EDGE_BYTES)),
      () => pointerTo(dice.pick([at, at + 2, 12, dice.below(packet.length + 2)])),
      () => packet.subarray(0, at),
      () => Buffer.concat([packet.subarray(0, at), packet.subarray(dice.below(packet.length))]),
    ];
    return dice.pick(damages)();
  }
}
