// Records as people and programs read them.
import { isUtf8 } from "node:buffer";
import { type ResourceRecord, typeText } from "@earshot/dns-wire";

const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
const hex = (bytes: Uint8Array): string => `0x${asBuffer(bytes).toString("hex")}`;

/** Undefined unless they are UTF-8. A capture holds millions of short ASCII strings, for which a Buffer is slow. */
function textIn(bytes: Uint8Array): string | undefined {
  for (let at = 0; at < bytes.length; at++) {
    if ((bytes[at] as number) > 0x7f) return isUtf8(bytes) ? asBuffer(bytes).toString() : undefined;
  }
  return Reflect.apply(String.fromCharCode, undefined, bytes);
}

function stringText(bytes: Uint8Array): string {
  const text = textIn(bytes);
  if (text === undefined) return hex(bytes);
  return /["\\]/.test(text) ? JSON.stringify(text) : `"${text}"`;
}

export function dataText(record: ResourceRecord): string {
  switch (record.type) {
    case "A":
    case "AAAA":
      return record.address;
    case "PTR":
    case "CNAME":
      return record.target.toString();
    case "SRV": {
      const { target, port, priority, weight } = record;
      return `${target}:${port}${priority + weight > 0 ? ` priority ${priority} weight ${weight}` : ""}`;
    }
    case "TXT":
      return record.strings.map(stringText).join(" ") || "(no strings)";
    case "NSEC":
      return `has only ${record.types.map(typeText).join(", ") || "this"}`;
    case "HINFO":
      return `${stringText(record.cpu)} ${stringText(record.os)}`;
    case "OPT":
      return record.options.map(({ code, data }) => `${code}=${hex(data)}`).join(" ") || "(no options)";
    default:
      return hex(record.data);
  }
}

const base64 = (bytes: Uint8Array): object => ({ base64: asBuffer(bytes).toString("base64") });
const stringJson = (bytes: Uint8Array): unknown => textIn(bytes) ?? base64(bytes);

/** The codec's record, with its strings as text where they are UTF-8 and all other bytes as `{ base64 }`. */
export function recordJson(record: ResourceRecord): object {
  if (record.type === "TXT") return { ...record, strings: record.strings.map(stringJson) };
  if (record.type === "HINFO") return { ...record, cpu: stringJson(record.cpu), os: stringJson(record.os) };
  if (record.type === "OPT")
    return { ...record, options: record.options.map(({ code, data }) => ({ code, data: base64(data) })) };
  return "data" in record ? { ...record, data: base64(record.data) } : record;
}
