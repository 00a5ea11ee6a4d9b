import type { Mdns } from "@earshot/dnssd";
import { Browser, type BrowserConfig } from "./browser.ts";
import { checkEveryOption } from "./checks.ts";
import { openStack, type SocketOptions } from "./open-stack.ts";
import { Publisher } from "./publisher.ts";
import { Service, type ServiceConfig } from "./service.ts";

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
} as const;

function callBack(work: Promise<unknown>, callback: CallableFunction | undefined): void {
  // On a tick of its own, so that what the callback throws is an exception and not a rejection.
  void work.then(() => typeof callback === "function" && process.nextTick(callback));
}

/**
 * Publishes and finds services as bonjour-service 1.4 does.
 *
 * @example
 * const bonjour = new Bonjour();
 * bonjour.publish({ name: "Team wiki", type: "http", port: 8080 });
 * bonjour.find({ type: "http" }, (service) => console.log(service.name, service.addresses));
 */
export class Bonjour {
  /** @internal */
  static readonly Bonjour = Bonjour;
  /** @internal */
  static readonly default = Bonjour;
  /** @internal */
  static readonly Browser = Browser;
  /** @internal */
  static readonly Service = Service;

  readonly #mdns: Mdns;
  readonly #report: (error: unknown) => void;
  readonly #publishers = new Set<Publisher>();
  #isDestroyed = false;

  /** `errorCallback` hears of what fails after a call has returned. Without it, that is a process warning. */
  constructor(options: SocketOptions | Partial<ServiceConfig> = {}, errorCallback?: CallableFunction) {
    const reported = new WeakSet<Error>();
    this.#report = (failure) => {
      const error = failure as Error;
      // A stack that cannot open fails everything on it with the one error.
      if (this.#isDestroyed || reported.has(error)) return;
      reported.add(error);
      process.nextTick(errorCallback ?? process.emitWarning, error);
    };
    this.#mdns = openStack((options ?? {}) as SocketOptions);
    this.#mdns.ready().catch(this.#report);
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
    const service = new Service(config, start, stop);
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
    return new Browser(this.#mdns, config, onUp);
  }

  /** Calls back with the first service found, or with null when `timeout` ends. */
  findOne(config: BrowserConfig | null = null, timeout = 10_000, callback?: CallableFunction): Browser {
    const finish = (service: Service | null): void => {
      clearTimeout(timer);
      browser.stop();
      callback?.(service);
    };
    const browser = this.find(config).once("up", finish);
    const timer = setTimeout(finish, timeout, null);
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
