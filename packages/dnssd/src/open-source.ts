import { warnOfOption } from "@earshot/async-primitives";
import type { Name } from "@earshot/dns-wire";
import { type MdnsError, sharedMdns } from "@earshot/mdns";
import { invalid, LOCAL } from "./names.ts";
import { borrow, NETWORK_OPTIONS, type NetworkOptions } from "./network.ts";
import type { RecordSource } from "./record-source.ts";
import { openUnicastSource } from "./unicast/on-demand.ts";

/** The options of every function that looks for services. */
export interface LookOptions extends NetworkOptions {
  /** The default is `local`, which is the link. Any other domain is looked up by unicast DNS. */
  readonly domain?: string;
  /** On the link: false leaves out the one-shot query (RFC 6762 5.1) that speeds up the first answers. */
  readonly oneShot?: boolean;
  /** For such a domain: DNS servers as `address` or `address:port`. The default is the system's. */
  readonly servers?: readonly string[];
  /** For such a domain: the servers are failing. They are tried again, and what is listed stays. */
  readonly onError?: (error: MdnsError) => void;
}

export const LOOK_OPTIONS = {
  ...NETWORK_OPTIONS,
  domain: "other",
  oneShot: "boolean",
  servers: "other",
  onError: "other",
} as const;

export function openSource(domain: Name, options: LookOptions): RecordSource {
  const { servers, onError, interfaces, oneShot = true } = options;
  if (!domain.endsWith(LOCAL)) {
    for (const name of ["interfaces", "families", "oneShot"] as const) {
      if (options[name] !== undefined) warnOfOption(`"${name}" has no effect in a domain outside .local.`);
    }
    return openUnicastSource({ servers, onError });
  }
  if (options.mdns !== undefined && options.families !== undefined) {
    warnOfOption('"families" has no effect on a search through "mdns". Give it to createMdns().');
  }
  // RFC 6762 22.1
  if (servers !== undefined) throw invalid('"servers" needs a "domain" outside .local.');
  const { mdns, giveBack } = borrow(options, sharedMdns);
  return {
    clock: mdns.clock,
    links: () => mdns.links,
    ready: () => mdns.ready({ interfaces }),
    // A PTR or SRV heard on the link may point into any domain (RFC 6763 4.2), and is followed on that link.
    listen: (name, type, listener, scope) =>
      mdns.listen(name, type, listener, {
        interfaces: scope?.interfaces ?? interfaces,
        onClose: scope?.onClose,
        onReorder: scope?.onReorder,
        hints: oneShot ? (scope?.hints ?? "accept") : undefined,
        anyDomain: true,
      }),
    overhear: (type, listener) => mdns.overhear(type, listener, { interfaces }),
    reconfirm: (record) => mdns.reconfirm(record),
    askAgain: (name, type) => mdns.askAgain(name, type),
    recall: (name, scope) => mdns.recall(name, scope),
    close: giveBack,
  };
}
