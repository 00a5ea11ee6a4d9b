import type { Message, Question, ResourceRecord } from "@earshot/dns-wire";
import type { Context } from "./context.ts";
import { LEADING_QUESTIONS } from "./limits.ts";
import { type IncomingDatagram, type Link, MDNS_PORT } from "./link.ts";
import { packQueries } from "./packer.ts";
import { isAddressType } from "./records.ts";
import { isOnLink } from "./subnet.ts";
import { LEGACY_TTL } from "./timing.ts";

/** How long replies are taken, in milliseconds. */
export const ONE_SHOT_TIME = 1000;
/** How long the normal query takes to be answered (RFC 6762 6). */
const CONFIRMATION_TIME = 150;

const keyOf = ({ name, type }: Question): string => `${type} ${name.key}`;

/** What of a reply may be cached. Not a denial, which would end the normal query, nor a goodbye. */
export function hintsIn({ answers, additionals }: Message): ResourceRecord[] {
  return [...answers, ...additionals]
    .filter(({ type, ttl }) => type !== "NSEC" && ttl > 0)
    .map((record) => ({ ...record, ttl: Math.min(record.ttl, LEGACY_TTL), cacheFlush: false }));
}

/**
 * One-shot queries on one link (RFC 6762 5.1). They leave from a port of our own, so responders reply at once and
 * by unicast (6.7), whatever they have just multicast. A firewall may drop the replies: nothing depends on them.
 */
export class OneShots {
  /** By then multicast should have confirmed the hints. */
  confirmedBy = Number.NEGATIVE_INFINITY;
  readonly #context: Context;
  readonly #isOn: boolean;
  #unsent: Question[] = [];
  /** Oldest first. */
  readonly #awaited = new Map<string, { readonly id: number; readonly until: number }>();

  constructor(context: Context, isOn: boolean) {
    this.#context = context;
    this.#isOn = isOn;
  }

  ask(question: Question, normalQueryAt?: number): void {
    if (!this.#isOn) return;
    this.#unsent.push(question);
    if (normalQueryAt !== undefined) this.confirmedBy = normalQueryAt + CONFIRMATION_TIME;
  }

  /** Sends what has been asked, but no question whose replies are still awaited. */
  advance(link: Link, now: number): void {
    if (this.#unsent.length === 0) return;
    for (const [key, { until }] of this.#awaited) {
      if (now < until) break;
      this.#awaited.delete(key);
    }
    const query = { id: 1 + Math.floor(this.#context.random() * 0xffff), until: now + ONE_SHOT_TIME };
    const questions = this.#unsent.filter(
      (question) => !this.#awaited.has(keyOf(question)) && this.#awaited.set(keyOf(question), query),
    );
    this.#unsent = [];
    for (const [index, family] of link.families.entries()) {
      // A PTR draws a reply from every host that has the service, so one family must do.
      const asked = questions.filter(({ type }) => type !== "PTR" || index === 0);
      // Avahi's reply ends at 512 bytes, with a warning in its log for each record more. So each PTR has its own.
      const pointers = asked.filter(({ type }) => type === "PTR").slice(0, LEADING_QUESTIONS);
      const groups = [
        ...pointers.map((question) => [question]),
        asked.filter(({ type }) => type !== "PTR" && !isAddressType(type)),
        asked.filter(({ type }) => isAddressType(type)),
      ];
      for (const group of groups) {
        const askings = group.map((question) => ({ question, knownAnswers: [] }));
        this.#context.send(packQueries(askings, query.id), link.name, family, { oneShot: true });
      }
    }
  }

  /** Whether a neighbour is replying, in time, to a question of ours. */
  isReply({ id, response, questions }: Message, from: IncomingDatagram, link: Link, now: number): boolean {
    const isOurs = (question: Question): boolean => {
      const query = this.#awaited.get(keyOf(question));
      return query?.id === id && now < query.until;
    };
    return response && from.port === MDNS_PORT && questions.some(isOurs) && isOnLink(link, from.address);
  }
}
