import type { LookupFunction } from "node:net";
import type { Clock } from "@earshot/async-primitives";
import { abortable, type WaitOptions } from "@earshot/async-primitives";
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import {
  checkFamily,
  checkOptions,
  checkRecord,
  checkSelection,
  invalid,
  isLinkLocalName,
  toName,
  toOwnRecords,
  toQuestionType,
} from "./arguments.ts";
import { type AskOptions, gather } from "./ask.ts";
import { type Claim, type ClaimOptions, OpenClaim } from "./claim.ts";
import type { Counters } from "./core/counters.ts";
import type { Link } from "./core/link.ts";
import type { QuestionType } from "./core/records.ts";
import type { HeardRecord, RecalledRecord, RecordEvent, Watch } from "./core/watch.ts";
import { MdnsError } from "./errors.ts";
import type { HostClaim, HostOptions, Hosts } from "./hosts.ts";
import { lookupThrough } from "./lookup.ts";
import type { ListenOptions, Mdns, QuestionOptions, WatchOptions } from "./mdns.ts";
import { RecordList } from "./record-list.ts";
import { type HostAddress, type ResolveHostOptions, resolveHost } from "./resolve-host.ts";
import type { Stack } from "./stack.ts";

const closedError = (): MdnsError => new MdnsError("closed", "This mDNS stack has been closed.");

/** One user's hold on a stack, which others may share. It remembers what that user has started. */
export class Session implements Mdns {
  readonly #stack: Stack;
  readonly #hosts: Hosts;
  readonly #release: () => Promise<void>;
  readonly #endings = new Set<() => unknown>();
  #closing: Promise<void> | undefined;

  constructor(stack: Stack, hosts: Hosts, release: () => Promise<void>) {
    this.#stack = stack;
    this.#hosts = hosts;
    this.#release = release;
  }

  get links(): readonly Link[] {
    return this.#stack.core.links;
  }

  get counters(): Counters {
    return { ...this.#stack.core.counters };
  }

  get clock(): Clock {
    return this.#stack.clock;
  }

  get lookup(): LookupFunction {
    return lookupThrough((host, family) => this.resolveHost(host, { family }));
  }

  async ready(options: WaitOptions & QuestionOptions = {}): Promise<void> {
    checkOptions(options);
    const { signal, interfaces } = options;
    checkSelection({ interfaces });
    await abortable(this.#stack.ready, signal);
    this.#stack.checkInterfaces(interfaces);
  }

  claim(records: readonly ResourceRecord[], options: ClaimOptions = {}): Claim {
    const interfaces = this.#scope(options) ?? this.#stack.selection.interfaces;
    const { probe = true, onConflict, onAnnounced } = options;
    const spec = { records: toOwnRecords(records), interfaces, probe };
    const end = (): unknown => claim.close();
    const onClose = (): unknown => this.#endings.delete(end);
    const claim = new OpenClaim(this.#stack, spec, { onConflict, onAnnounced, onClose });
    this.#endings.add(end);
    return claim;
  }

  claimHost(options: HostOptions = {}): HostClaim {
    const { interfaces: all, families } = this.#stack.selection;
    const interfaces = this.#scope(options) ?? all;
    checkFamily(options.family);
    const family = options.family ?? (new Set(families).size === 1 ? families?.[0] : undefined);
    const end = (): unknown => host.close();
    const host = this.#hosts.hold({ ...options, interfaces, family }, () => this.#endings.delete(end));
    this.#endings.add(end);
    return host;
  }

  watch(name: Name | string, type: QuestionType, options: WatchOptions = {}): RecordList {
    checkOptions(options);
    return new RecordList(this, name, type, options);
  }

  listen(
    name: Name | string,
    type: QuestionType,
    listener: (event: RecordEvent) => void,
    options: ListenOptions = {},
  ): () => void {
    const watch: Watch = {
      name: toName(name),
      type: toQuestionType(type),
      interfaces: this.#scope(options),
    };
    const { anyDomain, onClose } = options;
    if (typeof listener !== "function") throw invalid("The listener must be a function.");
    if (!anyDomain && !isLinkLocalName(watch.name)) {
      throw invalid(`"${watch.name}" is outside .local. To ask for it by multicast, set "anyDomain".`);
    }
    const stop = (): void => {
      if (!this.#endings.delete(end)) return;
      this.#stack.watchListeners.delete(watch);
      this.#stack.change((core) => core.unwatch(watch));
    };
    const end = (): void => {
      stop();
      onClose?.(closedError());
    };
    this.#endings.add(end);
    this.#stack.watchListeners.set(watch, listener);
    this.#stack.change((core, now) => core.watch(watch, now));
    return stop;
  }

  ask(name: Name | string, type: QuestionType, options: AskOptions = {}): Promise<HeardRecord[]> {
    return gather(this, name, [type], options);
  }

  resolveHost(host: Name | string, options: ResolveHostOptions = {}): Promise<HostAddress[]> {
    return resolveHost(this, host, options);
  }

  reconfirm(record: ResourceRecord): void {
    checkRecord(record);
    this.#stack.change((core, now) => core.reconfirm(record, now));
  }

  askAgain(name: Name | string, type: QuestionType, options: QuestionOptions = {}): void {
    const interfaces = this.#scope(options);
    this.#stack.change((core, now) => core.askAgain(toName(name), toQuestionType(type), interfaces, now));
  }

  recall(name: Name | string): RecalledRecord[] {
    return this.#stack.core.recall(toName(name));
  }

  close(): Promise<void> {
    if (this.#closing === undefined) {
      // Set first, so that nothing new is started by what is being ended.
      this.#closing = Promise.resolve().then(async () => {
        await Promise.all([this.#release(), this.#stack.flushed()]);
      });
      for (const end of this.#endings) this.#stack.guard(end);
    }
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** Checks that something may be started, and on these interfaces. */
  #scope(options: QuestionOptions): readonly string[] | undefined {
    if (this.#closing !== undefined) throw closedError();
    checkOptions(options);
    const { interfaces } = options;
    checkSelection({ interfaces });
    this.#stack.checkInterfaces(interfaces);
    return interfaces && [...new Set(interfaces)];
  }
}
