import { expect, test } from "vitest";
import { pickInterface, readCard } from "../src/index.ts";
import { bearer, card, endpoint, legacyCard, skill, summarise } from "./fixtures.ts";

const main = { ...endpoint, protocolVersion: "0.3" };
const flow = { tokenUrl: "https://id.example/t", scopes: { fire: "Fire" } };

test("every part of a 0.3 card moves to its place in 1.0, and the original is untouched", () => {
  const input = legacyCard({
    additionalInterfaces: [
      { url: endpoint.url, transport: "JSONRPC" },
      { url: "kiln.example:50051", transport: "GRPC" },
    ],
    capabilities: { streaming: true, stateTransitionHistory: true },
    supportsAuthenticatedExtendedCard: true,
    securitySchemes: {
      key: { type: "apiKey", in: "header", name: "X-Key", description: "d" },
      bearer: { type: "http", scheme: "Bearer" },
      oauth: { type: "oauth2", flows: { clientCredentials: flow } },
      oidc: { type: "openIdConnect", openIdConnectUrl: "https://id.example" },
      mtls: { type: "mutualTLS" },
    },
    security: [{ oauth: ["fire"], mtls: [] }, {}],
    skills: [{ ...skill, security: [{ key: [] }] }],
  });
  const converted = card({
    supportedInterfaces: [
      main,
      { url: "kiln.example:50051", protocolBinding: "GRPC", protocolVersion: "0.3" },
    ],
    capabilities: { streaming: true, extendedAgentCard: true },
    securitySchemes: {
      key: { apiKeySecurityScheme: { location: "header", name: "X-Key", description: "d" } },
      bearer,
      oauth: { oauth2SecurityScheme: { flows: { clientCredentials: flow } } },
      oidc: { openIdConnectSecurityScheme: { openIdConnectUrl: "https://id.example" } },
      mtls: { mtlsSecurityScheme: {} },
    },
    securityRequirements: [{ schemes: { oauth: { list: ["fire"] }, mtls: { list: [] } } }, { schemes: {} }],
    skills: [{ ...skill, securityRequirements: [{ schemes: { key: { list: [] } } }] }],
  });
  expect(readCard(JSON.stringify(input))).toEqual({
    card: converted,
    dialect: "0.3",
    original: input,
    problems: [],
  });
});

test.each([
  [undefined, "0.3", []],
  ["0.2.5", "0.2", []],
  ["1.0", "0.3", ["warning bad-value /protocolVersion"]],
])("the claimed version %s is read as %s", (protocolVersion, expected, problems) => {
  const reading = readCard(legacyCard({ protocolVersion }));
  expect(reading.dialect).toBe("0.3");
  expect(reading.card.supportedInterfaces).toEqual([{ ...main, protocolVersion: expected }]);
  expect(summarise(reading.problems)).toEqual(problems);
});

test("a caller can insist on 1.0", () => {
  const reading = readCard(legacyCard(), { dialect: "1.0" });
  expect(reading).toMatchObject({ card: null, dialect: "0.3", original: legacyCard() });
  expect(summarise(reading.problems)).toEqual(["error old-dialect"]);
});

test("of several OAuth flows, a current one is kept", () => {
  const securitySchemes = { oauth: { type: "oauth2", flows: { password: flow, clientCredentials: flow } } };
  const reading = readCard(legacyCard({ securitySchemes }));
  expect(reading.card.securitySchemes.oauth.oauth2SecurityScheme.flows).toEqual({ clientCredentials: flow });
  expect(summarise(reading.problems)).toEqual(["warning ignored /securitySchemes/oauth/flows/password"]);
});

test.each([
  ["missing /securitySchemes/k/in", { securitySchemes: { k: { type: "apiKey", name: "X-Key" } } }],
  ["bad-value /securitySchemes/k/type", { securitySchemes: { k: { type: "bearer" } } }],
  ["bad-value /securitySchemes/k", { securitySchemes: { k: bearer } }],
  ["bad-value /skills/0/security/0/k", { skills: [{ ...skill, security: [{ k: [] }] }] }],
  ["missing /additionalInterfaces/0/transport", { additionalInterfaces: [{ url: endpoint.url }] }],
  ["ignored /authentication", { authentication: { schemes: ["bearer"] } }],
  [
    "ignored /supportedInterfaces",
    { preferredTransport: "JSONRPC", supportedInterfaces: [{ url: "https://x.example" }] },
  ],
])("the warning %s points into the 0.3 card", (problem, changes) => {
  const reading = readCard(legacyCard(changes));
  expect(summarise(reading.problems)).toEqual([`warning ${problem}`]);
  expect(reading.card.supportedInterfaces).toEqual([main]);
});

test("an unknown transport is kept as a custom binding", () => {
  const reading = readCard(legacyCard({ preferredTransport: "REST" }));
  expect(reading.card.supportedInterfaces).toEqual([{ ...main, protocolBinding: "REST" }]);
  expect(summarise(reading.problems)).toEqual(["warning bad-value /preferredTransport"]);
});

test.each(["", "to be decided", "//other.example/a2a", "mailto:kiln@example.com", 8080])(
  "the url %j is no endpoint",
  (url) => {
    const reading = readCard(legacyCard({ url }));
    expect(reading.card).toBeNull();
    expect(reading.problems).toMatchObject([{ code: "no-endpoint" }, { severity: "error", pointer: "/url" }]);
  },
);

test("a relative url is read with a warning, and is never picked", () => {
  const reading = readCard(legacyCard({ url: "/a2a" }));
  expect(summarise(reading.problems)).toEqual(["warning bad-value /url"]);
  expect(pickInterface(reading.card)).toBeUndefined();
});
