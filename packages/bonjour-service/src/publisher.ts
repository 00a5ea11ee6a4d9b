import { hostname } from "node:os";
import { type Mdns, type Publication, type PublishOptions, publish } from "@earshot/dnssd";
import type { Service } from "./service.ts";
import { toTxtStrings } from "./txt.ts";

const LABEL_BYTES = 63;

/** Stacks are IPv4 only, and tell the IPv6 addresses too. One function for all, so that services share a host. */
const everyAddress = (): boolean => true;

/** A service waits for those being withdrawn, since it may be taking over one of their names. */
let withdrawals: Promise<unknown> = Promise.resolve();

/** The system's responder owns the machine's own name, so that stands for the default of `publish`. */
function hostToClaim(host: string): string | undefined {
  const bare = (name: string): string => name.toLowerCase().replace(/(\.local)?\.?$/, "");
  return [hostname(), hostname().split(".")[0] as string].map(bare).includes(bare(host)) ? undefined : host;
}

function txtOf({ txt }: Service): PublishOptions["txt"] {
  const strings = toTxtStrings(txt);
  return strings.length > 0 ? strings : {};
}

function optionsOf(service: Service): PublishOptions {
  const { name, type, port, host, subtypes, disableIPv6, restrictedAddresses: only } = service;
  const { read } = new TextEncoder().encodeInto(name.normalize(), new Uint8Array(LABEL_BYTES));
  return {
    name: name.normalize().slice(0, read),
    type,
    anyType: true,
    port: Number(port),
    host: hostToClaim(host),
    txt: txtOf(service),
    subtypes: subtypes?.map((subtype) => `_${subtype}`),
    families: disableIPv6 ? ["IPv4"] : undefined,
    ownAddresses: only ? (own) => only.includes(own.address) || only.includes(own.interface) : everyAddress,
  };
}

/** Publishes and withdraws one service, as often as it is started and stopped. */
export class Publisher {
  readonly service: Service;
  readonly #mdns: Mdns;
  readonly #report: (error: unknown) => void;
  #run:
    | { readonly abort: AbortController; readonly publication: Promise<Publication | undefined> }
    | undefined;
  #stopping = Promise.resolve();

  constructor(service: Service, mdns: Mdns, report: (error: unknown) => void) {
    this.service = service;
    this.#mdns = mdns;
    this.#report = report;
  }

  start(probe: boolean): void {
    if (this.#run !== undefined || this.service.destroyed) return;
    const options = optionsOf(this.service);
    const abort = new AbortController();
    this.service.activated = true;
    this.#run = { abort, publication: this.#publish({ ...options, probe: Boolean(probe) }, abort.signal) };
  }

  updateTxt(): void {
    const run = this.#run;
    run?.publication
      .then((published) => this.#run === run && published?.update({ txt: txtOf(this.service) }))
      .catch((error) => this.#fail(error));
  }

  stop(): Promise<void> {
    if (this.#run === undefined) return this.#stopping;
    const { abort, publication } = this.#run;
    this.#run = undefined;
    this.service.activated = false;
    abort.abort();
    this.#stopping = publication.then(async (published) => {
      await published?.close();
      this.service.published = false;
    });
    withdrawals = Promise.all([withdrawals, this.#stopping]).then(() => {});
    return this.#stopping;
  }

  async #publish(options: PublishOptions, signal: AbortSignal): Promise<Publication | undefined> {
    const { service } = this;
    const follow = (name: string): void => {
      service.name = name;
      service.fqdn = `${name}.${service.type}.local`;
    };
    try {
      await withdrawals;
      const publication = await publish({ ...options, mdns: this.#mdns, signal, onRename: follow });
      process.nextTick(() => {
        if (signal.aborted) return;
        follow(publication.name);
        service.host = publication.host;
        service.published = true;
        service.emit("up");
      });
      return publication;
    } catch (error) {
      if (signal.aborted) return undefined;
      this.#run = undefined;
      service.activated = false;
      this.#fail(error);
      return undefined;
    }
  }

  #fail(error: unknown): void {
    if (this.service.listenerCount("error") > 0) process.nextTick(() => this.service.emit("error", error));
    else this.#report(error);
  }
}
