import type { Name, ResourceRecord } from "@earshot/dns-wire";
import type { Context } from "../context.ts";
import type { Limits } from "../limits.ts";
import type { Link } from "../link.ts";
import type { OneShots } from "../one-shots.ts";
import type { QuestionType } from "../records.ts";
import type { Overhearer, RecalledRecord, Watch } from "../watch.ts";
import { CacheRoom } from "./cache-room.ts";
import { Querier } from "./querier.ts";

/** All our watches, and the querier of each link. */
export class Queriers {
  readonly #context: Context;
  readonly #room: CacheRoom;
  readonly #byLink = new Map<string, Querier>();
  readonly #watches = new Set<Watch>();

  constructor(limits: Limits, context: Context) {
    this.#context = context;
    this.#room = new CacheRoom(limits, context);
  }

  addLink(link: Link, oneShots: OneShots, isOpening: boolean, now: number): Querier {
    const querier = new Querier(link, oneShots, this.#context, this.#room);
    this.#byLink.set(link.name, querier);
    for (const watch of this.#watches) {
      if (watch.interfaces?.includes(link.name) ?? true) querier.watch(watch, isOpening, now);
    }
    return querier;
  }

  removeLink(name: string): void {
    this.#byLink.get(name)?.close();
    this.#byLink.delete(name);
  }

  watch(watch: Watch, now: number): void {
    this.#watches.add(watch);
    for (const querier of this.#on(watch.interfaces)) querier.watch(watch, true, now);
  }

  unwatch(watch: Watch): void {
    this.#watches.delete(watch);
    for (const querier of this.#on(watch.interfaces)) querier.unwatch(watch);
  }

  overhear(overhearer: Overhearer): void {
    this.#context.interest.overhearers.add(overhearer);
    for (const querier of this.#on(overhearer.interfaces)) querier.replayTo(overhearer);
  }

  stopOverhearing(overhearer: Overhearer): void {
    this.#context.interest.overhearers.delete(overhearer);
  }

  reconfirm(record: ResourceRecord, now: number): void {
    for (const querier of this.#byLink.values()) querier.reconfirm(record, now);
  }

  askAgain(name: Name, type: QuestionType, interfaces: readonly string[] | undefined, now: number): void {
    for (const querier of this.#on(interfaces)) querier.askAgain(name, type, now);
  }

  recall(name: Name, interfaces: readonly string[] | undefined): RecalledRecord[] {
    return this.#on(interfaces).flatMap((querier) => querier.recall(name));
  }

  #on(interfaces: readonly string[] | undefined): Querier[] {
    if (interfaces === undefined) return [...this.#byLink.values()];
    return interfaces.map((name) => this.#byLink.get(name)).filter((querier) => querier !== undefined);
  }
}
