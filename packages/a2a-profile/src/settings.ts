import type { KeySource } from "@earshot/agent-card";
import { type Clock, type Link, type NetworkOptions, systemClock } from "@earshot/dnssd";
import { checkKeys } from "./admission/policies.ts";
import { type Admission, type Policy, policyOf } from "./admission/policy.ts";
import { checkOptions, invalid } from "./arguments.ts";
import { FetchQueue } from "./http/fetch-queue.ts";
import { Pool } from "./http/pool.ts";
import { authoritiesFrom, type Ca, type Network } from "./http/route.ts";
import { type Limits, limitsFrom } from "./limits.ts";

/** How cards are fetched, verified and admitted. */
export interface CheckOptions extends NetworkOptions {
  /** Who may be called. The default is nobody. */
  readonly admit?: Admission;
  /** Keys for verifying signatures, beside those of the policy. A good signature alone admits nobody. */
  readonly keys?: KeySource;
  readonly ca?: Ca;
  /** The name that the certificate of a `tls=1` advertisement must hold, in place of its SRV target. */
  readonly servername?: string;
  /** Refuses cards in the shape of A2A 0.3 and older. */
  readonly dialect?: "1.0";
  /** Refuses the signature forms of the SDKs where they differ from the specification's. */
  readonly specificationOnly?: boolean;
  readonly limits?: Partial<Limits>;
}

/** The caller's options, checked, with what all agents of one list share. */
export interface Settings extends Pick<CheckOptions, "servername" | "dialect" | "specificationOnly"> {
  readonly policy: Policy;
  readonly keys: readonly KeySource[];
  readonly limits: Limits;
  readonly network: Network;
  readonly clock: Clock;
  readonly queue: FetchQueue;
  readonly pool: Pool;
  links(): readonly Link[];
}

export function settingsFrom(options: CheckOptions, links: () => readonly Link[]): Settings {
  checkSettings(options);
  const { mdns, interfaces, families, servername, dialect, specificationOnly } = options;
  const policy = policyOf(options.admit);
  const limits = limitsFrom(options.limits);
  return {
    policy,
    keys: [...new Set([...(policy.keys ?? []), ...(options.keys ? [checkKeys(options.keys)] : [])])],
    limits,
    network: { mdns, interfaces, families, authorities: authoritiesFrom(options.ca) },
    clock: mdns?.clock ?? systemClock,
    queue: new FetchQueue(limits.maxFetches),
    pool: new Pool(),
    links,
    servername,
    dialect,
    specificationOnly,
  };
}

function checkSettings(options: CheckOptions): void {
  checkOptions(options, {
    mdns: "object",
    interfaces: "strings",
    families: "strings",
    servername: "string",
    specificationOnly: "boolean",
    limits: "object",
  });
  const { dialect, interfaces, families } = options;
  if (dialect !== undefined && dialect !== "1.0") throw invalid('dialect must be "1.0", or be left out.');
  // The link would say so too, but as a source that fails and is tried again for ever.
  if (interfaces?.length === 0) throw invalid("interfaces is empty. Leave it out to use them all.");
  if (families?.length === 0 || families?.some((family) => family !== "IPv4" && family !== "IPv6")) {
    throw invalid('families must list "IPv4", "IPv6" or both.');
  }
}
