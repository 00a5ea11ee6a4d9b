import { redact } from "@earshot/async-primitives";
import { check, invalid } from "../arguments.ts";
import { cardUrlOf, targetOf } from "../location.ts";
import type { Source } from "./source.ts";

/**
 * Agents that the caller names: each by its origin, its card's URL, or a card file.
 *
 * @example
 * discover({ sources: [configured(["http://localhost:41241", "./cards/billing.json"])] });
 */
export function configured(locations: readonly (string | URL)[]): Source {
  check("The locations", locations, "locations");
  const hits = locations.map(targetOf).map((target, index) => ({
    ...target,
    id: String(index),
    name: "url" in target ? redact(target.url) : target.file,
    direct: true,
  }));
  return { strategy: "configured", run: ({ list }) => list(hits) };
}

/**
 * The agent of a domain, at `https://domain/.well-known/agent-card.json`. A port may follow the name.
 *
 * @example
 * discover({ sources: [wellKnown("agents.example.com")] });
 */
export function wellKnown(domain: string): Source {
  check("The domain", domain, "string");
  if (/[/\\?#@]/.test(domain) || !URL.canParse(`https://${domain}`)) {
    throw invalid(
      "A well-known domain is a host name such as example.com, with at most a port. Give a whole URL as a configured agent.",
    );
  }
  const { href, host } = cardUrlOf(`https://${domain}`);
  return {
    strategy: "well-known",
    name: host,
    run: ({ list }) => list([{ id: href, name: host, url: href, direct: true }]),
  };
}
