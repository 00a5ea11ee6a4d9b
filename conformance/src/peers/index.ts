export {
  apple,
  avahi,
  bonjourService,
  ciao,
  DOWNLOADS,
  earshot,
  type Feature,
  npmDnssd,
  PEERS,
  type Peer,
  pythonZeroconf,
  systemdResolved,
} from "./peers.ts";
export type { FoundService, PeerEvent, TxtStrings } from "./protocol.ts";
export { type PeerPublication, PeerSession, type PublishOptions } from "./session.ts";
