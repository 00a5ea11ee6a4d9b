// Signed requests to the server that holds a zone. Each goes over TCP, which needs no resending and is hard to forge.
import { type Clock, withDeadline } from "@earshot/async-primitives";
import {
  ClassCode,
  type Message,
  MessageWriter,
  type Name,
  type RecordType,
  type ResourceRecord,
  ResponseCode,
  responseCodeText,
  TypeCode,
} from "@earshot/dns-wire";
import { MdnsError } from "@earshot/mdns";
import { sendOnStream } from "../unicast/exchange.ts";
import { isAnswerCode, matchReply } from "../unicast/reply.ts";
import { describeFailure, describeServer, type Server } from "../unicast/servers.ts";
import { type SharedSecret, sign, verify } from "./tsig.ts";

/** Sends one message, and resolves to the first that comes back. */
export type Connection = (server: Server, message: Uint8Array, signal: AbortSignal) => Promise<Uint8Array>;

export interface Surroundings {
  readonly clock: Clock;
  /** Milliseconds since 1970. */
  date(): number;
  readonly connection: Connection;
}

/** RFC 2136 2.2: which kind of prerequisite did not hold. */
export type UpdateOutcome = "done" | "name-in-use" | "set-exists" | "set-differs";

const UPDATE = 5;
const OUTCOMES: Record<number, UpdateOutcome> = {
  0: "done",
  6: "name-in-use",
  7: "set-exists",
  8: "set-differs",
};
const TIMEOUT = 5000;
/** BIND's default `max-records-per-type`. */
const BIND_MOST_RECORDS = 100;

/** A process that registers thousands of services must not take all of a server's connections. */
const MOST_CONNECTIONS = 16;
let connections = 0;
const waiting: (() => void)[] = [];

export const overTcp: Connection = async (server, message, signal) => {
  let hangUp = (): void => {};
  try {
    return await new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      hangUp = sendOnStream(server, message, { message: resolve, failure: reject });
    });
  } finally {
    hangUp();
  }
};

interface Request {
  readonly opcode: number;
  readonly name: Name;
  readonly type: RecordType;
  readonly prerequisites?: readonly ResourceRecord[];
  readonly changes?: readonly ResourceRecord[];
}

class ServerFailure extends Error {}

/** Failures are `dns-failed` when trying again may help, and have a code of their own when it will not. */
export class Primary {
  readonly #domain: Name;
  readonly #key: SharedSecret;
  readonly #surroundings: Surroundings;
  /** The one that last answered comes first. */
  #servers: readonly Server[];
  #zone: Name | undefined;

  constructor(domain: Name, servers: readonly Server[], key: SharedSecret, surroundings: Surroundings) {
    this.#domain = domain;
    this.#servers = servers;
    this.#key = key;
    this.#surroundings = surroundings;
  }

  /** The records of one name and type, as the server has them now. */
  async read(name: Name, type: RecordType, signal?: AbortSignal): Promise<ResourceRecord[]> {
    const { answers } = await this.#askAny({ opcode: 0, name, type }, signal);
    return answers.filter((record) => record.type === type && record.name.equals(name));
  }

  /** Makes all the changes, or none. */
  async update(
    prerequisites: readonly ResourceRecord[],
    changes: readonly ResourceRecord[],
    signal?: AbortSignal,
  ): Promise<UpdateOutcome> {
    this.#zone ??= await this.#findZone(signal);
    try {
      const reply = await this.#askAny(
        { opcode: UPDATE, name: this.#zone, type: TypeCode.SOA, prerequisites, changes },
        signal,
      );
      return OUTCOMES[reply.rcode] as UpdateOutcome;
    } catch (error) {
      if ((error as Error).cause instanceof ServerFailure) await this.#refuseIfCrowded(changes, signal);
      throw error;
    }
  }

  /** The domain may be a zone, or lie within one. */
  async #findZone(signal: AbortSignal | undefined): Promise<Name> {
    const { answers, authorities } = await this.#askAny(
      { opcode: 0, name: this.#domain, type: TypeCode.SOA },
      signal,
    );
    const soa = [...answers, ...authorities].find(
      ({ name, type }) => type === TypeCode.SOA && this.#domain.endsWith(name),
    );
    return soa?.name ?? this.#domain;
  }

  /** BIND says only SERVFAIL when a name would get one record too many. */
  async #refuseIfCrowded(changes: readonly ResourceRecord[], signal: AbortSignal | undefined): Promise<void> {
    for (const { name, type, class: klass } of changes) {
      if (type !== "PTR" || klass !== ClassCode.IN) continue;
      const { length } = await this.read(name, type, signal);
      if (length < BIND_MOST_RECORDS) continue;
      throw new MdnsError(
        "update-refused",
        `The DNS server answered SERVFAIL to one more PTR record at ${name}, which has ${length}. In BIND, raise max-records-per-type on the primary and its secondaries. Past about 1,700, spread the services over several domains.`,
      );
    }
  }

  async #askAny(request: Request, signal: AbortSignal | undefined): Promise<Message> {
    const failures: { server: Server; error: Error }[] = [];
    for (const server of this.#servers) {
      try {
        const reply = await this.#inTurn(() => this.#ask(server, request, signal));
        this.#servers = [server, ...this.#servers.filter((other) => other !== server)];
        return reply;
      } catch (error) {
        signal?.throwIfAborted();
        failures.push({ server, error: error as Error });
      }
    }
    // A secondary's refusal says nothing while the primary is down.
    const passing = failures.filter(({ error }) => !(error instanceof MdnsError));
    if (passing[0] === undefined) throw failures[0]?.error;
    const reasons = passing.map(({ server, error }) => `${describeServer(server)} ${describeFailure(error)}`);
    const message = `Could not update ${this.#domain}: ${reasons.join("; ")}.`;
    throw new MdnsError("dns-failed", message, { cause: passing[0].error });
  }

  async #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    if (connections < MOST_CONNECTIONS) connections++;
    else await new Promise<void>((proceed) => waiting.push(proceed));
    try {
      return await work();
    } finally {
      const next = waiting.shift();
      if (next === undefined) connections--;
      else next();
    }
  }

  async #ask(server: Server, request: Request, signal: AbortSignal | undefined): Promise<Message> {
    const { clock, date, connection } = this.#surroundings;
    const seconds = (): number => Math.floor(date() / 1000);
    const id = Math.floor(clock.random() * 0x1_0000);
    const { bytes, mac } = sign(encodeRequest(id, request), this.#key, seconds());
    const timedOut = (): Error => new Error("did not answer over TCP");
    const received = await withDeadline({ clock, timeout: TIMEOUT, signal, timedOut }, (attempt) =>
      connection(server, bytes, attempt),
    );
    const reply = matchReply(received, id, request, request.opcode);
    if (reply === undefined) throw new Error("sent something other than the reply");
    const verdict = verify(received, mac, this.#key, seconds());
    const [who, key] = [`The DNS server ${describeServer(server)}`, `the key "${this.#key.name}"`];
    if (verdict.status === "unknown-key") {
      const message = `${who} does not accept ${key}. Check that it has a key of that name with ${this.#key.algorithm}, and lets it update ${this.#domain}.`;
      throw new MdnsError("key-rejected", message);
    }
    if (verdict.status === "wrong-secret") {
      throw new MdnsError(
        "key-rejected",
        `${who} has another secret for ${key}. Give both the same key file.`,
      );
    }
    if (verdict.status === "wrong-time") {
      const skew = verdict.time - seconds();
      const message = `This machine's clock is ${Math.abs(skew)} s ${skew > 0 ? "behind" : "ahead of"} that of ${describeServer(server)}, and a signed update allows 300 s. Set the clocks right.`;
      throw new MdnsError("clock-skew", message);
    }
    if (reply.rcode === ResponseCode.SERVFAIL) throw new ServerFailure("answered SERVFAIL");
    const isUpdate = request.opcode === UPDATE;
    const isAnswer = isUpdate ? reply.rcode in OUTCOMES : isAnswerCode(reply.rcode);
    // A refusal changes nothing, so it is believed without a signature.
    if (verdict.status === "forged" || (verdict.status === "unsigned" && isAnswer)) {
      throw new Error(`sent a reply that is not signed with ${key}`);
    }
    if (isAnswer && (isUpdate || reply.authoritative)) return reply;
    const what = isAnswer ? "does not hold the zone of" : `answered ${responseCodeText(reply.rcode)} for`;
    throw new MdnsError(
      "update-refused",
      `${who} ${what} ${this.#domain}. Check that it is the zone's primary, and that its update-policy or acl lets ${key} change every name in the domain.`,
    );
  }
}

let writer: MessageWriter | undefined;

/** RFC 2136 2: an update has the sections of a query under other names. */
function encodeRequest(
  id: number,
  { opcode, name, type, prerequisites = [], changes = [] }: Request,
): Uint8Array {
  writer ??= new MessageWriter();
  writer.begin({ id, opcode }, { compressSrvTargets: false });
  writer.question({ name, type, class: ClassCode.IN, unicastResponse: false });
  const fits =
    prerequisites.every((each) => writer?.answer(each)) && changes.every((each) => writer?.authority(each));
  if (!fits) throw new MdnsError("invalid-argument", "The service's records do not fit in one DNS update.");
  return writer.finish();
}
