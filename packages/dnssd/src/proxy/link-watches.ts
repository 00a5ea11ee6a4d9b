import { type Clock, inBackground } from "@earshot/async-primitives";
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import type { Mdns, RecordEvent } from "@earshot/mdns";
import { isTypeName, LOCAL } from "../names.ts";
import { type Asked, dataKey, nextQuestions, questionKey } from "../unicast/reply.ts";
import { IDLE_WATCH, MOST_WATCHES, ONE_SHOT_ONLY } from "./limits.ts";
import { QuestionBudget } from "./question-budget.ts";

/** A question that is being asked on the link, with its answers so far. */
export class Watch {
  readonly openedAt: number;
  usedAt: number;
  changedAt: number;
  stop = (): void => {};
  /** The name that is a CNAME for this one, if that is why it is asked for. */
  alias: Name | undefined;
  /** Each record, with the interfaces that it is heard on. */
  readonly heard = new Map<string, { record: ResourceRecord; links: (string | null)[] }>();

  constructor(now: number) {
    this.openedAt = now;
    this.usedAt = now;
    this.changedAt = now;
  }

  get records(): ResourceRecord[] {
    return Array.from(this.heard.values(), ({ record }) => record);
  }

  hear({ type, record, interface: link }: RecordEvent): void {
    const key = `${record.type} ${dataKey(record)}`;
    const links = this.heard.get(key)?.links ?? [];
    if (type === "added") links.push(link);
    else links.splice(links.indexOf(link), 1);
    if (links.length > 0) this.heard.set(key, { record, links });
    else this.heard.delete(key);
  }
}

/** The questions that clients have made the proxy ask, and those that their answers lead to. */
export class LinkWatches {
  /** Grows whenever an answer comes or goes. */
  changes = 0;
  readonly #mdns: Mdns;
  readonly #interfaces: readonly string[] | undefined;
  readonly #clock: Clock;
  readonly #watches = new Map<string, Watch>();
  readonly #budget = new QuestionBudget();
  #cancelSweep: (() => void) | undefined;

  constructor(mdns: Mdns, interfaces: readonly string[] | undefined) {
    this.#mdns = mdns;
    this.#interfaces = interfaces;
    this.#clock = inBackground(mdns.clock);
  }

  /** For a client's question. Undefined when it is new, and clients have caused too many already. */
  ask(asked: Asked, client: string): Watch | undefined {
    const isFree = this.#watches.has(questionKey(asked)) || this.#holdsWholeAnswer(asked);
    return isFree || this.#budget.spend(asked, client, this.#clock.now()) ? this.follow(asked) : undefined;
  }

  /** For a question that the link's own records or the proxy's settings lead to. Undefined when there is no room. */
  follow(asked: Asked, usedAt = this.#clock.now()): Watch | undefined {
    const watch = this.#watches.get(questionKey(asked)) ?? this.#open(asked, usedAt);
    if (watch !== undefined) watch.usedAt = Math.max(watch.usedAt, usedAt);
    return watch;
  }

  /** RFC 6762 6.1: the name's owner has said that it has no such records. */
  isDenied({ name, type }: Asked): boolean {
    const isAddress = (each: unknown): boolean => each === "A" || each === "AAAA";
    return this.#mdns.recall(name).some(({ record }) => {
      if (record.type !== "NSEC" || type === "ANY" || record.types.includes(type)) return false;
      // python-zeroconf files an NSEC about its addresses under the service's name.
      return isAddress(type) || !record.types.every(isAddress);
    });
  }

  /** The instances whose SRV records are known to name this host, or an alias of it. */
  instancesOn(host: Name): Name[] {
    const alias = this.#watches.get(questionKey({ name: host, type: "A" }))?.alias;
    return [host, alias ?? []]
      .flat()
      .flatMap((name) => this.#mdns.recall(name))
      .flatMap(({ record }) => (record.type === "SRV" ? [record.name] : []));
  }

  close(): void {
    this.#cancelSweep?.();
    for (const watch of this.#watches.values()) watch.stop();
    this.#watches.clear();
  }

  /** Then watching it sends nothing. */
  #holdsWholeAnswer({ name, type }: Asked): boolean {
    return this.#mdns
      .recall(name)
      .some(({ record }) => record.type === type && record.cacheFlush && record.name.equals(name));
  }

  #open(asked: Asked, usedAt: number): Watch | undefined {
    if (this.#watches.size >= MOST_WATCHES) return undefined;
    const watch = new Watch(this.#clock.now());
    watch.usedAt = usedAt;
    const hear = (event: RecordEvent): void => {
      this.changes++;
      watch.changedAt = this.#clock.now();
      watch.hear(event);
      if (event.type === "added") for (const next of leadsOf(event.record)) this.follow(next, watch.usedAt);
    };
    const { name, type } = asked;
    const options = { interfaces: this.#interfaces, hints: type === "PTR" ? "ask" : "accept" } as const;
    watch.stop = this.#mdns.listen(name, type, hear, options);
    // Nobody can tell that a list lacks a host, so more than multicast must be lost for that: one-shot queries
    // (RFC 6762 5.1) are answered apart from it, and one for ANY goes out on each family.
    if (type === "PTR")
      this.#clock.after(
        ONE_SHOT_ONLY,
        this.#mdns.listen(name, "ANY", () => {}, options),
      );
    this.#watches.set(questionKey(asked), watch);
    this.#cancelSweep ??= this.#clock.after(IDLE_WATCH / 4, () => this.#sweep());
    return watch;
  }

  #sweep(): void {
    // A list of instances that is in use keeps their records, which keep their hosts'.
    for (const { records, usedAt } of this.#watches.values()) {
      for (const next of records.flatMap(leadsOf)) {
        const led = this.#watches.get(questionKey(next));
        if (led !== undefined) led.usedAt = Math.max(led.usedAt, usedAt);
      }
    }
    for (const [key, watch] of this.#watches) {
      if (this.#clock.now() - watch.usedAt < IDLE_WATCH) continue;
      watch.stop();
      this.#watches.delete(key);
    }
    this.#cancelSweep =
      this.#watches.size > 0 ? this.#clock.after(IDLE_WATCH / 4, () => this.#sweep()) : undefined;
  }
}

/** Whether a PTR names an instance on the link, and not a type (RFC 6763 9) or something elsewhere. */
export function isLocalInstance(target: Name): boolean {
  return target.endsWith(LOCAL) && target.labelCount > 3 && !isTypeName(target);
}

/** What a browser asks for next. */
export function leadsOf(record: ResourceRecord): Asked[] {
  if (record.type === "PTR" && !isLocalInstance(record.target)) return [];
  return nextQuestions(record).filter(({ name }) => name.endsWith(LOCAL));
}
