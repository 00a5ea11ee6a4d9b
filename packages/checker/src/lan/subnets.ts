import { isIP, SocketAddress } from "node:net";
import { addressBytes, familyOf } from "@earshot/capture";
import type { Family } from "@earshot/mdns";
import { CheckError } from "../check-error.ts";

export interface Subnet {
  readonly network: string;
  readonly prefixLength: number;
}

export type Subnets = Readonly<Record<Family, Subnet>>;

/** As a home or an office has. Some stacks will not unicast to an address outside the private ranges. */
export const PRIVATE_SUBNETS: Subnets = {
  IPv4: { network: "192.168.1.0", prefixLength: 24 },
  IPv6: { network: "fd00:a2a::", prefixLength: 64 },
};

/** Hosts are numbered in the last byte or group. */
const LONGEST_PREFIX = { IPv4: 24, IPv6: 112 };
const SHORTEST_PREFIX = 8;

/** The address of the nth host, from 1 to 254. */
export function addressIn({ network }: Subnet, n: number): string {
  const bytes = Buffer.from(addressBytes(network));
  if (bytes.length === 4) return [...bytes.subarray(0, 3), n].join(".");
  // In decimal digits, so that both of a host's addresses end alike.
  const address = bytes.toString("hex", 0, 14).replace(/.{4}/g, "$&:") + n;
  return new SocketAddress({ address, family: "ipv6" }).address;
}

/** The private subnets, with those of `prefixes` in their place. */
export function subnetsOf(prefixes: readonly string[]): Subnets {
  const given = prefixes.map(parseSubnet).map((subnet) => [familyOf(subnet.network), subnet] as const);
  if (new Map(given).size < given.length)
    throw new CheckError("bad-subnet", "Give one subnet of each family.");
  return { ...PRIVATE_SUBNETS, ...Object.fromEntries(given) };
}

function parseSubnet(prefix: string): Subnet {
  const refusal = (fault: string): CheckError => new CheckError("bad-subnet", `"${prefix}" ${fault}.`);
  const [, network = "", length] = /^([^/%]+)\/(\d+)$/.exec(prefix) ?? [];
  if (!isIP(network)) throw refusal("is not a prefix such as 10.0.0.0/24 or fd12::/64");
  const [prefixLength, family] = [Number(length), familyOf(network)];
  if (prefixLength < SHORTEST_PREFIX || prefixLength > LONGEST_PREFIX[family])
    throw refusal(`needs a length from ${SHORTEST_PREFIX} to ${LONGEST_PREFIX[family]}`);
  const bits = [...addressBytes(network)].map((byte) => byte.toString(2).padStart(8, "0")).join("");
  if (bits.includes("1", prefixLength)) throw refusal("is a host's address. Give that of its network");
  // 0/8, loopback, and multicast and above; ::/8, link-local, which every host has already, and multicast.
  const reserved = family === "IPv4" ? /^(00000000|01111111|111)/ : /^(00000000|1111111010|11111111)/;
  if (reserved.test(bits)) throw refusal("is not a range that a LAN can have");
  return { network, prefixLength };
}
