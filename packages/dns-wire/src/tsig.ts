// The TSIG record (RFC 8945 4), and the bytes that its MAC covers. Making and checking a MAC is left to the caller.
import { joined, uint16 } from "./bytes.ts";
import { ClassCode, TypeCode } from "./codes.ts";
import { WireError } from "./errors.ts";
import { encodeName, encodeNumber, encodeSized, FieldReader } from "./fields.ts";
import { countOffset, SECTIONS } from "./message.ts";
import { Name } from "./name.ts";
import { decode } from "./read/decode.ts";
import { MessageReader } from "./read/reader.ts";

/** A message's signature. */
export interface Tsig {
  /** The key's name. */
  readonly name: Name;
  readonly algorithm: Name;
  /** Seconds since 1970. */
  readonly time: number;
  /** How many seconds the two clocks may differ by. */
  readonly fudge: number;
  readonly mac: Uint8Array;
  readonly error: number;
  /** With `BADTIME`, the server's time. */
  readonly other: Uint8Array;
}

/** A signed message, taken apart. */
export interface Signed {
  /** As it was when it was signed: without the record, and with its first id. */
  readonly message: Uint8Array;
  readonly tsig: Tsig;
}

const ADDITIONAL_COUNT = countOffset(SECTIONS.indexOf("additional"));
const CLASS_AND_TTL = Uint8Array.of(0, ClassCode.ANY, 0, 0, 0, 0);

function timers({ time, fudge }: Omit<Tsig, "mac">): Uint8Array {
  return joined(encodeNumber("time", time, 6), encodeNumber("fudge", fudge, 2));
}

function ending({ error, other }: Omit<Tsig, "mac">): Uint8Array {
  return joined(encodeNumber("error", error, 2), encodeSized("other", other));
}

function addToCount(message: Uint8Array, change: number): Uint8Array {
  const count = uint16(message, ADDITIONAL_COUNT) + change;
  message.set(encodeNumber("additionals.length", count, 2), ADDITIONAL_COUNT);
  return message;
}

/** The message with its signature added. */
export function encodeSigned({ message, tsig }: Signed): Uint8Array {
  const id = message.subarray(0, 2);
  const data = joined(
    encodeName(tsig.algorithm),
    timers(tsig),
    encodeSized("mac", tsig.mac),
    id,
    ending(tsig),
  );
  const type = encodeNumber("type", TypeCode.TSIG, 2);
  return addToCount(
    joined(message, encodeName(tsig.name), type, CLASS_AND_TTL, encodeSized("data", data)),
    1,
  );
}

/** Undefined for a message that has no TSIG record. Throws `bad-rdata` for one that is malformed or not last. */
export function readSigned(bytes: Uint8Array): Signed | undefined {
  const { additionals, skipped } = decode(bytes);
  const record = additionals.find(({ type }) => type === TypeCode.TSIG);
  if (record?.type !== TypeCode.TSIG) return undefined;
  const isLast = record === additionals.at(-1) && skipped.every(({ section }) => section !== "additional");
  if (!isLast || record.class !== ClassCode.ANY || record.cacheFlush || record.ttl !== 0) {
    throw new WireError("bad-rdata", "A TSIG record comes last, with the class ANY and a TTL of 0.");
  }
  const data = new FieldReader(record.data);
  const { id, ...tsig } = data.whole({
    name: record.name,
    algorithm: data.name(),
    time: data.number(6),
    fudge: data.number(2),
    mac: data.sized(),
    id: data.number(2),
    error: data.number(2),
    other: data.sized(),
  });
  let recordAt = 0;
  for (const reader = new MessageReader(bytes); reader.next(); ) recordAt = reader.offset;
  return { message: addToCount(joined(encodeNumber("id", id, 2), bytes.subarray(2, recordAt)), -1), tsig };
}

/** What the MAC is made from (RFC 8945 4.3). That of a reply covers the MAC of its request. */
export function signedBytes(
  message: Uint8Array,
  tsig: Omit<Tsig, "mac">,
  requestMac?: Uint8Array,
): Uint8Array {
  const request = requestMac === undefined ? [] : [encodeSized("requestMac", requestMac)];
  const canonical = ({ key }: Name): Uint8Array => encodeName(Name.parse(key));
  const [name, algorithm] = [canonical(tsig.name), canonical(tsig.algorithm)];
  return joined(...request, message, name, CLASS_AND_TTL, algorithm, timers(tsig), ending(tsig));
}

/** The server's time in seconds since 1970, which a `BADTIME` reply has in `other` (RFC 8945 5.2.3). */
export function serverTime({ time, other }: Tsig): number {
  return other.length === 6 ? new FieldReader(other).number(6) : time;
}
