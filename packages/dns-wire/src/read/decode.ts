import type { Message, Skipped } from "../message.ts";
import type { Question, ResourceRecord } from "../records.ts";
import { MessageReader } from "./reader.ts";

/**
 * Reads a whole message, which shares no memory with `bytes`. Broken entries are stepped over and listed in
 * `skipped`. The only error is `short-header`.
 *
 * @example
 * for (const record of decode(packet).answers) console.log(`${record.name} ${record.type}`);
 */
export function decode(bytes: Uint8Array): Message {
  const reader = new MessageReader(bytes);
  const questions: Question[] = [];
  const answers: ResourceRecord[] = [];
  const authorities: ResourceRecord[] = [];
  const additionals: ResourceRecord[] = [];
  const skipped: Skipped[] = [];

  while (reader.next()) {
    const { section } = reader;
    if (section === "question") {
      const question = reader.tryQuestion();
      if (typeof question === "string") skipped.push(reader.skipped(question));
      else questions.push(question);
      continue;
    }
    const record = reader.tryRecord();
    if (typeof record === "string") skipped.push(reader.skipped(record));
    else if (section === "answer") answers.push(record);
    else if (section === "authority") authorities.push(record);
    else additionals.push(record);
  }
  if (reader.hasEntriesLeft) skipped.push(reader.skipped("cut-short"));

  return {
    id: reader.id,
    response: reader.response,
    opcode: reader.opcode,
    authoritative: reader.authoritative,
    truncated: reader.truncated,
    recursionDesired: reader.recursionDesired,
    recursionAvailable: reader.recursionAvailable,
    rcode: reader.rcode,
    questions,
    answers,
    authorities,
    additionals,
    skipped,
  };
}
