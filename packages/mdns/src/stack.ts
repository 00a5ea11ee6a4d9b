import { channel } from "node:diagnostics_channel";
import { inspect } from "node:util";
import type { Clock } from "@earshot/async-primitives";
import { type Deferred, deferred, inBackground, ProcessHold, systemClock } from "@earshot/async-primitives";
import type { Claim } from "./core/claim.ts";
import type { CoreEvent } from "./core/context.ts";
import { Core } from "./core/core.ts";
import type { Limits } from "./core/limits.ts";
import type { IncomingDatagram } from "./core/link.ts";
import type { Overhearer, RecordEvent, Watch } from "./core/watch.ts";
import { MdnsError } from "./errors.ts";
import type { LinkSelection, Platform, Transport } from "./platform.ts";
import { traceReceived, traceSent } from "./trace.ts";

const troubleChannel = channel("earshot:trouble");

/** The shell around the core: it owns the transport and the one timer, and turns the core's events into calls. */
export class Stack {
  readonly core: Core;
  readonly platform: Platform;
  readonly clock: Clock;
  readonly selection: LinkSelection;
  readonly watchListeners = new Map<Watch | Overhearer, (event: RecordEvent) => void>();
  readonly claimListeners = new Map<Claim, (kind: "announced" | "lost") => void>();
  readonly #transport: Transport;
  #knowsLinks = false;
  #isPumpQueued = false;
  #timer: { readonly dueAt: number; readonly cancel: () => void } | undefined;
  #goodbyesPacked: Deferred<void> | undefined;
  #isClosed = false;

  constructor(platform: Platform, selection: LinkSelection, limits: Limits, oneShot = true) {
    this.platform = platform;
    this.clock = platform.clock;
    this.selection = selection;
    this.#transport = platform.open(selection, {
      links: (links) => {
        this.#knowsLinks = true;
        this.core.setLinks(links, this.clock.now());
        this.#pump();
      },
      datagram: (datagram) => this.#receive(datagram),
      woke: () => this.change((core, now) => core.woke(now)),
      trouble: (error) => {
        this.core.counters.transportErrors++;
        this.report(error);
      },
    });
    const sendsOneShots = oneShot && this.#transport.sendOneShot !== undefined;
    this.core = new Core(limits, () => this.clock.random(), sendsOneShots);
    // Each open handle has its own hold, so that each can be unreferenced.
    if (this.clock === systemClock) this.#transport.unref?.();
    // Whoever waits for the stack gets this failure; a stack that nobody waits for must not crash the program.
    this.ready.catch((error) => this.report(error));
  }

  get ready(): Promise<void> {
    return this.#transport.ready;
  }

  /** Keeps the process alive for a handle or a wait, unless the stack fails to open. */
  hold(): ProcessHold {
    const hold = new ProcessHold(this.clock);
    this.ready.catch(() => hold.end());
    return hold;
  }

  /** Can only tell once the stack is ready. */
  checkInterfaces(names: readonly string[] | undefined): void {
    if (names === undefined || !this.#knowsLinks) return;
    const inUse = this.selection.interfaces ?? this.core.links.map(({ name }) => name);
    const unknown = names.find((name) => !inUse.includes(name));
    if (unknown === undefined) return;
    const message = `This stack does not use the interface ${JSON.stringify(unknown)}. It uses: ${inUse.join(", ")}.`;
    throw new MdnsError("unknown-interface", message);
  }

  /** What the change causes goes out after the caller's turn, so calls made together share packets. */
  change(apply: (core: Core, now: number) => void): void {
    apply(this.core, this.clock.now());
    if (this.#isPumpQueued) return;
    this.#isPumpQueued = true;
    queueMicrotask(() => {
      if (this.#isPumpQueued) this.#pump();
    });
  }

  /** Resolves once every goodbye that is owed has left. */
  async flushed(): Promise<void> {
    if (this.core.owesGoodbyes && !this.#isClosed) {
      this.#goodbyesPacked ??= deferred();
      await this.hold().until(this.#goodbyesPacked.promise);
    }
    await this.#transport.drained();
  }

  async close(): Promise<void> {
    await this.flushed();
    this.#isClosed = true;
    this.#timer?.cancel();
    await this.#transport.close();
  }

  report(error: MdnsError): void {
    if (troubleChannel.hasSubscribers) troubleChannel.publish({ error });
    // Otherwise a denied stack would look like an empty network.
    else if (error.code === "send-denied") process.emitWarning(error);
  }

  /** Runs an embedder's callback, whose failure must not stop the stack or reach a socket's handler. */
  guard(callback: () => void): void {
    try {
      callback();
    } catch (cause) {
      const text = cause instanceof Error ? cause.message : inspect(cause);
      this.report(new MdnsError("listener-failed", `A callback given to Earshot threw: ${text}`, { cause }));
    }
  }

  #receive(datagram: IncomingDatagram): void {
    traceReceived(datagram);
    const message = this.core.screen(datagram);
    if (message !== undefined) this.core.receive(message, datagram, this.clock.now());
    if (message !== undefined || this.core.hasEvents) this.#pump();
  }

  #pump(): void {
    if (this.#isClosed) return;
    do {
      this.#isPumpQueued = false;
      this.core.advance(this.clock.now());
      const { datagrams, events } = this.core.takeOutput();
      for (const datagram of datagrams) {
        traceSent(datagram);
        if (datagram.oneShot) this.#transport.sendOneShot?.(datagram);
        else this.#transport.send(datagram);
      }
      for (const event of events) this.guard(() => this.#deliver(event));
    } while (this.#isPumpQueued);
    if (this.#goodbyesPacked !== undefined && !this.core.owesGoodbyes) {
      this.#goodbyesPacked.resolve();
      this.#goodbyesPacked = undefined;
    }
    this.#setTimer(this.core.nextDeadline);
  }

  #deliver(event: CoreEvent): void {
    if (event.kind === "record") this.watchListeners.get(event.watch)?.(event.event);
    else if (event.kind === "trouble") this.report(event.error);
    else this.claimListeners.get(event.claim)?.(event.kind);
  }

  #setTimer(dueAt: number): void {
    if (dueAt === this.#timer?.dueAt) return;
    this.#timer?.cancel();
    this.#timer = undefined;
    if (dueAt === Number.POSITIVE_INFINITY) return;
    const cancel = inBackground(this.clock).after(Math.max(dueAt - this.clock.now(), 0), () => {
      this.#timer = undefined;
      this.#pump();
    });
    this.#timer = { dueAt, cancel };
  }
}
