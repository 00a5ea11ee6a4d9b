export type {
  LinkOptions,
  SendOptions,
  VirtualHost,
  VirtualHostOptions,
  VirtualLink,
  VirtualPacket,
} from "./host.ts";
export { VirtualNetwork } from "./network.ts";
export type { RecordedDatagram, ReplayOptions } from "./replay.ts";
