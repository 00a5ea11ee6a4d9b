export {
  type AgentCard,
  type AgentInterface,
  type AgentSkill,
  type Capabilities,
  CardError,
  type CardProblem,
  type CardSource,
  type CardVerification,
  capabilitiesOf,
  type Dialect,
  generateKey,
  type InterfaceQuery,
  type JsonObject,
  type Jwk,
  type Jwks,
  type KeySource,
  matchSkills,
  publicKeys,
  readKeys,
  type SkillQuery,
  signCard,
} from "@earshot/agent-card";
export { type Mdns, MdnsError, type Service } from "@earshot/dnssd";
export { followJku } from "./admission/jku.ts";
export type { Pin, RosterEntry, Standing } from "./admission/pin.ts";
export { anyOf, anyone, signedBy } from "./admission/policies.ts";
export type { Admission, Policy, Review } from "./admission/policy.ts";
export { openRoster, type Roster } from "./admission/roster.ts";
export { type Advertisement, type AdvertiseOptions, advertise } from "./advertise/advertise.ts";
export { type CardHandler, type CardHandlerOptions, cardHandler } from "./advertise/card-handler.ts";
export type {
  Agent,
  AgentEvent,
  AgentFacts,
  AgentQuery,
  AgentRemovalReason,
  CardFacts,
  Change,
  Door,
  Endpoint,
  ExtendedCardOptions,
  Selection,
} from "./agent.ts";
export type { ConnectOptions, Sdk } from "./call/connect.ts";
export { type AgentList, type DiscoverOptions, discover, type FindOptions } from "./discover.ts";
export type { AgentErrorCode, Hop, Problem } from "./errors.ts";
export type { Ca } from "./http/route.ts";
export { inspect } from "./inspect.ts";
export type { Limits } from "./limits.ts";
export type { Trace, TraceHit } from "./list/selection.ts";
export type { CheckOptions } from "./settings.ts";
export { type A2aRegistryOptions, a2aRegistry } from "./sources/a2a-registry.ts";
export {
  type Catalog,
  type CatalogHit,
  type CatalogOptions,
  type CatalogQuery,
  catalog,
  type SearchOptions,
} from "./sources/catalog.ts";
export { configured } from "./sources/configured.ts";
export { type DnsDomainOptions, dnsDomain } from "./sources/dns-domain.ts";
export { type GoogleAgentRegistryOptions, googleAgentRegistry } from "./sources/google-agent-registry.ts";
export { localLink } from "./sources/link.ts";
export type { Hit, IndexEntry, Source, SourceContext } from "./sources/source.ts";
export { wellKnown } from "./sources/well-known.ts";
export { type ZoneOptions, zoneRecords } from "./sources/zone.ts";
