import {
  backOff,
  deferred,
  inBackground,
  onAbort,
  ProcessHold,
  warnOfOption,
} from "@earshot/async-primitives";
import type { Name } from "@earshot/dns-wire";
import { MdnsError, nextName } from "@earshot/mdns";
import { instanceName, invalid, typeName, typeText } from "../names.ts";
import {
  type Changes,
  checkChanges,
  copyOf,
  type Publication,
  type PublishOptions,
  taken,
} from "../publication.ts";
import { recordsOf, type ServiceDescription } from "../service-records.ts";
import { guard, tellTrouble } from "../trouble.ts";
import { copyOfTxt } from "../txt.ts";
import { addressesOf, addressRecord, chosenHost, ownHost } from "./host.ts";
import { type Machine, marksOf, type Owner, ownerRecord } from "./owner.ts";
import type { Primary, Surroundings } from "./primary.ts";
import type { SharedSecret } from "./tsig.ts";
import type { Entry, ZoneEntries } from "./zone-entries.ts";

export interface Registry extends Pick<Surroundings, "clock"> {
  readonly domain: Name;
  readonly primary: Primary;
  readonly entries: ZoneEntries;
  readonly key: SharedSecret;
  readonly machine: Machine;
}

/** In seconds. Nothing tells a cache that a record has gone, so it is short. */
const DEFAULT_TTL = 60;
/** How often the zone is checked for our entry, and this machine for new addresses. */
const CHECK_EVERY = 60_000;
const MOST_NAMES_TRIED = 100;
const MOST_TRIES_AT_CLOSE = 3;

/** This process's open registrations, by their `run`. */
const running = new Set<string>();

/** A service in a DNS zone. One loop brings the zone in line with what is wanted, and looks again from time to time. */
export class Registration implements Publication {
  readonly #options: PublishOptions;
  readonly #registry: Registry;
  readonly #type: Name;
  readonly #run = crypto.randomUUID().slice(-12);
  readonly #hold: ProcessHold;
  readonly #closed = new AbortController();
  readonly #started = deferred();
  #service: Omit<ServiceDescription, "host"> & { readonly ttl: number };
  /** Undefined while it is the default, which follows the instance name. */
  #host: Name | undefined;
  /** False for a host that is only pointed at. */
  #ownsHost: boolean;
  /** The entry that the zone took last, as text; empty when it has to be written. */
  #written = "";
  /** The name that the caller knows, once there is one. */
  #wonName: string | undefined;
  /** The last entry that was sent, so there may be something to remove. */
  #sent: Entry | undefined;
  #isStale = false;
  #wake = (): void => {};
  #loop = Promise.resolve();
  #closing: Promise<void> | undefined;

  constructor(options: PublishOptions, registry: Registry) {
    const { domain, machine, clock } = registry;
    const { name = machine.name, type, anyType, port, txt, subtypes, priority, weight, addresses } = options;
    const service = {
      name,
      type,
      anyType,
      port,
      txt,
      subtypes,
      priority,
      weight,
      ttl: options.ttl ?? DEFAULT_TTL,
    };
    recordsOf({ ...service, host: domain, domain: `${domain}` });
    for (const option of ["probe", "mdns"] as const) {
      if (options[option] !== undefined)
        warnOfOption(`"${option}" has no effect in a domain outside .local.`);
    }
    this.#options = options;
    this.#registry = registry;
    this.#type = typeName(type, domain);
    this.#service = copyOf({ ...service, name: name.normalize("NFC"), domain: `${domain}` });
    this.#host = options.host === undefined ? undefined : chosenHost(options.host, domain);
    const isInDomain = this.#host?.endsWith(domain) ?? true;
    if (!isInDomain && addresses?.length) {
      throw invalid(`${this.#host} is outside ${domain}, so its addresses cannot be registered there.`);
    }
    this.#ownsHost = isInDomain && (this.#host === undefined || addresses?.length !== 0);
    if (this.#ownsHost && addressesOf(options, machine).length === 0) {
      throw invalid(
        "There is no address to register that other networks can reach. Give a host or an address.",
      );
    }
    this.#hold = new ProcessHold(clock);
  }

  get name(): string {
    return this.#service.name;
  }

  get type(): string {
    return typeText(this.#type);
  }

  get host(): string {
    return this.#target.toString();
  }

  get port(): number {
    return this.#service.port;
  }

  get txt(): Publication["txt"] {
    return copyOfTxt(this.#service.txt);
  }

  get subtypes(): readonly string[] {
    return [...(this.#service.subtypes ?? [])];
  }

  async start(): Promise<void> {
    const { signal } = this.#options;
    running.add(this.#run);
    this.#loop = this.#keepRegistered();
    const stop = onAbort(signal, () => this.#started.reject(signal?.reason));
    await this.#started.promise.finally(stop);
  }

  update(changes: Changes): void {
    checkChanges(changes);
    const { port = this.port, txt = this.txt, subtypes = this.subtypes } = changes;
    const service = { ...this.#service, port, txt, subtypes };
    recordsOf({ ...service, host: this.#target });
    this.announce();
    this.#service = copyOf(service);
  }

  announce(): void {
    if (this.#closed.signal.aborted) throw new MdnsError("closed", "This service has been withdrawn.");
    this.#isStale = true;
    this.#wake();
  }

  ref(): this {
    this.#hold.ref();
    return this;
  }

  unref(): this {
    this.#hold.unref();
    return this;
  }

  close(): Promise<void> {
    this.#closed.abort();
    this.#wake();
    this.#closing ??= this.#hold.until(this.#loop.then(() => this.#withdraw()));
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  get #instance(): Name {
    return instanceName(this.name, this.#type);
  }

  get #target(): Name {
    const { machine, domain, key } = this.#registry;
    return this.#host ?? ownHost(machine, this.#instance, domain, key);
  }

  async #keepRegistered(): Promise<void> {
    const { signal } = this.#closed;
    const clock = inBackground(this.#registry.clock);
    for (let failures = 0; !signal.aborted; ) {
      try {
        await this.#register(signal);
        failures = 0;
        this.#noteWin();
      } catch (error) {
        if (signal.aborted || !this.#goesOnAfter(error as MdnsError)) return;
        failures++;
      }
      if (signal.aborted || (this.#isStale && failures === 0)) continue;
      const wait = failures > 0 ? backOff(failures, clock.random()) : CHECK_EVERY * (1 - clock.random() / 4);
      let cancel = (): void => {};
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        cancel = clock.after(wait, resolve);
      });
      cancel();
    }
  }

  /** At the start only an outage is waited out. Later, whatever is wrong may yet be mended. */
  #goesOnAfter(error: MdnsError): boolean {
    const isStarted = this.#wonName !== undefined;
    if (error.code === "dns-failed" || (isStarted && error.code !== "name-conflict")) {
      this.#report(error, "It will be tried again.");
      return true;
    }
    this.#started.reject(error);
    if (isStarted) {
      void this.close();
      guard(() => this.#options.onLost?.(error));
    }
    return false;
  }

  #noteWin(): void {
    const before = this.#wonName ?? (this.#options.name ?? this.#registry.machine.name).normalize("NFC");
    this.#wonName = this.name;
    if (before !== this.name) guard(() => this.#options.onRename?.(this.name));
    this.#started.resolve();
  }

  async #register(signal: AbortSignal): Promise<void> {
    const { entries, clock, domain } = this.#registry;
    const { onConflict, host: chosen, addresses } = this.#options;
    if (this.#isStale) this.#written = "";
    this.#isStale = false;
    for (let losses = 0; losses < MOST_NAMES_TRIED; losses++) {
      const held = await entries.holderOf(this.#instance, signal);
      const entry = this.#entry();
      const text = JSON.stringify(entry);
      const isOurs = held?.owner.run === this.#run;
      if (isOurs && text === this.#written) return;
      const mayWrite = held === undefined || isOurs || this.#isForerunner(held.owner, entry.owner);
      if (mayWrite) this.#sent = entry;
      const outcome = mayWrite ? await entries.write(entry, held, signal) : "name-taken";
      if (outcome === "written") {
        this.#written = text;
        return;
      }
      const random = (): number => clock.random();
      if (outcome === "name-taken") {
        if (onConflict === "fail") throw taken(this.name, `in ${domain}`);
        this.#service = { ...this.#service, name: nextName(this.name, [" (", ")"], losses, random) };
      } else if (outcome === "host-by-hand" && chosen !== undefined && addresses === undefined) {
        this.#ownsHost = false;
      } else if (outcome !== "raced") {
        if (onConflict === "fail" && chosen !== undefined) throw taken(this.host, `in ${domain}`);
        const target = this.#target;
        this.#host = target.parent().child(nextName(target.labelText(0), ["-", ""], losses, random));
      }
    }
    throw new MdnsError("no-free-name", `${MOST_NAMES_TRIED} tries found no free name in ${domain}.`);
  }

  /** An earlier run of this service, which crashed: on this machine, and now gone or at the same host and port. */
  #isForerunner(held: Owner, own: Owner): boolean {
    if (this.#wonName !== undefined || running.has(held.run)) return false;
    if (!held.machine.some((mark) => own.machine.includes(mark))) return false;
    const isSamePlace = held.port === own.port && held.host?.key === own.host?.key;
    return isSamePlace || held.pid === own.pid || !this.#registry.machine.isRunning(held.pid);
  }

  #entry(): Entry {
    const { machine, key } = this.#registry;
    const { ttl, port } = this.#service;
    const target = this.#target;
    const host = this.#ownsHost ? target : undefined;
    const addresses = host ? addressesOf(this.#options, machine) : [];
    return {
      instance: this.#instance,
      owner: {
        run: this.#run,
        machine: marksOf(machine, key),
        pid: machine.pid,
        port,
        host,
        subtypes: this.subtypes,
      },
      records: [
        ...recordsOf({ ...this.#service, host: target }),
        ...addresses.map((address) => addressRecord(target, address, ttl)),
      ],
      ttl,
    };
  }

  async #withdraw(): Promise<void> {
    const { entries, clock } = this.#registry;
    for (let tries = 1; this.#sent !== undefined; tries++) {
      try {
        // A server takes updates in turn, but may answer a question while the last one is still under way.
        const { instance, owner, ttl } = this.#sent;
        if (await entries.erase(instance, { owner, record: ownerRecord(instance, owner, ttl) })) break;
        const held = await entries.holderOf(instance);
        if (held?.owner.run === this.#run) await entries.erase(instance, held);
        break;
      } catch (error) {
        if ((error as MdnsError).code === "dns-failed" && tries < MOST_TRIES_AT_CLOSE) {
          await new Promise<void>((resolve) => clock.after(backOff(tries, clock.random()), resolve));
          continue;
        }
        const left = `"${this.name}" stays in the zone until it is published again or pruned.`;
        if (this.#wonName !== undefined) this.#report(error as MdnsError, left);
        break;
      }
    }
    running.delete(this.#run);
  }

  #report({ code, message, cause }: MdnsError, outlook: string): void {
    const error = new MdnsError(code, `${message} ${outlook}`, { cause });
    guard(() => (this.#options.onError ?? tellTrouble)(error));
  }
}
