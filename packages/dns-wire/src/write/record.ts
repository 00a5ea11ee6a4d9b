import { parseIpv4, parseIpv6 } from "../address.ts";
import { writeBitmap } from "../bitmap.ts";
import { invalid, unsigned } from "../errors.ts";
import { MOST_LABEL_BYTES } from "../label.ts";
import { CLASS_MASK, TOP_CLASS_BIT } from "../message.ts";
import { Name } from "../name.ts";
import { NameReader } from "../read/names.ts";
import type { Question, RawRecord, ResourceRecord } from "../records.ts";
import { LAYOUTS, typeCode } from "../types.ts";
import type { Output } from "./output.ts";

/** Which names in rdata are compressed: those of RFC 6762 18.14, those of RFC 1035, or none. */
export type Compression = "multicast" | "conventional" | "none";

const MOST_STRING_BYTES = 255;

export function writeQuestion(output: Output, question: Question): void {
  writeName(output, "name", question.name, true);
  output.uint16(typeCode(question.type));
  output.uint16(classBits(question.class, question.unicastResponse));
}

export function writeRecord(output: Output, record: ResourceRecord, compression: Compression): void {
  const { type } = record;
  writeName(output, "name", record.name, true);
  output.uint16(typeCode(type));
  output.uint16(
    type === "OPT" ? unsigned("class", record.class, 0xffff) : classBits(record.class, record.cacheFlush),
  );
  output.uint32(unsigned("ttl", record.ttl, 0xffffffff));
  output.uint16(0);
  const start = output.length;
  writeRdata(output, record, compression);
  output.setUint16(start - 2, output.length - start);
}

export function writeRdata(output: Output, record: ResourceRecord, compression: Compression): void {
  switch (record.type) {
    case "PTR":
    case "CNAME":
      writeName(output, "target", record.target, compression !== "none");
      break;
    case "SRV":
      output.uint16(unsigned("priority", record.priority, 0xffff));
      output.uint16(unsigned("weight", record.weight, 0xffff));
      output.uint16(unsigned("port", record.port, 0xffff));
      writeName(output, "target", record.target, compression === "multicast");
      break;
    case "TXT":
      for (const string of requireList("strings", record.strings)) writeString(output, "strings", string);
      break;
    case "A":
      writeIpv4(output, record.address);
      break;
    case "AAAA":
      writeIpv6(output, record.address);
      break;
    case "NSEC":
      writeName(output, "next", record.next, compression === "multicast");
      writeBitmap(output, requireList("types", record.types));
      break;
    case "HINFO":
      writeString(output, "cpu", record.cpu);
      writeString(output, "os", record.os);
      break;
    case "OPT":
      for (const { code, data } of requireList("options", record.options)) {
        output.uint16(unsigned("options.code", code, 0xffff));
        output.uint16(requireBytes("options.data", data, 0xffff).length);
        output.append(data);
      }
      break;
    default:
      writeRaw(output, record, compression);
  }
}

function classBits(value: number, topBit: boolean): number {
  return unsigned("class", value, CLASS_MASK) | (topBit ? TOP_CLASS_BIT : 0);
}

function writeName(output: Output, field: string, name: Name, compress: boolean): void {
  if (!(name instanceof Name)) throw invalid(field, "must be a Name: make one with Name.parse()");
  output.name(name, compress);
}

function requireList<Item>(field: string, list: readonly Item[]): readonly Item[] {
  if (!Array.isArray(list)) throw invalid(field, "must be an array");
  return list;
}

function requireBytes(field: string, data: Uint8Array, most: number): Uint8Array {
  if (!(data instanceof Uint8Array)) throw invalid(field, "must be given as a Uint8Array");
  if (data.length > most) throw invalid(field, `must take at most ${most} bytes apiece, not ${data.length}`);
  return data;
}

function writeString(output: Output, field: string, string: Uint8Array): void {
  output.uint8(requireBytes(field, string, MOST_STRING_BYTES).length);
  output.append(string);
}

function writeIpv4(output: Output, text: string): void {
  const address = typeof text === "string" ? parseIpv4(text) : -1;
  if (address < 0) throw invalid("address", `must be an IPv4 address, not ${JSON.stringify(text)}`);
  output.uint32(address);
}

const groups = new Uint16Array(8);

function writeIpv6(output: Output, text: string): void {
  if (typeof text !== "string" || !parseIpv6(text, groups)) {
    throw invalid("address", `must be an IPv6 address without a zone, not ${JSON.stringify(text)}`);
  }
  for (let index = 0; index < groups.length; index++) output.uint16(groups[index] as number);
}

function writeRaw(output: Output, record: RawRecord, compression: Compression): void {
  const layout = LAYOUTS.get(typeCode(record.type));
  const data = requireBytes("data", record.data, 0xffff);
  if (layout === undefined) {
    output.append(data);
    return;
  }
  const malformed = () =>
    invalid("data", `must be the rdata of type ${record.type}, with its names uncompressed`);
  const compress = compression === "multicast" || (compression === "conventional" && layout.isRfc1035);
  const names = new NameReader(data);
  let at = layout.before;
  output.append(data.subarray(0, at));
  for (let count = 0; count < layout.names; count++) {
    const name = names.read(at);
    if (name === undefined || !isUncompressed(data, at)) throw malformed();
    output.name(name, compress);
    at += name.byteLength;
  }
  if (at + layout.after !== data.length) throw malformed();
  output.append(data.subarray(at));
}

function isUncompressed(data: Uint8Array, start: number): boolean {
  let at = start;
  for (let length = data[at]; length && length <= MOST_LABEL_BYTES; length = data[at]) at += length + 1;
  return data[at] === 0;
}
