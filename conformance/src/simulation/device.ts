import { decode, Name, type ResourceRecord } from "@earshot/dns-wire";
import type { VirtualHost } from "@earshot/mdns/testing";

const HOST = Name.parse("device.local");
const PORT = 9;

/**
 * Another maker's responder, with two services and two faults: its TTL may be very short, and the goodbye for one
 * service takes in the addresses that the other still needs.
 */
export class Device {
  readonly host: VirtualHost;
  #names = ["Stays", "Leaves"];
  readonly #type: Name;

  constructor(host: VirtualHost, type: string, ttl: number) {
    this.host = host;
    this.#type = Name.parse(`${type}.local`);
    const ignore = (): void => {};
    const datagram = ({ bytes, port }: { bytes: Uint8Array; port: number }): void => {
      const { questions } = decode(bytes);
      const answers = this.#records(this.#names, ttl).filter((record) =>
        questions.some(({ name, type }) => type === record.type && name.equals(record.name)),
      );
      if (port === 5353 && answers.length > 0) this.#send(answers);
    };
    host.platform.open({}, { datagram, links: ignore, woke: ignore, trouble: ignore });
    this.#send(this.#records(this.#names, ttl));
  }

  get services(): { name: string; host: string; port: number; txt: Record<string, string> }[] {
    return this.#names.map((name) => ({ name, host: HOST.toString(), port: PORT, txt: {} }));
  }

  /** Withdraws the second service, or says its goodbye again. */
  sayGoodbye(): void {
    this.#names = ["Stays"];
    this.#send(this.#records(["Leaves"], 0));
  }

  /** Whether a name is that of the service that stays, or of its host. */
  owns(name: Name): boolean {
    return name.equals(HOST) || name.equals(this.#type.child("Stays"));
  }

  #send(answers: ResourceRecord[]): void {
    this.host.send({ response: true, authoritative: true, answers });
  }

  #records(names: readonly string[], ttl: number): ResourceRecord[] {
    const unique = { class: 1, cacheFlush: true, ttl };
    const services = names.flatMap((label): ResourceRecord[] => {
      const name = this.#type.child(label);
      return [
        { ...unique, name: this.#type, type: "PTR", cacheFlush: false, target: name },
        { ...unique, name, type: "SRV", priority: 0, weight: 0, port: PORT, target: HOST },
        { ...unique, name, type: "TXT", strings: [new Uint8Array(0)] },
      ];
    });
    const addresses = (this.host.links[0]?.addresses ?? []).map(({ address, family }): ResourceRecord => {
      return { ...unique, name: HOST, type: family === "IPv4" ? "A" : "AAAA", address };
    });
    return [...services, ...addresses];
  }
}
