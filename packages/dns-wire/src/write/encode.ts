import { WireError } from "../errors.ts";
import { type MessageInit, MOST_MESSAGE_BYTES } from "../message.ts";
import type { ResourceRecord } from "../records.ts";
import { Output } from "./output.ts";
import { writeRdata } from "./record.ts";
import { MessageWriter } from "./writer.ts";

const writer = new MessageWriter();
const rdata = new Output(MOST_MESSAGE_BYTES);

function tooLarge(field: string): WireError {
  return new WireError(
    "too-large",
    `does not fit in the ${MOST_MESSAGE_BYTES} bytes of a DNS message`,
    field,
  );
}

/**
 * Writes a whole message, with names compressed. To fill packets of a given size, use a `MessageWriter`.
 *
 * @example
 * encode({ questions: [{ name: Name.parse("_ipp._tcp.local"), type: "PTR", class: 1, unicastResponse: false }] });
 */
export function encode(message: MessageInit): Uint8Array {
  writer.begin(message);
  message.questions?.forEach((question, index) => {
    if (!writer.question(question)) throw tooLarge(`questions[${index}]`);
  });
  message.answers?.forEach((record, index) => {
    if (!writer.answer(record)) throw tooLarge(`answers[${index}]`);
  });
  message.authorities?.forEach((record, index) => {
    if (!writer.authority(record)) throw tooLarge(`authorities[${index}]`);
  });
  message.additionals?.forEach((record, index) => {
    if (!writer.additional(record)) throw tooLarge(`additionals[${index}]`);
  });
  return writer.finish();
}

/**
 * A record's data with no name compressed: the bytes that a probe tie-break compares (RFC 6762 8.2).
 *
 * @example
 * encodeRdata({ name, type: "A", class: 1, cacheFlush: true, ttl: 120, address: "192.0.2.1" }); // 192, 0, 2, 1
 */
export function encodeRdata(record: ResourceRecord): Uint8Array {
  rdata.cutTo(0);
  writeRdata(rdata, record, "none");
  if (rdata.length > MOST_MESSAGE_BYTES) throw tooLarge("rdata");
  return rdata.copy();
}
