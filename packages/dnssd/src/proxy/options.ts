import type { Referenced } from "@earshot/async-primitives";
import type { NetworkOptions } from "../network.ts";

/** The options of `discoveryProxy`. */
export interface DiscoveryProxyOptions extends NetworkOptions {
  /** The DNS zone that stands for `local`, such as `office.example.com`. */
  readonly zone: string;
  /** Each an `address` or `address:port`, for UDP and TCP. The default is `127.0.0.1:53`. */
  readonly listen?: string | readonly string[];
  /** The clients to answer, each an address or a prefix such as `10.8.0.0/24`. The default is loopback alone. */
  readonly allow?: readonly string[];
  /** Shows only services of these types, and their hosts. The default is everything. */
  readonly types?: readonly string[];
  /** For the zone's NS records, this proxy first. The default is this machine's name in the parent zone. */
  readonly nameServers?: readonly string[];
}

/** A running Discovery Proxy. */
export interface DiscoveryProxy extends AsyncDisposable, Referenced {
  readonly zone: string;
  /** Where it listens, each as `address:port`. */
  readonly addresses: readonly string[];
  close(): Promise<void>;
}
