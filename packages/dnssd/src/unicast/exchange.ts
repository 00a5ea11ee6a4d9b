import { createSocket } from "node:dgram";
import { connect, isIPv6 } from "node:net";
import { onAbort, type Signal } from "@earshot/async-primitives";
import {
  ClassCode,
  encode,
  FrameReader,
  framed,
  type Message,
  Name,
  type OptRecord,
} from "@earshot/dns-wire";
import { type Asked, matchReply } from "./reply.ts";
import type { Server } from "./servers.ts";

export interface Query extends Asked {
  readonly server: Server;
  readonly transport: "udp" | "tcp";
  readonly edns: boolean;
}

/** One query and its reply. Gives up only when the socket fails or `signal` aborts. */
export type Exchange = (query: Query, signal: Signal) => Promise<Message>;

interface Receiver {
  message(bytes: Uint8Array): void;
  failure(error: unknown): void;
}

/** Offers 1232 bytes, which fit the smallest IPv6 packet: fragments get lost, and are easy to forge. */
export const EDNS: OptRecord = {
  name: Name.fromLabels([]),
  type: "OPT",
  class: 1232,
  cacheFlush: false,
  ttl: 0,
  options: [],
};

/** One draw costs as much as many. */
const ids: number[] = [];

function randomId(): number {
  // The global loads on first use. Importing `node:crypto` would cost every browser a megabyte.
  if (ids.length === 0) ids.push(...crypto.getRandomValues(new Uint16Array(64)));
  return ids.pop() as number;
}

export const exchangeOverSockets: Exchange = async ({ name, type, server, transport, edns }, signal) => {
  signal.throwIfAborted();
  const id = randomId();
  const bytes = encode({
    id,
    recursionDesired: true,
    questions: [{ name, type, class: ClassCode.IN, unicastResponse: false }],
    additionals: edns ? [EDNS] : [],
  });
  let hangUp = (): void => {};
  try {
    return await new Promise<Message>((resolve, reject) => {
      onAbort(signal, () => reject(signal.reason));
      hangUp = (transport === "udp" ? sendDatagram : sendOnStream)(server, bytes, {
        failure: reject,
        message(received) {
          const reply = matchReply(received, id, { name, type });
          if (reply !== undefined) resolve(reply);
          else if (transport === "tcp") reject(new Error("sent something other than the reply"));
        },
      });
    });
  } finally {
    hangUp();
  }
};

/** A socket of its own gives each query a random port (RFC 5452 9.2); connected, it hears the server alone. */
function sendDatagram(server: Server, query: Uint8Array, receiver: Receiver): () => void {
  const socket = createSocket(isIPv6(server.address) ? "udp6" : "udp4");
  socket.on("error", receiver.failure).on("message", receiver.message);
  socket.on("connect", () => socket.send(query, (error) => error && receiver.failure(error)));
  socket.connect(server.port, server.address);
  return () => socket.close();
}

export function sendOnStream(server: Server, query: Uint8Array, receiver: Receiver): () => void {
  const socket = connect({ host: server.address, port: server.port });
  socket.write(framed(query));
  socket.on("error", receiver.failure);
  socket.on("end", () => receiver.failure(new Error("closed the connection before a whole reply")));
  const frames = new FrameReader();
  socket.on("data", (chunk) => {
    try {
      for (const message of frames.read(chunk)) receiver.message(message);
    } catch (error) {
      receiver.failure(error);
    }
  });
  // An orderly close holds the port for a minute, and a large zone takes more requests than a machine has ports.
  // But a reset would discard an update that the server has yet to read.
  return () =>
    socket.bytesRead > 0 && socket.readyState === "open" ? socket.resetAndDestroy() : socket.destroy();
}
