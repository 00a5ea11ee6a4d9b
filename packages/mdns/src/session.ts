import type { LookupFunction } from "node:net";
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import {
  checkEveryOption,
  checkRecord,
  invalid,
  isLinkLocalName,
  toName,
  toQuestionType,
} from "./arguments.ts";
import { gather } from "./ask.ts";
import { Queriers } from "./core/querier/queriers.ts";
import type { QuestionType } from "./core/records.ts";
import type { HeardRecord, RecalledRecord, RecordEvent, Watch } from "./core/watch.ts";
import { lookupThrough } from "./lookup.ts";
import type {
  AskOptions,
  HostAddress,
  ListenOptions,
  Mdns,
  QuestionOptions,
  ResolveHostOptions,
  WatchOptions,
} from "./mdns.ts";
import { toInterfaceNames } from "./own-addresses.ts";
import { RecordList } from "./record-list.ts";
import { resolveHost } from "./resolve-host.ts";
import { closedError, ResponderSession } from "./responder-session.ts";

const QUESTION_OPTIONS = { interfaces: "other", anyDomain: "other" } as const;
const LISTEN_OPTIONS = {
  ...QUESTION_OPTIONS,
  onClose: "callback",
  onReorder: "callback",
  hints: "other",
} as const;

/** A session that also asks. It is a class apart so that a bundle that only publishes can leave it out. */
export class Session extends ResponderSession implements Mdns {
  readonly #queriers = this.stack.core.queriers(Queriers, this.clock.now());

  get lookup(): LookupFunction {
    return lookupThrough((host, family) => this.resolveHost(host, { family }));
  }

  watch(name: Name | string, type: QuestionType, options: WatchOptions = {}): RecordList {
    checkEveryOption("watch", options, QUESTION_OPTIONS);
    return new RecordList(this, name, type, options);
  }

  listen(
    name: Name | string,
    type: QuestionType,
    listener: (event: RecordEvent) => void,
    options: ListenOptions = {},
  ): () => void {
    checkEveryOption("listen", options, LISTEN_OPTIONS);
    const watch: Watch = {
      name: toName(name),
      type: toQuestionType(type),
      interfaces: this.interfacesFor(options),
      hints: options.hints,
      onReorder: options.onReorder,
    };
    const { anyDomain, onClose } = options;
    if (typeof listener !== "function") throw invalid("The listener must be a function.");
    if (watch.hints !== undefined && watch.hints !== "ask" && watch.hints !== "accept") {
      throw invalid('"hints" must be "ask" or "accept".');
    }
    if (!anyDomain && !isLinkLocalName(watch.name)) {
      throw invalid(`"${watch.name}" is outside .local. To ask for it by multicast, set "anyDomain".`);
    }
    const stop = (): void => {
      if (!this.endings.delete(end)) return;
      this.stack.watchListeners.delete(watch);
      this.stack.change(() => this.#queriers.unwatch(watch));
    };
    const end = (): void => {
      stop();
      onClose?.(closedError());
    };
    this.endings.add(end);
    this.stack.watchListeners.set(watch, listener);
    this.stack.change((_, now) => this.#queriers.watch(watch, now));
    return stop;
  }

  overhear(
    type: QuestionType,
    listener: (heard: HeardRecord) => void,
    options: Pick<QuestionOptions, "interfaces"> = {},
  ): () => void {
    checkEveryOption("overhear", options, { interfaces: "other" });
    if (typeof listener !== "function") throw invalid("The listener must be a function.");
    const overhearer = { type: toQuestionType(type), interfaces: this.interfacesFor(options) };
    const stop = (): void => {
      this.endings.delete(stop);
      this.stack.watchListeners.delete(overhearer);
      this.#queriers.stopOverhearing(overhearer);
    };
    this.endings.add(stop);
    this.stack.watchListeners.set(overhearer, ({ type: _, ...heard }) => listener(heard));
    this.stack.change(() => this.#queriers.overhear(overhearer));
    return stop;
  }

  async ask(name: Name | string, type: QuestionType, options: AskOptions = {}): Promise<HeardRecord[]> {
    checkEveryOption("ask", options, { ...QUESTION_OPTIONS, timeout: "timeout" });
    return gather(this, toName(name), [type], options);
  }

  resolveHost(host: Name | string, options: ResolveHostOptions = {}): Promise<HostAddress[]> {
    return resolveHost(this, host, options);
  }

  reconfirm(record: ResourceRecord): void {
    checkRecord(record);
    this.stack.change((_, now) => this.#queriers.reconfirm(record, now));
  }

  askAgain(name: Name | string, type: QuestionType, options: Pick<QuestionOptions, "interfaces"> = {}): void {
    checkEveryOption("askAgain", options, { interfaces: "other" });
    const interfaces = this.interfacesFor(options);
    this.stack.change((_, now) =>
      this.#queriers.askAgain(toName(name), toQuestionType(type), interfaces, now),
    );
  }

  recall(name: Name | string, options: Pick<QuestionOptions, "interfaces"> = {}): RecalledRecord[] {
    checkEveryOption("recall", options, { interfaces: "strings" });
    // A link that has just gone holds nothing, and is no mistake of the caller's.
    return this.#queriers.recall(toName(name), toInterfaceNames(options.interfaces, this.stack.platform));
  }
}
