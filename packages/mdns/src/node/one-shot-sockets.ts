import type { Socket } from "node:dgram";
import { type IncomingDatagram, MDNS_PORT, type OutgoingDatagram } from "../core/link.ts";
import { ONE_SHOT_TIME } from "../core/one-shots.ts";
import { bind, closeSocket, GROUP, HOP_LIMIT } from "./sockets.ts";

const ignore = (): void => {};

/**
 * An ephemeral port for each link and family, open only while replies are awaited. They never hold the process,
 * and their failures are left for the normal query to meet and report.
 */
export class OneShotSockets {
  readonly #deliver: (datagram: IncomingDatagram) => void;
  readonly #open = new Map<string, { socket: Promise<Socket | undefined>; idle: NodeJS.Timeout }>();

  constructor(deliver: (datagram: IncomingDatagram) => void) {
    this.#deliver = deliver;
  }

  /** `source` is one of the interface's own addresses, so that nothing is sent once the interface has gone. */
  send(datagram: OutgoingDatagram, source: string, selector: string): void {
    const key = `${source} ${selector}`;
    const { socket, idle } = this.#open.get(key) ?? {
      socket: this.#bind(datagram, source, selector),
      idle: setTimeout(() => void this.#close(key), ONE_SHOT_TIME).unref(),
    };
    this.#open.set(key, { socket, idle: idle.refresh() });
    void socket.then((bound) => bound?.send(datagram.bytes, MDNS_PORT, GROUP[datagram.family], ignore));
  }

  async close(): Promise<void> {
    await Promise.all([...this.#open.keys()].map((key) => this.#close(key)));
  }

  async #bind(
    { link, family }: OutgoingDatagram,
    source: string,
    selector: string,
  ): Promise<Socket | undefined> {
    const socket = await bind(family, source, 0, false).catch(() => undefined);
    socket?.on("error", ignore).on("message", (bytes, { address, port }) => {
      this.#deliver({
        bytes,
        address: address.replace(/%.*/, ""),
        port,
        link,
        family,
        unicast: true,
        oneShot: true,
      });
    });
    try {
      socket?.setMulticastTTL(HOP_LIMIT);
      socket?.setMulticastInterface(selector);
      return socket;
    } catch {
      return void socket?.close();
    }
  }

  async #close(key: string): Promise<void> {
    const open = this.#open.get(key);
    this.#open.delete(key);
    clearTimeout(open?.idle);
    const socket = await open?.socket;
    if (socket !== undefined) await closeSocket(socket.ref().removeAllListeners("message"));
  }
}
