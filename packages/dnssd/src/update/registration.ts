// A service in a DNS zone: the handle that `publish` gives, and the loop and timers around its `Tenancy`.
import { deferred, inBackground, onAbort, ProcessHold, warnOfOption } from "@earshot/async-primitives";
import { guard, MdnsError, tellTrouble } from "@earshot/mdns";
import { invalid, typeText } from "../names.ts";
import { deviceOf, type Outlook } from "../outward.ts";
import { type Changes, checkChanges, copyOf, type Publication, type PublishOptions } from "../publication.ts";
import { recordsOf } from "../service-records.ts";
import { copyOfTxt } from "../txt.ts";
import type { Light } from "./beacon.ts";
import { drive, pause } from "./driver.ts";
import { type AddressChoice, addressesOf, checkAddresses, chosenHost, ownHost } from "./host.ts";
import { MOST_MARKS, marksOf } from "./owner.ts";
import { type Round, type Situation, Tenancy } from "./tenancy.ts";
import { CLOSING_GRACE, CLOSING_REQUEST_TIMEOUT, CLOSING_SILENCE } from "./timing.ts";
import { type Zone, zoneOf } from "./tsig-key.ts";

/** In seconds. Nothing tells a cache that a record has gone, so it is short. */
const DEFAULT_TTL = 60;

export class Registration implements Publication {
  readonly #options: PublishOptions;
  readonly #zone: Zone;
  readonly #machineName: string;
  /** Undefined for a host that is only pointed at. */
  readonly #choice: AddressChoice | undefined;
  readonly #tenancy: Tenancy;
  readonly #light: Light;
  readonly #hold: ProcessHold;
  readonly #started = deferred();
  readonly #closed = new AbortController();
  readonly #graceOver = new AbortController();
  /** Aborted when there is reason for another round. */
  #rest = new AbortController();
  #loop = Promise.resolve();
  #closing: Promise<void> | undefined;

  constructor(options: PublishOptions) {
    this.#options = { ...options };
    this.#zone = zoneOf(options);
    const { domain, key, world } = this.#zone;
    this.#machineName = world.machine.name();
    const { name = this.#machineName, type, anyType, port, txt, subtypes, priority, weight } = options;
    const { ttl = DEFAULT_TTL, ownAddresses, interfaces, families } = options;
    const service = { name, type, anyType, port, txt, subtypes, priority, weight, ttl, domain: `${domain}` };
    recordsOf({ ...service, host: domain });
    for (const option of ["probe", "mdns"] as const) {
      if (options[option] !== undefined)
        warnOfOption(`"${option}" has no effect in a domain outside .local.`);
    }
    const addresses = options.addresses && [...options.addresses];
    const host = options.host === undefined ? undefined : chosenHost(options.host, domain);
    const isInDomain = host?.endsWith(domain) ?? true;
    if (!isInDomain && addresses?.length) {
      throw invalid(`${host} is outside ${domain}, so its addresses cannot be registered there.`);
    }
    checkAddresses(addresses ?? []);
    const ownsHost = isInDomain && (host === undefined || addresses?.length !== 0);
    this.#choice = ownsHost ? { addresses, ownAddresses, interfaces, families } : undefined;
    const run = crypto.randomUUID().slice(-12);
    this.#tenancy = new Tenancy(copyOf({ ...service, name: name.normalize("NFC") }), {
      run,
      domain,
      host,
      ownsHost: ownsHost && (addresses === undefined ? "if-free" : true),
      mayRename: options.onConflict !== "fail",
      defaultHost: (instance) => ownHost(this.#machineName, instance, domain, key),
      random: () => world.clock.random(),
    });
    this.#light = world.light(run);
    this.#hold = new ProcessHold(world.clock);
  }

  get name(): string {
    return this.#tenancy.service.name;
  }

  get type(): string {
    return typeText(this.#tenancy.instance.parent());
  }

  get host(): string {
    return this.#tenancy.host.toString();
  }

  get port(): number {
    return this.#tenancy.service.port;
  }

  get txt(): Publication["txt"] {
    return copyOfTxt(this.#tenancy.service.txt);
  }

  get subtypes(): readonly string[] {
    return [...(this.#tenancy.service.subtypes ?? [])];
  }

  async start(): Promise<void> {
    const { signal } = this.#options;
    this.#loop = this.#keepRegistered().catch(this.#started.reject);
    await this.#started.promise.finally(onAbort(signal, () => this.#started.reject(signal?.reason)));
  }

  update(changes: Changes): void {
    checkChanges(changes);
    const { port = this.port, txt = this.#tenancy.service.txt, subtypes = this.subtypes } = changes;
    recordsOf({ ...this.#tenancy.service, port, txt, subtypes, host: this.#tenancy.host });
    if (this.#closed.signal.aborted) throw new MdnsError("closed", "This service has been withdrawn.");
    this.#tenancy.change(copyOf({ port, txt, subtypes }));
    this.#rest.abort();
  }

  announce(): void {
    this.update({});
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
    this.#closing ??= this.#hold.until(this.#withdraw());
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #keepRegistered(): Promise<void> {
    const { lookout, world } = this.#zone;
    const { signal } = this.#closed;
    const clock = inBackground(world.clock);
    const beacon = await this.#light.port;
    const first = deferred<Outlook>();
    let outlook: Outlook | undefined;
    let situation: Situation | undefined;
    const stopLooking = lookout.listen((latest) => {
      outlook = latest;
      first.resolve(latest);
      if (situation && `${this.#addresses(latest)}` !== `${situation.addresses}`) this.#rest.abort();
    });
    try {
      situation = this.#situation(await first.promise, beacon);
      if (this.#choice && situation.addresses.length === 0) {
        throw invalid(
          "There is no address to register that other networks can reach. Give a host or an address.",
        );
      }
      while (!signal.aborted) {
        this.#rest = new AbortController();
        // The caller's `ownAddresses` may throw.
        guard(() => {
          situation = this.#situation(outlook as Outlook, beacon);
        });
        const options = { signal, updateSignal: this.#graceOver.signal, clock };
        const round = await drive(this.#tenancy.attend(situation), this.#zone, options);
        this.#tell(round);
        if (!("wait" in round)) return;
        await pause(clock, round.wait, this.#rest.signal);
      }
    } finally {
      stopLooking();
    }
  }

  #addresses(outlook: Outlook): readonly string[] {
    return this.#choice ? addressesOf(this.#choice, outlook) : [];
  }

  #situation(outlook: Outlook, beacon: number | undefined): Situation {
    const { key, world } = this.#zone;
    // The bridges of two machines may have one hardware address.
    const routed = outlook.addresses.filter(
      ({ name, internal }) => !internal && outlook.routed.includes(deviceOf(name)),
    );
    const allMarks = marksOf(this.#machineName, outlook.addresses, key);
    const marks = routed.length > 0 ? marksOf(this.#machineName, routed, key) : allMarks;
    return {
      addresses: this.#addresses(outlook),
      marks: marks.slice(0, MOST_MARKS),
      allMarks,
      boot: world.machine.boot(),
      beacon,
    };
  }

  #tell(round: Round): void {
    if (round.status === "held") {
      if (round.isRenamed) guard(() => this.#options.onRename?.(this.name));
      this.#started.resolve();
    } else if (round.status === "failing") this.#report(round.error);
    else if (round.status === "refused") this.#started.reject(round.error);
    else {
      void this.close();
      guard(() => this.#options.onLost?.(round.error));
    }
  }

  async #withdraw(): Promise<void> {
    const { primary, world } = this.#zone;
    const { clock } = world;
    this.#closed.abort();
    this.#rest.abort();
    const cancelGrace = clock.after(CLOSING_GRACE, () => this.#graceOver.abort());
    const givenUp = new AbortController();
    // Thousands of removals may take their time, for as long as the server gets on with them.
    const watch = (): void => {
      const left = primary.updatedAt + CLOSING_SILENCE - clock.now();
      if (left >= 1) cancelWatch = clock.after(left, watch);
      else givenUp.abort(primary.failure(`its server has taken no update for ${CLOSING_SILENCE / 1000} s`));
    };
    let cancelWatch = clock.after(CLOSING_SILENCE, watch);
    try {
      await this.#loop;
      await drive(this.#tenancy.withdraw(), this.#zone, {
        signal: givenUp.signal,
        timeout: CLOSING_REQUEST_TIMEOUT,
      });
    } catch (error) {
      this.#report(this.#tenancy.leftBehind(error as MdnsError));
    } finally {
      cancelGrace();
      cancelWatch();
      this.#light.putOut();
    }
  }

  #report(error: MdnsError): void {
    guard(() => (this.#options.onError ?? tellTrouble)(error));
  }
}
