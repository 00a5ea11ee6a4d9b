import type { KeySource } from "@earshot/agent-card";
import {
  type Clock,
  closest,
  inBackground,
  type OptionKinds,
  systemClock,
  type WaitOptions,
} from "@earshot/async-primitives";
import { checkKeys } from "./admission/policies.ts";
import { type Admission, type Policy, policyOf } from "./admission/verdict.ts";
import type { AgentFacts } from "./agent.ts";
import { checkEveryOption, invalid } from "./arguments.ts";
import type { HeadersFunction } from "./call/options.ts";
import { Peers } from "./call/peers.ts";
import type { SignatureRules } from "./card/verify.ts";
import { type Scope, systemScopes } from "./http/addresses.ts";
import { FetchQueue } from "./http/fetch-queue.ts";
import type { Network, Resolver } from "./http/route.ts";
import { isPrivate, secureContextOf, type TlsOptions } from "./http/tls.ts";
import { type Limits, limitsFrom } from "./limits.ts";
import type { Hit } from "./sources/hit.ts";

/** How cards are fetched, verified and admitted. */
export interface CheckOptions<Facts = AgentFacts> extends WaitOptions, TlsOptions {
  /** Who may be called. The default is nobody. */
  readonly admit?: Admission<Facts>;
  /** Keys for verifying signatures, beside those of the policy. A good signature alone admits nobody. */
  readonly keys?: KeySource;
  /**
   * Gives the headers for a card behind a token. An advertiser is a stranger, so it is asked only for a URL that you
   * gave, or once TLS has verified the URL's host under your own `ca`.
   */
  readonly cardHeaders?: HeadersFunction;
  /** The name that the certificate at an advertised address must hold, in place of the advertised host. */
  readonly servername?: string;
  /** Refuses cards in the shape of A2A 0.3 and older. */
  readonly dialect?: "1.0";
  /** Refuses the signature forms of the SDKs where they differ from the specification's. */
  readonly specificationOnly?: boolean;
  readonly limits?: Partial<Limits>;
  /** Asked for a host's addresses before the system is. */
  readonly resolver?: Resolver;
}

/** What a package on top of the directory adds to it. */
export interface Extension {
  /** The options that it reads itself. */
  readonly options?: OptionKinds<Record<string, unknown>>;
  readonly clock?: Clock | undefined;
  /** Asked after the caller's own. */
  readonly resolver?: Resolver;
  scopes?(): readonly Scope[];
  /** Turns what a source gives into a hit, or leaves it out. */
  hitFrom?(given: never): Hit | undefined;
  /** More members for the context of a source's run. */
  context?(signal: AbortSignal): object;
  close?(): Promise<void>;
}

/** The caller's options, checked, with what all agents of one list share. */
export interface Settings
  extends SignatureRules,
    Pick<CheckOptions, "servername" | "dialect" | "cardHeaders"> {
  readonly policy: Policy;
  readonly network: Network;
  /** Its timers leave the process free to exit. */
  readonly clock: Clock;
  readonly queue: FetchQueue;
  readonly peers: Peers;
  /** A certificate that passes was issued by the caller, or by whom the caller chose. */
  readonly hasOwnCa: boolean;
}

const KINDS: OptionKinds<CheckOptions> = {
  admit: "other",
  keys: "other",
  ca: "other",
  clientCertificate: "object",
  cardHeaders: "function",
  servername: "string",
  dialect: "other",
  specificationOnly: "boolean",
  limits: "object",
  resolver: "function",
};

/** Whether an unknown option was meant to narrow who is trusted, so that ignoring it would admit more. */
function isMeantToNarrow(name: string): boolean {
  const word = name.replace(/[-_]/g, "");
  if (/^((require)?(tls|https)(only)?|cas?(file|certs?)?)$/i.test(word)) return true;
  return (
    word.length > 4 && closest(word, ["specificationOnly", "specOnly", "dialect", "servername"]) !== undefined
  );
}

export function settingsFrom(call: string, options: CheckOptions, extension: Extension): Settings {
  const kinds = { ...KINDS, ...extension.options };
  checkEveryOption(call, options, kinds, (name) => (isMeantToNarrow(name) ? "refuse" : "warn"));
  const { keys, ca, cardHeaders, servername, dialect, specificationOnly } = options;
  if (dialect !== undefined && dialect !== "1.0") throw invalid('dialect must be "1.0", or be left out.');
  const policy = policyOf(options.admit);
  const limits = limitsFrom(options.limits);
  return {
    policy,
    keys: [...new Set([...(policy.keys ?? []), ...(keys ? [checkKeys(keys)] : [])])],
    limits,
    network: {
      secureContext: secureContextOf(options),
      resolvers: [options.resolver, extension.resolver].filter((resolver) => resolver !== undefined),
      scopes: extension.scopes ?? systemScopes,
    },
    clock: inBackground(extension.clock ?? systemClock),
    queue: new FetchQueue(limits.maxFetches, systemClock),
    peers: new Peers(limits.fetchTimeout),
    hasOwnCa: cardHeaders !== undefined && ca !== undefined && isPrivate(ca),
    cardHeaders,
    servername,
    dialect,
    specificationOnly,
  };
}
