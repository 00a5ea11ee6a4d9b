import { networkInterfaces } from "node:os";
import { MdnsError } from "../errors.ts";
import { addressesOf, type Interface, interfacesOf } from "./interfaces.ts";
import { bindingError } from "./sockets.ts";
import { type System, withZone } from "./system.ts";

/** What can be counted on where the system will not list its interfaces. */
const LOOPBACK: Interface = {
  name: "lo",
  loopback: true,
  addresses: [{ address: "127.0.0.1", family: "IPv4", prefixLength: 8 }],
  mac: "",
  index: undefined,
};

/** Lists the machine's interfaces with the addresses that can be used now. */
export class InterfaceScanner {
  readonly #system: System;
  #listed: readonly Interface[] = [LOOPBACK];
  #settled = new Set<string>();
  /** Why the last listing failed, if it did. The one before it then stands. */
  failure: MdnsError | undefined;

  constructor(system: System) {
    this.#system = system;
  }

  list(): readonly Interface[] {
    try {
      this.#listed = interfacesOf(networkInterfaces());
      this.failure = undefined;
    } catch (cause) {
      this.failure = new MdnsError(
        "no-interface",
        "The system refuses to list its network interfaces, so new ones go unused. " +
          "In a sandbox or a systemd unit, allow AF_NETLINK sockets.",
        { cause },
      );
    }
    return this.#listed;
  }

  /**
   * Leaves out IPv6 addresses that are still tentative or turned out to be duplicates (RFC 4862 section 5.4).
   * The listing does not mark them, but they cannot be bound.
   */
  async scan(isSelected: (candidate: Interface) => boolean): Promise<Interface[]> {
    const settled = new Set<string>();
    const interfaces: Interface[] = [];
    for (const listed of this.list()) {
      const tentative = new Set<string>();
      for (const address of isSelected(listed) ? addressesOf(listed, "IPv6") : []) {
        const key = `${address} ${listed.name} ${listed.index}`;
        if (this.#settled.has(key) || (await this.#canBind(address, listed))) settled.add(key);
        else tentative.add(address);
      }
      const addresses = listed.addresses.filter(({ address }) => !tentative.has(address));
      interfaces.push({ ...listed, addresses });
    }
    this.#settled = settled;
    return interfaces;
  }

  async #canBind(address: string, on: Interface): Promise<boolean> {
    return (await bindingError("IPv6", withZone(address, on, this.#system), 0)) !== "EADDRNOTAVAIL";
  }
}
