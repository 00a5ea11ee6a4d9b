import type { JsonObject } from "./json.ts";

/** An A2A 1.0 Agent Card, as it is written in JSON. */
export interface AgentCard {
  name: string;
  description: string;
  version: string;
  /** In the agent's order of preference. */
  supportedInterfaces: AgentInterface[];
  capabilities: AgentCapabilities;
  defaultInputModes: string[];
  defaultOutputModes: string[];
  skills: AgentSkill[];
  provider?: { url: string; organization: string };
  documentationUrl?: string;
  iconUrl?: string;
  securitySchemes?: Record<string, SecurityScheme>;
  /** Alternatives: meeting any one of them is enough. */
  securityRequirements?: SecurityRequirement[];
  signatures?: AgentCardSignature[];
}

/** One URL at which an agent can be called, with its binding and protocol version. */
export interface AgentInterface {
  /** Absolute, or `host:port` for gRPC. A 0.3 card may have a relative one, which `pickInterface` passes over. */
  url: string;
  /** `JSONRPC`, `HTTP+JSON`, `GRPC`, or the name of a custom binding. */
  protocolBinding: string;
  /** Major and minor, such as `1.0`. */
  protocolVersion: string;
  /** To be copied unchanged into every request. */
  tenant?: string;
}

/** The optional features that a card declares. */
export interface AgentCapabilities {
  streaming?: boolean;
  pushNotifications?: boolean;
  extendedAgentCard?: boolean;
  extensions?: { uri?: string; description?: string; required?: boolean; params?: JsonObject }[];
}

/** One thing that an agent can do. */
export interface AgentSkill {
  id: string;
  name: string;
  description: string;
  tags: string[];
  examples?: string[];
  /** Replaces the card's `defaultInputModes` for this skill. */
  inputModes?: string[];
  /** Replaces the card's `defaultOutputModes` for this skill. */
  outputModes?: string[];
  securityRequirements?: SecurityRequirement[];
}

/** The schemes that must all be met, each with the scopes it needs. */
export interface SecurityRequirement {
  schemes?: Record<string, { list?: string[] }>;
}

/** Exactly one member is present. */
export interface SecurityScheme {
  apiKeySecurityScheme?: { location: string; name: string; description?: string };
  httpAuthSecurityScheme?: { scheme: string; bearerFormat?: string; description?: string };
  oauth2SecurityScheme?: { flows: OAuthFlows; oauth2MetadataUrl?: string; description?: string };
  openIdConnectSecurityScheme?: { openIdConnectUrl: string; description?: string };
  mtlsSecurityScheme?: { description?: string };
}

/** At most one member is present. */
interface OAuthFlows {
  authorizationCode?: OAuthFlow & { authorizationUrl: string; tokenUrl: string; pkceRequired?: boolean };
  clientCredentials?: OAuthFlow & { tokenUrl: string };
  deviceCode?: OAuthFlow & { deviceAuthorizationUrl: string; tokenUrl: string };
  implicit?: OAuthFlow & { authorizationUrl?: string };
  password?: OAuthFlow & { tokenUrl?: string };
}

interface OAuthFlow {
  scopes?: Record<string, string>;
  refreshUrl?: string;
}

/** A detached JWS (RFC 7515) over the rest of the card. */
export interface AgentCardSignature {
  protected: string;
  signature: string;
  header?: JsonObject;
}

/** The shape a card was written in. `0.3` stands for the older versions too, which share its shape. */
export type Dialect = "1.0" | "0.3";
