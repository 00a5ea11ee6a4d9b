import type { Clock } from "@earshot/async-primitives";
import { type Deferred, deferred, inBackground, ProcessHold, systemClock } from "@earshot/async-primitives";
import type { Claim } from "./core/claim.ts";
import type { CoreEvent } from "./core/context.ts";
import { Core } from "./core/core.ts";
import type { Limits } from "./core/limits.ts";
import type { IncomingDatagram, Link, OutgoingDatagram } from "./core/link.ts";
import { BURST_GAP } from "./core/timing.ts";
import type { Overhearer, RecordEvent, Watch } from "./core/watch.ts";
import { MdnsError } from "./errors.ts";
import type { LinkSelection, Platform, Transport } from "./platform.ts";
import { traceReceived, traceSent } from "./trace.ts";
import { guard, tellTrouble } from "./trouble.ts";

/** In milliseconds: less than the wait before a second probe. */
const LISTING_TIME = 100;

/** The open stacks that can still send when the process exits. They share one listener. */
const leaving = new Set<Stack>();

function leaveAll(): void {
  for (const stack of leaving) stack.leave();
}

/** The shell around the core: it owns the transport and the one timer, and turns the core's events into calls. */
export class Stack {
  readonly core: Core;
  readonly platform: Platform;
  readonly clock: Clock;
  readonly selection: LinkSelection;
  readonly watchListeners = new Map<Watch | Overhearer, (event: RecordEvent) => void>();
  readonly claimListeners = new Map<Claim, (kind: "announced" | "lost") => void>();
  readonly #transport: Transport;
  #listing: { readonly at: number; readonly interfaces: readonly Pick<Link, "addresses">[] } | undefined;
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
        tellTrouble(error);
      },
    });
    const sendsOneShots = oneShot && this.#transport.sendOneShot !== undefined;
    this.core = new Core(limits, () => this.clock.random(), sendsOneShots);
    // Each open handle has its own hold, so that each can be unreferenced.
    if (this.clock === systemClock) this.#transport.unref?.();
    if (this.#transport.hurry !== undefined && leaving.add(this).size === 1) process.on("exit", leaveAll);
    // Whoever waits for the stack gets this failure; a stack that nobody waits for must not crash the program.
    this.ready.catch((error) => {
      this.#stayAtExit();
      tellTrouble(error);
    });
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

  /** By the system's word, since the links are up to a poll behind. A flood of rivals must not make it list at each. */
  readonly isOfMachine = (address: string): boolean => {
    const now = this.clock.now();
    if (this.#listing === undefined || now - this.#listing.at >= LISTING_TIME) {
      this.#listing = { at: now, interfaces: this.platform.interfaces?.() ?? [] };
    }
    return this.#listing.interfaces.some(({ addresses }) => addresses.some((own) => own.address === address));
  };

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
    this.#stayAtExit();
  }

  /** Says every goodbye before it returns. Nothing is announced or answered, and no callback runs. */
  leave(): void {
    this.#transport.hurry?.();
    this.core.claims.withdrawAll(this.clock.now());
    while (this.core.owesGoodbyes) {
      this.core.sayGoodbyes(this.clock.now());
      this.#send(this.core.takeOutput().datagrams);
      if (this.core.owesGoodbyes) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, BURST_GAP);
    }
  }

  #stayAtExit(): void {
    if (leaving.delete(this) && leaving.size === 0) process.off("exit", leaveAll);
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
      this.#send(datagrams);
      for (const event of events) guard(() => this.#deliver(event));
    } while (this.#isPumpQueued);
    if (this.#goodbyesPacked !== undefined && !this.core.owesGoodbyes) {
      this.#goodbyesPacked.resolve();
      this.#goodbyesPacked = undefined;
    }
    this.#setTimer(this.core.nextDeadline);
  }

  #send(datagrams: readonly OutgoingDatagram[]): void {
    for (const datagram of datagrams) {
      traceSent(datagram);
      if (datagram.oneShot) this.#transport.sendOneShot?.(datagram);
      else this.#transport.send(datagram);
    }
  }

  #deliver(event: CoreEvent): void {
    if (event.kind === "record") this.watchListeners.get(event.watch)?.(event.event);
    else if (event.kind === "reordered") this.watchListeners.has(event.watch) && event.watch.onReorder?.();
    else if (event.kind === "trouble") tellTrouble(event.error);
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
