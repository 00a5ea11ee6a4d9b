// How a run shows its own machine that it is alive. A process id cannot: threads share one, containers repeat one,
// and the system reuses them. A port on loopback is held for just as long as its thread lives.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Server } from "node:net";
import { KNOCK_TIMEOUT } from "./timing.ts";

export interface Light {
  /** Undefined where nothing may listen on loopback. A crashed run's name then waits for a pruner. */
  readonly port: Promise<number | undefined>;
  putOut(): void;
}

const LOOPBACK = "127.0.0.1";
const [RUNNING, ENDED] = ["running\n", "ended\n"];

const runs = new Set<string>();
let beacon: { readonly server: Server; readonly port: Light["port"] } | undefined;

function open(): NonNullable<typeof beacon> {
  const server = createServer((socket) => {
    socket.unref().setTimeout(KNOCK_TIMEOUT, () => socket.destroy());
    socket
      .on("error", () => {})
      .once("data", (line) => {
        socket.write(runs.has(line.toString().trim()) ? RUNNING : ENDED);
        socket.destroySoon();
      });
  });
  server
    .unref()
    .on("error", () => {})
    .listen({ host: LOOPBACK, port: 0, exclusive: true });
  const port = once(server, "listening").then(() => (server.address() as AddressInfo).port);
  return { server, port: port.catch(() => undefined) };
}

export function light(run: string): Light {
  runs.add(run);
  beacon ??= open();
  const { server, port } = beacon;
  return {
    port,
    putOut() {
      if (!runs.delete(run) || runs.size > 0) return;
      beacon = undefined;
      void port.then(() => server.close());
    },
  };
}

/** Silence proves nothing: the process may be busy or stopped. Another program's answer shows that the port was let go. */
export async function hasEnded(run: string, port: number, signal: AbortSignal): Promise<boolean> {
  const socket = connect({ host: LOOPBACK, port });
  try {
    socket.write(`${run}\n`);
    const [answer] = await once(socket, "data", { signal });
    return answer.toString() !== RUNNING;
  } finally {
    socket.destroy();
  }
}
