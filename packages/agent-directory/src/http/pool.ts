import { Agent, type RequestOptions } from "node:http";
import type { Socket } from "node:net";

/** Below the five seconds after which Node's own servers close an idle connection. */
const IDLE_TIME = 4000;

interface Dialling extends RequestOptions {
  dial(): Promise<Socket>;
}

/** Keeps connections between calls. Idle ones do not hold the process open. */
export class Pool {
  readonly #agent = Object.assign(new Agent({ keepAlive: true, timeout: IDLE_TIME }), {
    createConnection({ dial }: Dialling, done: (error: unknown, socket?: Socket) => void): void {
      dial().then((socket) => done(null, socket), done);
    },
  });

  /** Options for `http.request`. Requests share a connection only when their keys are equal. */
  connection(key: string, dial: () => Promise<Socket>): RequestOptions {
    const options: Dialling = { agent: this.#agent, host: key, dial };
    return options;
  }
}
