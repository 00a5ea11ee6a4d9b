import { hostOf, isThisHost, quote } from "@earshot/async-primitives";
import { checkEveryOption, invalid } from "../arguments.ts";
import { AgentError } from "../errors.ts";
import type { Ca } from "../http/tls.ts";
import type { Catalog, CatalogHit, CatalogQuery } from "./catalog.ts";
import { PAGE_SIZE, readPages } from "./catalog-pages.ts";
import { type Fields, fieldsOf, listOf, textOf } from "./fields.ts";
import { skillsOf } from "./hit.ts";

/** Which Google Agent Registry to search, and as whom. */
export interface GoogleAgentRegistryOptions {
  /** `projects/PROJECT/locations/LOCATION`, or the whole URL up to there for another endpoint. */
  readonly url: string | URL;
  /** An OAuth access token. A function is called before each search, as tokens expire. */
  readonly token: string | (() => string | Promise<string>);
  /** The project that is billed, which Google demands of a person's own credentials. Sent as `x-goog-user-project`. */
  readonly quotaProject?: string;
  /** Certificates to trust for the catalog, as PEM. */
  readonly ca?: Ca;
}

const SERVICE = "https://agentregistry.googleapis.com/v1/";
const PARENT = /^(.*\/v1\/projects\/[^/]+\/locations\/[^/]+)\/?$/;
const BINDINGS = new Map<unknown, string>([
  ["JSONRPC", "JSONRPC"],
  ["GRPC", "GRPC"],
  ["HTTP_JSON", "HTTP+JSON"],
]);

/**
 * Google Agent Registry: `SearchAgents` of `google.cloud.agentregistry.v1`, over REST.
 *
 * @example
 * const registry = googleAgentRegistry({ url: "projects/acme/locations/global", token: getAccessToken });
 * discover({ sources: [catalog(registry)] });
 */
export function googleAgentRegistry(options: GoogleAgentRegistryOptions): Catalog {
  checkEveryOption("googleAgentRegistry", options, {
    url: "other",
    token: "other",
    quotaProject: "string",
    ca: "other",
  });
  const { url, token, quotaProject, ca } = options;
  if (quotaProject !== undefined && !/^[\w.:-]+$/.test(quotaProject))
    throw invalid("quotaProject must be a project's id or number.");
  const parent = parentUrl(url);
  if (typeof token !== "function") bearer(token);
  return {
    name: `google-agent-registry ${parent}`,
    async search(query, { signal, report } = {}) {
      const authorization = bearer(typeof token === "function" ? await token() : token);
      const headers = {
        authorization,
        "content-type": "application/json",
        ...(quotaProject && { "x-goog-user-project": quotaProject }),
      };
      const entries = await readPages({
        request(previous) {
          const pageToken = textOf(previous?.nextPageToken);
          if (previous && pageToken === undefined) return;
          const body = JSON.stringify({ searchString: searchString(query), pageSize: PAGE_SIZE, pageToken });
          return { url: new URL(`${parent}/agents:search`), method: "POST", headers, body, ca, signal };
        },
        // Protocol Buffers' JSON leaves an empty list out.
        entries({ agents = [] }) {
          if (Array.isArray(agents)) return agents;
          throw new AgentError("source-failed", `${parent} sent \`agents\` that are not a list.`);
        },
      });
      return entries.flatMap((entry) => hitOf(entry, report) ?? []);
    },
  };
}

function parentUrl(location: string | URL): string {
  const url = URL.parse(String(location), SERVICE);
  const path = PARENT.exec(url?.pathname ?? "")?.[1];
  if (url === null || path === undefined) {
    throw invalid(
      "Name a Google Agent Registry as projects/PROJECT/locations/LOCATION, or by a URL that ends in /v1/ and that.",
    );
  }
  // RFC 6750 5.3
  if (url.protocol !== "https:" && !(url.protocol === "http:" && isThisHost(hostOf(url)))) {
    throw invalid("An access token leaves this machine only over https. Change the URL.");
  }
  return url.origin + path;
}

function bearer(token: string): string {
  const trimmed = textOf(token)?.trim() ?? "";
  if (/^[!-~]+$/.test(trimmed)) return `Bearer ${trimmed}`;
  throw invalid(
    "Google Agent Registry needs an access token, such as `gcloud auth print-access-token` prints.",
  );
}

/** Only lower-case words go in, so that nothing in a query can read as an operator. */
function searchString({ tags = [], text = "" }: CatalogQuery): string | undefined {
  const words = (phrase: string): string[] => phrase.toLowerCase().match(/[\p{L}\p{M}\p{N}_]+/gu) ?? [];
  return (
    [...tags.flatMap(words).map((word) => `skills.tags:${word}`), ...words(text)].join(" AND ") || undefined
  );
}

/** The registry also lists agents that do not speak A2A; those give no hit. */
function hitOf(entry: Fields, report?: (error: AgentError) => void): CatalogHit | undefined {
  const protocols = listOf(entry.protocols)
    .map(fieldsOf)
    .filter(({ type }) => type === "A2A_AGENT");
  const interfaces = protocols
    .flatMap((protocol) => listOf(protocol.interfaces).map(fieldsOf))
    .map(({ url, protocolBinding }) => ({
      url: textOf(url) ?? "",
      protocolBinding: BINDINGS.get(protocolBinding),
    }));
  const id = textOf(entry.name);
  const name = textOf(entry.displayName);
  const indexed = { name, version: textOf(entry.version), skills: skillsOf(entry.skills), interfaces };

  const { type, content } = fieldsOf(entry.card);
  if (id && type === "A2A_AGENT_CARD" && content) return { id, name, indexed, card: fieldsOf(content) };
  // An entry has no card URL, so the card is looked for from its endpoint.
  const endpoint = interfaces
    .filter(({ protocolBinding }) => protocolBinding !== "GRPC")
    .map(({ url }) => URL.parse(url))
    .find((url) => /^https?:$/.test(url?.protocol ?? ""));
  if (id && endpoint) return { id, name, indexed, url: endpoint.href };
  if (protocols.length > 0) {
    const message = `The registry lists ${quote(name ?? id ?? "")} with neither a card nor an HTTP interface.`;
    report?.(new AgentError("bad-advertisement", message));
  }
  return undefined;
}
