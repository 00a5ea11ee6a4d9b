import type { ResourceRecord } from "@earshot/dns-wire";
import { MdnsError } from "../errors.ts";
import type { Claim, ClaimSpec } from "./claim.ts";
import type { Context } from "./context.ts";
import { Deadlines } from "./deadlines.ts";
import type { Link } from "./link.ts";
import type { OneShots } from "./one-shots.ts";
import { INTERNET_CLASS } from "./records.ts";
import { ConflictRate } from "./responder/conflict-rate.ts";
import { Echoes } from "./responder/echoes.ts";
import { Registrar, registrationsOf } from "./responder/registrar.ts";
import { covers, tells } from "./scope.ts";
import { NO_FREE_NAME_AFTER, UPDATE_COUNT, UPDATE_WINDOW } from "./timing.ts";

function recordsOn(
  link: Link,
  links: readonly Link[],
  { records, host }: ClaimSpec,
): readonly ResourceRecord[] {
  if (host === undefined) return records;
  const { name, ttl } = host;
  const scopes = host.scopes.filter((scope) => covers(scope, link, links));
  const addresses = link.addresses
    .filter((address) => scopes.some((scope) => tells(scope, address, link)))
    .map(({ address, family }): ResourceRecord => {
      const type = family === "IPv4" ? "A" : "AAAA";
      return { name, type, class: INTERNET_CLASS, cacheFlush: true, ttl, address };
    });
  return [...records, ...addresses];
}

function uniqueNames({ records, host }: ClaimSpec): Set<string> {
  const names = records.filter((record) => record.cacheFlush).map(({ name }) => name.key);
  return new Set(host === undefined ? names : [...names, host.name.key]);
}

/** All our claims, and the links that each is placed on. */
export class Claims {
  readonly #context: Context;
  readonly #echoes = new Echoes();
  readonly #conflicts = new ConflictRate();
  readonly #live = new Set<Claim>();
  readonly #registrars = new Set<Registrar>();
  readonly #deferred = new Deadlines<Claim>();
  #links: readonly Link[] = [];

  constructor(context: Context) {
    this.#context = context;
  }

  get nextDeadline(): number {
    return this.#deferred.next;
  }

  has(claim: Claim): boolean {
    return this.#live.has(claim);
  }

  /** Call `placeAll` once the links have been added, removed and changed. */
  addLink(link: Link, oneShots: OneShots): Registrar {
    const registrar = new Registrar(link, oneShots, this.#context, this.#echoes, this.#conflicts);
    this.#registrars.add(registrar);
    return registrar;
  }

  removeLink(registrar: Registrar, now: number): void {
    this.#registrars.delete(registrar);
    for (const claim of this.#live) registrar.unregister(claim, now);
  }

  /** RFC 6762 8: the link may lead to other hosts than before. */
  restartLink(registrar: Registrar, now: number): void {
    for (const claim of this.#live) {
      const registration = registrationsOf(claim).get(registrar);
      if (registration !== undefined) registrar.restart(registration, now);
    }
  }

  placeAll(now: number): void {
    this.#links = [...this.#registrars].map(({ link }) => link);
    for (const claim of this.#live) this.#place(claim, now);
  }

  /** Starts a new claim, revives a lost one, or changes a live one. */
  assert(claim: Claim, spec: ClaimSpec, now: number): void {
    const held = uniqueNames(claim.spec);
    if (!this.#live.has(claim) || [...uniqueNames(spec)].some((name) => !held.has(name))) {
      claim.isAnnounced = false;
    }
    if (claim.isAnnounced && this.#mustDefer(claim, now)) {
      claim.deferredSpec = spec;
      return;
    }
    this.#deferred.delete(claim);
    this.#live.add(claim);
    claim.spec = spec;
    this.#place(claim, now);
  }

  /** Where the claim is still being probed for, it will be announced anyway. */
  announce(claim: Claim): void {
    for (const [registrar, { isActive, sets }] of registrationsOf(claim))
      if (isActive) registrar.announce(sets);
  }

  /** The machine's addresses stay true when one of its processes leaves, and others' services point at them. */
  withdraw(claim: Claim, now: number, saysGoodbye = claim.spec.isOfMachine === undefined): void {
    this.#live.delete(claim);
    this.#deferred.delete(claim);
    for (const registrar of registrationsOf(claim).keys()) registrar.unregister(claim, now, saysGoodbye);
  }

  withdrawAll(now: number): void {
    for (const claim of this.#live) this.withdraw(claim, now);
  }

  /** RFC 6762 14: a name lost on one link is given up on all. */
  lose(claim: Claim, now: number): void {
    this.withdraw(claim, now, true);
    this.#context.events.push({ kind: "lost", claim });
    claim.contestedSince ??= now;
    if (now - claim.contestedSince < NO_FREE_NAME_AFTER) return;
    claim.contestedSince = now;
    const name = claim.spec.host?.name ?? claim.spec.records.find((record) => record.cacheFlush)?.name;
    const message = `A minute of probing has found no free name (last tried: ${name}). Some host may be answering for every name.`;
    this.#context.events.push({ kind: "trouble", error: new MdnsError("no-free-name", message) });
  }

  reportIfAnnounced(claim: Claim): void {
    if (claim.isAnnounced || registrationsOf(claim).size === 0) return;
    for (const { isActive } of registrationsOf(claim).values()) if (!isActive) return;
    claim.isAnnounced = true;
    claim.contestedSince = undefined;
    this.#context.events.push({ kind: "announced", claim });
  }

  advance(now: number): void {
    for (let claim = this.#deferred.takeDue(now); claim; claim = this.#deferred.takeDue(now)) {
      this.assert(claim, claim.deferredSpec as ClaimSpec, now);
    }
  }

  /** RFC 6762 8.4: past ten changes a minute the latest one waits, and those between are never sent. */
  #mustDefer(claim: Claim, now: number): boolean {
    const { recentUpdates } = claim;
    if (recentUpdates.length === UPDATE_COUNT) {
      const allowedAt = (recentUpdates[0] as number) + UPDATE_WINDOW;
      if (now < allowedAt) {
        this.#deferred.set(claim, allowedAt);
        return true;
      }
      recentUpdates.shift();
    }
    recentUpdates.push(now);
    return false;
  }

  #place(claim: Claim, now: number): void {
    for (const registrar of this.#registrars) {
      const { link } = registrar;
      if (!claim.spec.scopes.some((scope) => covers(scope, link, this.#links))) {
        registrar.unregister(claim, now);
      } else if (!registrar.register(claim, recordsOn(link, this.#links, claim.spec), now)) {
        this.lose(claim, now);
        return;
      }
    }
    this.reportIfAnnounced(claim);
  }
}
