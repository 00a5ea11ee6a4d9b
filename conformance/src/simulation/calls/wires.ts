// Connections in memory, for Node's own HTTP client and server.
import { Duplex } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";

/** After so many turns of the event loop in which nothing has moved, nothing will. */
const QUIET_TURNS = 6;

export class Wires {
  #moves = 0;
  #waits = 0;

  /** The client's end, and the server's. */
  pair(address: string, port: number): [End, End] {
    const [near, far] = [new End(this), new End(this)];
    Object.assign(near, { other: far, remoteAddress: address, remotePort: port });
    far.other = near;
    return [near, far];
  }

  later(action: () => void): void {
    this.#moves++;
    setImmediate(() => {
      this.#moves++;
      action();
    });
  }

  /** Keeps `quiet` waiting for work that is not on the wires, such as reading a file. */
  async during<Value>(work: Value): Promise<Awaited<Value>> {
    this.#waits++;
    try {
      return await work;
    } finally {
      this.#waits--;
      this.#moves++;
    }
  }

  async quiet(): Promise<void> {
    for (let turns = 0, seen = -1; turns < QUIET_TURNS; seen = this.#moves, await nextTurn()) {
      turns = seen === this.#moves && this.#waits === 0 ? turns + 1 : 0;
    }
  }
}

export class End extends Duplex {
  other: End | undefined;
  bytesRead = 0;
  readonly #wires: Wires;

  constructor(wires: Wires) {
    super({ allowHalfOpen: false });
    this.#wires = wires;
  }

  override _read(): void {}

  override _write(chunk: Buffer, _: string, done: () => void): void {
    this.#send(chunk);
    done();
  }

  override _final(done: () => void): void {
    this.#send(null);
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#send(null);
    done(error);
  }

  #send(chunk: Buffer | null): void {
    const { other } = this;
    if (chunk === null) this.other = undefined;
    if (other) this.#wires.later(() => other.destroyed || other.push(chunk));
  }
}

for (const name of ["setNoDelay", "setKeepAlive", "setTimeout", "ref", "unref"]) {
  Object.defineProperty(End.prototype, name, {
    value(this: End): End {
      return this;
    },
  });
}
