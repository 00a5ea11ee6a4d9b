export { type BrokenEntry, brokenIn, describeBroken } from "./broken.ts";
export { DatagramReader } from "./datagram.ts";
export { CaptureError, type Frame, FrameReader } from "./frames.ts";
export type { Gap } from "./gaps.ts";
export { ETHERNET } from "./link-layers.ts";
export {
  type Datagram,
  type Endpoint,
  familyOf,
  GROUP,
  MDNS_PORT,
  type NumberedPacket,
  readPacket,
  type SeenPacket,
} from "./packet.ts";
export { type CapturedDatagrams, CaptureReader, readCapture } from "./read.ts";
export { Repeats } from "./repeats.ts";
export { addressBytes, PcapngWriter, toPcap } from "./write.ts";
