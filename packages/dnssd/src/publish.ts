import { hostname } from "node:os";
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import { type Claim, type HostClaim, MdnsError, nextName } from "@earshot/mdns";
import { invalid, LOCAL, parseName, typeListName, typeName, typeText } from "./names.ts";
import { type Borrowed, borrowMdns, checkOptions, type NetworkOptions } from "./network.ts";
import { pointer, type ServiceDescription, serviceRecords } from "./service-records.ts";
import type { TxtInput } from "./txt.ts";

export interface PublishOptions
  extends NetworkOptions,
    Pick<ServiceDescription, "type" | "port" | "txt" | "subtypes"> {
  /** Any text of up to 63 bytes without control characters. The default is the machine's name. */
  readonly name?: string;
  /** The host name to answer for and point at. The default is one of our own. One outside `local` is only pointed at. */
  readonly host?: string;
  /** Another machine's addresses, to publish on its behalf. Empty, if `host` answers for itself. */
  readonly addresses?: readonly string[];
  /** What to do when the name, or a chosen `host`, is taken. The default is to rename, as in `Printer (2)`. */
  readonly onConflict?: "rename" | "fail";
  /** The name was taken, at the start or later, and this one has been won in its place. */
  readonly onRename?: (name: string) => void;
  /** With `onConflict: "fail"`: the name was lost after it had been won, and the service is withdrawn. */
  readonly onLost?: (error: MdnsError) => void;
}

/** A published service. Its fields follow renames and updates. */
export interface Publication extends AsyncDisposable {
  readonly name: string;
  readonly type: string;
  readonly host: string;
  readonly port: number;
  readonly txt: TxtInput;
  /** Announces another port, or replaces the whole TXT record. */
  update(changes: { readonly port?: number; readonly txt?: TxtInput }): void;
  /** Withdraws the service, and resolves once the goodbyes have left. */
  close(): Promise<void>;
}

/**
 * Publishes a service, and resolves once its name is won and announced. `signal` ends only that wait.
 *
 * @example
 * const service = await publish({ name: "Printer v1.2", type: "_ipp._tcp", port: 631, txt: { rp: "queue" } });
 * await service.close();
 */
export async function publish(options: PublishOptions): Promise<Publication> {
  checkOptions(options);
  const publication = new OpenPublication(options);
  try {
    await publication.start();
    return publication;
  } catch (error) {
    await publication.close();
    throw error;
  }
}

/** Whether the SRV points at a name that is not ours to answer for. */
function isForeign(host: Name, addresses: readonly string[] | undefined): boolean {
  if (addresses !== undefined) return addresses.length === 0;
  return host.labelCount > 1 && !host.endsWith(LOCAL);
}

function taken(name: string): MdnsError {
  const message = `${JSON.stringify(name)} is taken on this network. Choose another name, or allow renaming.`;
  return new MdnsError("name-conflict", message);
}

class OpenPublication implements Publication {
  readonly #options: PublishOptions;
  readonly #type: Name;
  #service: ServiceDescription & { readonly host: Name };
  #network: Borrowed | undefined;
  #hostClaim: HostClaim | undefined;
  #claim: Claim | undefined;
  #losses = 0;
  #isStarted = false;
  #conflict: MdnsError | undefined;
  #closing: Promise<void> | undefined;

  constructor(options: PublishOptions) {
    const {
      name = hostname().replace(/\..*/, ""),
      type,
      port,
      txt,
      subtypes,
      onConflict = "rename",
    } = options;
    if (onConflict !== "rename" && onConflict !== "fail")
      throw invalid('"onConflict" is "rename" or "fail".');
    if (options.addresses !== undefined && !Array.isArray(options.addresses)) {
      throw invalid('"addresses" must be a list, such as ["192.0.2.7"].');
    }
    const host = options.host === undefined ? LOCAL : parseName("host", options.host);
    // Bad arguments are refused before any socket opens.
    serviceRecords({ name, type, port, txt, subtypes, host });
    this.#options = options;
    this.#type = typeName(type, LOCAL);
    const fullHost = host.labelCount === 1 ? LOCAL.child(host.label(0)) : host;
    this.#service = { name: name.normalize("NFC"), type, port, txt: { ...txt }, subtypes, host: fullHost };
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

  get txt(): TxtInput {
    return { ...this.#service.txt };
  }

  async start(): Promise<void> {
    const { host, addresses, interfaces, families, signal } = this.#options;
    this.#network = borrowMdns(this.#options);
    const { mdns } = this.#network;
    if (host === undefined || !isForeign(this.#service.host, addresses)) {
      const family = new Set(families).size === 1 ? families?.[0] : undefined;
      const onRename = (name: Name): void => this.#followHost(name);
      this.#hostClaim = mdns.claimHost({ name: host, addresses, family, interfaces, onRename });
      // An earlier service may have lost this host name already, and settled for another.
      if (this.#needsItsHost && !this.#hostClaim.name.equals(this.#service.host)) throw taken(this.host);
      this.#service = { ...this.#service, host: this.#hostClaim.name };
    }
    this.#claim = mdns.claim(this.#records(this.#service), {
      interfaces,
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

  update(changes: { port?: number; txt?: TxtInput }): void {
    if (typeof changes !== "object" || changes === null)
      throw invalid("An update is { port, txt }, or either.");
    const { port = this.port, txt = this.txt } = changes;
    this.#change({ port, txt });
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

  #records(service: ServiceDescription): ResourceRecord[] {
    return [...serviceRecords(service), pointer(typeListName(LOCAL), this.#type)];
  }

  #change(changes: Partial<Omit<ServiceDescription, "host">> & { host?: Name }): void {
    const service = { ...this.#service, ...changes };
    this.#claim?.update(this.#records(service));
    this.#service = { ...service, txt: { ...service.txt } };
  }

  #followHost(host: Name): void {
    if (this.#needsItsHost) this.#giveUp(this.host);
    else this.#change({ host });
  }

  #loseName(): void {
    if (this.#options.onConflict === "fail") {
      this.#giveUp(this.name);
      return;
    }
    const { clock } = (this.#network as Borrowed).mdns;
    this.#change({ name: nextName(this.name, [" (", ")"], this.#losses++, () => clock.random()) });
  }

  #winName(): void {
    if (this.#losses === 0) return;
    this.#losses = 0;
    this.#options.onRename?.(this.name);
  }

  #giveUp(name: string): void {
    this.#conflict = taken(name);
    void this.close();
    if (this.#isStarted) this.#options.onLost?.(this.#conflict);
  }
}
