import type { Connection } from "./dial.ts";
import type { Leg } from "./redirects.ts";

/**
 * Connections that one download hands to the next in the queue, which saves a server with many cards most of its
 * handshakes. None is kept past the turn of the event loop in which it came free.
 */
export class Spares {
  readonly #byServer = new Map<string, Connection[]>();

  give(leg: Leg, connection: Connection): void {
    if (this.#byServer.size === 0) setImmediate(() => this.#closeAll());
    this.#byServer.set(serverOf(leg), [...(this.#byServer.get(serverOf(leg)) ?? []), connection]);
  }

  /** One that leads to an address which this leg may dial. */
  take(leg: Leg, addresses: readonly string[]): Connection | undefined {
    const spares = this.#byServer.get(serverOf(leg)) ?? [];
    const index = spares.findIndex(({ socket, address }) => socket.writable && addresses.includes(address));
    return index < 0 ? undefined : spares.splice(index, 1)[0];
  }

  #closeAll(): void {
    for (const spares of this.#byServer.values()) for (const { socket } of spares) socket.destroy();
    this.#byServer.clear();
  }
}

/** With all that its certificate was checked against. */
function serverOf({ outgoing: { url }, route }: Leg): string {
  return `${url.origin} ${route.port} ${route.certificateName} ${route.acceptsAddress}`;
}
