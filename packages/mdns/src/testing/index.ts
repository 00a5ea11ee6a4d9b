export type { SendOptions, VirtualHost, VirtualHostOptions } from "./host.ts";
export type { LinkOptions, VirtualLink } from "./link.ts";
export { VirtualNetwork } from "./network.ts";
export type { VirtualPacket } from "./packet.ts";
