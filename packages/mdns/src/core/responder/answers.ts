import type { Question } from "@earshot/dns-wire";
import { classAnswers, INTERNET_CLASS, isAddressType, typeAnswers } from "../records.ts";
import type { OwnedName, OwnedRecords, OwnedSet } from "./owned.ts";

/** RFC 6762 6, 6.1: the sets that answer a question about `node`, or else the NSEC that denies it. */
export function answersTo(question: Question, node: OwnedName): OwnedSet[] {
  const answers: OwnedSet[] = [];
  for (const set of node.sets.values()) {
    if (set.isActive && typeAnswers(set.type, question.type) && classAnswers(set.class, question.class)) {
      answers.push(set);
    }
  }
  if (answers.length > 0 || !classAnswers(INTERNET_CLASS, question.class)) return answers;
  const denial = node.denial();
  return denial?.isActive ? [denial] : [];
}

/** RFC 6762 6.2 and RFC 6763 12: what the asker would have to ask for next. May include `answer` itself. */
export function additionalsFor(answer: OwnedSet, owned: OwnedRecords): OwnedSet[] {
  if (isAddressType(answer.type)) return addressesOf(answer.node);
  // Loops, because this runs for every answer sent and `flatMap` is several times slower.
  const sets: OwnedSet[] = [];
  for (const record of answer.records) {
    if (record.type === "SRV") sets.push(...addressesOf(owned.get(record.target)));
    if (record.type !== "PTR") continue;
    const instance = activeSetsOf(owned.get(record.target), "SRV", "TXT");
    sets.push(...instance);
    for (const set of instance) sets.push(...additionalsFor(set, owned));
  }
  return sets;
}

function addressesOf(node: OwnedName | undefined): OwnedSet[] {
  const sets = activeSetsOf(node, "A", "AAAA");
  const denial = sets.length === 1 ? node?.denial() : undefined;
  return denial === undefined ? sets : [...sets, denial];
}

function activeSetsOf(node: OwnedName | undefined, ...types: readonly OwnedSet["type"][]): OwnedSet[] {
  // A name that nobody holds alone has only shared records, and may have thousands.
  if (node?.owner === undefined) return [];
  return [...node.sets.values()].filter((set) => set.isActive && types.includes(set.type));
}
