import { isDialable, majorMinor, standardBinding } from "./binding.ts";
import type { AgentCard, AgentInterface } from "./card.ts";

/** What the caller can speak. Leaving a list out accepts anything. */
export interface InterfaceQuery {
  /** In any case. */
  bindings?: readonly string[];
  /** Compared by major and minor. `0.3` also takes the older versions. */
  versions?: readonly string[];
}

/** A card's capabilities, with nothing left absent. */
export interface Capabilities {
  streaming: boolean;
  pushNotifications: boolean;
  extendedAgentCard: boolean;
  /** The URIs of all extensions. */
  extensions: string[];
  /** The URIs of those that a client must support. */
  requiredExtensions: string[];
}

/**
 * The first interface, in the agent's order of preference, that the caller can speak and dial.
 * Its `tenant`, if it has one, belongs in every request.
 *
 * @example
 * const endpoint = pickInterface(card, { bindings: ["JSONRPC", "HTTP+JSON"], versions: ["1.0"] });
 */
export function pickInterface(
  card: AgentCard,
  { bindings, versions }: InterfaceQuery = {},
): AgentInterface | undefined {
  return card.supportedInterfaces.find(
    ({ url, protocolBinding, protocolVersion }) =>
      (bindings?.some((binding) => foldBinding(binding) === foldBinding(protocolBinding)) ?? true) &&
      (versions?.some((version) => speaks(version, protocolVersion)) ?? true) &&
      isDialable(url, foldBinding(protocolBinding)),
  );
}

/**
 * The card's capabilities, with an absent flag as false.
 *
 * @example
 * if (capabilitiesOf(card).streaming) console.log("can stream");
 */
export function capabilitiesOf({ capabilities }: AgentCard): Capabilities {
  const {
    streaming = false,
    pushNotifications = false,
    extendedAgentCard = false,
    extensions = [],
  } = capabilities;
  return {
    streaming,
    pushNotifications,
    extendedAgentCard,
    extensions: extensions.flatMap(({ uri }) => uri || []),
    requiredExtensions: extensions.flatMap(({ uri, required }) => (required && uri) || []),
  };
}

function foldBinding(name: string): string {
  return standardBinding(name) ?? name.toUpperCase();
}

function speaks(ours: string, theirs: string): boolean {
  const [spoken, offered] = [majorMinor(ours), majorMinor(theirs)];
  if (offered === undefined) return false;
  return spoken === offered || (spoken === "0.3" && /^0\.[0-2]$/.test(offered));
}
