import { connect } from "node:net";
import { connectWithZone } from "@earshot/async-primitives";

/** Opens a TCP connection and closes it again. Resolves to why it could not, or to null. */
export function knock(
  address: string,
  port: number,
  { timeout, signal }: { timeout: number; signal?: AbortSignal },
): Promise<string | null> {
  const socket = connectWithZone(address, (host) => connect({ host, port, timeout, signal }));
  return new Promise<string | null>((resolve) => {
    socket.on("connect", () => resolve(null));
    socket.on("timeout", () => resolve("no answer"));
    socket.on("error", (error: NodeJS.ErrnoException) => resolve(error.code ?? error.message));
  }).finally(() => socket.destroy());
}
