import { formatIpv4, formatIpv6 } from "../address.ts";
import { readBitmap } from "../bitmap.ts";
import { copyOf, uint8, uint16, uint32 } from "../bytes.ts";
import { CLASS_MASK, TOP_CLASS_BIT } from "../message.ts";
import type { Name } from "../name.ts";
import type { OptRecord, Question, ResourceRecord } from "../records.ts";
import { ANY, LAYOUTS, type Layout, recordType, typeCode } from "../types.ts";
import { Output } from "../write/output.ts";
import { type NameReader, skipName } from "./names.ts";

// A switch on numbers is measurably faster than one on names.
const A = typeCode("A");
const AAAA = typeCode("AAAA");
const PTR = typeCode("PTR");
const SRV = typeCode("SRV");
const TXT = typeCode("TXT");
const NSEC = typeCode("NSEC");
const CNAME = typeCode("CNAME");
const HINFO = typeCode("HINFO");
const OPT = typeCode("OPT");

/** Type and class. */
export const QUESTION_FIELD_BYTES = 4;
/** Type, class, TTL and rdata length. */
export const RECORD_FIELD_BYTES = 10;

export function questionType(code: number): Question["type"] {
  return code === ANY ? "ANY" : recordType(code);
}

/** `fields` is where the type starts. */
export function readQuestion(bytes: Uint8Array, name: Name, fields: number): Question {
  const classBits = uint16(bytes, fields + 2);
  return {
    name,
    type: questionType(uint16(bytes, fields)),
    class: classBits & CLASS_MASK,
    unicastResponse: classBits >= TOP_CLASS_BIT,
  };
}

/** Undefined if the rdata is not what its type calls for. Each case has its own literal: a spread is far slower. */
export function readRecord(
  names: NameReader,
  name: Name,
  fields: number,
  end: number,
): ResourceRecord | undefined {
  const { bytes } = names;
  const code = uint16(bytes, fields);
  const classBits = uint16(bytes, fields + 2);
  const klass = classBits & CLASS_MASK;
  const cacheFlush = classBits >= TOP_CLASS_BIT;
  const ttl = uint32(bytes, fields + 4);
  const start = fields + RECORD_FIELD_BYTES;

  switch (code) {
    case PTR:
    case CNAME: {
      const type = code === PTR ? "PTR" : "CNAME";
      const target = readLastName(names, start, end);
      return target && { name, type, class: klass, cacheFlush, ttl, target };
    }
    case SRV: {
      const target = readLastName(names, start + 6, end);
      if (target === undefined) return undefined;
      const priority = uint16(bytes, start);
      const weight = uint16(bytes, start + 2);
      const port = uint16(bytes, start + 4);
      return { name, type: "SRV", class: klass, cacheFlush, ttl, priority, weight, port, target };
    }
    case TXT: {
      const strings = readStrings(bytes, start, end);
      return strings && { name, type: "TXT", class: klass, cacheFlush, ttl, strings };
    }
    case A:
      if (end - start !== 4) return undefined;
      return { name, type: "A", class: klass, cacheFlush, ttl, address: formatIpv4(bytes, start) };
    case AAAA:
      if (end - start !== 16) return undefined;
      return { name, type: "AAAA", class: klass, cacheFlush, ttl, address: formatIpv6(bytes, start) };
    case NSEC: {
      const bitmap = skipName(bytes, start, end);
      const next = bitmap < 0 ? undefined : names.read(start);
      const types = next && readBitmap(bytes, bitmap, end);
      return next && types && { name, type: "NSEC", class: klass, cacheFlush, ttl, next, types };
    }
    case HINFO: {
      const [cpu, os, extra] = readStrings(bytes, start, end) ?? [];
      return cpu && os && !extra
        ? { name, type: "HINFO", class: klass, cacheFlush, ttl, cpu, os }
        : undefined;
    }
    case OPT: {
      // RFC 6762 10.2: the top bit of a pseudo-record's class is not the cache-flush bit.
      const options = readOptions(bytes, start, end);
      return options && { name, type: "OPT", class: classBits, cacheFlush: false, ttl, options };
    }
    default: {
      const layout = LAYOUTS.get(code);
      const data = layout ? expandNames(names, layout, start, end) : copyOf(bytes, start, end);
      return data && { name, type: code, class: klass, cacheFlush, ttl, data };
    }
  }
}

function readLastName(names: NameReader, start: number, end: number): Name | undefined {
  return skipName(names.bytes, start, end) === end ? names.read(start) : undefined;
}

function readStrings(bytes: Uint8Array, start: number, end: number): Uint8Array[] | undefined {
  const strings: Uint8Array[] = [];
  for (let at = start; at < end; ) {
    const next = at + 1 + uint8(bytes, at);
    if (next > end) return undefined;
    strings.push(copyOf(bytes, at + 1, next));
    at = next;
  }
  return strings;
}

function readOptions(bytes: Uint8Array, start: number, end: number): OptRecord["options"] | undefined {
  const options = [];
  for (let at = start; at < end; ) {
    if (at + 4 > end) return undefined;
    const next = at + 4 + uint16(bytes, at + 2);
    if (next > end) return undefined;
    options.push({ code: uint16(bytes, at), data: copyOf(bytes, at + 4, next) });
    at = next;
  }
  return options;
}

/** Room for the longest layout: two names and 20 bytes. */
const expanded = new Output(1024);

function expandNames(names: NameReader, layout: Layout, start: number, end: number): Uint8Array | undefined {
  const { bytes } = names;
  let at = start + layout.before;
  expanded.cutTo(0);
  expanded.append(bytes.subarray(start, at));
  for (let count = 0; count < layout.names; count++) {
    const next = skipName(bytes, at, end);
    const name = next < 0 ? undefined : names.read(at);
    if (name === undefined) return undefined;
    expanded.name(name, false);
    at = next;
  }
  if (at + layout.after !== end) return undefined;
  expanded.append(bytes.subarray(at, end));
  return expanded.copy();
}
