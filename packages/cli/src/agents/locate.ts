import { type Agent, type CheckOptions, inspect } from "@earshot/a2a-profile";
import type { Context } from "../command.ts";
import { Failure, UsageError } from "../errors.ts";
import { withNetwork } from "../network.ts";
import { milliseconds, unlessEmpty } from "../values.ts";
import { causeText, signatureText } from "./describe.ts";

const FETCH_SECONDS = 5;

export const FETCH_TIMEOUT_OPTION = {
  value: "SECONDS",
  help: `How long to wait for the card (default ${FETCH_SECONDS})`,
} as const;

export function fetchLimits(timeout: string | undefined): CheckOptions {
  return { limits: { fetchTimeout: milliseconds("--timeout", timeout, FETCH_SECONDS) } };
}

export const isUrl = (text: string): boolean => /^[a-z][a-z\d+.-]*:\/\//i.test(text);

/** Catches a URL without its scheme, which would be looked for as a file. */
export function checkLocation(text: string): void {
  if (/^([\w.-]+|\[[\da-f:]+\]):\d+(\/|$)/i.test(text)) {
    throw new UsageError(`A URL begins with its scheme, as in http://${text}`);
  }
}

export function httpUrl(text: string): URL {
  checkLocation(text);
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new UsageError(`"${text}" is not an http or https URL, such as http://localhost:8080.`);
}

export const isLocalUrl = (location: string): boolean =>
  URL.canParse(location) && /\.local\.?$/.test(new URL(location).hostname);

/** Reads the card at a URL or in a file. Port 5353 is opened only if there is a .local name to resolve. */
export async function inspectLocation(
  location: string,
  checks: CheckOptions,
  interfaces: readonly string[],
  context: Context,
): Promise<Agent> {
  checkLocation(location);
  const { terminal, signal } = context;
  // The card may hold such a name too.
  const options = { ...checks, interfaces: unlessEmpty(interfaces), signal };
  const read = (mdns?: CheckOptions["mdns"]): Promise<Agent> =>
    terminal.progress(() => "Reading the card", inspect(location, { ...options, mdns }));
  const agent = await (isLocalUrl(location)
    ? withNetwork(interfaces, context, ({ mdns }) => read(mdns))
    : read());
  signal.throwIfAborted();
  return agent;
}

export type UsableAgent = Agent & { readonly card: NonNullable<Agent["card"]> };

export const isUsable = (agent: Agent): agent is UsableAgent => agent.card !== null;

/** Throws, with the hop that failed, unless the agent has a card. */
export function usable(agent: Agent): UsableAgent {
  if (isUsable(agent)) return agent;
  throw new Failure(`No usable card at ${agent.cardUrl ?? agent.name}. ${causeText(agent)}`);
}

export function refuseInvalidSignature({ signature }: Agent): void {
  if (signature.status === "invalid") throw new Failure(`The signature is ${signatureText(signature)}`);
}
