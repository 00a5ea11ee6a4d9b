export {
  type Clock,
  type Family,
  type Link,
  type ListEvent,
  LiveList,
  type Mdns,
  MdnsError,
  type MdnsErrorCode,
  machineNameOf,
  type RemovalReason,
  sharedMdns,
  systemClock,
} from "@earshot/mdns";
export { type BrowseOptions, browse, type ServiceEvent, type ServiceList } from "./browse.ts";
export { browseAll } from "./browse-all.ts";
export { browseDomains } from "./browse-domains.ts";
export { browseTypes } from "./browse-types.ts";
export { isNearOnly } from "./near-only.ts";
export type { NetworkOptions } from "./network.ts";
export type { LookOptions } from "./open-source.ts";
export type { DiscoveryProxy, DiscoveryProxyOptions } from "./proxy/options.ts";
export { discoveryProxy } from "./proxy/proxy.ts";
export type { Publication, PublishOptions, TsigKey, TsigSource } from "./publication.ts";
export { publish } from "./publish.ts";
export { describeUnresolved, type ResolveOptions, resolve } from "./resolve.ts";
export type { Service, ServiceAddress, ServiceDetails, UnresolvedService } from "./service.ts";
export { type ServiceDescription, serviceRecords } from "./service-records.ts";
export type { Txt, TxtInput } from "./txt.ts";
export {
  type PruneOptions,
  type PruneReport,
  pruneZone,
  type RegisteredOptions,
  type RegisteredService,
  registeredServices,
} from "./update/registered.ts";
export type { PruneFinding } from "./update/sweep.ts";
export { tsigKey } from "./update/tsig-key.ts";
export { zoneText } from "./zone-text.ts";
