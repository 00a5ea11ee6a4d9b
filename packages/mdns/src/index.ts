export type { Clock } from "@earshot/async-primitives";
export { type ListEvent, LiveList, systemClock } from "@earshot/async-primitives";
export { followAliases } from "./aliases.ts";
export type { Claim, ClaimOptions } from "./claim.ts";
export type { Counters } from "./core/counters.ts";
export type { Limits } from "./core/limits.ts";
export type { Family, IncomingDatagram, Link, OutgoingDatagram } from "./core/link.ts";
export type { HeardRecord, RecalledRecord, RecordEvent, RemovalReason } from "./core/watch.ts";
export { MdnsError, type MdnsErrorCode } from "./errors.ts";
export type { HostClaim, HostOptions } from "./hosts.ts";
export { machineNameOf } from "./machine-name.ts";
export type {
  AskOptions,
  HostAddress,
  ListenOptions,
  Mdns,
  MdnsResponder,
  ResolveHostOptions,
  WatchOptions,
} from "./mdns.ts";
export { nextName } from "./next-name.ts";
export { nodePlatform } from "./node/platform.ts";
export { createMdns, lookup, type MdnsOptions, sharedMdns, sharedResponder } from "./open.ts";
export type { LinkSelection, Platform, Transport, TransportListener } from "./platform.ts";
export { addressesIn, latestFirst } from "./resolve-host.ts";
export { guard, tellTrouble } from "./trouble.ts";
