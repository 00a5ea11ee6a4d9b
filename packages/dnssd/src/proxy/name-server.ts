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
import {
  MOST_REPLY_BYTES,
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
    this.#view = new LinkView(this.#watches, types, mdns.clock);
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
      if (this.#waiting.length < MOST_WAITING_QUERIES) this.#wait(query as WholeQuery, client);
      else client.send(writeReply(query, { code: ResponseCode.SERVFAIL }));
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
    const { id, question, limit, edns, recursionDesired } = query;
    this.#dropStaleReplies();
    // With the name's own case, which the reply repeats.
    const key = `${limit} ${edns} ${recursionDesired} ${question.type} ${question.name}`;
    let bytes = this.#replies.get(key);
    if (bytes === undefined) {
      const reply = this.#replyTo(question);
      if (reply === undefined) return false;
      bytes = writeReply(query, reply);
      this.#replies.set(key, bytes);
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

  #replyTo({ name, type }: Question): Reply | undefined {
    const route = this.#zone.route({ name, type });
    if (!(route instanceof Name)) return this.#replyWith(route);
    const found = this.#view.find({ name: route, type: type === "NSEC" ? "ANY" : type });
    if (found === "waiting") return undefined;
    if (found === "overloaded") return { code: ResponseCode.SERVFAIL };
    if (type === "NSEC") return this.#replyWith(typesAt(name, found));
    return { ...this.#replyWith(this.#zone.translate(found, name)), related: this.#relatedTo(found) };
  }

  /** RFC 8766 5.6: never NXDOMAIN, since nobody knows what lies under a name. */
  #replyWith(answers: readonly ResourceRecord[]): Reply {
    return {
      code: ResponseCode.NOERROR,
      answers,
      authority: answers.length === 0 ? this.#zone.soa : undefined,
    };
  }

  *#relatedTo(records: readonly ResourceRecord[]): Generator<ResourceRecord[]> {
    for (const set of this.#view.related(records)) yield this.#zone.translate(set);
  }
}
