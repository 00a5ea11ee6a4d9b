// bonjour and bonjour-hap, which bonjour-service descends from, are called without `new`.
import { Bonjour as Class } from "./bonjour.ts";
import { Browser } from "./browser.ts";
import { Service } from "./service.ts";

class Called extends Class {
  protected override readonly txtStyle = "bonjour";
}

type Callable = typeof Class & ((...given: ConstructorParameters<typeof Class>) => Class);

function callable(): Callable {
  const proxy = new Proxy(Class, { apply: (_class, _this, given) => new Called(...given) }) as Callable;
  Class.prototype.constructor = proxy;
  return Object.assign(proxy, { Bonjour: proxy, default: proxy, Browser, Service });
}

/** Publishes and finds services. */
export type CallableBonjour = Class;

/**
 * Publishes and finds services as bonjour-service 1.4 does, or when called without `new` as bonjour and bonjour-hap do.
 *
 * @example
 * const bonjour = new Bonjour();
 * bonjour.publish({ name: "Team wiki", type: "http", port: 8080 });
 * bonjour.find({ type: "http" }, (service) => console.log(service.name, service.addresses));
 */
export const CallableBonjour: Callable = callable();
