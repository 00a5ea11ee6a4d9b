import type { Name } from "./name.ts";

export type KnownType = "A" | "AAAA" | "PTR" | "SRV" | "TXT" | "NSEC" | "CNAME" | "HINFO" | "OPT";

/** A type that the codec knows goes by its name, any other by its number. */
export type RecordType = KnownType | number;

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

export interface AddressRecord extends RecordHeader<"A" | "AAAA"> {
  /** Decoded in canonical form (RFC 5952 for IPv6). */
  readonly address: string;
}

export interface PointerRecord extends RecordHeader<"PTR" | "CNAME"> {
  readonly target: Name;
}

export interface SrvRecord extends RecordHeader<"SRV"> {
  readonly priority: number;
  readonly weight: number;
  readonly port: number;
  readonly target: Name;
}

export interface TxtRecord extends RecordHeader<"TXT"> {
  readonly strings: readonly Uint8Array[];
}

export interface NsecRecord extends RecordHeader<"NSEC"> {
  readonly next: Name;
  readonly types: readonly RecordType[];
}

export interface HinfoRecord extends RecordHeader<"HINFO"> {
  readonly cpu: Uint8Array;
  readonly os: Uint8Array;
}

export interface OptRecord extends RecordHeader<"OPT"> {
  readonly options: readonly { readonly code: number; readonly data: Uint8Array }[];
}

export interface RawRecord extends RecordHeader<number> {
  /** With any compressed names expanded. */
  readonly data: Uint8Array;
}

export type ResourceRecord =
  AddressRecord | PointerRecord | SrvRecord | TxtRecord | NsecRecord | HinfoRecord | OptRecord | RawRecord;
