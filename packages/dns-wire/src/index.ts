export {
  ClassCode,
  ResponseCode,
  responseCode,
  responseCodeText,
  TypeCode,
  typeNamed,
  typeText,
} from "./codes.ts";
export { WireError, type WireErrorCode } from "./errors.ts";
export { encodeName } from "./fields.ts";
export { FrameReader, framed } from "./framing.ts";
export type { Header, Message, MessageInit, Section, Skipped } from "./message.ts";
export { Name } from "./name.ts";
export { decode } from "./read/decode.ts";
export { MessageReader } from "./read/reader.ts";
export type {
  AddressRecord,
  HinfoRecord,
  KnownType,
  NsecRecord,
  OptRecord,
  PointerRecord,
  Question,
  RawRecord,
  RecordType,
  ResourceRecord,
  SrvRecord,
  TxtRecord,
} from "./records.ts";
export { encodeSoa, readSoa, type Soa } from "./soa.ts";
export { encodeSigned, readSigned, type Signed, serverTime, signedBytes, type Tsig } from "./tsig.ts";
export { typeCode } from "./types.ts";
export { encode, encodeRdata } from "./write/encode.ts";
export { type BeginOptions, type Mark, MessageWriter } from "./write/writer.ts";
