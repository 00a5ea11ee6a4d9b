import { Budget, type Clock } from "@earshot/async-primitives";
import {
  ClassCode,
  Name,
  type Question,
  type ResourceRecord,
  ResponseCode,
  TypeCode,
} from "@earshot/dns-wire";
import type { Mdns } from "@earshot/mdns";
import { FarAddresses } from "./far-addresses.ts";
import {
  EARLY_NEGATIVE_TTL,
  MOST_REPLY_BYTES,
  MOST_UDP_TRIES,
  MOST_WAITING_QUERIES,
  RECHECK,
  REFUSALS_PER_SECOND,
  REPLY_LIFE,
} from "./limits.ts";
import { LinkView } from "./link-view.ts";
import { LinkWatches } from "./link-watches.ts";
import { type ClientQuery, type Reply, readQuery, type Transport, writeReply } from "./messages.ts";
import { type ProxiedZone, typesAt } from "./zone.ts";

/** Whoever sent a query. */
export interface Client {
  readonly address: string;
  readonly transport: Transport;
  readonly isAllowed: boolean;
  send(reply: Uint8Array): void;
}

export interface NameServerSettings {
  readonly zone: ProxiedZone;
  readonly types?: readonly Name[] | undefined;
  readonly interfaces?: readonly string[] | undefined;
}

type WholeQuery = ClientQuery & { readonly question: Question };

/** RFC 8766 6.1: zone transfers are undefined here. */
const TRANSFERS: readonly unknown[] = [TypeCode.IXFR, TypeCode.AXFR];
/** What a kept reply costs beside its bytes. */
const REPLY_OVERHEAD = 512;

/** The proxy without its sockets: queries in, replies out, on the clock of the mDNS stack. */
export class NameServer {
  readonly far: FarAddresses;
  readonly #zone: ProxiedZone;
  readonly #clock: Clock;
  readonly #watches: LinkWatches;
  readonly #view: LinkView;
  readonly #refusals = new Budget(REFUSALS_PER_SECOND);
  readonly #replies = new Map<string, Uint8Array>();
  #kept = { changes: 0, since: 0, bytes: 0 };
  #waiting: { readonly query: WholeQuery; readonly client: Client }[] = [];
  #cancelRecheck: (() => void) | undefined;

  constructor(mdns: Mdns, { zone, types, interfaces }: NameServerSettings) {
    this.#zone = zone;
    this.#clock = mdns.clock;
    this.#watches = new LinkWatches(mdns, interfaces);
    this.far = new FarAddresses(mdns);
    this.#view = new LinkView(this.#watches, types, this.far, mdns.clock);
  }

  /** Sends at most one reply, now or within the proxy's patience. */
  receive(bytes: Uint8Array, client: Client): void {
    if (!client.isAllowed && !this.#refusals.spend(1, this.#clock.now())) return;
    const query = readQuery(bytes, client.transport);
    if (query === undefined) return;
    const code = client.isAllowed
      ? (query.fault ?? this.#refusalOf(query.question as Question))
      : ResponseCode.REFUSED;
    if (code !== undefined) {
      const refusal = writeReply(query, { code });
      if (refusal.length <= bytes.length) client.send(refusal);
    } else if (!this.#answer(query as WholeQuery, client)) {
      const instead = this.#insteadOfWaiting(query as WholeQuery, client);
      if (instead === undefined) this.#wait(query as WholeQuery, client);
      else client.send(writeReply(query, instead));
    }
  }

  close(): void {
    this.#cancelRecheck?.();
    this.#waiting = [];
    this.#watches.close();
  }

  #refusalOf({ name, type, class: klass, unicastResponse }: Question): number | undefined {
    const isOurs = klass === ClassCode.IN && !unicastResponse && name.endsWith(this.#zone.name);
    return isOurs && !TRANSFERS.includes(type) ? undefined : ResponseCode.REFUSED;
  }

  #insteadOfWaiting({ question }: WholeQuery, { address, transport }: Client): Reply | undefined {
    const own = this.#waiting.filter(({ client }) => client.address === address);
    if (this.#waiting.length >= MOST_WAITING_QUERIES || own.length >= MOST_WAITING_QUERIES / 2) {
      return { code: ResponseCode.SERVFAIL };
    }
    const tries = own.filter(
      ({ query }) => query.question.type === question.type && query.question.name.equals(question.name),
    );
    const isImpatient = transport === "udp" && tries.length >= MOST_UDP_TRIES;
    return isImpatient ? { code: ResponseCode.NOERROR, truncated: true } : undefined;
  }

  #wait(query: WholeQuery, client: Client): void {
    this.#waiting.push({ query, client });
    this.#cancelRecheck ??= this.#clock.after(RECHECK, () => {
      this.#cancelRecheck = undefined;
      const unripe = new Set<string>();
      for (const each of this.#waiting.splice(0)) {
        const key = `${each.query.question.type} ${each.query.question.name.key}`;
        if (!unripe.has(key) && this.#answer(each.query, each.client)) continue;
        unripe.add(key);
        this.#wait(each.query, each.client);
      }
    });
  }

  /** False when the link has not had its time yet. */
  #answer(query: WholeQuery, client: Client): boolean {
    const { id, question, limit, edns, dnssecOk, recursionDesired } = query;
    this.#dropStaleReplies();
    // With the name's own case, which the reply repeats.
    const key = `${limit} ${edns} ${dnssecOk} ${recursionDesired} ${question.type} ${question.name}`;
    let bytes = this.#replies.get(key);
    if (bytes === undefined) {
      const reply = this.#replyTo(question, client);
      if (reply === undefined) return false;
      bytes = writeReply(query, reply);
      // One client may be over its budget, and the next not.
      if (reply.code === ResponseCode.NOERROR) this.#replies.set(key, bytes);
      this.#kept.bytes += bytes.length + REPLY_OVERHEAD;
    }
    const copy = Buffer.from(bytes);
    copy.writeUInt16BE(id);
    client.send(copy);
    return true;
  }

  #dropStaleReplies(): void {
    const now = this.#clock.now();
    const { changes, since, bytes } = this.#kept;
    if (changes === this.#watches.changes && now - since < REPLY_LIFE && bytes < MOST_REPLY_BYTES) return;
    this.#replies.clear();
    this.#kept = { changes: this.#watches.changes, since: now, bytes: 0 };
  }

  /** RFC 8766 5.6: never NXDOMAIN, since nobody knows what lies under a name. */
  #replyTo({ name, type }: Question, client: Client): Reply | undefined {
    const route = this.#zone.route({ name, type });
    if (!(route instanceof Name)) {
      return {
        code: ResponseCode.NOERROR,
        answers: route,
        authority: route.length === 0 ? this.#zone.soa : undefined,
      };
    }
    const found = this.#view.find({ name: route, type: type === "NSEC" ? "ANY" : type }, client.address);
    if (found === "waiting") return undefined;
    if (found === "overloaded") return { code: ResponseCode.SERVFAIL };
    const { records, isEarly } = found;
    const answers = type === "NSEC" ? typesAt(name, records) : this.#zone.translate(records, name);
    const last = answers.at(-1);
    // RFC 2308 2.2: an alias within the zone that leads to nothing is a denial too.
    const isDeadEnd =
      last?.type === "CNAME" && type !== "CNAME" && type !== "ANY" && last.target.endsWith(this.#zone.name);
    const soa = isEarly ? { ...this.#zone.soa, ttl: EARLY_NEGATIVE_TTL } : this.#zone.soa;
    return {
      code: ResponseCode.NOERROR,
      answers,
      authority: last === undefined || isDeadEnd ? soa : undefined,
      related: type === "NSEC" ? [] : this.#relatedTo(records),
    };
  }

  *#relatedTo(records: readonly ResourceRecord[]): Generator<ResourceRecord[]> {
    for (const set of this.#view.related(records)) yield this.#zone.translate(set);
  }
}
