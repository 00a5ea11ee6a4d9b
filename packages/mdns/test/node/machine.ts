import type { Interface } from "../../src/node/interfaces.ts";

/** An interface with addresses written as `10.0.0.1/24`. */
export function nic(name: string, ...cidrs: string[]): Interface {
  const addresses = cidrs.map((cidr) => {
    const [address, prefixLength] = cidr.split("/");
    return { address, family: address.includes(":") ? "IPv6" : "IPv4", prefixLength: Number(prefixLength) };
  });
  return { name, loopback: name === "lo", addresses, mac: "", index: undefined };
}

export const lo = nic("lo", "127.0.0.1/8", "::1/128");
export const eth0 = { ...nic("eth0", "10.0.0.1/24", "fd00::1/64", "fe80::1/64"), index: 2 };
export const eth1 = { ...nic("eth1", "10.0.1.1/24", "fd01::1/64", "fe80::2/64"), index: 3 };
