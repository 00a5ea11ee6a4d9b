import { LEADING_QUESTIONS } from "../limits.ts";
import type { Series } from "./questions.ts";

const NOT_YET = Number.NEGATIVE_INFINITY;

/**
 * Divides questions into queries, for devices that read only the first (ESP8266). Each that must lead goes alone.
 * The rest share a query and take turns at its head, so a link on which all is answered gets no more packets.
 */
export function inQueries<Due extends { readonly series: Series }>(
  due: readonly Due[],
  now: number,
): Due[][] {
  const lone = due.filter(({ series }) => series.mustLead).slice(0, LEADING_QUESTIONS);
  const rest = due
    .filter((each) => !lone.includes(each))
    .sort(({ series: a }, { series: b }) => Number(a.ledAt > b.ledAt) - Number(a.ledAt < b.ledAt));
  for (const { series } of [...lone, ...rest.slice(0, 1)]) series.ledAt = now;
  // An answer ends the back-off, and takes this back.
  for (const { series } of due) series.mustLead = series.ledAt === NOT_YET && series.backOffAt < Infinity;
  return [...lone.map((each) => [each]), rest];
}
