export type {
  AgentCapabilities,
  AgentCard,
  AgentCardSignature,
  AgentInterface,
  AgentSkill,
  Dialect,
  SecurityRequirement,
  SecurityScheme,
} from "./card.ts";
export type { Json, JsonObject } from "./json.ts";
