import type { Name } from "@earshot/dns-wire";
import type { LiveList, RemovalReason } from "@earshot/mdns";
import { domainListName, domainName } from "./names.ts";
import { checkOptions } from "./network.ts";
import { LOOK_OPTIONS, type LookOptions, openSource } from "./open-source.ts";
import { TargetList } from "./pointer-list.ts";

/**
 * Lists the domains that a domain recommends for browsing (RFC 6763 11).
 *
 * @example
 * for await (const { type, domain } of browseDomains({ domain: "example.com" })) console.log(type, domain);
 */
export function browseDomains(options: LookOptions = {}): LiveList<"domain", string, RemovalReason> {
  checkOptions("browseDomains", options, LOOK_OPTIONS);
  const domain = domainName(options.domain);
  const listName = domainListName(domain);
  return new DomainBrowser("domain", openSource(domain, options), options.signal).start(listName);
}

class DomainBrowser extends TargetList<"domain"> {
  protected textOf(target: Name): string | undefined {
    return target.labelCount > 0 ? target.toString() : undefined;
  }
}
