// The rules that one packet can be seen to break. The checker holds its subject to them, and
// `earshot monitor --summary` every host of a capture.
import { isUtf8 } from "node:buffer";
import { brokenIn, describeBroken, MDNS_PORT, type SeenPacket } from "@earshot/capture";
import { encodeRdata, type Name, type ResourceRecord } from "@earshot/dns-wire";
import type { CheckSummary } from "./check.ts";
import { serviceTypeOf } from "./names.ts";
import { assertedIn, isAddress, isProbe, isSrv, quoted } from "./records.ts";

/** A service that is known to be the sender's. */
export interface ServiceNames {
  readonly instance: Name;
  readonly host: Name;
}

export interface PacketRule extends CheckSummary {
  appliesTo(packet: SeenPacket): boolean;
  /** What is wrong, or `false` for each part that is right. */
  faultsIn(packet: SeenPacket, services: readonly ServiceNames[]): readonly (string | false)[];
}

export function faultsUnder(
  rule: PacketRule,
  packet: SeenPacket,
  services: readonly ServiceNames[],
): string[] {
  return rule.appliesTo(packet) ? rule.faultsIn(packet, services).filter((fault) => fault !== false) : [];
}

const EQUALS_SIGN = 0x3d;
const TC = 0x0200;
/** Clearing it is only a SHOULD. */
const RD = 0x0100;
const flagsOf = ({ bytes }: SeenPacket): number => ((bytes[2] ?? 0) << 8) | (bytes[3] ?? 0);

const isResponse = ({ message }: SeenPacket): boolean => message.response;
const isMulticastResponse = ({ message, multicast }: SeenPacket): boolean => message.response && multicast;
const isLegacyReply = ({ message, multicast, to }: SeenPacket): boolean =>
  message.response && !multicast && to.port !== MDNS_PORT;
/** A query from another port is a one-shot (RFC 6762 5.1), which has the form of plain DNS. */
export const isFullQuery = ({ message, multicast, from, headless }: SeenPacket): boolean =>
  !message.response && !headless && multicast && from.port === MDNS_PORT;

/** Whether it is the SRV, the TXT or an address of one of the services. */
function isUnique(record: ResourceRecord, services: readonly ServiceNames[]): boolean {
  if (isAddress(record)) return services.some(({ host }) => host.equals(record.name));
  return record.type !== "NSEC" && services.some(({ instance }) => instance.equals(record.name));
}

function txtsIn(packet: SeenPacket, services: readonly ServiceNames[]): (readonly Uint8Array[])[] {
  return assertedIn(packet).flatMap((record) =>
    record.type === "TXT" && isUnique(record, services) ? [record.strings] : [],
  );
}

export const wellFormed: PacketRule = {
  id: "well-formed",
  rule: "6762-18.14-b",
  level: "MUST",
  expected: "every record of every packet can be decoded",
  appliesTo: ({ missing }) => missing === 0,
  faultsIn: (packet) =>
    packet.headless ? ["no whole header"] : brokenIn(packet).slice(0, 3).map(describeBroken),
};

export const responseId: PacketRule = {
  id: "response-id",
  rule: "6762-18.1-c",
  level: "MUST",
  expected: "multicast responses have id 0",
  appliesTo: isMulticastResponse,
  faultsIn: ({ message }) => [message.id !== 0 && `id ${message.id}`],
};

export const responseFlags: PacketRule = {
  id: "response-flags",
  rule: "6762-18.4-a",
  level: "MUST",
  expected: "responses have AA set, and OPCODE, TC, RA, Z, AD, CD and RCODE clear",
  appliesTo: isResponse,
  faultsIn(packet) {
    const flags = flagsOf(packet);
    // RFC 6762 18.5: a legacy reply may be truncated.
    const free = isLegacyReply(packet) ? RD | TC : RD;
    return [(flags & ~free) !== 0x8400 && `flags 0x${flags.toString(16)}`];
  },
};

export const noQuestions: PacketRule = {
  id: "no-questions",
  rule: "6762-6-d",
  level: "MUST",
  expected: "multicast responses hold no question",
  appliesTo: isMulticastResponse,
  faultsIn: ({ message }) => [message.questions.length > 0 && "a question"],
};

export const sourcePort: PacketRule = {
  id: "source-port",
  rule: "6762-6-h",
  level: "MUST",
  expected: "responses come from port 5353",
  appliesTo: isResponse,
  faultsIn: ({ from }) => [from.port !== MDNS_PORT && `port ${from.port}`],
};

export const hopLimit: PacketRule = {
  id: "hop-limit",
  rule: "6762-11-a",
  level: "SHOULD",
  expected: "responses, unicast ones too, have an IP TTL or hop limit of 255",
  appliesTo: (packet) => isResponse(packet) && packet.hopLimit !== undefined,
  faultsIn: ({ hopLimit, multicast }) => [
    hopLimit !== 255 && `${hopLimit} by ${multicast ? "multicast" : "unicast"}`,
  ],
};

export const flushOnUnique: PacketRule = {
  id: "flush-on-unique",
  rule: "6762-10.2-b",
  level: "MUST",
  expected: "the SRV, TXT and addresses are multicast with the cache-flush bit",
  appliesTo: isMulticastResponse,
  faultsIn: (packet, services) =>
    assertedIn(packet).map(
      (record) => !record.cacheFlush && isUnique(record, services) && `${record.type} without it`,
    ),
};

export const noFlushOnShared: PacketRule = {
  id: "no-flush-on-shared",
  rule: "6762-10.2-c",
  level: "MUST",
  expected: "no cache-flush bit on the service's PTR, nor in any query",
  appliesTo: () => true,
  faultsIn(packet) {
    const { response, answers, authorities } = packet.message;
    if (!response) {
      return [...answers, ...authorities].map(
        ({ cacheFlush, type }) => cacheFlush && `set on ${type} in a query`,
      );
    }
    return assertedIn(packet).map(
      ({ cacheFlush, type, name }) => cacheFlush && type === "PTR" && !!serviceTypeOf(name) && "set on PTR",
    );
  },
};

export const ttls: PacketRule = {
  id: "ttls",
  rule: "6762-10-a",
  level: "SHOULD",
  expected: "TTLs of 120 s for the SRV and addresses, and 4500 s for the PTR and TXT",
  appliesTo: isMulticastResponse,
  faultsIn: (packet, services) =>
    assertedIn(packet).map((record) => {
      if (record.ttl === (isSrv(record) || isAddress(record) ? 120 : 4500)) return false;
      const isListing =
        record.type === "PTR" && services.some(({ instance }) => instance.equals(record.target));
      return (isListing || isUnique(record, services)) && `${record.type} ${record.ttl} s`;
    }),
};

export const instanceName: PacketRule = {
  id: "instance-name",
  rule: "6763-4.1.1-a",
  level: "MUST",
  expected: "the instance name is UTF-8 in NFC, with no control character",
  appliesTo: isResponse,
  faultsIn: (_, services) =>
    services.map(({ instance }) => {
      const [label, text] = [instance.label(0), instance.labelText(0)];
      const holds =
        isUtf8(label) && text === text.normalize() && label.every((byte) => byte >= 32 && byte !== 127);
      return !holds && quoted(instance);
    }),
};

export const hasTxt: PacketRule = {
  id: "has-txt",
  rule: "6763-6-a",
  level: "MUST",
  expected: "the instance has a TXT of at least one string",
  appliesTo: isResponse,
  faultsIn: (packet, services) =>
    txtsIn(packet, services).map((strings) => strings.length === 0 && "empty data"),
};

export const txtKeys: PacketRule = {
  id: "txt-keys",
  rule: "6763-6.4-a",
  level: "MUST",
  expected: "each TXT key is at least one character of printable ASCII",
  appliesTo: isResponse,
  faultsIn: (packet, services) =>
    txtsIn(packet, services).flatMap((strings) =>
      strings.map((entry) => {
        const end = entry.findIndex((byte) => byte === EQUALS_SIGN || byte < 32 || byte > 126);
        if (end < 0 || (end > 0 && entry[end] === EQUALS_SIGN)) return false;
        return `key ${JSON.stringify(Buffer.from(entry).toString("latin1").split("=")[0])}`;
      }),
    ),
};

export const legacyForm: PacketRule = {
  id: "legacy-form",
  rule: "6762-6.7-b",
  level: "MUST",
  expected: "a legacy reply repeats the id and the question, and has no cache-flush bit",
  appliesTo: isLegacyReply,
  faultsIn: (packet) => [
    packet.message.questions.length + packet.message.skipped.length === 0 && "no question",
    assertedIn(packet).some(({ cacheFlush }) => cacheFlush) && "cache-flush bit set",
  ],
};

export const legacyTtl: PacketRule = {
  id: "legacy-ttl",
  rule: "6762-6.7-c",
  level: "SHOULD",
  expected: "no TTL in a legacy reply is over 10 s",
  appliesTo: isLegacyReply,
  faultsIn: (packet) => assertedIn(packet).map(({ ttl }) => ttl > 10 && `${ttl} s`),
};

export const legacySrvTarget: PacketRule = {
  id: "legacy-srv-target",
  rule: "6762-18.14-c",
  level: "MUST",
  expected: "the SRV target in a legacy reply is not compressed",
  appliesTo: isLegacyReply,
  faultsIn: (packet) =>
    assertedIn(packet)
      .filter(isSrv)
      .map((srv) => !Buffer.from(packet.bytes).includes(Buffer.from(encodeRdata(srv))) && "compressed"),
};

export const probeQuestion: PacketRule = {
  id: "probe-question",
  rule: "6762-8.1-b",
  level: "SHOULD",
  expected: "probes ask for type ANY",
  appliesTo: isProbe,
  faultsIn: ({ message: { questions, authorities } }) =>
    questions.map(
      ({ name, type }) =>
        type !== "ANY" &&
        authorities.some((proposed) => proposed.name.equals(name)) &&
        // A question of its own may share the packet.
        !questions.some((other) => other.type === "ANY" && other.name.equals(name)) &&
        `asks for ${type}`,
    ),
};

export const queryFlags: PacketRule = {
  id: "query-flags",
  rule: "6762-18.4-a",
  level: "MUST",
  expected: "queries from port 5353 have OPCODE, AA, RA, Z, AD, CD and RCODE clear",
  appliesTo: isFullQuery,
  faultsIn: (packet) => [(flagsOf(packet) & ~(TC | RD)) !== 0 && `flags 0x${flagsOf(packet).toString(16)}`],
};

export const queryId: PacketRule = {
  id: "query-id",
  rule: "6762-18.1-b",
  level: "SHOULD",
  expected: "queries from port 5353 have id 0",
  appliesTo: isFullQuery,
  faultsIn: ({ message }) => [message.id !== 0 && `id ${message.id}`],
};

export const PACKET_RULES: readonly PacketRule[] = [
  ...[
    wellFormed,
    responseId,
    responseFlags,
    noQuestions,
    sourcePort,
    hopLimit,
    flushOnUnique,
    noFlushOnShared,
  ],
  ...[ttls, instanceName, hasTxt, txtKeys, legacyForm, legacyTtl, legacySrvTarget],
  ...[probeQuestion, queryFlags, queryId],
];

/** It takes two packets to break, so the checker and the summary each judge it in their own way. */
export const onceASecond: CheckSummary = {
  id: "once-a-second",
  rule: "6762-6-k",
  level: "MUST",
  expected: "however often it is asked, it multicasts a record at most once a second",
};
