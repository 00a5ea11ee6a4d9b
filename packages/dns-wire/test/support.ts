import { decode, encode, Name, WireError } from "../src/index.ts";

export const name = Name.parse;
export const utf8 = (text) => new TextEncoder().encode(text);
export const hex = (bytes) => Buffer.from(bytes).toString("hex");
export const fromHex = (text) => new Uint8Array(Buffer.from(text.replaceAll(" ", ""), "hex"));

export const question = (owner, type = "PTR") => ({
  name: name(owner),
  type,
  class: 1,
  unicastResponse: false,
});

export function record(owner, type, fields) {
  return { name: name(owner), type, class: 1, cacheFlush: false, ttl: 120, ...fields };
}

export const a = (owner, address = "192.0.2.1") => record(owner, "A", { address });
export const ptr = (owner, target) => record(owner, "PTR", { target: name(target) });
export const srv = (owner, target) =>
  record(owner, "SRV", { priority: 1, weight: 2, port: 631, target: name(target) });

export const recordsOf = (message) => [...message.answers, ...message.authorities, ...message.additionals];
export const roundTrip = (answer) => decode(encode({ answers: [answer] })).answers[0];

export function errorOf(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof WireError) return error;
    throw error;
  }
  throw new Error("Nothing was thrown");
}

// Packets made without the writer, from nested lists of bytes.

export const u16 = (value) => [value >> 8, value & 0xff];
export const pointer = (offset) => u16(0xc000 | offset);
export const labels = (...texts) => texts.flatMap((text) => [utf8(text).length, ...utf8(text)]);

export function rawRecord(owner, type, rdata) {
  const data = rdata.flat(2);
  return [...owner.flat(), ...u16(type), 0, 1, 0, 0, 0, 120, ...u16(data.length), ...data];
}

export function packet({ flags = 0x8400, counts }, ...entries) {
  const [questions = 0, answers = 0, authorities = 0, additionals = 0] = counts;
  const header = [0, flags, questions, answers, authorities, additionals].flatMap(u16);
  return Uint8Array.from([...header, ...entries.flat(3)]);
}

export const response = (...records) => packet({ counts: [0, records.length] }, ...records);
