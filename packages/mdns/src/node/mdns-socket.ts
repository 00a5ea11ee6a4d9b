import type { RemoteInfo, Socket } from "node:dgram";
import { networkInterfaces } from "node:os";
import { type IncomingDatagram, MDNS_PORT } from "../core/link.ts";
import { Attribution, type Hearing } from "./attribution.ts";
import type { Interface } from "./interfaces.ts";
import { SendQueue } from "./send-queue.ts";
import type { SocketPlan } from "./socket-plan.ts";
import { bind, closeSocket, codeOf, GROUP, HOP_LIMIT } from "./sockets.ts";
import { Witness } from "./witnesses.ts";

/** The default holds about 90 full datagrams while the event loop is busy; this holds 900. */
const RECEIVE_BUFFER = 1024 * 1024;
/** Reserved for documentation (RFC 5737): asking for this source alone is asking for nothing. */
const SILENT_SOURCE = "192.0.2.255";

/** A socket on port 5353, opened to a plan. */
export class MdnsSocket {
  readonly plan: SocketPlan;
  readonly queue: SendQueue;
  /** If it serves no link, and only tells the others what it hears. */
  readonly witness: Witness | undefined;
  /** How many datagrams it has read since `listen`. */
  received = 0;
  readonly #socket: Socket;
  readonly #onError: () => void;
  /** Sockets that only hold the memberships for which this one has no room. */
  readonly #holders: Socket[] = [];
  readonly #joined = new Set<string>();
  readonly #shutOut = new Set<string>();
  #hearing: Hearing = { served: [], overheard: [], mixed: false };
  #witnesses: readonly Witness[] = [];
  /** By which of the witnesses have heard the datagram. */
  readonly #attributions = new Map<string, Attribution>();
  #hasFailedToRead = false;
  #closed: Promise<unknown> | undefined;

  static async open(plan: SocketPlan, onError: () => void, followsStall: boolean): Promise<MdnsSocket> {
    const socket = await bind(plan.family, plan.address, MDNS_PORT);
    try {
      return new MdnsSocket(plan, socket, onError, followsStall);
    } catch (error) {
      await closeSocket(socket);
      throw error;
    }
  }

  private constructor(plan: SocketPlan, socket: Socket, onError: () => void, followsStall: boolean) {
    socket.on("error", () => {
      this.#hasFailedToRead = true;
      onError();
    });
    this.plan = plan;
    this.witness = plan.members.length === 0 ? new Witness(this.#shutOut) : undefined;
    this.queue = new SendQueue(
      { send: socket.send.bind(socket), setMulticastInterface: (selector) => this.#select(selector) },
      () => void this.close(),
      followsStall,
    );
    this.#socket = socket;
    this.#onError = onError;
    socket.setTTL(HOP_LIMIT);
    socket.setMulticastTTL(HOP_LIMIT);
    socket.setMulticastLoopback(true);
    succeeds(() => socket.setRecvBufferSize(RECEIVE_BUFFER));
  }

  /** Whether it must be replaced. On Windows, libuv reads no more from a socket once reading has failed. */
  get isBroken(): boolean {
    return this.#hasFailedToRead || this.queue.hasStalled;
  }

  serves(link: string): boolean {
    return this.#joined.has(link);
  }

  /** Joins the group wherever it has not yet, and returns the errors by link. */
  async join(): Promise<Map<string, unknown>> {
    const errors = new Map<string, unknown>();
    for (const { name, selector } of this.plan.members.filter(({ name }) => !this.serves(name))) {
      try {
        if (this.plan.receives !== "unicast") await this.#addMembership(selector);
        this.#joined.add(name);
      } catch (error) {
        errors.set(name, error);
      }
    }
    if (this.#joined.size === 0 && this.witness === undefined) return errors;
    // An interface that cannot be shut out is merely overheard, and told apart by its subnets.
    for (const { name, selector } of this.plan.shutOut.filter(({ name }) => !this.#shutOut.has(name))) {
      const filter = (): void =>
        this.#socket.addSourceSpecificMembership(SILENT_SOURCE, GROUP.IPv4, selector);
      if (succeeds(filter)) this.#shutOut.add(name);
    }
    return errors;
  }

  /** Bases attribution on the interfaces as they are now. */
  orient(interfaces: readonly Interface[], witnesses: readonly Witness[]): void {
    const isOverheard = ({ name }: Interface): boolean => !this.serves(name) && !this.#shutOut.has(name);
    this.#witnesses = this.plan.exact ? [] : witnesses;
    this.#attributions.clear();
    this.#hearing = {
      served: interfaces.filter(({ name }) => this.serves(name)),
      overheard: this.plan.exact ? [] : interfaces.filter(isOverheard),
      mixed: this.plan.receives === "both",
    };
  }

  listen(deliver: (datagram: IncomingDatagram) => void): void {
    const { family, receives } = this.plan;
    const unicast = receives === "unicast";
    const read = (bytes: Uint8Array, from: RemoteInfo): void => {
      const origin = this.#attributionFor(from).originOf(from.address);
      if (origin)
        deliver({ bytes, address: origin.address, port: from.port, link: origin.link, family, unicast });
    };
    this.#socket.on("message", (bytes, from) => {
      this.received++;
      if (this.witness !== undefined) this.witness.note(from, performance.now());
      else if (this.#witnesses.length === 0) read(bytes, from);
      // After one more poll for I/O, the witnesses have read their copies.
      else setImmediate(() => setImmediate(read, bytes, from));
    });
  }

  /** Stops delivering at once, and closes when what was sent has left. */
  async close(): Promise<void> {
    this.#socket.removeAllListeners("message");
    await this.queue.drained();
    this.#closed ??= Promise.all([this.#socket, ...this.#holders].map(closeSocket));
    await this.#closed;
  }

  #attributionFor(datagram: RemoteInfo): Attribution {
    const heard = this.#witnesses.map((witness) => witness.hasHeard(datagram, performance.now()));
    const key = heard.join();
    let attribution = this.#attributions.get(key);
    if (attribution === undefined) {
      const fits = (link: Interface): boolean =>
        this.#witnesses.every((witness, at) => witness.canHear(link) === heard[at]);
      const { served, overheard, mixed } = this.#hearing;
      attribution = new Attribution({
        served: served.filter(fits),
        overheard: overheard.filter(fits),
        mixed,
      });
      this.#attributions.set(key, attribution);
    }
    return attribution;
  }

  /** Node takes the name of an interface that has gone to mean the default one, which may have been left out. */
  #select(selector: string): void {
    const { exact, members } = this.plan;
    const named = exact ? undefined : members.find(({ name }) => selector === `::%${name}`);
    if (named && hasGone(named.name))
      throw Object.assign(new Error(`${named.name} has gone`), { code: "ENODEV" });
    this.#socket.setMulticastInterface(selector);
  }

  /** Linux gives a socket the group's traffic from every interface on which any socket has joined. */
  async #addMembership(selector: string): Promise<void> {
    const { family, receives } = this.plan;
    try {
      (this.#holders.at(-1) ?? this.#socket).addMembership(GROUP[family], selector);
    } catch (error) {
      if (family !== "IPv4" || receives === "both" || codeOf(error) !== "ENOBUFS") throw error;
      const holder = (await bind(family, GROUP[family], 0)).on("error", this.#onError);
      if (succeeds(() => holder.addMembership(GROUP[family], selector))) this.#holders.push(holder);
      else {
        await closeSocket(holder);
        throw error;
      }
    }
  }
}

function hasGone(name: string): boolean {
  try {
    return !(name in networkInterfaces());
  } catch {
    return false;
  }
}

function succeeds(attempt: () => void): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}
