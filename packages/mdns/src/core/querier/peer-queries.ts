import type { Message, Question } from "@earshot/dns-wire";
import type { Family } from "../link.ts";
import { classAnswers, INTERNET_CLASS, typeAnswers } from "../records.ts";
import type { Cache } from "./cache.ts";
import { type CachedRecord, FAMILY_BIT, SAME_QUERY_TIME } from "./cached-record.ts";
import type { Questions, Series } from "./questions.ts";

/**
 * Learns from another host's multicast query: it may save us one of our own (RFC 6762 7.3), and it puts to the
 * test the records that should answer it (10.5).
 */
export function overhearQuery(
  query: Message,
  family: Family,
  cache: Cache,
  questions: Questions,
  now: number,
): void {
  // Until the whole known-answer list is in, there is no telling which answers to expect.
  if (query.truncated || query.authorities.length > 0) return;
  for (const question of query.questions) {
    if (question.unicastResponse || !classAnswers(INTERNET_CLASS, question.class)) continue;
    const series = questions.find(question.name, question.type);
    if (series === undefined && !cache.has(question.name)) continue;
    const listed = query.answers
      .filter((record) => record.name.equals(question.name) && typeAnswers(record.type, question.type))
      .map((record) => cache.find(record));
    if (
      series !== undefined &&
      listed.every((entry) => entry?.isKnownAnswer(now)) &&
      !isStarving(series, family, cache)
    ) {
      questions.notePeerQuery(series, family, now);
    }
    // Silence proves nothing of a later question, which some devices never read.
    if (question === query.questions[0]) expectAnswers(question, new Set(listed), family, cache, now);
  }
}

/** The responder may be deaf to that peer, as systemd-resolved is to its own host. So we skip only every other query. */
function isStarving({ name, type, skippedOn }: Series, family: Family, cache: Cache): boolean {
  return (
    (skippedOn & FAMILY_BIT[family]) !== 0 && cache.answering(name, type).every((entry) => !entry.isConfirmed)
  );
}

function expectAnswers(
  { name, type }: Question,
  listed: ReadonlySet<CachedRecord | undefined>,
  family: Family,
  cache: Cache,
  now: number,
): void {
  // Some devices ignore ANY and are alive all the same.
  if (type === "ANY") return;
  for (const set of cache.setsAnswering(name, type)) {
    set.doubtedAt ??= { IPv4: Number.NEGATIVE_INFINITY, IPv6: Number.NEGATIVE_INFINITY };
    if (now - set.doubtedAt[family] < SAME_QUERY_TIME) continue;
    set.doubtedAt[family] = now;
    for (const entry of set.members.values()) {
      // A host that we have heard on IPv4 alone cannot be expected to answer on IPv6.
      if (listed.has(entry) || (entry.heardOn & FAMILY_BIT[family]) === 0) continue;
      entry.noteUnanswered(now);
      if (entry.state !== "sound") cache.reschedule(entry);
    }
  }
}
