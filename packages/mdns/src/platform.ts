import type { Clock } from "@earshot/async-primitives";
import type { Family, IncomingDatagram, Link, OutgoingDatagram } from "./core/link.ts";
import type { MdnsError } from "./errors.ts";

/** The links that a stack is to use. */
export interface LinkSelection {
  /** By name or address. The default is every interface as they come and go, but no tunnel on macOS or Windows. */
  readonly interfaces?: readonly string[];
  /** The default is both. */
  readonly families?: readonly Family[];
}

/** How a transport tells the stack what happens. */
export interface TransportListener {
  /** The whole list of links that can send and receive now; called whenever it changes. */
  links(links: readonly Link[]): void;
  datagram(datagram: IncomingDatagram): void;
  /** The machine slept, so any link may now lead somewhere else. */
  woke(): void;
  /** A failure that no call can receive. */
  trouble(error: MdnsError): void;
}

/** A platform's open sockets, or what stands in for them. */
export interface Transport {
  /** Settles after the first `links` call. Rejects when nothing can be opened, as when the port is taken. */
  readonly ready: Promise<void>;
  /** Keeps the order of datagrams on a link and family. Never throws. */
  send(datagram: OutgoingDatagram): void;
  /**
   * Multicasts from a port other than 5353, and for a second passes on what comes back to it, marked `oneShot`.
   * Failures are ignored. Without this method the stack sends no one-shot queries.
   */
  sendOneShot?(datagram: OutgoingDatagram): void;
  /** Resolves once everything passed to `send` has left or failed. */
  drained(): Promise<void>;
  /**
   * The process is ending, and its event loop will not turn again: from now on `send` sends before it returns, and
   * what is waiting leaves now. Without this method no goodbye is said for what is left open.
   */
  hurry?(): void;
  /** From now on the transport does not keep the process alive. */
  unref?(): void;
  /** Drains, then closes. Idempotent, and safe before `ready`. */
  close(): Promise<void>;
}

/** Everything that the stack needs from the machine under it. */
export interface Platform {
  readonly clock: Clock;
  readonly hostname: string;
  /** Tells this machine from others of its `hostname`, and is the same for all its processes. */
  machineId?(): string;
  /** The interfaces that are up, so that one can be chosen by its address. */
  interfaces?(): readonly (Pick<Link, "name" | "addresses"> & { readonly loopback?: boolean })[];
  /** Throws `unknown-interface` at once. Never calls the listener before it returns. */
  open(selection: LinkSelection, listener: TransportListener): Transport;
}
