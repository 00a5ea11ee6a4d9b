import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Overview, Picture } from "./overview.ts";
import type { Update } from "./protocol.ts";

/** However busy the network, a page has this long between two updates. */
const INTERVAL_MILLISECONDS = 250;
/** After so many pictures a space is sent, by which a page tells a quiet network from a frozen console. */
const PULSE_PICTURES = 4;

/** Lines of JSON for one page. Each tells what changed since the last, so a slow reader has no backlog. */
export async function* updates(overview: Overview, signal: AbortSignal): AsyncGenerator<string> {
  let sent: Picture | undefined;
  for (let count = 1; ; count++) {
    const picture = await overview.picture();
    const update = difference(sent, picture);
    sent = picture;
    const { agents, gone, roster, status } = update;
    if (agents.length > 0 || gone.length > 0 || roster || status) yield `${JSON.stringify(update)}\n`;
    else if (count % PULSE_PICTURES === 0) yield " ";
    await sleep(INTERVAL_MILLISECONDS, undefined, { signal });
  }
}

function difference(before: Picture | undefined, now: Picture): Update {
  return {
    agents: [...now.agents.values()].filter((row) => before?.agents.get(row.id) !== row),
    gone: [...(before?.agents.keys() ?? [])].filter((id) => !now.agents.has(id)),
    roster: isDeepStrictEqual(before?.roster, now.roster) ? undefined : now.roster,
    status: isDeepStrictEqual(before?.status, now.status) ? undefined : now.status,
  };
}
