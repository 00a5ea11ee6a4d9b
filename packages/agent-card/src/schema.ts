/** The Agent Card of A2A 1.0 (specification/a2a.proto), and that of 0.3. */
import { boolean, list, map, message, oneOf, string, struct } from "./shape.ts";

const strings = list(string);
const scopes = map(string);
const description = string;
const refreshUrl = string;
const tokenUrl = string;

export const oauthFlows = oneOf({
  authorizationCode: message({
    required: { authorizationUrl: string, tokenUrl, scopes },
    plain: { refreshUrl, pkceRequired: boolean },
  }),
  clientCredentials: message({ required: { tokenUrl, scopes }, plain: { refreshUrl } }),
  deviceCode: message({
    required: { deviceAuthorizationUrl: string, tokenUrl, scopes },
    plain: { refreshUrl },
  }),
  implicit: message({ plain: { authorizationUrl: string, refreshUrl, scopes } }),
  password: message({ plain: { tokenUrl, refreshUrl, scopes } }),
});

export const schemeKinds = {
  apiKeySecurityScheme: message({ required: { location: string, name: string }, plain: { description } }),
  httpAuthSecurityScheme: message({
    required: { scheme: string },
    plain: { description, bearerFormat: string },
  }),
  oauth2SecurityScheme: message({
    required: { flows: oauthFlows },
    plain: { description, oauth2MetadataUrl: string },
  }),
  openIdConnectSecurityScheme: message({ required: { openIdConnectUrl: string }, plain: { description } }),
  mtlsSecurityScheme: message({ plain: { description } }),
};

export const securityScheme = oneOf(schemeKinds);

const securityRequirements = list(
  message({ plain: { schemes: map(message({ plain: { list: strings } })) } }),
);

export const agentInterface = message({
  required: { url: string, protocolBinding: string, protocolVersion: string },
  plain: { tenant: string },
});

// What the two dialects share. Messages keep their presence when empty, so they count as optional.
const identity = { name: string, description, version: string };
const modes = { defaultInputModes: strings, defaultOutputModes: strings };
const links = {
  provider: message({ required: { url: string, organization: string } }),
  documentationUrl: string,
  iconUrl: string,
};
const flags = { streaming: boolean, pushNotifications: boolean };
const skillIdentity = { id: string, name: string, description, tags: strings };
const skillDetails = { examples: strings, inputModes: strings, outputModes: strings };
const signatures = list(
  message({ required: { protected: string, signature: string }, optional: { header: struct } }),
);

const extension = message({
  optional: { params: struct },
  plain: { uri: string, description, required: boolean },
});

export const agentCard = message({
  required: {
    ...identity,
    supportedInterfaces: list(agentInterface),
    capabilities: message({
      optional: { ...flags, extendedAgentCard: boolean },
      plain: { extensions: list(extension) },
    }),
    ...modes,
    skills: list(message({ required: skillIdentity, plain: { ...skillDetails, securityRequirements } })),
  },
  optional: links,
  plain: { securitySchemes: map(securityScheme), securityRequirements, signatures },
});

const security = list(map(strings));

const legacyExtension = message({
  required: { uri: string },
  optional: { description, required: boolean, params: struct },
});

export const legacyApiKey = message({ required: { in: string, name: string }, plain: { description } });

export const legacyCard = message({
  required: {
    ...identity,
    url: string,
    capabilities: message({
      optional: { ...flags, stateTransitionHistory: boolean, extensions: list(legacyExtension) },
    }),
    ...modes,
    skills: list(message({ required: skillIdentity, optional: { ...skillDetails, security } })),
  },
  optional: {
    ...links,
    protocolVersion: string,
    preferredTransport: string,
    additionalInterfaces: list(message({ required: { url: string, transport: string } })),
    // A scheme's members depend on its `type`.
    securitySchemes: map(struct),
    security,
    supportsAuthenticatedExtendedCard: boolean,
    signatures,
  },
});
