import type { Clock } from "@earshot/async-primitives";
import type { Connection } from "./dial.ts";
import type { Leg } from "./redirects.ts";

/** In milliseconds. A server that has stopped listening may go on answering on a connection that it has. */
const LIFE = 1000;
const MOST_KEPT = 32;
const MOST_REMEMBERED = 256;

interface Spare {
  readonly server: string;
  isIdle: boolean;
  cancel(): void;
}

/** The connections that a server with many cards is left with for a moment, which saves it most of its handshakes. */
export class Spares {
  readonly #clock: Pick<Clock, "after">;
  readonly #lastPaths = new Map<string, string>();
  readonly #kept = new Map<Connection, Spare>();

  constructor(clock: Pick<Clock, "after">) {
    this.#clock = clock;
  }

  /** Notes a request, and says whether its server was last asked for another card. */
  isShared({ origin, pathname, search }: URL): boolean {
    const [last, path] = [this.#lastPaths.get(origin), pathname + search];
    if (this.#lastPaths.size >= MOST_REMEMBERED) this.#lastPaths.clear();
    this.#lastPaths.set(origin, path);
    return last !== undefined && last !== path;
  }

  /** One that leads to an address which this leg may dial. */
  take(leg: Leg, addresses: readonly string[]): Connection | undefined {
    const server = serverOf(leg);
    for (const [connection, spare] of this.#kept) {
      const { socket, address } = connection;
      if (!spare.isIdle || spare.server !== server || !socket.writable || !addresses.includes(address))
        continue;
      spare.isIdle = false;
      socket.ref();
      return connection;
    }
    return undefined;
  }

  /** Takes over a connection whose answer has been read, and closes it unless it can be kept. */
  give(leg: Leg, connection: Connection, wasTaken: boolean): void {
    if (!wasTaken && this.#kept.size < MOST_KEPT && connection.socket.writable) {
      const cancel = this.#clock.after(LIFE, () => this.#end(connection));
      this.#kept.set(connection, { server: serverOf(leg), isIdle: false, cancel });
    }
    const spare = this.#kept.get(connection);
    if (!spare) return void connection.socket.destroy();
    spare.isIdle = true;
    connection.socket.unref();
  }

  close(): void {
    for (const connection of this.#kept.keys()) this.#end(connection);
  }

  /** One that is in use is closed when it is given back. */
  #end(connection: Connection): void {
    const { isIdle, cancel } = this.#kept.get(connection) as Spare;
    this.#kept.delete(connection);
    cancel();
    if (isIdle) connection.socket.destroy();
  }
}

/** With all that its certificate was checked against. */
function serverOf({ outgoing: { url }, route }: Leg): string {
  return `${url.origin} ${route.port} ${route.certificateName} ${route.acceptsAddress}`;
}
