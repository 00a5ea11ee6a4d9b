// Signs a request and checks its reply (RFC 8945).
import { decode, MessageReader, Name } from "@earshot/dns-wire";
import { nameBytes } from "../unicast/reply.ts";

export interface SharedSecret {
  /** In lower case, as the digest takes it. */
  readonly name: Name;
  readonly algorithm: string;
  readonly secret: Uint8Array;
}

export type Verdict =
  | { readonly status: "verified" | "unsigned" | "forged" | "unknown-key" | "wrong-secret" }
  /** `skew` is how many seconds the server's clock is ahead of ours. */
  | { readonly status: "wrong-time"; readonly skew: number };

export const ALGORITHMS = ["sha256", "sha384", "sha512", "sha224", "sha1", "md5"].map(
  (hash) => `hmac-${hash}`,
);

const TSIG = 250;
const ANY_CLASS = 255;
/** RFC 8945 10: how many seconds the two clocks may differ by. */
const FUDGE = 300;
const [BAD_SIGNATURE, BAD_KEY, BAD_TIME] = [16, 17, 18];
const ADDITIONAL_COUNT = 10;
/** Time and fudge. */
const TIMER_BYTES = 8;

function unsigned(value: number, bytes: number): Buffer {
  const buffer = Buffer.alloc(bytes);
  buffer.writeUIntBE(value, 0, bytes);
  return buffer;
}

const sized = (bytes: Uint8Array): Buffer => Buffer.concat([unsigned(bytes.length, 2), bytes]);

function algorithmBytes({ algorithm }: SharedSecret): Uint8Array {
  return nameBytes(Name.parse(algorithm === "hmac-md5" ? "hmac-md5.sig-alg.reg.int" : algorithm));
}

/** Importing `node:crypto` would cost every program that loads this package a megabyte. */
const nodeCrypto = () => process.getBuiltinModule("node:crypto");

export function hmac(
  { algorithm, secret }: SharedSecret,
  ...parts: readonly (Uint8Array | string)[]
): Buffer {
  const digest = nodeCrypto().createHmac(algorithm.slice("hmac-".length), secret);
  for (const part of parts) digest.update(part);
  return digest.digest();
}

/** RFC 8945 4.3.3. `ending` is the error and the other data. */
function variables(key: SharedSecret, timers: Uint8Array, ending: Uint8Array): Uint8Array[] {
  return [nameBytes(key.name), unsigned(ANY_CLASS, 2), unsigned(0, 4), algorithmBytes(key), timers, ending];
}

/** `time` is in seconds since 1970. The reply is checked against `mac`. */
export function sign(message: Uint8Array, key: SharedSecret, time: number): { bytes: Buffer; mac: Buffer } {
  const timers = Buffer.concat([unsigned(time, 6), unsigned(FUDGE, 2)]);
  const ending = unsigned(0, 4);
  const mac = hmac(key, message, ...variables(key, timers, ending));
  const data = Buffer.concat([algorithmBytes(key), timers, sized(mac), message.subarray(0, 2), ending]);
  const header = [nameBytes(key.name), unsigned(TSIG, 2), unsigned(ANY_CLASS, 2), unsigned(0, 4)];
  const bytes = Buffer.concat([message, ...header, sized(data)]);
  bytes.writeUInt16BE(bytes.readUInt16BE(ADDITIONAL_COUNT) + 1, ADDITIONAL_COUNT);
  return { bytes, mac };
}

/** RFC 8945 5.4. `reply` must be as long as a DNS header. */
export function verify(reply: Uint8Array, requestMac: Uint8Array, key: SharedSecret, time: number): Verdict {
  const { additionals, skipped } = decode(reply);
  const record = additionals.at(-1);
  if (record?.type !== TSIG || !("data" in record)) return { status: "unsigned" };
  const algorithm = algorithmBytes(key);
  const data = Buffer.from(record.data);
  const macAt = algorithm.length + TIMER_BYTES + 2;
  const idAt = data.length < macAt ? Number.POSITIVE_INFINITY : macAt + data.readUInt16BE(macAt - 2);
  const isOurs =
    record.name.equals(key.name) &&
    data.toString("latin1", 0, algorithm.length).toLowerCase() === Buffer.from(algorithm).toString("latin1");
  const isLast = skipped.every(({ section }) => section !== "additional");
  if (!isOurs || !isLast || idAt + 6 > data.length) return { status: "forged" };
  const [timers, mac] = [data.subarray(algorithm.length, macAt - 2), data.subarray(macAt, idAt)];
  const ending = data.subarray(idAt + 2);
  const error = ending.readUInt16BE();
  // RFC 8945 5.3.2: a server that cannot verify a request cannot sign the reply.
  if (error === BAD_KEY) return { status: "unknown-key" };
  if (error === BAD_SIGNATURE) return { status: "wrong-secret" };

  let recordAt = 0;
  for (const reader = new MessageReader(reply); reader.next(); ) recordAt = reader.offset;
  const message = Buffer.from(reply.subarray(0, recordAt));
  data.copy(message, 0, idAt, idAt + 2);
  message.writeUInt16BE(message.readUInt16BE(ADDITIONAL_COUNT) - 1, ADDITIONAL_COUNT);
  const expected = hmac(key, sized(requestMac), message, ...variables(key, timers, ending));
  if (mac.length !== expected.length || !nodeCrypto().timingSafeEqual(mac, expected))
    return { status: "forged" };

  // RFC 8945 5.2.3: with BADTIME the server repeats our time, and tells its own in the other data.
  const theirs =
    error === BAD_TIME && ending.length >= 10 ? ending.readUIntBE(4, 6) : timers.readUIntBE(0, 6);
  const skew = theirs - time;
  if (error === BAD_TIME || Math.abs(skew) > timers.readUInt16BE(6)) return { status: "wrong-time", skew };
  return { status: error === 0 ? "verified" : "forged" };
}
