import { createSocket, type Socket } from "node:dgram";
import type { Family } from "../core/link.ts";

export const GROUP: Readonly<Record<Family, string>> = { IPv4: "224.0.0.251", IPv6: "ff02::fb" };
export const WILDCARD: Readonly<Record<Family, string>> = { IPv4: "0.0.0.0", IPv6: "::" };
/** RFC 6762 section 11. */
export const HOP_LIMIT = 255;

/** One family on one link. */
export interface Route {
  readonly link: string;
  readonly family: Family;
}

export interface RouteFailure extends Route {
  readonly error: unknown;
}

/** Binds a socket that does not keep the process alive. The caller must listen for its errors. */
export function bind(family: Family, address: string, port: number, isShared = true): Promise<Socket> {
  const socket = newSocket(family, isShared);
  socket.unref();
  return new Promise((resolve, reject) => {
    const refuse = (error: Error): void => {
      socket.close();
      reject(error);
    };
    socket.once("error", refuse).once("listening", () => resolve(socket.off("error", refuse)));
    // Without `exclusive`, the workers of a cluster would split one socket's datagrams between them.
    socket.bind({ address, port, exclusive: true });
  });
}

/** Tries a bind that shares with nobody, lets go at once, and gives the code of its failure. */
export function bindingError(family: Family, address: string, port: number): Promise<string | undefined> {
  const socket = newSocket(family, false);
  return new Promise((resolve) => {
    const finish = (error?: Error): void => void socket.close(() => resolve(codeOf(error)));
    socket.on("error", finish).once("listening", finish);
    socket.bind({ address, port, exclusive: true });
  });
}

export function closeSocket(socket: Socket): Promise<void> {
  return new Promise((resolve) => socket.close(resolve));
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

function newSocket(family: Family, reuseAddr: boolean): Socket {
  return createSocket({
    type: family === "IPv4" ? "udp4" : "udp6",
    ipv6Only: family === "IPv6",
    reuseAddr,
    // Every address is a literal. The default would pass a zone such as `%br_lan` to the resolver's threads.
    lookup: (address, _options, found) => found(null, address, family === "IPv4" ? 4 : 6),
  });
}
