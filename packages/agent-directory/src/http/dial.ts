import { connect as connectTcp, isIP, type Socket } from "node:net";
import { checkServerIdentity, connect as connectTls, type PeerCertificate, TLSSocket } from "node:tls";
import {
  connectWithZone,
  hostOf,
  joinHostPort,
  onAbort,
  portOf,
  quote,
  type Signal,
  withoutZone,
} from "@earshot/async-primitives";
import { AgentError, isOutOfDescriptors } from "../errors.ts";
import { isTimeout } from "../timeouts.ts";
import type { Route } from "./route.ts";
import { clientCertificateRefusal } from "./tls.ts";

/** The head start of each address over the next (RFC 8305 section 5). */
const STAGGER = 250;
const MOST_ADDRESSES = 8;

export interface Connection {
  /** For https, its certificate has been verified. */
  readonly socket: Socket;
  readonly address: string;
}

/** Connects to the first of a route's addresses that answers. */
export async function dial(url: URL, route: Route, signal: Signal): Promise<Connection> {
  return await dialAmong(await route.addresses(hostOf(url), signal), url, route, signal);
}

/** The same, once the route has given its addresses. */
export async function dialAmong(
  addresses: readonly string[],
  url: URL,
  route: Route,
  signal: Signal,
): Promise<Connection> {
  const waiting = addresses.slice(0, MOST_ADDRESSES);
  signal.throwIfAborted();
  const trying = new Map<Socket, string>();
  const failures: AgentError[] = [];
  let timer: NodeJS.Timeout | undefined;
  let stopListening = () => {};
  try {
    return await new Promise((resolve, reject) => {
      const fail = (): void =>
        reject(failures.find(({ code }) => code === "certificate") ?? together(failures));
      const tryNext = (): void => {
        clearTimeout(timer);
        const address = waiting.shift();
        if (address === undefined) {
          if (trying.size === 0) fail();
          return;
        }
        const socket = open(url, address, route, (failure) => {
          if (!trying.delete(socket)) return;
          if (!failure) return resolve({ socket, address });
          failures.push(failure);
          if (isOutOfDescriptors(failure)) fail();
          else tryNext();
        });
        trying.set(socket, address);
        if (waiting.length > 0) timer = setTimeout(tryNext, STAGGER);
      };
      stopListening = onAbort(signal, () => {
        if (!isTimeout(signal.reason)) return reject(signal.reason);
        for (const address of trying.values())
          failures.push(
            refused(joinHostPort(address, route.port ?? portOf(url)), "no answer in time", {
              errno: "ETIMEDOUT",
            }),
          );
        fail();
      });
      tryNext();
    });
  } finally {
    clearTimeout(timer);
    stopListening();
    for (const loser of trying.keys()) loser.destroy();
    trying.clear();
  }
}

/** The name or address for which a certificate is accepted, if for any. */
export function certifiedHost(url: URL, address: string, route: Route, certificate: PeerCertificate): string {
  const [name, bare] = [route.certificateName ?? hostOf(url), withoutZone(address)];
  const mayBeAddress = route.acceptsAddress || hostOf(url) === bare;
  return mayBeAddress && checkServerIdentity(name, certificate) ? bare : name;
}

function open(url: URL, address: string, route: Route, done: (failure?: AgentError) => void): Socket {
  const port = route.port ?? portOf(url);
  const name = route.certificateName ?? hostOf(url);
  const socket = connectWithZone(address, (host) =>
    route.connect
      ? route.connect({ host, port, tls: url.protocol === "https:" }, done)
      : url.protocol === "http:"
        ? connectTcp({ host, port }, done)
        : connectTls(
            {
              host,
              port,
              secureContext: route.secureContext,
              servername: isIP(name) ? undefined : name,
              // Stated, so that NODE_TLS_REJECT_UNAUTHORIZED cannot make an endpoint look bound.
              rejectUnauthorized: true,
              checkServerIdentity: (_, certificate) =>
                checkServerIdentity(certifiedHost(url, address, route, certificate), certificate),
            },
            done,
          ),
  );
  return socket.setNoDelay().on("error", (cause: NodeJS.ErrnoException) => {
    const code = cause.code ?? cause.message;
    if (socket instanceof TLSSocket && socket.authorizationError) {
      const fault =
        code === "ERR_TLS_CERT_ALTNAME_INVALID"
          ? `is not valid for ${quote(name)} (${code}). It is for another name.`
          : `is not trusted (${code}). Check its CA and its dates.`;
      const message = `The certificate at ${joinHostPort(address, port)} ${fault}`;
      return done(new AgentError("certificate", message, { cause }));
    }
    const why = code === "ERR_SSL_WRONG_VERSION_NUMBER" ? "it does not speak TLS" : code;
    done(
      clientCertificateRefusal(joinHostPort(address, port), cause) ??
        refused(joinHostPort(address, port), why, { cause }),
    );
  });
}

function refused(place: string, why: string, evidence: { cause: Error } | { errno: string }): AgentError {
  return new AgentError("connection", `${place} (${why})`, evidence);
}

function together(failures: readonly AgentError[]): AgentError {
  const shortage = failures.find(isOutOfDescriptors);
  if (shortage) {
    const message = `Could not connect to ${shortage.message}: this process has run out of file descriptors. Raise ulimit -n.`;
    return new AgentError("connection", message, { cause: shortage.cause });
  }
  const each = failures.map(({ message }) => message).join(", ");
  const message = `Could not connect to ${each}. Check that the agent runs, listens there and is not behind a firewall.`;
  // A refusal says that the host is there, which silence at another of its addresses does not undo.
  const { cause, errno } = failures.find((each) => each.errno === "ECONNREFUSED") ?? failures[0] ?? {};
  return new AgentError("connection", message, { cause, errno });
}
