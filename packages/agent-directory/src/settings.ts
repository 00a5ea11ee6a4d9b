import type { KeySource } from "@earshot/agent-card";
import {
  type Clock,
  inBackground,
  type OptionKinds,
  type Scope,
  systemClock,
  systemScopes,
  type WaitOptions,
} from "@earshot/async-primitives";
import { checkKeys } from "./admission/policies.ts";
import { type Admission, type Policy, policyOf } from "./admission/verdict.ts";
import { checkEveryOption, invalid } from "./arguments.ts";
import type { HeadersFunction } from "./call/options.ts";
import { Peers } from "./call/peers.ts";
import type { SignatureRules } from "./card/verify.ts";
import { FetchQueue } from "./http/fetch-queue.ts";
import type { Connector, Network, Resolver } from "./http/route.ts";
import { Spares } from "./http/spares.ts";
import { isPrivate, secureContextOf, type TlsOptions } from "./http/tls.ts";
import { type Limits, limitsFrom } from "./limits.ts";

/** How cards are fetched, verified and admitted. */
export interface CheckOptions<Service = unknown> extends WaitOptions, TlsOptions {
  /** Who may be called. The default is nobody. */
  readonly admit?: Admission<Service>;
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
  readonly platform?: Platform;
}

/** The machine, as the directory meets it. What is left out is the system's. */
export interface Platform {
  readonly clock?: Clock | undefined;
  /** Asked after the `resolver` option. */
  readonly resolver?: Resolver;
  /** The interfaces that an address's `scope` may name. */
  scopes?(): readonly Scope[];
  /** Opens every connection, as a test with no network needs. For https it must verify the certificate itself. */
  readonly connect?: Connector;
  /** Called when the list closes. */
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
  /** For what takes the time of connections. It is the system's, unless they are the platform's own. */
  readonly wireClock: Clock;
  /** The time by which verdicts and places grow old. With real connections real time counts, whatever the clock. */
  elapsed(): number;
  readonly queue: FetchQueue;
  readonly spares: Spares;
  readonly peers: Peers;
  /** A certificate that passes was issued by the caller, or by whom the caller chose. */
  readonly hasOwnCa: boolean;
}

/** For a package that takes these options among its own, and refuses the unknown. */
export const CHECK_KINDS: OptionKinds<Omit<CheckOptions, "platform">> = {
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

/** `more` are the call's other options. One that is ignored could admit more than the caller meant. */
export function settingsFrom(call: string, options: CheckOptions, more = {}): Settings {
  checkEveryOption(call, options, { ...CHECK_KINDS, platform: "object", ...more }, () => "refuse");
  const { keys, ca, cardHeaders, servername, dialect, specificationOnly, platform = {} } = options;
  if (dialect !== undefined && dialect !== "1.0") throw invalid('dialect must be "1.0", or be left out.');
  const policy = policyOf(options.admit);
  const limits = limitsFrom(options.limits);
  const { clock = systemClock, connect } = platform;
  const network = {
    secureContext: secureContextOf(options),
    connect,
    resolvers: [options.resolver, platform.resolver].filter((resolver) => resolver !== undefined),
    scopes: platform.scopes ?? systemScopes,
  };
  const elapsed = (): number => clock.now() + (clock === systemClock || connect ? 0 : systemClock.now());
  const wireClock = connect ? clock : systemClock;
  return {
    policy,
    keys: [...new Set([...(policy.keys ?? []), ...(keys ? [checkKeys(keys)] : [])])],
    limits,
    network,
    clock: inBackground(clock),
    wireClock,
    elapsed,
    queue: new FetchQueue(limits.maxFetches, wireClock, (callback) => setImmediate(callback)),
    spares: new Spares(wireClock),
    peers: new Peers(limits.fetchTimeout, network, inBackground(wireClock), elapsed),
    hasOwnCa: cardHeaders !== undefined && ca !== undefined && isPrivate(ca),
    cardHeaders,
    servername,
    dialect,
    specificationOnly,
  };
}
