import { type AgentList, discover } from "@earshot/a2a-profile";
import type { Context, Values } from "../command.ts";
import { INTERFACE_OPTION, type Network, withNetwork } from "../network.ts";
import { unlessEmpty } from "../values.ts";
import { SOURCE_OPTIONS, sourcesOf } from "./sources.ts";
import { admitting, CHECK_OPTIONS, type Checks, ROSTER_OPTION, rosterAt } from "./trust.ts";

/** Where to look for agents, and whom to admit. */
export const SEARCH_OPTIONS = {
  ...CHECK_OPTIONS,
  roster: ROSTER_OPTION,
  ...SOURCE_OPTIONS,
  interface: INTERFACE_OPTION,
} as const;

/** Opens a list of agents for `use`, and closes it afterwards. */
export async function withAgents<Result>(
  options: Values<typeof SEARCH_OPTIONS>,
  checks: Checks,
  context: Context,
  use: (agents: AgentList, network: Network | undefined) => Promise<Result>,
): Promise<Result> {
  const settings = {
    sources: sourcesOf(options, checks.ca, context),
    ...admitting(await rosterAt(options.roster, context), checks, options.keys, context),
    interfaces: unlessEmpty(options.interface),
    includeOwn: true,
    onError: ({ message }: Error): void => context.terminal.warn(message),
  };
  const search = async (network?: Network): Promise<Result> => {
    const agents = discover({ ...settings, mdns: network?.mdns });
    try {
      return await use(agents, network);
    } finally {
      await agents.close();
    }
  };
  return await (options["no-link"] ? search() : withNetwork(options.interface, context, search));
}
