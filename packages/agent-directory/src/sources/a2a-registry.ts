import { unescape as percentDecode } from "node:querystring";
import { quote } from "@earshot/async-primitives";
import { checkEveryOption, invalid } from "../arguments.ts";
import { AgentError } from "../errors.ts";
import { basicAuthorization } from "../http/download.ts";
import type { Ca } from "../http/tls.ts";
import type { Catalog, CatalogHit } from "./catalog.ts";
import { PAGE_SIZE, type Paging, readPages } from "./catalog-pages.ts";
import { type Fields, listOf, textOf } from "./fields.ts";
import { skillsOf } from "./hit.ts";

/** Where the community registry is. */
export interface A2aRegistryOptions {
  /** The site, without `/api/agents`. A user and password in it are sent as Basic credentials. */
  readonly url: string | URL;
  /** Certificates to trust for the catalog, as PEM. */
  readonly ca?: Ca;
}

const MOST_PASSES = 3;

/**
 * The community registry (github.com/prassanna-ravishankar/a2a-registry), or a copy of it.
 * It filters by one tag, in its exact case, and takes the text as one phrase.
 *
 * @example
 * discover({ sources: [catalog(a2aRegistry({ url: "https://registry.example.com" }))] });
 */
export function a2aRegistry(options: A2aRegistryOptions): Catalog {
  checkEveryOption("a2aRegistry", options, { url: "other", ca: "other" });
  const { url, ca } = options;
  const base = URL.parse(String(url));
  if (base === null || !/^https?:$/.test(base.protocol)) {
    throw invalid("The URL of an a2a-registry catalog starts with https:// or http://.");
  }
  const site = base.origin + base.pathname.replace(/(\/api(\/agents)?)?\/?$/, "");
  const headers = basicAuthorization(base);
  const secrets = [percentDecode(base.password || base.username), ...base.searchParams.values()];
  return {
    name: `a2a-registry ${site}`,
    async search({ tags, text }, { signal, report } = {}) {
      let listed = 0;
      const paging: Paging = {
        request(previous, offset) {
          if (previous && (listOf(previous.agents).length === 0 || offset >= Number(previous.total))) return;
          const page = new URL(`${site}/api/agents${base.search}`);
          const parameters = { skill: tags?.[0], search: text, limit: `${PAGE_SIZE}`, offset: `${offset}` };
          for (const [key, value] of Object.entries(parameters)) if (value) page.searchParams.set(key, value);
          return { url: page, headers, secrets, ca, signal };
        },
        entries({ agents, total }) {
          if (Array.isArray(agents) && typeof total === "number") {
            listed = Math.max(listed, total);
            return agents;
          }
          throw new AgentError(
            "source-failed",
            `${site} sent no \`agents\` and \`total\`. Is it an a2a-registry?`,
          );
        },
      };
      // Its order follows each agent's uptime. One that moves between two pages makes another be skipped, and a
      // missing hit would count as withdrawn.
      const found = new Map<unknown, Fields>();
      for (let pass = 1; ; pass++) {
        listed = 0;
        const read = await readPages(paging);
        for (const [index, entry] of read.entries())
          found.set(entry.id ?? entry.wellKnownURI ?? index, entry);
        if (found.size >= listed || read.length === 0) break;
        if (pass === MOST_PASSES)
          throw new AgentError(
            "source-failed",
            `${site} gave only ${found.size} of its ${listed} agents, as their order keeps changing.`,
          );
      }
      return [...found.values()].flatMap((entry) => {
        const hit = hitOf(entry);
        if (hit !== undefined) return [hit];
        const name = quote(textOf(entry.name) ?? "");
        report?.(new AgentError("bad-advertisement", `${site} lists ${name} without a wellKnownURI.`));
        return [];
      });
    },
  };
}

/** An entry looks like a card but is the registry's summary of one, so it only points. */
function hitOf(entry: Fields): CatalogHit | undefined {
  const url = textOf(entry.wellKnownURI);
  if (url === undefined) return undefined;
  const name = textOf(entry.name);
  const endpoint = textOf(entry.url);
  const interfaces = endpoint === undefined ? undefined : [{ url: endpoint }];
  const indexed = { name, version: textOf(entry.version), skills: skillsOf(entry.skills), interfaces };
  return { id: textOf(entry.id) ?? url, name, url, indexed };
}
