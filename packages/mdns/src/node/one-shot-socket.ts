import type { Socket } from "node:dgram";
import { type IncomingDatagram, MDNS_PORT } from "../core/link.ts";
import { ONE_SHOT_TIME } from "../core/timing.ts";
import { bindAlone, closeSocket, GROUP, HOP_LIMIT, type Route } from "./sockets.ts";

/** Where one-shot queries leave a link. */
export interface OneShotPlace extends Route {
  /** One of the interface's own, so that the socket cannot be opened once the interface has gone. */
  readonly address: string;
  readonly selector: string;
}

const ignore = (): void => {};

/**
 * An ephemeral port on one link and family, open only while replies are awaited. It never holds the process, and
 * its failures are left for the normal query to meet and report.
 */
export class OneShotSocket {
  readonly #opened: Promise<Socket | undefined>;
  readonly #group: string;
  readonly #idle: NodeJS.Timeout;

  constructor(place: OneShotPlace, deliver: (datagram: IncomingDatagram) => void, onIdle: () => void) {
    const { link, family, address, selector } = place;
    this.#idle = setTimeout(onIdle, ONE_SHOT_TIME).unref();
    this.#opened = bindAlone(family, address).then(
      (socket) => {
        socket.on("error", ignore);
        socket.on("message", (bytes, { address: source, port }) => {
          deliver({
            bytes,
            address: source.replace(/%.*/, ""),
            port,
            link,
            family,
            unicast: true,
            oneShot: true,
          });
        });
        try {
          socket.setMulticastTTL(HOP_LIMIT);
          socket.setMulticastInterface(selector);
          return socket;
        } catch {
          return void socket.close();
        }
      },
      () => undefined,
    );
    this.#group = GROUP[family];
  }

  send(bytes: Uint8Array): void {
    this.#idle.refresh();
    void this.#opened.then((socket) => socket?.send(bytes, MDNS_PORT, this.#group, ignore));
  }

  async close(): Promise<void> {
    clearTimeout(this.#idle);
    const socket = await this.#opened;
    if (socket !== undefined) await closeSocket(socket.ref().removeAllListeners("message"));
  }
}
