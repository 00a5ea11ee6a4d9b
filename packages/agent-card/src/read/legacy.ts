import { isAbsent, isObject, type Json, type JsonObject, mapMembers, pointerTo, quote } from "../json.ts";
import type { Report } from "../problems.ts";
import { legacyApiKey, oauthFlows, schemeKinds, securityScheme } from "../schema.ts";
import { presentFields } from "../shape.ts";
import { conform, conformFields } from "./conform.ts";

const KIND_OF_TYPE = new Map<Json | undefined, keyof typeof schemeKinds>([
  ["apiKey", "apiKeySecurityScheme"],
  ["http", "httpAuthSecurityScheme"],
  ["oauth2", "oauth2SecurityScheme"],
  ["openIdConnect", "openIdConnectSecurityScheme"],
  ["mutualTLS", "mtlsSecurityScheme"],
]);

/** Rewrites a card that conforms to the 0.3 schema in the shape of 1.0, all but its interfaces. */
export function upgrade(legacy: JsonObject, report: Report): JsonObject {
  const { supportsAuthenticatedExtendedCard: extendedAgentCard, ...card } = upgradeSecurity(legacy);
  const { stateTransitionHistory: _dropped, ...capabilities } = legacy.capabilities as JsonObject;
  card.capabilities = extendedAgentCard === undefined ? capabilities : { ...capabilities, extendedAgentCard };
  card.skills = (legacy.skills as JsonObject[]).map(upgradeSecurity);
  if (isObject(legacy.securitySchemes)) {
    card.securitySchemes = mapMembers(legacy.securitySchemes, (scheme, name) =>
      upgradeScheme(scheme as JsonObject, pointerTo("/securitySchemes", name), report),
    );
  }
  return card;
}

function upgradeSecurity({ security, ...rest }: JsonObject): JsonObject {
  if (security === undefined) return rest;
  const securityRequirements = (security as JsonObject[]).map((requirement) => ({
    schemes: mapMembers(requirement, (list) => ({ list })),
  }));
  return { ...rest, securityRequirements };
}

function upgradeScheme(scheme: JsonObject, pointer: string, report: Report): Json | undefined {
  if (isAbsent(scheme.type) && presentFields(scheme, securityScheme).length > 0) {
    report.warn("bad-value", pointer, "This scheme has the shape of A2A 1.0, in a 0.3 card.");
    return conform(scheme, securityScheme, pointer, report);
  }
  const kind = KIND_OF_TYPE.get(scheme.type);
  if (kind === undefined) {
    const types = [...KIND_OF_TYPE.keys()].join(", ");
    report.warn("bad-value", `${pointer}/type`, `The type should be one of ${types}. The scheme is ignored.`);
    return undefined;
  }
  if (kind === "apiKeySecurityScheme") {
    const { in: location = "", ...rest } = conformFields(scheme, legacyApiKey, pointer, report);
    return { [kind]: { location, ...rest } };
  }
  const single = kind === "oauth2SecurityScheme" ? withOneFlow(scheme, pointer, report) : scheme;
  return { [kind]: conformFields(single, schemeKinds[kind], pointer, report) };
}

/** 0.3 lets a scheme offer several OAuth flows. 1.0 has room for one, and the deprecated ones come last. */
function withOneFlow(scheme: JsonObject, pointer: string, report: Report): JsonObject {
  if (!isObject(scheme.flows)) return scheme;
  const [kept, ...others] = presentFields(scheme.flows, oauthFlows);
  for (const name of others) {
    const message = `A2A 1.0 allows one OAuth flow in a scheme, so only ${quote(kept ?? "")} is kept.`;
    report.warn("ignored", `${pointer}/flows/${name}`, message);
  }
  return { ...scheme, flows: mapMembers(scheme.flows, (flow, name) => (name === kept ? flow : undefined)) };
}
