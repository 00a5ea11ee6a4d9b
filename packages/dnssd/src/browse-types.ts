import type { Name } from "@earshot/dns-wire";
import type { LiveList, RecordEvent, RemovalReason } from "@earshot/mdns";
import { domainName, isTypeName, typeListName, typeText } from "./names.ts";
import { checkOptions } from "./network.ts";
import { LOOK_OPTIONS, type LookOptions, openSource } from "./open-source.ts";
import { PointerList } from "./pointer-list.ts";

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

class TypeBrowser extends PointerList<"serviceType", string> {
  /** How many records, on all links, name each type. */
  readonly #mentions = new Map<string, number>();

  protected hear(target: Name, event: RecordEvent): void {
    // Callers pass what is listed to `browse`, which must not throw for what a device said.
    if (!isTypeName(target)) return;
    const type = typeText(target);
    const id = type.toLowerCase();
    const mentions = (this.#mentions.get(id) ?? 0) + (event.type === "added" ? 1 : -1);
    if (mentions > 0) this.#mentions.set(id, mentions);
    else this.#mentions.delete(id);
    if (event.type === "added" && mentions === 1) this.put(id, type);
    if (event.type === "removed" && mentions === 0) this.remove(id, event.reason);
  }
}
