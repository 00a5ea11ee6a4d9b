// One packet, for people and for programs.

import { brokenIn, describeBroken, MDNS_PORT, type NumberedPacket, Repeats } from "@earshot/capture";
import type { Conflict } from "@earshot/checker";
import { isProbe } from "@earshot/checker";
import type { Message, Question, ResourceRecord } from "@earshot/dns-wire";
import { typeText } from "@earshot/dns-wire";
import { hostAndPort } from "../network.ts";
import { count, type Line, type Span, type Style, styled } from "../terminal/text.ts";
import { dataText, recordJson } from "./records.ts";

const verb = (style: Style, word: string): Span => styled(style, `  ${word.padEnd(10)}`);
const ASKS = verb("cyan", "asks");
const KNOWS = verb("dim", "knows");
const PROBES = verb("yellow", "probes");
const PROPOSES = verb("yellow", "proposes");
const ANSWERS = verb("green", "answers");
const ADDS = verb("dim", "adds");
const GOODBYE = verb("red", "goodbye");
const CONFLICT = verb("red", "conflict");
const BROKEN = verb("red", "broken");
const REMARK = verb("dim", "");

/** Formatting a date costs more than decoding a packet, and packets come many to the second. */
let latest = { second: Number.NaN, text: "" };

/** In local time. */
function timeOfDay(time: number): string {
  const second = Math.floor(time / 1000);
  if (second !== latest.second) latest = { second, text: new Date(time).toTimeString().slice(0, 8) };
  return `${latest.text}.${String(Math.floor(time - 1000 * second)).padStart(3, "0")}`;
}

function heading({ time, number, from, to, multicast, interface: link }: NumberedPacket): Line {
  const sender = from.port === MDNS_PORT ? from.address : hostAndPort(from.address, from.port);
  const receiver = multicast ? "" : ` to ${hostAndPort(to.address, to.port)}`;
  return [
    `${timeOfDay(time)} #${number} `,
    styled("bold", sender),
    `${receiver}${link ? ` on ${link}` : ""}`,
  ];
}

function questionText({ name, type, unicastResponse }: Question): string {
  return `${name.toString()} ${typeText(type)}${unicastResponse ? " (QU)" : ""}`;
}

function recordText(record: ResourceRecord): string {
  const { name, type, ttl, cacheFlush } = record;
  const remarks = ttl === 0 || type === "OPT" ? "" : ` (${ttl} s${cacheFlush ? ", flush" : ""})`;
  return `${name.toString()} ${typeText(type)} ${dataText(record)}${remarks}`;
}

function messageLines(message: Message, probing: boolean): Line[] {
  const { response, truncated, questions, answers, authorities, additionals } = message;
  const lines: Line[] = [];
  for (const question of questions) {
    const isClaimed = probing && authorities.some(({ name }) => name.equals(question.name));
    lines.push([
      response ? REMARK : isClaimed ? PROBES : ASKS,
      `${response ? "to " : ""}${questionText(question)}`,
    ]);
  }
  const tell = (records: readonly ResourceRecord[], lead: Span): void => {
    for (const record of records)
      lines.push([
        response && record.ttl === 0 && record.type !== "OPT" ? GOODBYE : lead,
        recordText(record),
      ]);
  };
  tell(answers, response ? ANSWERS : KNOWS);
  tell(authorities, response ? ADDS : PROPOSES);
  tell(additionals, ADDS);
  if (truncated) lines.push([REMARK, response ? "truncated" : "more known answers follow"]);
  return lines;
}

const knownLines = new Repeats<readonly Line[]>();

export function packetLines(packet: NumberedPacket, conflicts: readonly Conflict[]): Line[] {
  const { bytes, message } = packet;
  // Whether it is a probe depends on its port too.
  const body = isProbe(packet)
    ? messageLines(message, true)
    : knownLines.of(bytes, () => messageLines(message, false));
  const lines = [heading(packet), ...body];
  for (const { name, rival, number } of conflicts)
    lines.push([CONFLICT, `${name} is also claimed by ${rival} in #${number}`]);
  if (packet.missing > 0) lines.push([REMARK, `the capture lacks its last ${count(packet.missing, "byte")}`]);
  else if (packet.headless) lines.push([BROKEN, `only ${count(packet.bytes.length, "byte")} long`]);
  else for (const entry of brokenIn(packet)) lines.push([BROKEN, describeBroken(entry)]);
  return lines;
}

function messageJson(packet: NumberedPacket): object {
  const { message } = packet;
  return {
    ...message,
    answers: message.answers.map(recordJson),
    authorities: message.authorities.map(recordJson),
    additionals: message.additionals.map(recordJson),
    skipped: brokenIn(packet),
  };
}

const knownJson = new Repeats<string>();

/** One line. */
export function packetJson(packet: NumberedPacket): string {
  const { time, from, to, bytes, headless } = packet;
  const head = JSON.stringify({ time, interface: packet.interface, source: from, destination: to });
  return `${head.slice(0, -1)},"message":${knownJson.of(bytes, () => JSON.stringify(headless ? null : messageJson(packet)))}}`;
}
