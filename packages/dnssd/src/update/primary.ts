// Signed requests to the server that holds a zone.
import {
  ClassCode,
  decode,
  type Message,
  MessageWriter,
  type Name,
  type RecordType,
  type ResourceRecord,
  ResponseCode,
  TypeCode,
} from "@earshot/dns-wire";
import { MdnsError } from "@earshot/mdns";
import { isAnswerCode, matchReply } from "../unicast/reply.ts";
import { describeFailure, describeServer, type Server } from "../unicast/servers.ts";
import {
  BIND_MOST_RECORDS,
  crowdedRefusal,
  keyRefusal,
  needs8BitDns,
  oddNameRefusal,
  zoneRefusal,
} from "./refusals.ts";
import type { Patience, ServerQueue } from "./server-queue.ts";
import type { UpdateOutcome } from "./steps.ts";
import { type SharedSecret, sign, verify } from "./tsig.ts";
import type { World } from "./world.ts";

export type QueuedServer = Server & { readonly queue: ServerQueue };

interface Request {
  readonly opcode: number;
  readonly name: Name;
  readonly type: RecordType;
  readonly prerequisites?: readonly ResourceRecord[];
  readonly changes?: readonly ResourceRecord[];
}

const [QUERY, UPDATE] = [0, 5];
const OUTCOMES: Record<number, UpdateOutcome> = {
  [ResponseCode.NOERROR]: "done",
  [ResponseCode.YXDOMAIN]: "name-in-use",
  [ResponseCode.YXRRSET]: "set-exists",
  [ResponseCode.NXRRSET]: "set-differs",
};
const TRANSFER_TIMEOUT = 30_000;
/** A service takes about ten. */
const MOST_TRANSFERRED_RECORDS = 500_000;

class ServerFailure extends Error {}
const isServerFailure = (error: unknown): boolean =>
  (error as Error | undefined)?.cause instanceof ServerFailure;

/** Failures are `dns-failed` when trying again may help, and have a code of their own when it will not. */
export class Primary {
  readonly #domain: Name;
  readonly #key: SharedSecret;
  readonly #world: World;
  /** The one that last answered comes first. */
  #servers: readonly QueuedServer[];
  #zone: Name | undefined;
  /** From our monotonic clock to the primary's, in seconds. */
  #offset: number | undefined;

  constructor(domain: Name, servers: readonly QueuedServer[], key: SharedSecret, world: World) {
    this.#domain = domain;
    this.#servers = servers;
    this.#key = key;
    this.#world = world;
  }

  /** When one of the servers last judged an update of this process. */
  get updatedAt(): number {
    return Math.max(...this.#servers.map(({ queue }) => queue.updatedAt));
  }

  /** The primary's time, as its signatures tell it. */
  async time(patience: Patience): Promise<number> {
    await this.#findZone(patience);
    return Math.floor(this.#world.clock.now() / 1000 + (this.#offset as number));
  }

  async read(name: Name, type: RecordType, patience: Patience): Promise<ResourceRecord[]> {
    const request = { opcode: QUERY, name, type };
    const { answers, truncated } = await this.#askAny(request, patience).catch(async (error) => {
      if (!isServerFailure(error) || !needs8BitDns(name)) throw error;
      // It is the name's fault if the zone's own is answered, and this one still is not.
      await this.#askAny(
        { opcode: QUERY, name: await this.#findZone(patience), type: TypeCode.SOA },
        patience,
      );
      return await this.#askAny(request, patience).catch((again) => {
        throw isServerFailure(again) ? oddNameRefusal(name) : again;
      });
    });
    if (truncated)
      throw new MdnsError("limit-reached", `${name} has more records than fit in a DNS message.`);
    return answers.filter((record) => record.type === type && record.name.equals(name));
  }

  async update(
    prerequisites: readonly ResourceRecord[],
    changes: readonly ResourceRecord[],
    patience: Patience,
  ): Promise<UpdateOutcome> {
    const request = {
      opcode: UPDATE,
      name: await this.#findZone(patience),
      type: TypeCode.SOA,
      prerequisites,
      changes,
    };
    try {
      return OUTCOMES[(await this.#askAny(request, patience)).rcode] as UpdateOutcome;
    } catch (error) {
      if (isServerFailure(error)) await this.#refuseIfCrowded(changes, patience);
      throw error;
    }
  }

  /** RFC 5936. The signatures are not checked, so the records serve only as names to ask about. */
  async transfer(patience: Patience): Promise<ResourceRecord[] | undefined> {
    const request = { opcode: QUERY, name: await this.#findZone(patience), type: TypeCode.AXFR };
    const [server] = this.#servers as [QueuedServer];
    const records: ResourceRecord[] = [];
    const isWhole = (): boolean => records.length > 1 && records.at(-1)?.type === TypeCode.SOA;
    const isLast = (bytes: Uint8Array): boolean => {
      const { rcode, answers } = decode(bytes);
      records.push(...answers);
      return rcode !== ResponseCode.NOERROR || isWhole() || records.length > MOST_TRANSFERRED_RECORDS;
    };
    const { bytes } = sign(encodeRequest(this.#newId(), request), this.#key, this.#seconds());
    const exchange = (signal: AbortSignal) => this.#world.exchange(server, bytes, signal, isLast);
    await server.queue.inTurn({ ...patience, timeout: TRANSFER_TIMEOUT }, exchange).catch(() => {});
    return isWhole() ? records : undefined;
  }

  /** The domain may be a zone, or lie within one. */
  async #findZone(patience: Patience): Promise<Name> {
    for (let name = this.#domain; this.#zone === undefined; name = name.parent()) {
      const { answers, authorities } = await this.#askAny(
        { opcode: QUERY, name, type: TypeCode.SOA },
        patience,
      );
      // An alias, which a wildcard makes of any name, comes with the SOA of its target's zone or with none.
      if (answers.some((record) => record.type === "CNAME") && name.labelCount > 1) continue;
      const soa = [...answers, ...authorities].find(
        (record) => record.type === TypeCode.SOA && name.endsWith(record.name),
      );
      this.#zone = soa?.name ?? name;
    }
    return this.#zone;
  }

  /** BIND says only SERVFAIL when a name would get one record too many. */
  async #refuseIfCrowded(changes: readonly ResourceRecord[], patience: Patience): Promise<void> {
    for (const { name, type, class: klass } of changes) {
      if (type !== "PTR" || klass !== ClassCode.IN) continue;
      const { length } = await this.read(name, type, patience);
      if (length >= BIND_MOST_RECORDS) throw crowdedRefusal(name, length);
    }
  }

  async #askAny(request: Request, patience: Patience): Promise<Message> {
    const failures: { server: Server; error: Error }[] = [];
    for (const server of this.#servers) {
      try {
        const reply = await this.#ask(server, request, patience);
        this.#servers = [server, ...this.#servers.filter((other) => other !== server)];
        return reply;
      } catch (error) {
        patience.signal?.throwIfAborted();
        failures.push({ server, error: error as Error });
      }
    }
    // A secondary's refusal says nothing while the primary is down.
    const passing = failures.filter(({ error }) => !(error instanceof MdnsError));
    if (passing[0] === undefined) throw failures[0]?.error;
    const reasons = passing.map(({ server, error }) => `${describeServer(server)} ${describeFailure(error)}`);
    throw this.failure(reasons.join("; "), passing[0].error);
  }

  failure(reason: string, cause?: Error): MdnsError {
    return new MdnsError("dns-failed", `Could not update ${this.#domain}: ${reason}.`, { cause });
  }

  async #ask(server: QueuedServer, request: Request, patience: Patience): Promise<Message> {
    const id = this.#newId();
    const message = encodeRequest(id, request);
    const { received, mac } = await server.queue.inTurn(patience, async (signal) => {
      const { bytes, mac } = sign(message, this.#key, this.#seconds());
      return { received: await this.#world.exchange(server, bytes, signal, () => true), mac };
    });
    const reply = matchReply(received, id, request, request.opcode);
    if (reply === undefined) throw new Error("sent something other than the reply");
    const parties = { server: describeServer(server), key: this.#key, domain: this.#domain };
    const verdict = verify(received, mac, this.#key, this.#seconds());
    const refusal = keyRefusal(verdict, this.#seconds(), parties);
    if (refusal !== undefined) throw refusal;
    if (reply.rcode === ResponseCode.SERVFAIL) throw new ServerFailure("answered SERVFAIL");
    const isUpdate = request.opcode === UPDATE;
    const isAnswer = isUpdate ? reply.rcode in OUTCOMES : isAnswerCode(reply.rcode);
    // A refusal changes nothing, so it is believed without a signature.
    if (!isAnswer && verdict.status !== "forged")
      throw zoneRefusal(reply.rcode, request.changes ?? [], parties);
    if (verdict.status !== "verified")
      throw new Error(`sent a reply that is not signed with the key "${this.#key.name}"`);
    if (!isUpdate && !reply.authoritative) throw zoneRefusal(undefined, [], parties);

    const now = this.#world.clock.now();
    if (isUpdate) server.queue.updatedAt = now;
    // A secondary signs its answers itself, but passes on the primary's reply to an update.
    if (isUpdate || this.#offset === undefined) this.#offset = verdict.time - now / 1000;
    return reply;
  }

  #seconds(): number {
    return Math.floor(this.#world.date() / 1000);
  }

  #newId(): number {
    return Math.floor(this.#world.clock.random() * 0x1_0000);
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
