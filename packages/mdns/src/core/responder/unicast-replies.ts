import { Budget } from "@earshot/async-primitives";
import type { Message, ResourceRecord } from "@earshot/dns-wire";
import type { Context } from "../context.ts";
import { Deadlines, Scheduled } from "../deadlines.ts";
import { UNICAST_ANSWERS, UNICAST_PACKETS_PER_SECOND } from "../limits.ts";
import { packLegacyReply, ResponsePacker } from "../packer.ts";
import { LEGACY_TTL } from "../timing.ts";
import { additionalsFor } from "./answers.ts";
import type { OwnedRecords, OwnedSet } from "./owned.ts";
import type { Asker } from "./truncated-queries.ts";

/** Replies are charged before they are packed, at about this many answers to a packet, and the rest after. */
const ANSWERS_PER_PACKET = 8;

function depositFor(sets: readonly OwnedSet[]): number {
  return Math.ceil(sets.length / ANSWERS_PER_PACKET);
}

class Reply extends Scheduled {
  readonly asker: Asker;
  readonly sets: readonly OwnedSet[];

  constructor({ address, port, family }: Asker, sets: readonly OwnedSet[]) {
    super();
    this.asker = { address, port, family };
    this.sets = sets;
  }
}

/** Replies to a single host on one link (RFC 6762 5.4, 6.7). */
export class UnicastReplies {
  readonly #link: string;
  readonly #owned: OwnedRecords;
  readonly #context: Context;
  readonly #budget = new Budget(UNICAST_PACKETS_PER_SECOND);
  readonly #waiting = new Deadlines<Reply>();

  constructor(link: string, owned: OwnedRecords, context: Context) {
    this.#link = link;
    this.#owned = owned;
    this.#context = context;
  }

  get nextDeadline(): number {
    return this.#waiting.next;
  }

  /** False when the reply is too long or too many are being sent. */
  schedule(asker: Asker, sets: readonly OwnedSet[], delay: number, now: number): boolean {
    if (sets.length > UNICAST_ANSWERS || !this.#afford(depositFor(sets), now)) return false;
    this.#waiting.set(new Reply(asker, sets), now + delay);
    return true;
  }

  replyToLegacy({ id, questions }: Message, asker: Asker, sets: readonly OwnedSet[], now: number): void {
    if (!this.#afford(1, now)) return;
    const answers = sets.slice(0, UNICAST_ANSWERS);
    const included = new Set(answers);
    const forLegacy = (record: ResourceRecord): ResourceRecord => ({
      ...record,
      cacheFlush: false,
      ttl: Math.min(record.ttl, LEGACY_TTL),
    });
    const packet = packLegacyReply(
      id,
      questions,
      answers.flatMap((set) => set.records).map(forLegacy),
      answers.flatMap((set) => this.#newAdditionals(set, included)).map(forLegacy),
    );
    this.#send([packet], asker);
  }

  /** Returns the replies that took more packets than can be afforded, and were not sent. */
  advance(now: number): Reply[] {
    const refused: Reply[] = [];
    for (let reply = this.#waiting.takeDue(now); reply; reply = this.#waiting.takeDue(now)) {
      const included = new Set(reply.sets);
      const packer = new ResponsePacker();
      for (const set of reply.sets) {
        if (set.isActive) packer.add(set.records, this.#newAdditionals(set, included));
      }
      const packets = packer.finish();
      const owed = Math.max(packets.length - depositFor(reply.sets), 0);
      if (this.#afford(owed, now)) this.#send(packets, reply.asker);
      else refused.push(reply);
    }
    return refused;
  }

  #newAdditionals(answer: OwnedSet, included: Set<OwnedSet>): ResourceRecord[] {
    const sets = additionalsFor(answer, this.#owned).filter((set) => !included.has(set));
    for (const set of sets) included.add(set);
    return sets.flatMap((set) => set.records);
  }

  #afford(packets: number, now: number): boolean {
    if (this.#budget.spend(packets, now)) return true;
    this.#context.counters.refusedQueries++;
    return false;
  }

  #send(packets: readonly Uint8Array[], { address, port, family }: Asker): void {
    this.#context.send(packets, this.#link, family, { to: { address, port } });
  }
}
