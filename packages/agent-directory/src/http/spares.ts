import type { Clock } from "@earshot/async-primitives";
import type { Connection } from "./dial.ts";
import type { Leg } from "./redirects.ts";

/** In milliseconds. A server that serves one connection at a time serves nobody else meanwhile. */
const LONGEST_IDLE = 10;
/** A server that has stopped listening may go on answering on a connection that it has. */
const LIFE = 1000;
const MOST_REMEMBERED = 256;

/** Connections that one download leaves to the next, which saves a server with many cards most of its handshakes. */
export class Spares {
  readonly #clock: Pick<Clock, "now" | "after">;
  readonly #lastPaths = new Map<string, string>();
  readonly #idle = new Map<Connection, { readonly server: string; cancel(): void }>();
  readonly #firstGivenAt = new WeakMap<Connection, number>();

  constructor(clock: Pick<Clock, "now" | "after">) {
    this.#clock = clock;
  }

  /** Returns whether its server was last asked for something else, and so may have many cards. */
  noteRequest({ origin, pathname, search }: URL): boolean {
    const [last, path] = [this.#lastPaths.get(origin), pathname + search];
    if (this.#lastPaths.size >= MOST_REMEMBERED) this.#lastPaths.clear();
    this.#lastPaths.set(origin, path);
    return last !== undefined && last !== path;
  }

  take(leg: Leg, address: string | undefined): Connection | undefined {
    const wanted = serverOf(leg, address);
    for (const [connection, { server, cancel }] of this.#idle) {
      if (server !== wanted || !connection.socket.writable) continue;
      cancel();
      this.#idle.delete(connection);
      return connection;
    }
    return undefined;
  }

  /** Takes over a connection whose answer has been read. */
  give(leg: Leg, connection: Connection): void {
    const now = this.#clock.now();
    const firstGivenAt = this.#firstGivenAt.get(connection) ?? now;
    this.#firstGivenAt.set(connection, firstGivenAt);
    const end = (): void => {
      this.#idle.delete(connection);
      connection.socket.destroy();
    };
    if (now - firstGivenAt >= LIFE) end();
    else
      this.#idle.set(connection, {
        server: serverOf(leg, connection.address),
        cancel: this.#clock.after(LONGEST_IDLE, end),
      });
  }
}

/** With all that its certificate was checked against. */
function serverOf({ outgoing: { url }, route }: Leg, address: string | undefined): string {
  return `${address} ${url.origin} ${route.port} ${route.certificateName} ${route.acceptsAddress}`;
}
