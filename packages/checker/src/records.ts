// Building and recognising the messages that checks exchange.

import { MDNS_PORT, type SeenPacket } from "@earshot/capture";
import { encodeRdata, type MessageInit, Name, type Question, type ResourceRecord } from "@earshot/dns-wire";
import type { Packet } from "./wire.ts";

export type RecordTest = (record: ResourceRecord) => boolean;
export type RecordOf<Type> = ResourceRecord & { readonly type: Type };

/** A host that is not on the link. */
export const STRANGER = Name.parse("earshot-conformance-stranger.local");

/** RFC 6763 9: the record that lists a service type. */
export function listingOf(type: Name): ResourceRecord {
  const name = Name.parse("_services._dns-sd._udp.local");
  return { name, type: "PTR", class: 1, cacheFlush: false, ttl: 4500, target: type };
}

export function question(name: Name, type: Question["type"], unicastResponse = false): Question {
  return { name, type, class: 1, unicastResponse };
}

export function response(...answers: ResourceRecord[]): MessageInit {
  return { response: true, authoritative: true, answers };
}

export function probe(name: Name, proposed: readonly ResourceRecord[]): MessageInit {
  return { questions: [question(name, "ANY")], authorities: proposed.map(unflushed) };
}

export function unflushed(record: ResourceRecord): ResourceRecord {
  return { ...record, cacheFlush: false };
}

/** The same name and type with data that sorts later (1) or earlier (-1) in a tie-break. */
export function rivalOf(record: RecordOf<"SRV">, order: 1 | -1): ResourceRecord {
  return { ...record, port: (record.port + order) & 0xffff };
}

/** The start of a record of the name's rightful owner. */
export const rivalHeader = (name: Name): Pick<ResourceRecord, "name" | "class" | "cacheFlush" | "ttl"> => ({
  name,
  class: 1,
  cacheFlush: true,
  ttl: 120,
});

export function rivalAddresses(name: Name): ResourceRecord[] {
  return [
    { ...rivalHeader(name), type: "A", address: "203.0.113.9" },
    { ...rivalHeader(name), type: "AAAA", address: "2001:db8::9" },
  ];
}

export const isAddress = (record: ResourceRecord): record is RecordOf<"A" | "AAAA"> =>
  record.type === "A" || record.type === "AAAA";

export const isSrv = (record: ResourceRecord): record is RecordOf<"SRV"> => record.type === "SRV";

export function named(name: Name, type?: ResourceRecord["type"]): RecordTest {
  return (record) => record.name.equals(name) && (type === undefined || record.type === type);
}

export function sameAs(wanted: ResourceRecord): RecordTest {
  return (record) =>
    named(wanted.name, wanted.type)(record) && Buffer.compare(encodeRdata(record), encodeRdata(wanted)) === 0;
}

/** What a response asserts: its records, less goodbyes. */
export function assertedIn({ message }: Pick<Packet, "message">): ResourceRecord[] {
  return message.response ? [...message.answers, ...message.additionals].filter(isLive) : [];
}

function isLive(record: ResourceRecord): boolean {
  return record.ttl > 0 && record.type !== "OPT";
}

export function asserts(test: RecordTest): (packet: Packet) => boolean {
  return (packet) => assertedIn(packet).some(test);
}

/** Like `asserts`, for the Answer section alone. */
export function answers(test: RecordTest): (packet: Packet) => boolean {
  return ({ message }) => message.response && message.answers.filter(isLive).some(test);
}

/** RFC 6762 5.1. A stack may send one beside its first probe, to hear of a conflict by unicast. */
export function isOneShot({ message, from }: Packet): boolean {
  return !message.response && message.authorities.length === 0 && from.port !== MDNS_PORT;
}

/**
 * Lenient on purpose: a question about a name that one means to own is taken as a probe, so that a responder
 * whose probes are badly formed fails the checks of their form and can still take the others.
 */
export function probesFor(name: Name): (packet: Packet) => boolean {
  return (packet) =>
    !packet.message.response &&
    !isOneShot(packet) &&
    packet.message.questions.some((asked) => asked.name.equals(name));
}

export function describeRecord(record: ResourceRecord): string {
  return isAddress(record) ? `${record.type} ${record.address}` : String(record.type);
}

export function listed(records: readonly ResourceRecord[]): string {
  return [...new Set(records.map(describeRecord))].join(", ") || "nothing";
}

export function quoted(name: Name): string {
  return JSON.stringify(name.labelText(0));
}

/** RFC 6762 8.1. A one-shot query, from another port, claims nothing. */
export function isProbe({ message, from }: SeenPacket): boolean {
  return (
    !message.response && message.opcode === 0 && message.authorities.length > 0 && from.port === MDNS_PORT
  );
}
