import { connect } from "node:net";
import type { CheckOptions, Mdns } from "@earshot/a2a-profile";
import { connectWithZone } from "@earshot/agent-directory/internal";
import { codeOf } from "../errors.ts";

/** What examining an agent takes. */
export interface Examination {
  readonly mdns: Mdns;
  /** Milliseconds for each hop. */
  readonly timeout: number;
  readonly signal: AbortSignal;
  /** For `inspect`, with all of the above. */
  readonly options: CheckOptions;
}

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
    socket.on("error", (error) => resolve(codeOf(error) ?? error.message));
  }).finally(() => socket.destroy());
}
