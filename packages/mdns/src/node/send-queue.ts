import type { Socket } from "node:dgram";

/** Far more than a burst. Only a socket that has stalled gets here. */
const MOST_UNSENT = 8192;
/** A socket from which nothing has left for this long is no longer waited for. */
const STALL_TIME = 2000;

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
  #stallTimer: NodeJS.Timeout | undefined;
  #isStalled = false;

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

  /** Resolves once everything has left or failed, or the socket has stalled. */
  drained(): Promise<void> {
    if (this.#inFlight === 0 || this.#isStalled) return Promise.resolve();
    this.#stallTimer ??= setTimeout(() => {
      this.#isStalled = true;
      this.#endWaits();
    }, STALL_TIME);
    return new Promise((resolve) => this.#onDrained.push(resolve));
  }

  #endWaits(): void {
    clearTimeout(this.#stallTimer);
    this.#stallTimer = undefined;
    for (const resolve of this.#onDrained.splice(0)) resolve();
  }

  #pump(): void {
    for (let next = this.#waiting[0]; next; next = this.#waiting[0]) {
      const switches = next.selector !== undefined && next.selector !== this.#selected;
      if (switches && this.#inFlight > 0) return;
      this.#waiting.shift();
      this.#send(next);
    }
    if (this.#inFlight === 0) this.#endWaits();
  }

  #send({ bytes, address, port, selector, done }: Parcel): void {
    this.#inFlight++;
    const finish = (error: Error | null): void => {
      this.#inFlight--;
      this.#isStalled = false;
      this.#stallTimer?.refresh();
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
