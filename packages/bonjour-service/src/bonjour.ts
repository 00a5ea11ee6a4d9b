import { EventEmitter } from "node:events";
import { warnOfOption } from "@earshot/async-primitives";
import type { Mdns } from "@earshot/dnssd";
import { Browser, type BrowserConfig } from "./browser.ts";
import { checkEveryOption } from "./checks.ts";
import { openStack, type SocketOptions } from "./open-stack.ts";
import { Publisher } from "./publisher.ts";
import { Service, type ServiceConfig } from "./service.ts";
import type { TxtStyle } from "./txt.ts";

const SERVICE_CONFIG = {
  name: "other",
  type: "other",
  port: "other",
  protocol: "other",
  host: "other",
  fqdn: "other",
  subtypes: "other",
  txt: "other",
  probe: "other",
  disableIPv6: "other",
  disabledIpv6: "other",
  restrictedAddresses: "strings",
  addUnsafeServiceEnumerationRecord: "other",
} as const;

function socketEvents(): EventEmitter {
  return new EventEmitter().on("newListener", (event) => {
    if (!["packet", "query", "response"].includes(event)) return;
    warnOfOption(`server.mdns never emits "${event}". The diagnostics channel earshot:packet shows packets.`);
  });
}

function callBack(work: Promise<unknown>, callback: CallableFunction | undefined): void {
  // On a tick of its own, so that what the callback throws is an exception and not a rejection.
  void work.then(() => typeof callback === "function" && process.nextTick(callback));
}

/** Publishes and finds services. It emits `error` as bonjour-hap does. */
export class Bonjour extends EventEmitter {
  /** Where programs listen for the `error`, `warning` and `ready` of the socket. It shows no packets. */
  readonly server: { readonly mdns: EventEmitter } = { mdns: socketEvents() };
  /** @internal */
  readonly _server = this.server;
  protected readonly txtStyle: TxtStyle = "bonjour-service";
  readonly #mdns: Mdns;
  readonly #report: (error: unknown) => void;
  readonly #publishers = new Set<Publisher>();
  #isDestroyed = false;

  /** `errorCallback` hears of what fails after a call has returned. So do `error` listeners. Without any, that is a process warning. */
  constructor(options: SocketOptions | Partial<ServiceConfig> = {}, errorCallback?: CallableFunction) {
    super();
    const socket = this.server.mdns;
    const reported = new WeakSet<Error>();
    this.#report = (failure) => {
      const error = failure as Error;
      // A stack that cannot open fails everything on it with the one error.
      if (this.#isDestroyed || reported.has(error)) return;
      reported.add(error);
      process.nextTick(() => {
        const listening = [socket, this].filter((emitter) => emitter.listenerCount("error") > 0);
        for (const emitter of listening) emitter.emit("error", error);
        if (errorCallback) errorCallback(error);
        else if (listening.length === 0) process.emitWarning(error);
      });
    };
    this.#mdns = openStack((options ?? {}) as SocketOptions, (warning) =>
      process.nextTick(() => socket.emit("warning", warning) || process.emitWarning(warning)),
    );
    this.#mdns.ready().then(() => process.nextTick(() => socket.emit("ready")), this.#report);
  }

  /** Starts to publish a service, which emits `up` once it is announced. */
  publish(config: ServiceConfig): Service {
    checkEveryOption("publish", config, SERVICE_CONFIG);
    const start = ({ probe = config.probe !== false } = {}): void => {
      if (this.#isDestroyed) return;
      this.#publishers.add(publisher);
      publisher.start(probe);
    };
    const stop = (callback?: CallableFunction): void => {
      this.#publishers.delete(publisher);
      callBack(publisher.stop(), callback);
    };
    const service = new Service(config, start, stop, () => publisher.updateTxt());
    const publisher = new Publisher(service, this.#mdns, this.#report);
    start();
    return service;
  }

  /** Withdraws every service, and calls back once the goodbyes have left. */
  unpublishAll(callback?: CallableFunction): void {
    callBack(this.#stopAll(), callback);
  }

  /** Browses for one type, or for all when none is given. */
  find(config: BrowserConfig | null = null, onUp?: (service: Service) => void): Browser {
    return new Browser(this.#mdns, config, onUp, this.txtStyle);
  }

  /** Calls back with the first service found, or with null when `timeout` ends. */
  findOne(config?: BrowserConfig | null, timeout?: number, callback?: CallableFunction): Browser;
  /** As in bonjour, waits for ever. */
  findOne(config: BrowserConfig | null, callback: CallableFunction): Browser;
  findOne(
    config: BrowserConfig | null = null,
    timeout: number | CallableFunction = 10_000,
    onEnd?: CallableFunction,
  ): Browser {
    const callback = typeof timeout === "function" ? timeout : onEnd;
    const finish = (service: Service | null): void => {
      clearTimeout(timer);
      browser.stop();
      callback?.(service);
    };
    const browser = this.find(config).once("up", finish);
    const timer = typeof timeout === "function" ? undefined : setTimeout(finish, timeout, null);
    return browser;
  }

  /** Withdraws every service, stops every browser, and calls back once the sockets are closed. */
  destroy(callback?: CallableFunction): void {
    this.#isDestroyed = true;
    for (const { service } of this.#publishers) service.destroyed = true;
    callBack(Promise.all([this.#stopAll(), this.#mdns.close()]), callback);
  }

  #stopAll(): Promise<unknown> {
    const stopping = [...this.#publishers].map((publisher) => publisher.stop());
    this.#publishers.clear();
    return Promise.all(stopping);
  }
}
