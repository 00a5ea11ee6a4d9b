// The proxy's sockets: UDP and TCP on each address.
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { type Clock, inBackground } from "@earshot/async-primitives";
import { FrameReader, framed } from "@earshot/dns-wire";
import { MdnsError } from "@earshot/mdns";
import { deviceOf, thisMachine } from "../outward.ts";
import { describeServer, type Server } from "../unicast/servers.ts";
import {
  ADDRESS_SCAN,
  IDLE_CONNECTION,
  MOST_CONNECTIONS,
  MOST_QUERY_BYTES,
  MOST_REFUSED_CONNECTIONS,
  MOST_UNSENT_BYTES,
} from "./limits.ts";
import type { Client } from "./name-server.ts";

export interface Reception {
  readonly clock: Clock;
  allows(address: string): boolean;
  receive(query: Uint8Array, client: Client): void;
}

const ADVICE: Record<string, string> = {
  EADDRINUSE: "another program has that port. Choose another address or port",
  EACCES:
    "this user may not open that port, or another program holds it. Choose a port above 1023, such as 5300",
  EADDRNOTAVAIL: "that is not an address of this machine",
};
/** A port that the system picks for TCP may be taken for UDP. */
const FREE_PORT_TRIES = 8;
/** Datagrams that the network has not taken yet. */
const MOST_UNSENT_DATAGRAMS = 4096;

type Closer = () => Promise<unknown>;

const closeAll = (closers: readonly Closer[]): Promise<unknown> =>
  Promise.all(closers.map((close) => close()));
const isWildcard = (address: string): boolean => address === "0.0.0.0" || /^[0:]+$/.test(address);

/** This machine's addresses of one family, each as it is bound. */
function ownAddresses(isIPv6: boolean): string[] {
  return thisMachine
    .addresses()
    .filter(({ address }) => address.includes(":") === isIPv6)
    .map(({ address, name, scopeid }) =>
      scopeid ? `${address}%${process.platform === "win32" ? scopeid : deviceOf(name)}` : address,
    );
}

/** None of the sockets keeps the process alive. */
export class Listeners {
  readonly #reception: Reception;
  readonly #closers: Closer[] = [];
  readonly #allowed = new Set<Socket>();
  readonly #refused = new Set<Socket>();

  constructor(reception: Reception) {
    this.#reception = reception;
  }

  /** Resolves to the address with the port that it got. */
  async open(wanted: Server, triesLeft = FREE_PORT_TRIES): Promise<Server> {
    const opened = this.#closers.length;
    try {
      const bound = { address: wanted.address, port: await this.#openStream(wanted) };
      await (isWildcard(bound.address)
        ? this.#openOnEachAddress(bound)
        : this.#openDatagrams(bound, this.#closers));
      return bound;
    } catch (cause) {
      await closeAll(this.#closers.splice(opened));
      const { code = "", message } = cause as NodeJS.ErrnoException;
      if (wanted.port === 0 && code === "EADDRINUSE" && triesLeft > 0)
        return this.open(wanted, triesLeft - 1);
      const text = `Cannot listen on ${describeServer(wanted)}: ${ADVICE[code] ?? message}.`;
      throw new MdnsError(code === "EADDRINUSE" ? "port-in-use" : "listen-failed", text, { cause });
    }
  }

  async close(): Promise<void> {
    for (const socket of [...this.#allowed, ...this.#refused]) socket.destroy();
    await closeAll(this.#closers.splice(0));
  }

  /**
   * A reply must leave from the address that was asked (RFC 2181 4.1). Node does not tell a wildcard socket which
   * that was, so each address has a socket, for as long as the machine has that address.
   */
  async #openOnEachAddress({ address: wildcard, port }: Server): Promise<void> {
    const bound = new Map<string, Closer[]>();
    let cancelScan = (): void => {};
    const scan = async (isFirst: boolean): Promise<void> => {
      const own = new Set(ownAddresses(wildcard.includes(":")));
      for (const [address, closers] of bound)
        if (!own.has(address) && bound.delete(address)) await closeAll(closers);
      for (const address of [...own].filter((each) => !bound.has(each))) {
        const closers: Closer[] = [];
        try {
          await this.#openDatagrams({ address, port }, closers);
          bound.set(address, closers);
        } catch (error) {
          await closeAll(closers);
          // A new IPv6 address cannot be bound until it is known to be unique.
          if (isFirst && (error as NodeJS.ErrnoException).code !== "EADDRNOTAVAIL") throw error;
        }
      }
    };
    const scanLater = (): void => {
      cancelScan = inBackground(this.#reception.clock).after(ADDRESS_SCAN, () => {
        scanning = scan(false).then(scanLater, scanLater);
      });
    };
    let scanning = scan(true).then(scanLater);
    this.#closers.push(async () => {
      await scanning.catch(() => {});
      cancelScan();
      await closeAll([...bound.values()].flat());
    });
    await scanning;
  }

  async #openDatagrams({ address, port }: Server, closers: Closer[]): Promise<void> {
    const isIPv6 = address.includes(":");
    const socket = createSocket({
      type: isIPv6 ? "udp6" : "udp4",
      ipv6Only: isIPv6,
      // Every address here is a literal one, and the system's lookup would put each reply off by a tick.
      lookup: (literal, _, callback) => callback(null, literal, isIPv6 ? 6 : 4),
    }).unref();
    closers.push(() => new Promise<void>((closed) => socket.close(closed)));
    socket.on("message", (query, from) => {
      if (from.port === 0) return;
      this.#reception.receive(query, {
        address: from.address,
        transport: "udp",
        isAllowed: this.#reception.allows(from.address),
        send(reply) {
          if (socket.getSendQueueCount() < MOST_UNSENT_DATAGRAMS) socket.send(reply, from.port, from.address);
        },
      });
    });
    const listening = once(socket, "listening");
    // Later errors are about one reply, which its client will ask for again.
    socket.on("error", () => {}).bind(port, address);
    await listening;
  }

  async #openStream({ address, port }: Server): Promise<number> {
    const server = createServer({ noDelay: true, allowHalfOpen: true }, (socket) =>
      this.#serve(socket),
    ).unref();
    this.#closers.push(() => new Promise((closed) => server.close(closed)));
    await once(server.on("error", () => {}).listen({ host: address, port, ipv6Only: true }), "listening");
    return (server.address() as AddressInfo).port;
  }

  #serve(socket: Socket): void {
    const address = socket.remoteAddress ?? "";
    const isAllowed = this.#reception.allows(address);
    const open = isAllowed ? this.#allowed : this.#refused;
    // The one that has been quiet for longest makes room.
    if (open.size >= (isAllowed ? MOST_CONNECTIONS : MOST_REFUSED_CONNECTIONS)) {
      const [quietest] = open;
      open.delete(quietest?.destroy() as Socket);
    }
    let cancelIdle = (): void => {};
    const noteActivity = (): void => {
      open.delete(socket);
      open.add(socket);
      cancelIdle();
      cancelIdle = inBackground(this.#reception.clock).after(IDLE_CONNECTION, () => socket.destroy());
    };
    let unanswered = 0;
    const endIfDone = (): void => void (socket.readableEnded && unanswered === 0 && socket.end());
    const client: Client = {
      address,
      transport: "tcp",
      isAllowed,
      send(reply) {
        unanswered--;
        if (socket.writableLength > MOST_UNSENT_BYTES) socket.destroy();
        else socket.write(framed(reply));
        endIfDone();
      },
    };
    const frames = new FrameReader(MOST_QUERY_BYTES);
    socket.on("data", (chunk) => {
      try {
        for (const query of frames.read(chunk)) {
          if (socket.destroyed) return;
          unanswered++;
          noteActivity();
          this.#reception.receive(query, client);
        }
      } catch {
        // The query is over the limit.
        socket.destroy();
      }
    });
    socket.on("end", endIfDone).on("error", () => {});
    socket.unref().on("close", () => {
      cancelIdle();
      open.delete(socket);
    });
    noteActivity();
  }
}
