import type { Socket } from "node:dgram";

/** Far more than a burst. Only a socket that has stalled gets here. */
const MOST_UNSENT = 8192;

export interface Parcel {
  readonly bytes: Uint8Array;
  readonly address: string;
  readonly port: number;
  /** The outgoing interface of a multicast. */
  readonly selector?: string;
  done(error: Error | null): void;
}

/**
 * Sends in order. The outgoing interface belongs to the socket and is read when a datagram really leaves,
 * so it changes only while nothing is in flight.
 */
export class SendQueue {
  readonly #socket: Pick<Socket, "send" | "setMulticastInterface">;
  readonly #waiting: Parcel[] = [];
  #inFlight = 0;
  #selected: string | undefined;
  #onDrained: (() => void)[] = [];

  constructor(socket: Pick<Socket, "send" | "setMulticastInterface">) {
    this.#socket = socket;
  }

  push(parcel: Parcel): void {
    if (this.#waiting.length + this.#inFlight >= MOST_UNSENT) {
      queueMicrotask(() => parcel.done(new Error(`${MOST_UNSENT} datagrams are waiting to leave`)));
      return;
    }
    this.#waiting.push(parcel);
    this.#pump();
  }

  drained(): Promise<void> {
    return this.#inFlight === 0 ? Promise.resolve() : new Promise((resolve) => this.#onDrained.push(resolve));
  }

  #pump(): void {
    for (let next = this.#waiting[0]; next; next = this.#waiting[0]) {
      const switches = next.selector !== undefined && next.selector !== this.#selected;
      if (switches && this.#inFlight > 0) return;
      this.#waiting.shift();
      this.#send(next);
    }
    if (this.#inFlight === 0) for (const resolve of this.#onDrained.splice(0)) resolve();
  }

  #send({ bytes, address, port, selector, done }: Parcel): void {
    this.#inFlight++;
    const finish = (error: Error | null): void => {
      this.#inFlight--;
      done(error);
      this.#pump();
    };
    try {
      if (selector !== undefined && selector !== this.#selected) {
        this.#socket.setMulticastInterface(selector);
        this.#selected = selector;
      }
      this.#socket.send(bytes, port, address, finish);
    } catch (error) {
      queueMicrotask(() => finish(error as Error));
    }
  }
}
