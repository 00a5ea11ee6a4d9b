import { check, invalid } from "../arguments.ts";
import { cardUrlOf } from "../location.ts";
import type { Source } from "./source.ts";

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
