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
export { type Capabilities, capabilitiesOf, type InterfaceQuery, pickInterface } from "./choose.ts";
export type { Json, JsonObject } from "./json.ts";
export type { CardSource } from "./parse.ts";
export { CardError, type CardErrorCode, type CardProblem, type CardProblemCode } from "./problems.ts";
export { type RankedSkill, type RankOptions, SkillIndex } from "./rank/skill-index.ts";
export { type CardReading, type ReadOptions, readCard } from "./read/read.ts";
export type { SignatureAlgorithm } from "./signature/algorithms.ts";
export { cardDigest, type SignatureForm } from "./signature/forms.ts";
export type { ProtectedHeader } from "./signature/header.ts";
export type { KeySource } from "./signature/key-source.ts";
export {
  generateKey,
  type Jwk,
  type Jwks,
  type Keys,
  keyThumbprint,
  publicKeys,
  readKeys,
} from "./signature/keys.ts";
export { type SignOptions, type SignResult, signCard } from "./signature/sign.ts";
export {
  type CardVerification,
  isInterfaceSigned,
  type VerifyOptions,
  verifyCard,
} from "./signature/verify.ts";
export { matchSkills, type ScoredSkill, type SkillQuery, scoreSkills } from "./skills.ts";
