export type {
  DataPart,
  FilePart,
  MessageContent,
  Part,
  TaskState,
  TextPart,
  TurnEvent,
} from "@earshot/a2a-client";
export { mayHaveBecome, sharesHome } from "./admission/home.ts";
export { followJku } from "./admission/jku.ts";
export type { Pin, RosterEntry, Standing } from "./admission/pin.ts";
export { allOf, anyOf, anyone, signedBy } from "./admission/policies.ts";
export { openRoster, type Roster } from "./admission/roster.ts";
export type { Admission, Policy, Review } from "./admission/verdict.ts";
export type {
  Agent,
  AgentEvent,
  AgentFacts,
  AgentQuery,
  AgentRemovalReason,
  CardFacts,
  Change,
  Conversation,
  Door,
  Endpoint,
  Reply,
  SavedConversation,
  Selection,
} from "./agent.ts";
export type { CallEvent } from "./call/line.ts";
export type {
  ConnectOptions,
  ConversationOptions,
  ExtendedCardOptions,
  Sdk,
  TurnOptions,
} from "./call/options.ts";
export type { Difference } from "./card/differences.ts";
export { discover, inspect } from "./discover.ts";
export { AgentError, type AgentErrorCode, type Hop, hasLeft, type Problem } from "./errors.ts";
export { dialable } from "./http/addresses.ts";
export type { Ca } from "./http/tls.ts";
export type { Limits } from "./limits.ts";
export type { AgentList, DiscoverOptions, FindOptions, ResumeOptions } from "./list/agent-list.ts";
export type { Trace, TraceHit } from "./list/selection.ts";
export { CARD_PATH, cardUrlOf, targetOf } from "./location.ts";
export { CHECK_KINDS, type CheckOptions, type Platform } from "./settings.ts";
export { type A2aRegistryOptions, a2aRegistry } from "./sources/a2a-registry.ts";
export { type AiCatalogOptions, aiCatalog } from "./sources/ai-catalog.ts";
export {
  type Catalog,
  type CatalogHit,
  type CatalogOptions,
  type CatalogQuery,
  catalog,
  type SearchOptions,
} from "./sources/catalog.ts";
export { configured, wellKnown } from "./sources/configured.ts";
export { type GoogleAgentRegistryOptions, googleAgentRegistry } from "./sources/google-agent-registry.ts";
export type { Hit, HitDetails, IndexEntry, Origin } from "./sources/hit.ts";
export { type KubernetesOptions, kubernetes } from "./sources/kubernetes.ts";
export { checkSource } from "./sources/runner.ts";
export type { Source, SourceContext } from "./sources/source.ts";
