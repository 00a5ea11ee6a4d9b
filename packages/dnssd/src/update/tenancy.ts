// One service's hold on a name in a zone: winning it, keeping it and giving it up. See `steps.ts` for the form.
import { backOff } from "@earshot/async-primitives";
import type { Name } from "@earshot/dns-wire";
import { MdnsError, nextName } from "@earshot/mdns";
import { instanceName, typeName } from "../names.ts";
import type { Boot } from "../outward.ts";
import { type Changes, taken } from "../publication.ts";
import { recordsOf, type ServiceDescription } from "../service-records.ts";
import { nameIsFree, setHolds } from "./changes.ts";
import {
  changesFor,
  type Entry,
  erase,
  type Holding,
  holderOf,
  hostTerms,
  isRefused,
  readSrv,
  releaseHost,
  renew,
  tidyAfter,
} from "./entries.ts";
import { addressRecord } from "./host.ts";
import { isOn, ownerName, ownerRecord, type Self } from "./owner.ts";
import { ask, commit, type Steps, unsettled } from "./steps.ts";
import { CHECK_EVERY, CLOSING_RETRIES, LEASE, LONGEST_RETRY, RENEW_AFTER, SETTLING } from "./timing.ts";

export type Service = Omit<ServiceDescription, "host"> & { readonly ttl: number };

export interface TenancySettings {
  readonly run: string;
  readonly domain: Name;
  /** Undefined for the default, which follows the instance name. */
  readonly host: Name | undefined;
  /** `if-free`: the host is only pointed at if it turns out to have records that were made by hand. */
  readonly ownsHost: boolean | "if-free";
  readonly mayRename: boolean;
  defaultHost(instance: Name): Name;
  random(): number;
}

/** This machine, as it is now. */
export interface Situation {
  readonly addresses: readonly string[];
  /** The marks to be known by, and all that it would know itself by. */
  readonly marks: readonly string[];
  readonly allMarks: readonly string[];
  readonly boot: Boot | undefined;
  readonly beacon: number | undefined;
}

/** How a round ended. `wait` is how long the next may be put off, unless something changes. */
export type Round =
  | { readonly status: "held"; readonly wait: number; readonly isRenamed: boolean }
  | { readonly status: "failing"; readonly wait: number; readonly error: MdnsError }
  | { readonly status: "refused" | "lost"; readonly error: MdnsError };

type Claim = "won" | "raced" | "name-in-use" | "name-taken" | "host-taken";

const MOST_NAMES_TRIED = 100;

export class Tenancy {
  readonly #settings: TenancySettings;
  readonly #type: Name;
  #service: Service;
  #host: Name | undefined;
  #ownsHost: TenancySettings["ownsHost"];
  /** The name that the caller knows. */
  #toldName: string;
  #hasWon = false;
  /** All that the zone may have of ours. It is noted before an update leaves, as the reply may never come. */
  #sent: Holding | undefined;
  /** What the zone is known to have, and what that was made from. */
  #written: { readonly entry: Entry; readonly service: Service; readonly addresses: string } | undefined;
  /** The hosts of the forerunners that we have replaced. */
  #inherited: Name[] = [];
  #isErased = false;
  #failures = 0;

  constructor(service: Service, settings: TenancySettings) {
    this.#settings = settings;
    this.#service = service;
    this.#toldName = service.name;
    this.#type = typeName(service.type, settings.domain);
    this.#host = settings.host;
    this.#ownsHost = settings.ownsHost;
  }

  get service(): Service {
    return this.#service;
  }

  get instance(): Name {
    return instanceName(this.#service.name, this.#type);
  }

  get host(): Name {
    return this.#host ?? this.#settings.defaultHost(this.instance);
  }

  /** The next round writes every record again. */
  change(changes: Changes): void {
    this.#service = { ...this.#service, ...changes };
  }

  /** Brings the zone in line with what is wanted. It may be left off after any step. */
  *attend(situation: Situation): Steps<Round> {
    const { random } = this.#settings;
    try {
      yield* this.#keep(situation);
      // The reply has told the primary's time, which may not be what we took it for.
      if (this.#isDue(yield* ask("time"))) yield* this.#keep(situation);
      yield* this.#releaseInherited();
    } catch (thrown) {
      const error = thrown as MdnsError;
      if (error.code === "name-conflict") return { status: this.#hasWon ? "lost" : "refused", error };
      // At the start only an outage is waited out. Later, whatever is wrong may yet be mended.
      if (!this.#hasWon && error.code !== "dns-failed") return { status: "refused", error };
      const longest = this.#sent ? LONGEST_RETRY * (1 - random() / 2) : Number.POSITIVE_INFINITY;
      const wait = Math.min(backOff(++this.#failures, random()), longest);
      return { status: "failing", wait, error: withOutlook(error, "It will be tried again.") };
    }
    const isRenamed = this.#toldName !== this.#service.name;
    [this.#toldName, this.#hasWon, this.#failures] = [this.#service.name, true, 0];
    return { status: "held", wait: CHECK_EVERY * (1 - random() / 5), isRenamed };
  }

  /** Throws if anything may be left, which `leftBehind` then puts in words. */
  *withdraw(): Steps {
    for (let tries = 0; this.#sent !== undefined; tries++) {
      try {
        if (!this.#isErased) yield* erase(this.#sent);
        this.#isErased = true;
        yield* tidyAfter(this.#sent);
        yield* this.#releaseInherited();
        return;
      } catch (error) {
        const isPassing = (error as MdnsError).code === "dns-failed";
        // A server that has refused all along has nothing of ours.
        if (!isPassing && !this.#hasWon && this.#failures === 0) return;
        const pause = CLOSING_RETRIES[tries];
        if (!isPassing || pause === undefined) throw error;
        yield* ask("wait", pause);
      }
    }
  }

  leftBehind(error: MdnsError): MdnsError {
    const name = JSON.stringify(this.#service.name);
    return withOutlook(
      error,
      this.#isErased
        ? `${name} is removed, but its type or its host's addresses may stay in the zone until that is pruned.`
        : `Unless its removal arrived all the same, ${name} stays in the zone until it is published again or pruned.`,
    );
  }

  #isDue(time: number): boolean {
    return Math.abs(time + LEASE - (this.#written?.entry.owner.expires ?? 0)) >= RENEW_AFTER;
  }

  *#keep(situation: Situation): Steps {
    const time = yield* ask("time");
    const written = this.#written;
    if (written?.service === this.#service && written.addresses === `${situation.addresses}`) {
      const { entry } = written;
      const owner = this.#isDue(time) ? this.#entry(situation, time).owner : entry.owner;
      if (yield* renew(entry, owner)) {
        this.#written = { ...written, entry: { ...entry, owner } };
        return;
      }
    }
    this.#written = undefined;
    const self = { marks: situation.allMarks, boot: situation.boot && { ...situation.boot, time } };
    let claim: Claim | undefined;
    for (let losses = 0, races = 0; losses < MOST_NAMES_TRIED; ) {
      const [service, entry] = [this.#service, this.#entry(situation, time)];
      claim = (yield* this.#rewrite(entry))
        ? "won"
        : yield* this.#claim(entry, self, claim === "name-in-use");
      if (claim === "won") {
        this.#sent = holdingOf(entry);
        this.#written = { entry, service, addresses: `${situation.addresses}` };
        return;
      }
      if (claim === "name-taken" || claim === "host-taken") {
        this.#giveWay(claim, losses++);
        races = 0;
      } else {
        const pause = SETTLING[races++];
        if (pause === undefined) throw unsettled(entry.instance);
        yield* ask("wait", pause);
      }
    }
    const message = `${MOST_NAMES_TRIED} tries found no free name in ${this.#settings.domain}.`;
    throw new MdnsError("no-free-name", message);
  }

  /** Writes over our own records. False if the zone has none, which only the primary's word can settle. */
  *#rewrite(entry: Entry): Steps<boolean> {
    if (this.#sent === undefined) return false;
    const { owner, terms } = this.#sent;
    const subtypes = [...new Set([...owner.subtypes, ...entry.owner.subtypes])];
    this.#sent = { ...this.#sent, owner: { ...owner, subtypes } };
    return yield* commit(terms, changesFor(entry, owner));
  }

  *#claim(entry: Entry, self: Self, isInUse: boolean): Steps<Claim> {
    const { instance, owner } = entry;
    const seemsHeld = isInUse || (yield* ask("read", ownerName(instance), "TXT")).length > 0;
    const held = seemsHeld ? yield* holderOf(instance) : undefined;
    if (held?.owner.run === owner.run) {
      this.#sent = holdingOf(held);
      return "raced";
    }
    const isTaken = held
      ? !(yield* this.#isForerunner(held, self))
      : isInUse && !(yield* commit([nameIsFree(instance)]));
    if (isTaken) return "name-taken";

    const user = { instance, self, isDerived: this.#settings.host === undefined };
    const terms = owner.host ? yield* hostTerms(owner.host, user) : [];
    if (terms === "by-hand" && this.#ownsHost === "if-free") {
      this.#ownsHost = false;
      return "raced";
    }
    if (typeof terms === "string") return "host-taken";

    this.#sent = holdingOf(entry);
    if (held?.owner.host) this.#inherited.push(held.owner.host);
    const prerequisites = [...(held?.terms ?? [nameIsFree(instance)]), ...terms];
    const outcome = yield* ask("update", prerequisites, changesFor(entry, held?.owner));
    if (outcome === "done") return "won";
    return outcome === "name-in-use" ? outcome : "raced";
  }

  /** An earlier run on this machine, which is shown to have ended. Any other is left to a pruner. */
  *#isForerunner({ instance, owner }: Holding, self: Self): Steps<boolean> {
    // Two machines that look alike must not take a name from each other for ever.
    if (this.#hasWon || !isOn(owner, self)) return false;
    if (owner.expires !== undefined) {
      return owner.beacon !== undefined && (yield* ask("hasEnded", owner.run, owner.beacon));
    }
    const srv = yield* readSrv(instance);
    return srv === undefined || srv.port === this.#service.port || (yield* isRefused(srv, []));
  }

  #giveWay(loss: "name-taken" | "host-taken", losses: number): void {
    const { domain, mayRename, host: chosenHost, random } = this.#settings;
    const { name } = this.#service;
    this.#sent = undefined;
    if (loss === "name-taken") {
      if (!mayRename) throw taken(name, `in ${domain}`);
      this.#service = { ...this.#service, name: nextName(name, [" (", ")"], losses, random) };
    } else {
      const { host } = this;
      if (!mayRename && chosenHost !== undefined) throw taken(`${host}`, `in ${domain}`);
      this.#host = host.parent().child(nextName(host.labelText(0), ["-", ""], losses, random));
    }
  }

  *#releaseInherited(): Steps {
    for (const host of this.#inherited) yield* releaseHost(host);
    this.#inherited = [];
  }

  #entry({ addresses, marks, boot, beacon }: Situation, time: number): Entry {
    const { ttl, subtypes = [] } = this.#service;
    const host = this.#ownsHost ? this.host : undefined;
    return {
      instance: this.instance,
      owner: {
        run: this.#settings.run,
        machine: marks,
        boot: boot?.id,
        expires: time + LEASE,
        beacon,
        host,
        subtypes,
      },
      records: [
        ...recordsOf({ ...this.#service, host: this.host }),
        ...(host ? addresses.map((address) => addressRecord(host, address, ttl)) : []),
      ],
      ttl,
    };
  }
}

/** Its terms leave the lease out, so they hold whichever of our updates have arrived. */
function holdingOf({ instance, owner }: Pick<Entry, "instance" | "owner">): Holding {
  return { instance, owner, terms: [setHolds(ownerRecord(instance, owner.run))] };
}

function withOutlook({ code, message, cause }: MdnsError, outlook: string): MdnsError {
  return new MdnsError(code, `${message} ${outlook}`, { cause });
}
