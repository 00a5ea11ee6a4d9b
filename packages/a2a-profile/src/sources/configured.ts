import { check } from "../arguments.ts";
import { redact, targetOf } from "../location.ts";
import type { Source } from "./source.ts";

/**
 * Agents that the caller names: each by its origin, its card's URL, or a card file.
 *
 * @example
 * discover({ sources: [localLink(), configured(["http://localhost:41241", "./cards/billing.json"])] });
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
