import type { Socket } from "node:dgram";

/** Far more than a burst. Only a socket that is about to stall gets here. */
const MOST_UNSENT = 8192;
/** A socket from which nothing has left for this long has stalled. */
const STALL_TIME = 2000;
/** The same for the successor of one that stalled, until something leaves it. */
const RETRY_STALL_TIME = 100;

export interface Parcel {
  readonly bytes: Uint8Array;
  readonly address: string;
  readonly port: number;
  /** The outgoing interface of a multicast. */
  readonly selector?: string;
  done(error: Error | null): void;
}

type Outlet = Pick<Socket, "send" | "setMulticastInterface">;

/**
 * Sends in order. The outgoing interface belongs to the socket and is read when a datagram really leaves,
 * so it changes only while nothing is in flight.
 *
 * libuv takes ENOBUFS for "not yet": it never calls back, and tries again in every turn of the event loop. So
 * a stall is an error here, and the socket's owner must close it.
 */
export class SendQueue {
  readonly #socket: Outlet;
  readonly #onStall: () => void;
  readonly #waiting: Parcel[] = [];
  readonly #inFlight = new Set<Parcel>();
  readonly #onDrained: (() => void)[] = [];
  #selected: string | undefined;
  #stallTime: number;
  #stallTimer: NodeJS.Timeout | undefined;
  #stall: Error | undefined;
  #isHurried = false;

  constructor(socket: Outlet, onStall: () => void = () => {}, followsStall = false) {
    this.#socket = socket;
    this.#onStall = onStall;
    this.#stallTime = followsStall ? RETRY_STALL_TIME : STALL_TIME;
  }

  get hasStalled(): boolean {
    return this.#stall !== undefined;
  }

  push(parcel: Parcel): void {
    if (this.#stall || this.#waiting.length + this.#inFlight.size >= MOST_UNSENT) {
      const error = this.#stall ?? new Error(`${MOST_UNSENT} datagrams are waiting to leave`);
      queueMicrotask(() => parcel.done(error));
      return;
    }
    this.#waiting.push(parcel);
    this.#pump();
  }

  /** Resolves once everything has left or failed. */
  drained(): Promise<void> {
    if (this.#inFlight.size === 0) return Promise.resolve();
    return new Promise((resolve) => this.#onDrained.push(resolve));
  }

  /** No callback will come any more. A datagram that the system had room for has left all the same. */
  hurry(): void {
    this.#isHurried = true;
    this.#pump();
  }

  #pump(): void {
    for (let next = this.#waiting[0]; next; next = this.#waiting[0]) {
      const switches = next.selector !== undefined && next.selector !== this.#selected;
      if (switches && this.#inFlight.size > 0 && !this.#isHurried) break;
      this.#waiting.shift();
      this.#send(next);
    }
    if (this.#inFlight.size > 0) this.#stallTimer ??= this.#watchForStall();
    else for (const resolve of this.#onDrained.splice(0)) resolve();
  }

  #send(parcel: Parcel): void {
    const { bytes, address, port, selector, done } = parcel;
    this.#inFlight.add(parcel);
    const finish = (error: Error | null): void => {
      if (!this.#inFlight.delete(parcel)) return;
      clearTimeout(this.#stallTimer);
      this.#stallTimer = undefined;
      this.#stallTime = STALL_TIME;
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

  #watchForStall(): NodeJS.Timeout {
    // After the event loop was blocked, timers come before the callbacks of what has left meanwhile.
    const timer = setTimeout(
      () => setImmediate(() => this.#stallTimer === timer && this.#giveUp()),
      this.#stallTime,
    );
    return timer;
  }

  #giveUp(): void {
    this.#stall = new Error("nothing leaves");
    const lost = [...this.#inFlight, ...this.#waiting.splice(0)];
    this.#inFlight.clear();
    for (const { done } of lost) done(this.#stall);
    this.#pump();
    this.#onStall();
  }
}
