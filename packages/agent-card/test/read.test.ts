import { describe, expect, test } from "vitest";
import { readCard } from "../src/index.ts";
import { bearer, card, endpoint, skill, summarise, vector } from "./fixtures.ts";

const withInterface = (changes) => card({ supportedInterfaces: [{ ...endpoint, ...changes }] });

test("[a2a-4-c] a card that uses every part of A2A 1.0 is read as it is", () => {
  const urls = {
    tokenUrl: "https://id.example/t",
    refreshUrl: "https://id.example/r",
    scopes: { fire: "Fire" },
  };
  const authorizationUrl = "https://id.example/a";
  const oauth = (flows) => ({
    oauth2SecurityScheme: { flows, description: "d", oauth2MetadataUrl: "https://id.example" },
  });
  const securityRequirements = [{ schemes: { code: { list: ["fire"] }, mtls: {} } }, {}];
  const full = card({
    supportedInterfaces: [{ ...endpoint, tenant: "studio" }],
    provider: { url: "https://kiln.example", organization: "Studio" },
    documentationUrl: "https://kiln.example/docs",
    iconUrl: "https://kiln.example/icon.png",
    capabilities: {
      streaming: false,
      pushNotifications: true,
      extendedAgentCard: true,
      extensions: [{ uri: "urn:glaze", description: "d", required: true, params: { a: [null, {}] } }],
    },
    securitySchemes: {
      key: { apiKeySecurityScheme: { location: "header", name: "X-Key", description: "d" } },
      bearer: { httpAuthSecurityScheme: { scheme: "Bearer", bearerFormat: "JWT", description: "d" } },
      oidc: { openIdConnectSecurityScheme: { openIdConnectUrl: "https://id.example", description: "d" } },
      mtls: { mtlsSecurityScheme: { description: "d" } },
      code: oauth({ authorizationCode: { ...urls, authorizationUrl, pkceRequired: true } }),
      client: oauth({ clientCredentials: urls }),
      device: oauth({ deviceCode: { ...urls, deviceAuthorizationUrl: authorizationUrl } }),
      implicit: oauth({ implicit: { authorizationUrl, scopes: {} } }),
      password: oauth({ password: urls }),
    },
    securityRequirements,
    skills: [{ ...skill, examples: ["e"], inputModes: ["a/b"], outputModes: ["c/d"], securityRequirements }],
    signatures: [{ protected: "e30", signature: "AA", header: { note: 1 } }],
  });
  expect(readCard(full, { dialect: "1.0" })).toEqual({
    card: full,
    dialect: "1.0",
    original: full,
    problems: [],
  });
});

test("unknown members stay in the original only, and null means absent", () => {
  const input = card({ "x-shelf": 4, provider: null, skills: [{ ...skill, price: 3 }] });
  expect(readCard(input)).toEqual({ card: card(), dialect: "1.0", original: input, problems: [] });
});

describe("[a2a-4-c] errors", () => {
  const noEndpoint = "error no-endpoint /supportedInterfaces";
  const at = "/supportedInterfaces/0";

  test.each([
    ["no name", card({ name: undefined }), ["error missing /name"]],
    ["a blank name", card({ name: " " }), ["error missing /name"]],
    ["a name in a list", card({ name: ["Kiln"] }), ["error wrong-type /name"]],
    ["skills that are no list", card({ skills: {} }), ["error wrong-type /skills"]],
    ["capabilities as text", card({ capabilities: "streaming" }), ["error wrong-type /capabilities"]],
    [
      "no interfaces",
      card({ supportedInterfaces: undefined }),
      [noEndpoint, "error missing /supportedInterfaces"],
    ],
    ["an empty list of interfaces", card({ supportedInterfaces: [] }), [noEndpoint]],
    [
      "interfaces that are no list",
      card({ supportedInterfaces: endpoint }),
      [noEndpoint, "error wrong-type /supportedInterfaces"],
    ],
    [
      "an interface that is text",
      card({ supportedInterfaces: [endpoint.url] }),
      [noEndpoint, `error wrong-type ${at}`],
    ],
    ["no URL", withInterface({ url: "" }), [noEndpoint, `error missing ${at}/url`]],
    [
      "no binding",
      withInterface({ protocolBinding: undefined }),
      [noEndpoint, `error missing ${at}/protocolBinding`],
    ],
    ["a numeric tenant", withInterface({ tenant: 7 }), [noEndpoint, `error wrong-type ${at}/tenant`]],
  ])("%s", (_, input, expected) => {
    const reading = readCard(input);
    expect(summarise(reading.problems)).toEqual(expected);
    expect(reading).toMatchObject({
      card: null,
      dialect: "1.0",
      original: JSON.parse(JSON.stringify(input)),
    });
  });

  test.each([
    ["JSONRPC", "/a2a"],
    ["JSONRPC", "kiln.example:80"],
    ["JSONRPC", "ftp://kiln.example"],
    ["JSONRPC", "http:kiln.example"],
    ["JSONRPC", "https://kiln.example\\@other.example"],
    ["JSONRPC", "https://kiln\t.example"],
    ["HTTP+JSON", "http://kiln.example:99999"],
    ["GRPC", "kiln.example:99999"],
    ["GRPC", "unix:///run/kiln.sock"],
    ["urn:custom", "file://host/notes.txt"],
    ["urn:custom", "javascript://x/%0Aalert(1)"],
  ])("%s cannot be reached at %j", (protocolBinding, url) => {
    const { problems } = readCard(withInterface({ protocolBinding, url }));
    expect(summarise(problems)).toEqual([noEndpoint, `error bad-value ${at}/url`]);
  });

  test.each([[[]], [[{ protocolBinding: "JSONRPC", protocolVersion: "1.0" }]]])(
    "a top-level url does not stand in for the interfaces %j",
    (supportedInterfaces) => {
      const reading = readCard(
        card({ supportedInterfaces, url: endpoint.url, preferredTransport: "JSONRPC" }),
      );
      expect(reading.card).toBeNull();
      expect(reading.problems[0].message).toContain('top-level "url"');
    },
  );
});

test.each([
  ["JSONRPC", "http://[::1]:8080/a2a"],
  ["HTTP+JSON", "http://0.0.0.0:8080"],
  ["GRPC", "kiln.local:50051"],
  ["GRPC", "[fd00::1]:50051"],
  ["GRPC", "dns:///kiln.example:443"],
  ["https://example.com/bindings/ws", "wss://kiln.example/a2a"],
])("%s can be reached at %s", (protocolBinding, url) => {
  const input = withInterface({ protocolBinding, url });
  expect(readCard(input)).toMatchObject({ card: input, problems: [] });
});

describe("warnings", () => {
  const twoKinds = { ...bearer, mtlsSecurityScheme: {} };
  const unknownScheme = { securityRequirements: [{ schemes: { toString: {} } }] };

  test.each([
    ["missing /description", { description: undefined }, { description: "" }],
    ["wrong-type /capabilities", { capabilities: ["streaming"] }, { capabilities: {} }],
    ["missing /capabilities", { capabilities: undefined }, { capabilities: {} }],
    ["missing /skills", { skills: undefined }, { skills: [] }],
    [
      "missing /skills/0/tags",
      { skills: [{ ...skill, tags: undefined }] },
      { skills: [{ ...skill, tags: [] }] },
    ],
    ["empty /defaultInputModes", { defaultInputModes: [] }, { defaultInputModes: [] }],
    ["wrong-type /capabilities/streaming", { capabilities: { streaming: "false" } }, { capabilities: {} }],
    ["wrong-type /skills/0", { skills: ["fire", skill] }, {}],
    ["duplicate /skills/1/id", { skills: [skill, skill] }, { skills: [skill, skill] }],
    ["ignored /url", { url: "https://other.example" }, {}],
    ["ignored /icon_url", { icon_url: "https://kiln.example/icon.png" }, {}],
    ["ignored /security", { security: [{ bearer: [] }] }, {}],
    ["bad-value /securitySchemes/a~1b~0", { securitySchemes: { "a/b~": twoKinds } }, { securitySchemes: {} }],
    [
      "bad-value /securitySchemes/old",
      { securitySchemes: { old: { type: "http", scheme: "basic" } } },
      { securitySchemes: {} },
    ],
    ["bad-value /securityRequirements/0/schemes/toString", unknownScheme, unknownScheme],
    [
      "bad-value /supportedInterfaces/0/url",
      { supportedInterfaces: [{ ...endpoint, url: "?" }, endpoint] },
      {},
    ],
    ["bad-value /supportedInterfaces/0/protocolBinding", withInterface({ protocolBinding: "json-rpc" }), {}],
    ["bad-value /supportedInterfaces/0/protocolVersion", withInterface({ protocolVersion: "latest" }), {}],
    ["missing /supportedInterfaces/0/protocolVersion", withInterface({ protocolVersion: undefined }), {}],
    ["wrong-type /supportedInterfaces/0/protocolVersion", withInterface({ protocolVersion: 1 }), {}],
  ])("%s", (problem, written, read) => {
    const reading = readCard(card(written));
    expect(summarise(reading.problems)).toEqual([`warning ${problem}`]);
    expect(reading.card).toEqual(card(read));
  });

  test("the SDK's in-memory schemes are ignored, with the way to fix them", () => {
    const reading = readCard(vector("js-typed-card-as-served").card);
    expect(reading.card.securitySchemes).toEqual({});
    expect(reading.problems).toMatchObject([{ message: expect.stringContaining("AgentCard.toJSON") }]);
  });
});

test("a 1.0 card with 0.3 members merged in is read as 1.0, without complaint", () => {
  const { card: read, dialect, problems } = readCard(vector("py-hybrid-card").card);
  expect([dialect, problems]).toEqual(["1.0", []]);
  expect(read.supportedInterfaces.map(({ protocolVersion }) => protocolVersion)).toEqual(["1.0", "0.3"]);
});

test("a scheme named __proto__ stays a scheme", () => {
  const securitySchemes = JSON.parse(`{"__proto__":${JSON.stringify(bearer)}}`);
  const read = readCard(card({ securitySchemes })).card.securitySchemes;
  expect(Object.entries(read)).toEqual([["__proto__", bearer]]);
  expect(Object.getPrototypeOf(read)).toBe(Object.prototype);
});
