import { json } from "node:stream/consumers";

// Request handlers that follow the two catalogs' published definitions.

export function sendJson(response, status, body, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

export function cardOf(name, url, tags, version = "1.0.0") {
  return {
    name,
    description: `The ${name} agent`,
    version,
    supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
    capabilities: {},
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: tags.map((tag) => ({ id: `do-${tag}`, name: tag, description: `Handles ${tag}`, tags: [tag] })),
  };
}

/** What the community registry keeps of a card (`AgentPublic`): one endpoint, and no binding. */
export function communityEntry({ supportedInterfaces: [first], ...card }, wellKnownURI) {
  return {
    ...card,
    id: crypto.randomUUID(),
    author: "Unknown",
    protocolVersion: first.protocolVersion,
    url: new URL(first.url).href,
    wellKnownURI,
    provider: null,
    is_healthy: null,
  };
}

export function communityRegistry(entries) {
  return (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://registry");
    if (pathname !== "/api/agents") return sendJson(response, 404, { detail: "Not Found" });
    const [skill, search] = [searchParams.get("skill"), searchParams.get("search")];
    const limit = Math.min(Number(searchParams.get("limit") ?? 50), 100);
    const offset = Number(searchParams.get("offset") ?? 0);
    const matches = entries
      .filter(({ skills }) => !skill || skills.some(({ tags }) => tags.includes(skill)))
      .filter(({ description }) => !search || description.toLowerCase().includes(search.toLowerCase()));
    sendJson(response, 200, {
      agents: matches.slice(offset, offset + limit),
      total: matches.length,
      limit,
      offset,
    });
  };
}

export const GOOGLE_PARENT = "/v1/projects/acme/locations/global";

/** A `google.cloud.agentregistry.v1.Agent` with its card embedded. */
export function googleEntry(card) {
  const interfaces = card.supportedInterfaces.map(({ url, protocolBinding }) => ({
    url,
    protocolBinding: protocolBinding.replace("+", "_"),
  }));
  return {
    name: `projects/acme/locations/global/agents/${encodeURIComponent(card.name)}`,
    displayName: card.name,
    version: card.version,
    protocols: [{ type: "A2A_AGENT", protocolVersion: "1.0", interfaces }],
    skills: card.skills,
    card: { type: "A2A_AGENT_CARD", content: card },
  };
}

/** Gives fewer than asked for on each page, as the definition allows. It records each search and does not filter. */
export function googleRegistry(entries, token, searches = []) {
  return async (request, response) => {
    const fail = (code, status, message) => sendJson(response, code, { error: { code, message, status } });
    if (request.method !== "POST" || request.url !== `${GOOGLE_PARENT}/agents:search`) {
      return fail(404, "NOT_FOUND", "No such method");
    }
    const { authorization } = request.headers;
    if (authorization !== `Bearer ${token}`) return fail(401, "UNAUTHENTICATED", `Invalid: ${authorization}`);
    const { searchString, pageSize, pageToken, ...unknown } = await json(request);
    const [start, ...earlier] = pageToken ? JSON.parse(pageToken) : [0, searchString, pageSize];
    if (Object.keys(unknown).length > 0 || `${earlier}` !== `${[searchString, pageSize]}`) {
      return fail(400, "INVALID_ARGUMENT", "Unknown field, or parameters differ from the previous call");
    }
    searches.push(searchString);
    const end = start + Math.min(pageSize || 20, 70);
    sendJson(response, 200, {
      agents: entries.length > 0 ? entries.slice(start, end) : undefined,
      nextPageToken: end < entries.length ? JSON.stringify([end, ...earlier]) : undefined,
    });
  };
}
