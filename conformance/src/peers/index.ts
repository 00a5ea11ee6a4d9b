export {
  apple,
  avahi,
  bonjourService,
  ciao,
  DOWNLOADS,
  earshot,
  type Feature,
  PEERS,
  type Peer,
  pythonZeroconf,
  systemdResolved,
} from "./peers.ts";
export type { FoundService, TxtStrings } from "./protocol.ts";
export type { PeerPublication, PeerSession, PublishOptions } from "./session.ts";
