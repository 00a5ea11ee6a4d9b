// Names the entries of a packet that could not be decoded.
import {
  MessageReader,
  type Name,
  type Question,
  type Skipped,
  typeText,
  WireError,
} from "@earshot/dns-wire";
import type { SeenPacket } from "./packet.ts";

/** An entry that could not be decoded, with its owner and its type as far as they can be read. */
export interface BrokenEntry extends Skipped {
  readonly name?: Name;
  readonly type?: Question["type"];
}

const DAMAGE = { "bad-name": "has a bad name", "bad-rdata": "has bad data", "cut-short": "is cut short" };
/** A record's class, TTL and length. */
const FIELDS_AFTER_TYPE = 8;

/** The packet's `message.skipped`, each with its owner and type. */
export function brokenIn({
  bytes,
  message: { skipped },
}: Pick<SeenPacket, "bytes" | "message">): BrokenEntry[] {
  const last = skipped.at(-1);
  if (last === undefined) return [];
  const reader = new MessageReader(last.code === "cut-short" ? closedAt(bytes, last.offset) : bytes);
  return skipped.map((entry) => {
    while (reader.next())
      if (reader.offset === entry.offset) return { ...entry, ...ownerAt(reader), type: reader.type };
    return entry;
  });
}

/** As in `the answer Printer._ipp._tcp.local TXT at byte 12 has bad data`. */
export function describeBroken({ section, name, type, offset, code }: BrokenEntry): string {
  const words = [section, name?.toString(), type === undefined ? undefined : typeText(type)];
  return `the ${words.filter(Boolean).join(" ")} at byte ${offset} ${DAMAGE[code]}`;
}

function ownerAt(reader: MessageReader): { name?: Name } {
  try {
    return { name: reader.name() };
  } catch (error) {
    if (error instanceof WireError) return {};
    throw error;
  }
}

/** Ends the entry after its type, with no data, since a reader stops before one that runs past the packet. */
function closedAt(bytes: Uint8Array, offset: number): Uint8Array {
  let at = offset;
  for (let length = bytes[at] ?? 0; length > 0 && length < 0xc0; length = bytes[at] ?? 0) at += 1 + length;
  const typeEnd = at + (bytes[at] ? 2 : 1) + 2;
  return typeEnd > bytes.length
    ? bytes
    : Buffer.concat([bytes.subarray(0, typeEnd)], typeEnd + FIELDS_AFTER_TYPE);
}
