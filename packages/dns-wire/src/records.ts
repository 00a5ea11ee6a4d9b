import type { Name } from "./name.ts";

/** The record types whose data the codec reads into fields. */
export type KnownType = "A" | "AAAA" | "PTR" | "SRV" | "TXT" | "NSEC" | "CNAME" | "HINFO" | "OPT";

/** A type that the codec knows goes by its name, any other by its number. */
export type RecordType = KnownType | number;

/** What a query asks for. */
export interface Question {
  readonly name: Name;
  readonly type: RecordType | "ANY";
  /** Without the top bit. 1 is the Internet class, 255 any class. */
  readonly class: number;
  readonly unicastResponse: boolean;
}

interface RecordHeader<Type extends RecordType> {
  readonly name: Name;
  readonly type: Type;
  /** Without the top bit, except in OPT, where all 16 bits give a size. */
  readonly class: number;
  readonly cacheFlush: boolean;
  /** In seconds. */
  readonly ttl: number;
}

/** An IPv4 or IPv6 address. */
export interface AddressRecord extends RecordHeader<"A" | "AAAA"> {
  /** Decoded in canonical form (RFC 5952 for IPv6). */
  readonly address: string;
}

/** A record whose data is one name. */
export interface PointerRecord extends RecordHeader<"PTR" | "CNAME"> {
  readonly target: Name;
}

/** The host and port of a service (RFC 2782). */
export interface SrvRecord extends RecordHeader<"SRV"> {
  readonly priority: number;
  readonly weight: number;
  readonly port: number;
  readonly target: Name;
}

/** Strings of up to 255 bytes each. */
export interface TxtRecord extends RecordHeader<"TXT"> {
  readonly strings: readonly Uint8Array[];
}

/** The types that a name has, which denies all others (RFC 6762 6.1). */
export interface NsecRecord extends RecordHeader<"NSEC"> {
  readonly next: Name;
  readonly types: readonly RecordType[];
}

/** A host's processor and operating system. */
export interface HinfoRecord extends RecordHeader<"HINFO"> {
  readonly cpu: Uint8Array;
  readonly os: Uint8Array;
}

/** The EDNS pseudo-record (RFC 6891). */
export interface OptRecord extends RecordHeader<"OPT"> {
  readonly options: readonly { readonly code: number; readonly data: Uint8Array }[];
}

/** A record of any other type, with its data as bytes. */
export interface RawRecord extends RecordHeader<number> {
  /** With any compressed names expanded. */
  readonly data: Uint8Array;
}

/** Any record. `type` tells which. */
export type ResourceRecord =
  AddressRecord | PointerRecord | SrvRecord | TxtRecord | NsecRecord | HinfoRecord | OptRecord | RawRecord;
