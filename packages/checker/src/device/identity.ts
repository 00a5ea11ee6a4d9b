import type { Name, ResourceRecord } from "@earshot/dns-wire";
import { assertedIn, isAddress, isSrv, type RecordOf } from "../records.ts";
import type { Packet } from "../wire.ts";

const macOf = ({ frame }: Packet): string | undefined => frame?.toString("hex", 6, 12);

/** What a packet asserts or proposes. Known answers are other hosts' records. */
export const claimedIn = (packet: Packet): readonly ResourceRecord[] =>
  packet.message.response ? assertedIn(packet) : packet.message.authorities;

/**
 * Which packets and names on a shared link are one device's, through its renames and restarts. Its source address
 * is not enough: a device also asks about its neighbours, and a reflector speaks for many.
 */
export class Identity {
  /** The SRV that it last asserted for the service. */
  srv: RecordOf<"SRV">;
  readonly #type: Name;
  readonly #mac: string | undefined;
  readonly #sources = new Set<string>();
  readonly #addresses = new Set<string>();
  readonly #names = new Set<string>();
  /** Of its SRVs. One may be another machine's, so it is not the device's name until the device gives it an address. */
  readonly #targets = new Set<string>();
  readonly #siblings = new Set<string>();

  /** `answer` holds `srv`. */
  constructor(srv: RecordOf<"SRV">, answer: Packet) {
    this.srv = srv;
    this.#type = srv.name.parent();
    this.#mac = macOf(answer);
    this.#sources.add(answer.from.address);
    this.#names.add(srv.name.key);
    this.#targets.add(srv.target.key);
  }

  /** Whether it is, or has been, the name of the service or of its host. */
  owns(name: Name): boolean {
    return this.#names.has(name.key);
  }

  /** Sets apart another instance that was there from the start, which may be on the same host. */
  disown(instance: Name): void {
    if (!this.owns(instance)) this.#siblings.add(instance.key);
  }

  /** Whether the device sent it. After a restart it may have another address. */
  sent(packet: Packet): boolean {
    const { address } = packet.from;
    if (this.#sources.has(address)) return true;
    if (macOf(packet) !== this.#mac) return false;
    const hasItsName = this.#mac !== undefined && claimedIn(packet).some(({ name }) => this.owns(name));
    if (!this.#addresses.has(address) && !hasItsName) return false;
    this.#sources.add(address);
    return true;
  }

  /** A new host name has one of its addresses, and a new instance name points at one of its host names. */
  learnFrom(packet: Packet, isExpectedToRename: boolean): void {
    const records = claimedIn(packet);
    for (const { name, address } of records.filter(isAddress)) {
      const isItsAddress =
        this.#addresses.size > 0 ? this.#addresses.has(address) : address === packet.from.address;
      if (this.#targets.has(name.key) || (isExpectedToRename && isItsAddress)) this.#names.add(name.key);
      if (this.owns(name)) this.#addresses.add(address);
    }
    for (const srv of records.filter(isSrv)) {
      const isSuccessor =
        isExpectedToRename &&
        (this.#targets.has(srv.target.key) || this.owns(srv.target)) &&
        srv.name.labelCount > 0 &&
        srv.name.parent().equals(this.#type) &&
        !this.#siblings.has(srv.name.key);
      if (!isSuccessor && !this.owns(srv.name)) continue;
      this.#names.add(srv.name.key);
      this.#targets.add(srv.target.key);
      if (packet.message.response) this.srv = srv;
    }
  }
}
