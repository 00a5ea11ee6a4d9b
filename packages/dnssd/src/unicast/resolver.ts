import { type Clock, type Signal, withDeadline } from "@earshot/async-primitives";
import { type Message, Name, ResponseCode, responseCode, responseCodeText } from "@earshot/dns-wire";
import type { Exchange, Query } from "./exchange.ts";
import { type Answer, type Asked, isAnswerCode, LONGEST_ALIAS_CHAIN, readReply } from "./reply.ts";
import { describeFailure, describeServer, type Server } from "./servers.ts";

/** Each is a socket, and a browse of 500 instances has 2,000 questions. */
const MOST_IN_FLIGHT = 32;
/**
 * One round of all servers for each. A short first round gets past a dead server or a lost packet. The two outlast
 * the six seconds that a Discovery Proxy takes to deny a name (RFC 8766 5.6).
 */
const UDP_TIMEOUTS = [1000, 6000];
const TCP_TIMEOUT = 5000;

/** RFC 6762 22.1 */
const LINK_LOCAL_ZONES = [
  "local",
  "254.169.in-addr.arpa",
  ...[..."89ab"].map((x) => `${x}.e.f.ip6.arpa`),
].map((zone) => Name.parse(zone));

class Silence extends Error {}

/** A stub resolver: it asks servers that recurse for it or hold the zone, and remembers no records. */
export class Resolver {
  readonly #findServers: () => readonly Server[];
  readonly #exchange: Exchange;
  readonly #clock: Clock;
  /** The one that last answered comes first. Forgotten when all fail, as the system may have new ones. */
  #servers: readonly Server[] | undefined;
  #inFlight = 0;
  readonly #waiting: (() => void)[] = [];

  constructor(findServers: () => readonly Server[], exchange: Exchange, clock: Clock) {
    this.#findServers = findServers;
    this.#exchange = exchange;
    this.#clock = clock;
  }

  /** Records found behind a CNAME come under the name that was asked. A rejection says what each server did. */
  async resolve(asked: Asked, signal: Signal): Promise<Answer> {
    if (this.#inFlight < MOST_IN_FLIGHT) this.#inFlight++;
    else await new Promise<void>((proceed) => this.#waiting.push(proceed));
    try {
      return await this.#followAliases(asked, signal);
    } finally {
      const next = this.#waiting.shift();
      if (next === undefined) this.#inFlight--;
      else next();
    }
  }

  async #followAliases({ name, type }: Asked, signal: Signal): Promise<Answer> {
    let asked = { name, type };
    let aliasTtl = Number.POSITIVE_INFINITY;
    for (let hops = 0; hops <= LONGEST_ALIAS_CHAIN; hops++) {
      if (LINK_LOCAL_ZONES.some((zone) => asked.name.endsWith(zone))) {
        throw new Error("the name belongs to multicast DNS, so the zone should point at another");
      }
      const result = readReply(await this.#askAnyServer(asked, signal), asked);
      if ("records" in result) {
        const records = result.records.map((record) => ({ ...record, name }));
        return { ...result, name, records, ttl: result.ttl && Math.min(result.ttl, aliasTtl) };
      }
      asked = { name: result.target, type };
      aliasTtl = Math.min(aliasTtl, result.ttl);
    }
    throw new Error("its CNAME records form a loop or too long a chain");
  }

  async #askAnyServer(asked: Asked, signal: Signal): Promise<Message> {
    signal.throwIfAborted();
    this.#servers ??= this.#findServers();
    const servers = this.#servers;
    const failures = new Map<Server, Error>();
    for (const timeout of UDP_TIMEOUTS) {
      for (const server of servers) {
        if (failures.has(server) && !(failures.get(server) instanceof Silence)) continue;
        try {
          const reply = await this.#askServer(
            { ...asked, server, transport: "udp", edns: true },
            timeout,
            signal,
          );
          this.#servers = [server, ...servers.filter((other) => other !== server)];
          return reply;
        } catch (error) {
          signal.throwIfAborted();
          failures.set(server, error as Error);
        }
      }
    }
    this.#servers = undefined;
    const reasons = [...failures].map(
      ([server, error]) => `${describeServer(server)} ${describeFailure(error)}`,
    );
    throw new Error(reasons.sort().join("; ") || "the system has no DNS server");
  }

  async #askServer(query: Query, timeout: number, signal: Signal): Promise<Message> {
    const reply = await this.#exchangeWithin(query, timeout, signal);
    const code = responseCode(reply);
    // RFC 6891 7
    if (code === ResponseCode.FORMERR && query.edns)
      return this.#askServer({ ...query, edns: false }, timeout, signal);
    if (reply.truncated) {
      if (query.transport === "tcp") throw new Error("has more records than fit in a DNS message");
      return this.#askServer({ ...query, transport: "tcp" }, TCP_TIMEOUT, signal);
    }
    if (!isAnswerCode(code)) {
      // Knot says SERVFAIL when an answer outgrows even TCP.
      const hint = query.transport === "tcp" ? " over TCP, so the answer may be too big for DNS" : "";
      throw new Error(`answered ${responseCodeText(code)}${hint}`);
    }
    // Either of these would read as if records had been withdrawn.
    if (reply.skipped.length > 0) throw new Error("sent a damaged reply");
    if (reply.answers.length === 0 && !reply.authoritative && !reply.recursionAvailable) {
      throw new Error("neither holds the zone nor recurses");
    }
    return reply;
  }

  #exchangeWithin(query: Query, timeout: number, signal: Signal): Promise<Message> {
    const timedOut = (): Silence => new Silence(`did not answer over ${query.transport.toUpperCase()}`);
    return withDeadline({ clock: this.#clock, timeout, signal, timedOut }, (attempt) =>
      this.#exchange(query, attempt),
    );
  }
}
