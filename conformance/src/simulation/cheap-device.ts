import { decode, Name, type Question, type ResourceRecord } from "@earshot/dns-wire";
import type { VirtualHost, VirtualLink } from "@earshot/mdns/testing";

export const CHEAP_FAULTS = [
  "reads-first-question",
  "never-flushes",
  "shares-host-name",
  "self-assigned-first",
  "behind-alias",
  "has-no-srv",
  "has-no-address",
] as const;

export type CheapFault = (typeof CHEAP_FAULTS)[number];

const LACKS: Partial<Record<CheapFault, string>> = { "has-no-srv": "SRV", "has-no-address": "address" };

/** An IPv4 device with one service and one fault. It sends what it is asked for, and nothing beside. */
export class CheapDevice {
  readonly host: VirtualHost;
  readonly #fault: CheapFault;
  readonly #instance: Name;
  readonly #hostName: Name;
  #state = 0;

  constructor(host: VirtualHost, type: string, fault: CheapFault) {
    this.host = host;
    this.#fault = fault;
    this.#instance = Name.parse(`${type}.local`).child(`Cheap ${host.name}`);
    this.#hostName = Name.parse(`${fault === "shares-host-name" ? "plug" : `cheap-${host.name}`}.local`);
    const ignore = (): void => {};
    const datagram = ({ bytes, port }: { bytes: Uint8Array; port: number }): void => {
      const questions = decode(bytes).questions.slice(0, fault === "reads-first-question" ? 1 : undefined);
      const asksFor = (record: ResourceRecord) => (asked: Question) =>
        asked.name.equals(record.name) && (asked.type === record.type || record.type === "CNAME");
      if (port === 5353) this.#send(this.#records().filter((record) => questions.some(asksFor(record))));
    };
    host.platform.open({}, { datagram, links: ignore, woke: ignore, trouble: ignore });
    this.#send(this.#records());
  }

  get name(): string {
    return this.#instance.labelText(0);
  }

  /** What a browser must say of it: the record that it lacks, or else its host, port, TXT and first address. */
  get expected(): unknown[] {
    const lacks = LACKS[this.#fault];
    return lacks ? [lacks] : [`${this.#hostName}`, 9 + this.#state, { s: `${this.#state}` }, this.#address];
  }

  /** Goes to its other port and TXT record, or back, and to a new address if it never flushes. */
  change(link: VirtualLink): void {
    this.#state = 1 - this.#state;
    if (this.#fault === "never-flushes") this.host.renumber(link);
    this.#send(this.#records());
  }

  get #address(): string {
    return this.host.links[0]?.addresses[0]?.address ?? "";
  }

  #send(answers: ResourceRecord[]): void {
    if (answers.length > 0) this.host.send({ response: true, authoritative: true, answers });
  }

  #records(): ResourceRecord[] {
    const [fault, name, target] = [this.#fault, this.#instance, this.#hostName];
    const header = { class: 1, cacheFlush: fault !== "never-flushes", ttl: 120 };
    const owner = fault === "behind-alias" ? Name.parse(`real-${this.host.name}.local`) : target;
    const a = (address: string): ResourceRecord => ({ ...header, name: owner, type: "A", address });
    const records: (ResourceRecord | false)[] = [
      { ...header, name: name.parent(), type: "PTR", cacheFlush: false, target: name },
      fault !== "has-no-srv" && {
        ...header,
        name,
        type: "SRV",
        priority: 0,
        weight: 0,
        port: 9 + this.#state,
        target,
      },
      { ...header, name, type: "TXT", strings: [Buffer.from(`s=${this.#state}`)] },
      fault === "behind-alias" && { ...header, name: target, type: "CNAME", target: owner },
      fault === "self-assigned-first" && a("169.254.3.3"),
      fault !== "has-no-address" && a(this.#address),
    ];
    return records.filter((record) => record !== false);
  }
}
