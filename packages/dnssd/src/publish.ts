import { hostname } from "node:os";
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import {
  type Claim,
  type HostClaim,
  type MdnsError,
  type MdnsResponder,
  nextName,
  sharedResponder,
} from "@earshot/mdns";
import { domainName, invalid, LOCAL, parseName, typeListName, typeName, typeText } from "./names.ts";
import { type Borrowed, borrow, checkOptions, NETWORK_OPTIONS } from "./network.ts";
import {
  type Changes,
  checkChanges,
  copyOf,
  type Publication,
  type PublishOptions,
  taken,
} from "./publication.ts";
import { pointer, recordsOf, SERVICE_OPTIONS, type ServiceDescription } from "./service-records.ts";
import { copyOfTxt } from "./txt.ts";
import { Registration } from "./update/registration.ts";

const LOCAL_TYPES = /* @__PURE__ */ typeListName(LOCAL);

const PUBLISH_OPTIONS = {
  ...NETWORK_OPTIONS,
  ...SERVICE_OPTIONS,
  addresses: "other",
  ownAddresses: "other",
  probe: "boolean",
  onConflict: "other",
  onRename: "callback",
  onLost: "callback",
  domain: "string",
  servers: "strings",
  tsig: "other",
  onError: "callback",
} as const;

/**
 * Publishes a service, and resolves once its name is won and announced. `signal` ends only that wait.
 *
 * @example
 * const service = await publish({ name: "Printer v1.2", type: "_ipp._tcp", port: 631, txt: { rp: "queue" } });
 * await service.close();
 */
export async function publish(options: PublishOptions): Promise<Publication> {
  checkOptions("publish", options, PUBLISH_OPTIONS);
  const { onConflict = "rename" } = options;
  if (onConflict !== "rename" && onConflict !== "fail") throw invalid('"onConflict" is "rename" or "fail".');
  if (options.addresses !== undefined && !Array.isArray(options.addresses)) {
    throw invalid('"addresses" must be a list, such as ["192.0.2.7"].');
  }
  if (options.addresses !== undefined && options.ownAddresses !== undefined) {
    throw invalid('Give "addresses" or "ownAddresses", not both.');
  }
  const publication = isForLink(options) ? new OpenPublication(options) : new Registration(options);
  try {
    await publication.start();
    return publication;
  } catch (error) {
    await publication.close();
    throw error;
  }
}

function isForLink({ domain, servers, tsig }: PublishOptions): boolean {
  return tsig === undefined && servers === undefined && domainName(domain).equals(LOCAL);
}

/** Whether the SRV points at a name that is not ours to answer for. */
function isForeign(host: Name, addresses: readonly string[] | undefined): boolean {
  if (addresses !== undefined) return addresses.length === 0;
  return host.labelCount > 1 && !host.endsWith(LOCAL);
}

class OpenPublication implements Publication {
  readonly #options: PublishOptions;
  readonly #type: Name;
  #service: ServiceDescription & { readonly host: Name };
  /** Made once to check them, and pointed at the host when that is known. */
  #firstRecords: readonly ResourceRecord[];
  #network: Borrowed<MdnsResponder> | undefined;
  #hostClaim: HostClaim | undefined;
  #claim: Claim | undefined;
  /** The names lost since one was last won: how many, and the first. */
  #lost: { count: number; readonly first: string } | undefined;
  #isStarted = false;
  #conflict: MdnsError | undefined;
  #closing: Promise<void> | undefined;

  constructor(options: PublishOptions) {
    const { name = hostname().replace(/\..*/, ""), type, anyType, port, txt, subtypes } = options;
    const { ttl, priority, weight } = options;
    const host = options.host === undefined ? LOCAL : parseName("host", options.host);
    // Bad arguments are refused before any socket opens.
    const service = { name, type, anyType, port, txt, subtypes, ttl, priority, weight, host };
    this.#firstRecords = recordsOf(service);
    this.#options = options;
    this.#type = typeName(type, LOCAL);
    const fullHost = host.labelCount === 1 ? LOCAL.child(host.label(0)) : host;
    this.#service = copyOf({ ...service, name: name.normalize("NFC"), host: fullHost });
  }

  get name(): string {
    return this.#service.name;
  }

  get type(): string {
    return typeText(this.#type);
  }

  get host(): string {
    return this.#service.host.toString();
  }

  get port(): number {
    return this.#service.port;
  }

  get txt(): Publication["txt"] {
    return copyOfTxt(this.#service.txt);
  }

  get subtypes(): readonly string[] {
    return [...(this.#service.subtypes ?? [])];
  }

  async start(): Promise<void> {
    const { host, addresses, ownAddresses, interfaces, families, ttl, probe, signal } = this.#options;
    this.#network = borrow(this.#options, sharedResponder);
    const { mdns } = this.#network;
    const family = new Set(families).size === 1 ? families?.[0] : undefined;
    if (host === undefined || !isForeign(this.#service.host, addresses)) {
      const onRename = (name: Name): void => this.#followHost(name);
      const hostOptions = { name: host, addresses, ttl, interfaces, ownAddresses, family, probe, onRename };
      this.#hostClaim = mdns.claimHost(hostOptions).unref();
      // An earlier service may have lost this host name already, and settled for another.
      if (this.#needsItsHost && !this.#hostClaim.name.equals(this.#service.host)) throw taken(this.host);
      this.#service = { ...this.#service, host: this.#hostClaim.name };
    }
    const target = this.#service.host;
    const records = this.#firstRecords.map((record) =>
      record.type === "SRV" ? { ...record, target } : record,
    );
    this.#firstRecords = [];
    this.#claim = mdns.claim(this.#withType(records), {
      interfaces,
      ownAddresses,
      family,
      probe,
      onConflict: () => this.#loseName(),
      onAnnounced: () => this.#winName(),
    });
    try {
      await this.#claim.announced({ signal });
      await this.#hostClaim?.announced({ signal });
    } catch (error) {
      throw this.#conflict ?? error;
    }
    if (this.#conflict !== undefined) throw this.#conflict;
    this.#isStarted = true;
  }

  update(changes: Changes): void {
    checkChanges(changes);
    const { port = this.port, txt = this.#service.txt, subtypes = this.subtypes } = changes;
    this.#change({ port, txt, subtypes });
  }

  announce(): void {
    this.#claim?.announce();
    this.#hostClaim?.announce();
  }

  ref(): this {
    this.#claim?.ref();
    return this;
  }

  unref(): this {
    this.#claim?.unref();
    return this;
  }

  close(): Promise<void> {
    this.#closing ??= Promise.all([this.#claim?.close(), this.#hostClaim?.close()]).then(() =>
      this.#network?.giveBack(),
    );
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  get #needsItsHost(): boolean {
    return this.#options.host !== undefined && this.#options.onConflict === "fail";
  }

  #withType(records: readonly ResourceRecord[]): ResourceRecord[] {
    return [...records, pointer(LOCAL_TYPES, this.#type, this.#service.ttl)];
  }

  #change(changes: Partial<Omit<ServiceDescription, "host">> & { host?: Name }): void {
    const service = { ...this.#service, ...changes };
    this.#claim?.update(this.#withType(recordsOf(service)));
    this.#service = copyOf(service);
  }

  #followHost(host: Name): void {
    if (this.#needsItsHost) {
      this.#giveUp(this.host);
      return;
    }
    // The name may have been lost over the host alone, to a process of this machine that renamed it earlier.
    const name = this.#lost?.first ?? this.name;
    this.#lost = undefined;
    this.#change({ name, host });
  }

  #loseName(): void {
    if (this.#options.onConflict === "fail") {
      this.#giveUp(this.name);
      return;
    }
    const { clock } = (this.#network as Borrowed<MdnsResponder>).mdns;
    this.#lost ??= { count: 0, first: this.name };
    this.#change({ name: nextName(this.name, [" (", ")"], this.#lost.count++, () => clock.random()) });
  }

  #winName(): void {
    if (this.#lost === undefined) return;
    this.#lost = undefined;
    this.#options.onRename?.(this.name);
  }

  #giveUp(name: string): void {
    this.#conflict = taken(name);
    void this.close();
    if (this.#isStarted) this.#options.onLost?.(this.#conflict);
  }
}
