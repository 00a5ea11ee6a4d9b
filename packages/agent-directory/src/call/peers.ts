import { Agent, type ClientRequest, type RequestOptions } from "node:http";
import type { Socket } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { backOff, inBackground, joinHostPort, systemClock } from "@earshot/async-primitives";
import { AgentError, isOutOfDescriptors } from "../errors.ts";
import { dial } from "../http/dial.ts";
import { withTimeout } from "../timeouts.ts";

/** Below the five seconds after which Node's own servers close an idle connection. */
const IDLE_TIME = 4000;
/** After this long, TCP asks whether a silent connection still has its other end. */
const KEEP_ALIVE_DELAY = 5000;
const SECOND_KNOCK_DELAY = 1000;
const MOST_REMEMBERED = 4096;
const clock = inBackground(systemClock);

interface Dialling extends RequestOptions {
  dial(): Promise<Socket>;
}

/** The calls under way at one address and port, each with the way to end it. */
type Calls = Map<Socket, (error: AgentError) => void>;

/** What the calls of one list share: their connections, and what they have learnt of who is down. */
export class Peers {
  readonly #patience: number;
  readonly #failures = new Map<string, { readonly count: number; readonly retryAt: number }>();
  readonly #calls = new Map<string, Calls>();
  /** Idle connections do not hold the process open. */
  readonly #agent = Object.assign(
    new Agent({ keepAlive: true, keepAliveMsecs: KEEP_ALIVE_DELAY, timeout: IDLE_TIME }),
    {
      createConnection({ dial }: Dialling, done: (error: unknown, socket?: Socket) => void): void {
        // Node would leave one that the other end has closed in the pool for another turn or two.
        const kept = (socket: Socket): Socket =>
          socket.setKeepAlive(true, KEEP_ALIVE_DELAY).on("end", () => socket.destroy());
        dial().then((socket) => done(null, kept(socket)), done);
      },
    },
  );

  constructor(patience: number) {
    this.#patience = patience;
  }

  /** Options for `http.request`. Requests share a connection only when their keys are equal. */
  async connection(key: string, dial: () => Promise<Socket>): Promise<RequestOptions> {
    // A request on a connection that has just been closed cannot be told from one that was delivered. Between two
    // of these, the event loop reads all that has arrived.
    await nextTurn();
    await nextTurn();
    const options: Dialling = { agent: this.#agent, host: key, dial };
    return options;
  }

  /** Whether an endpoint has failed so lately that others should be tried first. */
  isDown(target: string): boolean {
    return (this.#failures.get(target)?.retryAt ?? 0) > clock.now();
  }

  note(target: string, hasAnswered: boolean): void {
    const count = (this.#failures.get(target)?.count ?? 0) + 1;
    if (this.#failures.size >= MOST_REMEMBERED) this.#failures.clear();
    if (hasAnswered) this.#failures.delete(target);
    else if (!this.isDown(target))
      this.#failures.set(target, { count, retryAt: clock.now() + backOff(count, clock.random()) });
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
        clock.after(misses > 0 ? SECOND_KNOCK_DELAY : this.#patience, resolve),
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
    const route = { addresses: async () => [address], secureContext: undefined };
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
