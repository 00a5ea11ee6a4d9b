import { inBackground } from "@earshot/async-primitives";
import type { Name } from "@earshot/dns-wire";
import { MdnsError, type RecordEvent, tellTrouble } from "@earshot/mdns";
import { Browser, type ServiceList } from "./browse.ts";
import { domainName, isTypeName, typeListName, typeName, typeText } from "./names.ts";
import { checkOptions } from "./network.ts";
import { LOOK_OPTIONS, type LookOptions, openSource } from "./open-source.ts";

/** Each type is a standing question, and anyone can make types up. */
const MOST_TYPES = 4096;
/** In milliseconds: how long a type is still asked for when no record names it. */
const TYPE_GRACE = 10_000;

/**
 * Lists the services of every type: those that the domain enumerates (RFC 6763 9), and those heard on the link.
 *
 * @example
 * for await (const { type, service } of browseAll()) console.log(type, service.type, service.name);
 */
export function browseAll(options: LookOptions = {}): ServiceList {
  checkOptions("browseAll", options, LOOK_OPTIONS);
  const domain = domainName(options.domain);
  const listName = typeListName(domain);
  return new AllBrowser("service", openSource(domain, options), options.signal).start(listName);
}

interface BrowsedType {
  readonly name: Name;
  readonly stop: () => void;
  /** The PTR records that name the type or one of its instances. Avahi withdraws the first while others remain. */
  mentions: number;
  cancelDrop?: () => void;
}

class AllBrowser extends Browser {
  readonly #types = new Map<string, BrowsedType>();
  #domain!: Name;
  #stopOverhearing: (() => void) | undefined;
  #hasRefused = false;

  override start(listName: Name): this {
    this.#domain = listName.parent().parent().parent();
    super.start(listName);
    this.#stopOverhearing = this.source.overhear?.("PTR", ({ record: { name } }) => {
      const isType = name.labelCount === this.#domain.labelCount + 2 && name.endsWith(this.#domain);
      if (isType && !this.#types.has(name.key) && isTypeName(name)) this.#count(this.#browse(name), 0);
    });
    return this;
  }

  override askAgain(): void {
    super.askAgain();
    for (const { name } of this.#types.values()) this.source.askAgain(name, "PTR");
  }

  protected override hear(target: Name, { type }: RecordEvent): void {
    if (!isTypeName(target)) return;
    const name = typeName(typeText(target), this.#domain);
    if (type === "added") this.#count(this.#types.get(name.key) ?? this.#browse(name), 1);
    else this.#count(this.#types.get(name.key), -1);
  }

  protected override release(): Promise<void> {
    this.#stopOverhearing?.();
    for (const type of this.#types.values()) this.#drop(type);
    return super.release();
  }

  #browse(name: Name): BrowsedType | undefined {
    if (this.#types.size >= MOST_TYPES) return this.#refuse(name);
    const hear = (event: RecordEvent): void => {
      if (event.record.type !== "PTR") return;
      this.#count(type, event.type === "added" ? 1 : -1);
      super.hear(event.record.target, event);
    };
    const type = { name, mentions: 0, stop: this.source.listen(name, "PTR", hear, { hints: "ask" }) };
    this.#types.set(name.key, type);
    return type;
  }

  #refuse(name: Name): undefined {
    if (this.#hasRefused) return;
    this.#hasRefused = true;
    const message = `browseAll follows at most ${MOST_TYPES} types. The first left out is "${name}".`;
    tellTrouble(new MdnsError("limit-reached", message));
  }

  #count(type: BrowsedType | undefined, change: number): void {
    if (type === undefined) return;
    type.mentions += change;
    type.cancelDrop?.();
    if (type.mentions <= 0)
      type.cancelDrop = inBackground(this.source.clock).after(TYPE_GRACE, () => this.#drop(type));
  }

  #drop({ name, stop, cancelDrop }: BrowsedType): void {
    cancelDrop?.();
    stop();
    this.#types.delete(name.key);
  }
}
