import type { Question, ResourceRecord } from "@earshot/dns-wire";
import { type Finding, judged, Skip } from "../check.ts";
import { CheckError } from "../check-error.ts";
import { isFullQuery } from "../packet-rules.ts";
import { response, sameAs } from "../records.ts";
import type { Tester } from "../tester.ts";
import { PRINT_TIME } from "../timing.ts";
import type { Packet, PrintedLine } from "../wire.ts";
import { type Offer, offerOf, recordsOf } from "./offer.ts";

/** As Earshot, Avahi, `dns-sd` and the examples of most libraries tell of a service that has gone. */
const REMOVAL = /^\s*-|\b(removed?|rmv|lost|down|gone|expired|goodbye)\b/i;

/** Which of a query's questions about it a device hears. */
export type Hearing = (questions: readonly Question[], all: readonly Question[]) => readonly Question[];

/** Plays the devices that a querier looks for, and reads what the querier prints of them. */
export class Devices {
  readonly tester: Tester;
  readonly firstQuery: Packet;
  readonly #answering = new Map<string, { records: readonly ResourceRecord[]; hears: Hearing }>();
  #offers = 0;
  #answered = 0;

  private constructor(tester: Tester, firstQuery: Packet) {
    this.tester = tester;
    this.firstQuery = firstQuery;
  }

  /** Waits until the querier has begun to browse. */
  static async meet(tester: Tester): Promise<Devices> {
    const look = (): Packet | undefined => tester.heard((packet) => isBrowse(tester, packet))[0];
    return new Devices(tester, await tester.untilStarted(look, `No query for ${tester.target.type} came.`));
  }

  get now(): number {
    return this.tester.wire.now();
  }

  offer(label: string): Offer {
    return offerOf(this.tester.target, `Earshot${label}`, ++this.#offers);
  }

  /** From now on it answers what it hears, with no additional records. Until then it answers nothing. */
  answerFor(offer: Offer, hears: Hearing = (questions) => questions): void {
    this.#answering.set(offer.label, { records: recordsOf(offer), hears });
  }

  silence(offer: Offer): void {
    this.#answering.delete(offer.label);
  }

  announce(...records: ResourceRecord[]): Promise<Packet> {
    return this.tester.send(response(...records));
  }

  /** As `Tester.until`, while the devices answer. */
  until<Value>(look: () => Value | undefined, timeout: number): Promise<Value | undefined> {
    return this.tester.until(() => {
      const { hasEnded, failure = "It has to keep browsing until it is stopped." } = this.tester.subject;
      if (hasEnded) throw new CheckError("no-service", `The command ended too soon. ${failure}`);
      this.#answer();
      return look();
    }, timeout);
  }

  async wait(milliseconds: number): Promise<void> {
    await this.until(() => undefined, milliseconds);
  }

  /** The querier's queries for the type. One-shot queries are left out: these rules are not about them. */
  browses(since?: number): Packet[] {
    return this.tester.heard((packet) => isFullQuery(packet) && isBrowse(this.tester, packet), since);
  }

  async nextBrowse(since: number, timeout: number): Promise<Packet> {
    const browse = await this.until(() => this.browses(since)[0], timeout);
    if (browse === undefined) throw new Skip(`it did not ask again in ${timeout / 1000} s`);
    return browse;
  }

  /** The lines that match, but for those that tell of a removal. */
  printed(pattern: RegExp, since?: number): PrintedLine[] {
    return this.#lines(pattern, since).filter((line) => !this.#isRemoval(line));
  }

  listing({ label }: Offer, timeout = PRINT_TIME): Promise<PrintedLine | undefined> {
    return this.until(() => this.printed(wordsPattern(label))[0], timeout);
  }

  removal({ label }: Offer, timeout: number): Promise<PrintedLine | undefined> {
    return this.until(() => this.#lines(wordsPattern(label)).find((line) => this.#isRemoval(line)), timeout);
  }

  /** Announces it whole. Skips the check if that is not printed, since nothing could be told from the output. */
  async introduce(offer: Offer): Promise<Packet> {
    const announcement = await this.announce(...recordsOf(offer));
    if (!(await this.listing(offer))) throw new Skip("it did not print a service that was announced whole");
    return announcement;
  }

  /** Whether it prints the service's name. The evidence is all that has passed since `sent`. */
  async lists(offer: Offer, sent: Packet): Promise<Finding> {
    const line = await this.listing(offer);
    return judged(line !== undefined, line ? "listed" : "not listed", this.since(sent));
  }

  since({ time }: Packet): Packet[] {
    return this.tester.transcript.filter((packet) => packet.time >= time);
  }

  #lines(pattern: RegExp, since = Number.NEGATIVE_INFINITY): PrintedLine[] {
    return this.tester.subject.output.filter(({ time, text }) => time >= since && pattern.test(text));
  }

  #isRemoval({ text }: PrintedLine): boolean {
    return (this.tester.target.removal ?? REMOVAL).test(text);
  }

  #answer(): void {
    const queries = this.tester.heard(isFullQuery).slice(this.#answered);
    this.#answered += queries.length;
    for (const { message } of queries) {
      const isKnown = (record: ResourceRecord): boolean =>
        message.answers.some((known) => sameAs(record)(known) && known.ttl >= record.ttl / 2);
      for (const { records, hears } of this.#answering.values()) {
        const heard = hears(
          message.questions.filter((asked) => records.some(({ name }) => name.equals(asked.name))),
          message.questions,
        );
        const answers = records.filter((record) => heard.some(asksFor(record)) && !isKnown(record));
        // If the capture has ended, the next wait says so.
        if (answers.length > 0) this.announce(...answers).catch(() => {});
      }
    }
  }
}

/** Matches any of the words, but not as part of a longer one. */
export function wordsPattern(...words: (string | number)[]): RegExp {
  const choices = words.map((word) => String(word).replaceAll(".", "\\."));
  return new RegExp(`(?:${choices.join("|")})(?![a-z\\d])`, "i");
}

const asksFor =
  (record: Pick<ResourceRecord, "name" | "type">) =>
  ({ name, type }: Question): boolean =>
    name.equals(record.name) && (type === record.type || type === "ANY");

function isBrowse({ target }: Tester, { message }: Packet): boolean {
  return !message.response && message.questions.some(asksFor({ name: target.type, type: "PTR" }));
}
