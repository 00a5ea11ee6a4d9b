import {
  a2aRegistry,
  aiCatalog,
  type Catalog,
  catalog,
  configured,
  dnsDomain,
  googleAgentRegistry,
  kubernetes,
  localLink,
  type Source,
  wellKnown,
} from "@earshot/a2a-profile";
import type { Context, Values } from "../command.ts";
import { UsageError } from "../errors.ts";
import { keyAndValue, oneOf, unlessEmpty } from "../values.ts";
import { checkLocation } from "./locate.ts";

const CATALOG_KINDS = ["ai-catalog", "a2a-registry", "google-agent-registry"] as const;

export const SOURCE_OPTIONS = {
  url: { value: "URL", repeatable: true, help: "Also this agent: its origin, its card's URL or a card file" },
  domain: { value: "HOST", repeatable: true, help: "Also the agent at this domain's well-known URL" },
  catalog: { value: "KIND=URL", repeatable: true, help: `Also this catalog: ${CATALOG_KINDS.join(", ")}` },
  "dns-domain": {
    value: "DOMAIN",
    repeatable: true,
    help: "Also the agents in this domain, by unicast DNS-SD",
  },
  "dns-server": { value: "ADDRESS", repeatable: true, help: "Ask this DNS server, not the system's" },
  kubernetes: {
    value: "SELECTOR",
    repeatable: true,
    help: "Also the pods of the Services with these labels",
  },
  namespace: { value: "NAME", help: "Look in this Kubernetes namespace, not the pod's own; * is all" },
  "api-server": { value: "URL", help: "Ask this Kubernetes API server, such as kubectl proxy's" },
  "no-link": { help: "Leave out mDNS, and use only the sources named" },
} as const;

type SourceValues = Values<typeof SOURCE_OPTIONS>;

/** The sources that the options and EARSHOT_AGENTS name, beside the link. */
export function sourcesOf(options: SourceValues, ca: string | undefined, context: Context): Source[] {
  const servers = unlessEmpty(options["dns-server"]);
  if (servers && options["dns-domain"].length === 0) throw new UsageError("--dns-server needs --dns-domain.");
  const { namespace, "api-server": server } = options;
  if ((namespace ?? server) !== undefined && options.kubernetes.length === 0)
    throw new UsageError("--namespace and --api-server need --kubernetes.");
  const locations = [...options.url, ...splitLocations(context.environment.EARSHOT_AGENTS ?? "")];
  locations.forEach(checkLocation);
  const sources = [
    ...(options["no-link"] ? [] : [localLink()]),
    ...(locations.length > 0 ? [configured(locations)] : []),
    ...options.domain.map((domain) => wellKnown(domain)),
    ...options.catalog.map((text) => catalog(catalogOf(text, ca, context))),
    ...options["dns-domain"].map((domain) => dnsDomain(domain, { servers })),
    ...options.kubernetes.map((labelSelector) => kubernetes({ labelSelector, namespace, server })),
  ];
  if (sources.length === 0)
    throw new UsageError("--no-link leaves no source. Name one, for example with --url.");
  return sources;
}

/** Commas and line ends separate, and so does a space before a URL. Any other space is part of a path. */
function splitLocations(text: string): string[] {
  return text
    .split(/[,\n]|\s(?=https?:\/\/)/)
    .map((location) => location.trim())
    .filter((location) => location !== "");
}

function catalogOf(text: string, ca: string | undefined, { environment }: Context): Catalog {
  const [kind, url] = keyAndValue(text);
  if (!url) throw new UsageError("--catalog takes KIND=URL, as in ai-catalog=https://example.com.");
  if (oneOf("The KIND of --catalog", kind, CATALOG_KINDS) === "ai-catalog") return aiCatalog({ url, ca });
  if (kind === "a2a-registry") return a2aRegistry({ url, ca });
  // Never an option: other users of the machine can read a command line.
  const token = environment.EARSHOT_GOOGLE_TOKEN?.trim();
  if (!token)
    throw new UsageError("google-agent-registry needs an OAuth access token in EARSHOT_GOOGLE_TOKEN.");
  return googleAgentRegistry({
    url,
    token,
    ca,
    quotaProject: environment.GOOGLE_CLOUD_QUOTA_PROJECT || undefined,
  });
}
