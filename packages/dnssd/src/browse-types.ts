import type { Name } from "@earshot/dns-wire";
import type { LiveList, RemovalReason } from "@earshot/mdns";
import { domainName, isTypeName, typeListName, typeText } from "./names.ts";
import { checkOptions } from "./network.ts";
import { LOOK_OPTIONS, type LookOptions, openSource } from "./open-source.ts";
import { TargetList } from "./pointer-list.ts";

/**
 * Lists the service types that anyone advertises (RFC 6763 9).
 *
 * @example
 * for await (const { type, serviceType } of browseTypes()) console.log(type, serviceType); // added _ipp._tcp
 */
export function browseTypes(options: LookOptions = {}): LiveList<"serviceType", string, RemovalReason> {
  checkOptions("browseTypes", options, LOOK_OPTIONS);
  const domain = domainName(options.domain);
  const listName = typeListName(domain);
  return new TypeBrowser("serviceType", openSource(domain, options), options.signal).start(listName);
}

class TypeBrowser extends TargetList<"serviceType"> {
  protected textOf(target: Name): string | undefined {
    // Callers pass what is listed to `browse`, which must not throw for what a device said.
    return isTypeName(target) ? typeText(target) : undefined;
  }
}
