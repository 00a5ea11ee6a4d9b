import { Agent, type ClientRequest, type RequestOptions } from "node:http";
import type { Socket } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { backOff, type Clock, joinHostPort } from "@earshot/async-primitives";
import { AgentError, isOutOfDescriptors } from "../errors.ts";
import { dial } from "../http/dial.ts";
import { type Network, routeVia } from "../http/route.ts";
import { withTimeout } from "../timeouts.ts";

/** Below the five seconds after which Node's own servers close an idle connection. */
const IDLE_TIME = 4000;
/** After this long, TCP asks whether a silent connection still has its other end. */
const KEEP_ALIVE_DELAY = 5000;
const SECOND_KNOCK_DELAY = 1000;
const MOST_REMEMBERED = 4096;

interface Dialling extends RequestOptions {
  /** Requests share a connection only when these are equal. */
  readonly pool: string;
  dial(): Promise<Socket>;
}

/** Keeps connections that others make. Idle ones do not hold the process open. */
function poolFor(protocol: string): Agent {
  return Object.assign(new Agent({ keepAlive: true, keepAliveMsecs: KEEP_ALIVE_DELAY, timeout: IDLE_TIME }), {
    protocol,
    getName: ({ pool }: Dialling) => pool,
    createConnection({ dial }: Dialling, done: (error: unknown, socket?: Socket) => void): void {
      // Node would leave one that the other end has closed in the pool for another turn or two.
      const kept = (socket: Socket): Socket =>
        socket.setKeepAlive(true, KEEP_ALIVE_DELAY).on("end", () => socket.destroy());
      dial().then((socket) => done(null, kept(socket)), done);
    },
  });
}

/** The calls under way at one address and port, each with the way to end it. */
type Calls = Map<Socket, (error: AgentError) => void>;

/** What the calls of one list share: their connections, and what they have learnt of who is down. */
export class Peers {
  readonly #patience: number;
  readonly #network: Network;
  readonly #clock: Clock;
  readonly #elapsed: () => number;
  readonly #failures = new Map<
    string,
    { readonly count: number; readonly retryAt: number; readonly at: number }
  >();
  readonly #calls = new Map<string, Calls>();
  readonly #pools = { "http:": poolFor("http:"), "https:": poolFor("https:") };

  constructor(patience: number, network: Network, clock: Clock, elapsed: () => number) {
    this.#patience = patience;
    this.#network = network;
    this.#clock = clock;
    this.#elapsed = elapsed;
  }

  /** Options for `http.request`. */
  async connection({ protocol }: URL, pool: string, dial: () => Promise<Socket>): Promise<RequestOptions> {
    // A request on a connection that has just been closed cannot be told from one that was delivered. Between two
    // of these, the event loop reads all that has arrived.
    await nextTurn();
    await nextTurn();
    const options: Dialling = { agent: this.#pools[protocol as "http:"], protocol, pool, dial };
    return options;
  }

  closeIdle(): void {
    const idle = Object.values(this.#pools).flatMap(({ freeSockets }) => Object.values(freeSockets).flat());
    for (const socket of idle) socket?.destroy();
  }

  /** Whether a place has failed so lately that others should be tried first. */
  isDown(target: string): boolean {
    return (this.#failures.get(target)?.retryAt ?? Number.NEGATIVE_INFINITY) > this.#clock.now();
  }

  /** When a place last failed, in the settings' `elapsed` time, unless it has answered since. */
  brokeAt(target: string): number {
    return this.#failures.get(target)?.at ?? Number.NEGATIVE_INFINITY;
  }

  /** One that was slow to fail is left alone for longer, as each try holds a call up. */
  note(target: string, hasAnswered: boolean, waited = 0): void {
    if (hasAnswered) return void this.#failures.delete(target);
    if (this.#failures.size >= MOST_REMEMBERED) this.#failures.clear();
    const last = this.#failures.get(target);
    const count = (last?.count ?? 0) + 1;
    const next =
      last && this.isDown(target)
        ? last
        : { count, retryAt: this.#clock.now() + backOff(count, this.#clock.random()) + 4 * waited };
    this.#failures.set(target, { ...next, at: this.#elapsed() });
  }

  /** Ends a request whose host has vanished. TCP would take a quarter of an hour over one that was never acknowledged. */
  watch(request: ClientRequest, end: (error: AgentError) => void): void {
    request.once("socket", (socket) => {
      const { remoteAddress: address = "", remotePort: port = 0 } = socket;
      const place = joinHostPort(address, port);
      const calls: Calls = this.#calls.get(place) ?? new Map();
      if (!this.#calls.has(place)) void this.#keepWatch(address, port, calls);
      this.#calls.set(place, calls.set(socket, end));
      request.once("close", () => calls.get(socket) === end && calls.delete(socket));
    });
  }

  /** An agent may think for as long as it likes. While it is silent, its host is asked for a new connection. */
  async #keepWatch(address: string, port: number, calls: Calls): Promise<void> {
    const place = joinHostPort(address, port);
    const heard = (): Map<Socket, number> =>
      new Map([...calls.keys()].map((socket) => [socket, socket.bytesRead]));
    let misses = 0;
    do {
      const before = heard();
      const isSilent = (): boolean =>
        calls.size > 0 && [...heard()].every(([socket, bytes]) => bytes === (before.get(socket) ?? bytes));
      await new Promise<void>((resolve) =>
        this.#clock.after(misses > 0 ? SECOND_KNOCK_DELAY : this.#patience, resolve),
      );
      const isOverdue = (): boolean => isSilent() && [...calls.keys()].some((socket) => before.has(socket));
      misses = isOverdue() && !(await this.#knock(address, port)) && isSilent() ? misses + 1 : 0;
      if (misses < 2) continue;
      const message = `${place} has stopped answering, in the middle of a call. The call may have been carried out.`;
      for (const end of calls.values()) end(new AgentError("gone", message));
    } while (calls.size > 0);
    this.#calls.delete(place);
  }

  /** A refusal counts as an answer: a server that is shutting down has stopped listening, and still finishes its calls. */
  async #knock(address: string, port: number): Promise<boolean> {
    const route = routeVia(this.#network, [address]);
    try {
      const { socket } = await withTimeout(this.#patience, address, undefined, (signal) =>
        dial(new URL(`http://host:${port}`), route, signal),
      );
      socket.destroy();
      return true;
    } catch (error) {
      return (error as AgentError).errno === "ECONNREFUSED" || isOutOfDescriptors(error);
    }
  }
}
