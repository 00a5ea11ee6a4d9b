import { networkInterfaces } from "node:os";
import type { Family } from "../core/link.ts";
import { MdnsError } from "../errors.ts";
import { type Interface, interfacesOf } from "./interfaces.ts";
import { bindingError } from "./sockets.ts";
import { type System, withZone } from "./system.ts";

/** What can be counted on where the system will not list its interfaces. */
const LOOPBACK: Omit<Interface, "name"> = {
  loopback: true,
  addresses: [{ address: "127.0.0.1", family: "IPv4", prefixLength: 8 }],
  mac: "",
  index: undefined,
};

/** Lists the machine's interfaces with the addresses that can be used now. */
export class InterfaceScanner {
  readonly #system: System;
  #listed: readonly Interface[];
  #settled = new Set<string>();
  /** Why the last listing failed, if it did. The one before it then stands. */
  failure: MdnsError | undefined;

  constructor(system: System) {
    this.#system = system;
    this.#listed = [{ name: system.loopbackName, ...LOOPBACK }];
  }

  list(): readonly Interface[] {
    try {
      this.#listed = interfacesOf(networkInterfaces(), this.#system.zones === "name");
      this.failure = undefined;
    } catch (cause) {
      this.failure = new MdnsError(
        "no-interface",
        `The system refuses to list its network interfaces, so new ones go unused. ${this.#system.advice.noListing}`,
        { cause },
      );
    }
    return this.#listed;
  }

  /**
   * Leaves out addresses that are still tentative or turned out to be duplicates (RFC 4862 5.4, RFC 5227).
   * The listing does not mark them, but they cannot be bound.
   */
  async scan(isSelected: (candidate: Interface) => boolean): Promise<Interface[]> {
    const settled = new Set<string>();
    const interfaces: Interface[] = [];
    for (const listed of this.list()) {
      const tentative = new Set<string>();
      for (const { address, family } of isSelected(listed) ? listed.addresses : []) {
        if (!this.#system.listsUnusable.includes(family)) continue;
        const key = `${address} ${listed.name} ${listed.index}`;
        if (this.#settled.has(key) || (await this.#canBind(family, address, listed))) settled.add(key);
        else tentative.add(address);
      }
      const addresses = listed.addresses.filter(({ address }) => !tentative.has(address));
      interfaces.push({ ...listed, addresses });
    }
    this.#settled = settled;
    return interfaces;
  }

  async #canBind(family: Family, address: string, on: Interface): Promise<boolean> {
    return (await bindingError(family, withZone(address, on, this.#system), 0)) !== "EADDRNOTAVAIL";
  }
}
