import { EventEmitter } from "node:events";
import { isDeepStrictEqual } from "node:util";
import { browse, browseAll, type Mdns, MdnsError, type ServiceEvent, type ServiceList } from "@earshot/dnssd";
import { checkEveryOption } from "./checks.ts";
import { toFoundService } from "./found-service.ts";
import type { Service } from "./service.ts";
import { hasEntries, inBonjourStyle, type TxtStyle } from "./txt.ts";

/** What `find` looks for. */
export interface BrowserConfig {
  /** Without underscore and protocol, such as `http`. */
  type: string;
  /** Only the instance of this name. */
  name?: string;
  protocol?: "tcp" | "udp";
  /** Only instances with one of these subtypes. */
  subtypes?: string[];
  /** Only instances with all of these entries. */
  txt?: object;
}

interface BrowserEvents {
  up: [service: Service];
  down: [service: Service];
  /** Either of the next two, as bonjour-hap tells of them. */
  update: [service: Service];
  "txt-update": [newService: Service, existingService: Service];
  "srv-update": [newService: Service, existingService: Service];
}

const BROWSER_CONFIG = {
  type: "other",
  name: "other",
  protocol: "other",
  subtypes: "other",
  txt: "other",
} as const;
/** After a restart, what was listed before has had three queries in which to answer. */
const ROLL_CALL_TIME = 5000;

/** The type, subtypes and instance meant. bonjour-service joins `name` and `type`, so either can spell a subtype. */
function searchOf({ type, protocol, name, subtypes }: Partial<BrowserConfig>) {
  const spellsSubtype = name?.endsWith("._sub");
  const listName = `${spellsSubtype ? `${name}.` : ""}_${type}._${protocol || "tcp"}`;
  const [fullType, subtype] = listName.split("._sub.").reverse();
  const wanted = subtype === undefined ? (subtypes ?? []).map((each) => `_${each}`) : [subtype];
  return {
    type: type === undefined ? undefined : fullType,
    subtypes: wanted.length > 0 ? wanted : [undefined],
    instance: spellsSubtype ? undefined : name?.toLowerCase() || undefined,
  };
}

/** Keeps a list of the services found, and emits `up`, `down`, `txt-update` and `srv-update`. */
export class Browser extends EventEmitter<BrowserEvents> {
  readonly #mdns: Mdns;
  readonly #search: ReturnType<typeof searchOf>;
  readonly #txt: object | undefined;
  readonly #txtStyle: TxtStyle;
  /** By name, as are the sightings. */
  readonly #listed = new Map<string, Service>();
  /** One name may be heard under several subtypes, or from a host on each link. The first is listed. */
  readonly #sightings = new Map<string, Map<string, Service>>();
  readonly #lists = new Map<string, ServiceList[]>();
  /** Made anew at each start. */
  #running: object | undefined;

  constructor(
    mdns: Mdns,
    config: BrowserConfig | ((service: Service) => void) | null,
    onUp?: (service: Service) => void,
    txtStyle: TxtStyle = "bonjour-service",
  ) {
    super();
    const given: Partial<BrowserConfig> = typeof config === "function" ? {} : (config ?? {});
    checkEveryOption("find", given, BROWSER_CONFIG);
    this.#mdns = mdns;
    this.#search = searchOf(given);
    this.#txt = given.txt;
    this.#txtStyle = txtStyle;
    const listener = typeof config === "function" ? config : onUp;
    if (listener) this.on("up", listener);
    this.start();
  }

  /** What is up now. */
  get services(): Service[] {
    return [...this.#listed.values()];
  }

  /** Goes on after `stop`. */
  start(): void {
    if (this.#running !== undefined) return;
    const running = {};
    this.#running = running;
    const { type } = this.#search;
    try {
      if (type !== undefined) this.#browse(type);
      else this.#browseEveryType();
    } catch (error) {
      this.stop();
      // As in bonjour-service, a browser of a destroyed `Bonjour` finds nothing.
      if (!(error instanceof MdnsError && error.code === "closed")) throw error;
    }
    const earlier = [...this.#listed.keys()];
    const dropSilent = (): void => {
      for (const name of earlier) if (this.#running === running) this.#settle(name);
    };
    if (earlier.length > 0) setTimeout(dropSilent, ROLL_CALL_TIME).unref();
  }

  /** Stops listening. `services` stays as it is. */
  stop(): void {
    this.#running = undefined;
    for (const list of [...this.#lists.values()].flat()) void list.close();
    this.#lists.clear();
    this.#sightings.clear();
  }

  /** Asks the network again now. */
  update(): void {
    try {
      for (const list of [...this.#lists.values()].flat()) list.askAgain();
    } catch (error) {
      if (!(error instanceof MdnsError && error.code === "closed")) throw error;
    }
  }

  /** Removes what has outlived its TTL. Only a stopped browser needs this: a running one does it unasked. */
  expire(): void {
    for (const [name, { lastSeen = 0, ttl = 0 }] of this.#listed) {
      if (lastSeen + ttl * 1000 < Date.now()) this.#settle(name);
    }
  }

  #browseEveryType(): void {
    const list = browseAll({ mdns: this.#mdns });
    this.#lists.set("", [list]);
    this.#follow(list, (event) => {
      const { id, type } = event.service;
      if (this.#search.subtypes[0] === undefined) this.#hear(event, list, id);
      // A subtype can be asked for only under its type.
      else if (!this.#lists.has(type.toLowerCase())) this.#browse(type);
    });
  }

  #browse(type: string): void {
    const lists: ServiceList[] = [];
    this.#lists.set(type.toLowerCase(), lists);
    for (const subtype of this.#search.subtypes) {
      const list = browse(type, { mdns: this.#mdns, subtype });
      lists.push(list);
      this.#follow(list, (event) => this.#hear(event, list, `${subtype} ${event.service.id}`));
    }
  }

  #follow<Event>(list: AsyncIterable<Event>, hear: (event: Event) => void): void {
    const read = async (): Promise<void> => {
      for await (const event of list) hear(event);
    };
    // A list fails only when it is stopped, or with the stack, whose failure `Bonjour` reports.
    read().catch(() => {});
  }

  #hear({ type, service: heard }: ServiceEvent, list: ServiceList, id: string): void {
    const { instance = heard.name.toLowerCase() } = this.#search;
    if (this.#running === undefined || instance !== heard.name.toLowerCase()) return;
    const name = `${heard.name}.${heard.type}`.toLowerCase();
    const sightings = this.#sightings.get(name) ?? new Map<string, Service>();
    const found = type === "removed" ? undefined : toFoundService(heard, list);
    if (found !== undefined && this.#txtStyle === "bonjour") {
      found.txt = inBonjourStyle(heard.txt, Boolean((this.#txt as { binary?: unknown } | undefined)?.binary));
    }
    if (found !== undefined && hasEntries(found.txt, this.#txt)) sightings.set(id, found);
    else sightings.delete(id);
    if (sightings.size > 0) this.#sightings.set(name, sightings);
    else this.#sightings.delete(name);
    // Outside the list's loop, so that a listener that throws is an uncaught exception and does not end the list.
    const running = this.#running;
    queueMicrotask(() => this.#running === running && this.#settle(name));
  }

  /** Brings what is listed under `name` in line with what is heard, and tells the listeners. */
  #settle(name: string): void {
    const before = this.#listed.get(name);
    const [now] = this.#sightings.get(name)?.values() ?? [];
    if (now === undefined) {
      if (this.#listed.delete(name)) this.emit("down", before as Service);
    } else if (before === undefined) {
      this.#listed.set(name, now);
      this.emit("up", now);
    } else {
      const hasMoved = now.host !== before.host || now.port !== before.port;
      const hasNewTxt = !isDeepStrictEqual(now.txt, before.txt);
      if (hasMoved || hasNewTxt) this.#listed.set(name, now);
      // New addresses have no event, so the object that the program holds takes them.
      else Object.defineProperties(before, Object.getOwnPropertyDescriptors(now));
      if (hasMoved || hasNewTxt) this.emit("update", now);
      if (hasMoved) this.emit("srv-update", now, before);
      if (hasNewTxt) this.emit("txt-update", now, before);
    }
  }
}
