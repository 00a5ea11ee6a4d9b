import { EventEmitter } from "node:events";
import { hostname, networkInterfaces } from "node:os";
import { invalid } from "./checks.ts";
import { toTxtStrings } from "./txt.ts";

/** What `publish` is told of a service. */
export interface ServiceConfig {
  name: string;
  /** Without underscore and protocol, such as `http`. */
  type: string;
  port: number;
  protocol?: "tcp" | "udp";
  host?: string;
  /** Has no effect: it follows from `name` and `type`. */
  fqdn?: string;
  subtypes?: string[];
  txt?: object;
  /** False announces at once. */
  probe?: boolean;
  /** Leaves out this machine's IPv6 addresses. */
  disableIPv6?: boolean;
  /** As bonjour-hap spells that. */
  disabledIpv6?: boolean;
  /** As in bonjour-hap: tells only these addresses, and those of the interfaces that are named. */
  restrictedAddresses?: string[];
  /** Has no effect: the type is always listed. */
  addUnsafeServiceEnumerationRecord?: boolean;
}

/** The packet in which a service was heard. */
export interface ServiceReferer {
  address: string;
  family: "IPv4" | "IPv6";
  port: number;
  size: number;
}

type ServiceRecord = { name: string; ttl: number } & (
  | { type: "PTR" | "A" | "AAAA"; data: string }
  | { type: "SRV"; data: { port: number; target: string } }
  | { type: "TXT"; data: Buffer[] }
);

/** A field of its own, so that a copy has it. It is declared here to be read and written as two types. */
export interface Service {
  /** Text in a service that was found. In one of ours, whatever was given. */
  get txt(): Record<string, string>;
  set txt(txt: object | undefined);
}

/** A service of ours, which emits `up`. One that a browser has found has these fields and no methods. */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the constructor sets `txt`.
export class Service extends EventEmitter {
  /** Publishes the service as its fields are now. Takes `{ probe }`. */
  start: CallableFunction;
  /** Withdraws the service. Takes a callback. */
  stop: CallableFunction;
  name: string;
  /** Such as `_http._tcp` in one of ours, and `http` in one that was found. */
  type: string;
  protocol: "tcp" | "udp";
  port: number;
  host: string;
  fqdn: string;
  subtypes?: string[];
  disableIPv6: boolean;
  probe = true;
  published = false;
  activated = false;
  destroyed = false;
  declare addresses?: string[];
  declare referer?: ServiceReferer;
  declare rawTxt?: Buffer[];
  /** By `Date.now()`. */
  declare lastSeen?: number;
  /** In seconds. */
  declare ttl?: number;
  declare restrictedAddresses?: string[];
  readonly #onTxt: () => void;

  constructor(
    config: ServiceConfig,
    start: CallableFunction,
    stop: CallableFunction,
    onTxt = (): void => {},
  ) {
    super();
    for (const key of ["name", "type", "port"] as const) {
      if (!config[key]) throw invalid(`ServiceConfig requires \`${key}\` property to be set`);
    }
    this.start = start;
    this.stop = stop;
    this.name = config.name.replaceAll(".", "-");
    this.protocol = config.protocol || "tcp";
    this.type = `_${config.type}._${this.protocol}`;
    this.port = config.port;
    this.host = config.host || hostname();
    this.fqdn = `${this.name}.${this.type}.local`;
    this.subtypes = config.subtypes;
    this.disableIPv6 = Boolean(config.disableIPv6 || config.disabledIpv6);
    this.txt = config.txt;
    if (config.restrictedAddresses) this.restrictedAddresses = config.restrictedAddresses;
    this.#onTxt = onTxt;
  }

  /** As in bonjour-hap, but never silently: a cache that is not told keeps the old record for 75 minutes. */
  updateTxt(txt: object | undefined, _silent?: boolean): void {
    this.txt = txt;
    this.#onTxt();
  }

  /** As in bonjour-hap: ends the service for good. */
  destroy(): void {
    this.destroyed = true;
    this.stop();
    this.removeAllListeners();
  }

  /** The service's records, with the addresses of every link. */
  records(): ServiceRecord[] {
    const { fqdn, host, port } = this;
    const type = `${this.type}.local`;
    const pointer = (name: string, data: string): ServiceRecord => ({ name, type: "PTR", ttl: 4500, data });
    return [
      pointer(type, fqdn),
      { name: fqdn, type: "SRV", ttl: 120, data: { port, target: host } },
      { name: fqdn, type: "TXT", ttl: 4500, data: toTxtStrings(this.txt) },
      pointer("_services._dns-sd._udp.local", type),
      ...(this.subtypes ?? []).map((subtype) => pointer(`_${subtype}._sub.${type}`, fqdn)),
      ...Object.values(networkInterfaces())
        .flatMap((addresses = []) => addresses)
        .filter(({ internal, family }) => !internal && !(this.disableIPv6 && family === "IPv6"))
        .map(({ family, address }): ServiceRecord => {
          return { name: host, type: family === "IPv4" ? "A" : "AAAA", ttl: 120, data: address };
        }),
    ];
  }
}
