import type { Name } from "@earshot/dns-wire";
import type { LiveList, RecordEvent, RemovalReason } from "@earshot/mdns";
import { domainName, typeListName, typeText } from "./names.ts";
import type { LookOptions } from "./open-source.ts";
import { PointerList } from "./pointer-list.ts";

/**
 * Lists the service types that anyone advertises (RFC 6763 9).
 *
 * @example
 * for await (const { type, serviceType } of browseTypes()) console.log(type, serviceType); // added _ipp._tcp
 */
export function browseTypes(options: LookOptions = {}): LiveList<"serviceType", string, RemovalReason> {
  const domain = domainName(options.domain);
  return new TypeBrowser("serviceType", typeListName(domain), domain, options);
}

class TypeBrowser extends PointerList<"serviceType", string> {
  /** How many records, on all links, name each type. */
  readonly #mentions = new Map<string, number>();

  protected hear(target: Name, event: RecordEvent): void {
    if (target.labelCount < 2) return;
    const type = typeText(target);
    const id = type.toLowerCase();
    const mentions = (this.#mentions.get(id) ?? 0) + (event.type === "added" ? 1 : -1);
    if (mentions > 0) this.#mentions.set(id, mentions);
    else this.#mentions.delete(id);
    if (event.type === "added" && mentions === 1) this.put(id, type);
    if (event.type === "removed" && mentions === 0) this.remove(id, event.reason);
  }
}
