import { LEADING_QUESTIONS } from "../limits.ts";
import type { DueQuestion } from "./questions.ts";

const NOT_YET = Number.NEGATIVE_INFINITY;

/**
 * Divides questions into queries, for devices that read only the first (ESP8266). Each that must lead goes alone.
 * The rest share a query and take turns at its head, so a link on which all is answered gets no more packets.
 * Families are `FAMILY_BIT`s.
 */
export function takeTurns<Due extends DueQuestion>(
  due: readonly Due[],
  firstFamily: number,
  now: number,
): (family: number) => Due[][] {
  const isAskedOn = (family: number) => (each: Due) => (each.skipFamilies & family) === 0;
  const inTurn = due.toSorted(
    ({ series: a }, { series: b }) => Number(a.ledAt > b.ledAt) - Number(a.ledAt < b.ledAt),
  );
  const asked = inTurn.filter(isAskedOn(firstFamily));
  const lone = asked.filter(({ series }) => series.mustLead).slice(0, LEADING_QUESTIONS);
  const head = asked.find((each) => !lone.includes(each));
  for (const { series } of lone.concat(head ?? [])) series.ledAt = now;
  // An answer ends the back-off, and takes this back.
  for (const { series } of asked) series.mustLead = series.ledAt === NOT_YET && series.backOffAt < Infinity;

  return (family) => {
    // Every browse opens alone, with no sign yet of such a device, so one family must do for that.
    const alone = lone.filter(({ series }) => family === firstFamily || series.type !== "PTR");
    const queries = [...alone.map((each) => [each]), inTurn.filter((each) => !alone.includes(each))];
    return queries.map((query) => query.filter(isAskedOn(family)));
  };
}
