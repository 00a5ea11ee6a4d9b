import type { Name } from "@earshot/dns-wire";
import type { MdnsError } from "@earshot/mdns";
import { invalid, LOCAL } from "./names.ts";
import { borrowMdns, type NetworkOptions } from "./network.ts";
import type { RecordSource } from "./record-source.ts";
import { createUnicastSource } from "./unicast/source.ts";

export interface LookOptions extends NetworkOptions {
  /** The default is `local`, which is the link. Any other domain is looked up by unicast DNS. */
  readonly domain?: string;
  /** For such a domain: DNS servers as `address` or `address:port`. The default is the system's. */
  readonly servers?: readonly string[];
  /** For such a domain: the servers are failing. They are tried again, and what is listed stays. */
  readonly onError?: (error: MdnsError) => void;
}

export function openSource(domain: Name, options: LookOptions): RecordSource {
  const { servers, onError, interfaces } = options;
  if (!domain.endsWith(LOCAL)) return createUnicastSource({ servers, onError });
  // RFC 6762 22.1
  if (servers !== undefined) throw invalid('"servers" needs a "domain" outside .local.');
  const { mdns, giveBack } = borrowMdns(options);
  return {
    clock: mdns.clock,
    ready: () => mdns.ready({ interfaces }),
    // A PTR or SRV heard on the link may point into any domain (RFC 6763 4.2), and is followed on that link.
    listen: (name, type, listener, scope) =>
      mdns.listen(name, type, listener, { interfaces, ...scope, anyDomain: true }),
    reconfirm: (record) => mdns.reconfirm(record),
    askAgain: (name, type) => mdns.askAgain(name, type),
    recall: (name) => mdns.recall(name),
    close: giveBack,
  };
}
