import type { Family, LinkAddress } from "../core/link.ts";

export const LOOPBACK_ADDRESSES: readonly LinkAddress[] = [
  { address: "127.0.0.1", family: "IPv4", prefixLength: 8 },
];

/** The addresses of host number `host` in subnet number `subnet`. Subnet 0 is 198.51.100.0/24 and fd00:a2a::/64. */
export function addressesOn(subnet: number, host: number, families: readonly Family[]): LinkAddress[] {
  const ipv4 = subnet === 0 ? "198.51.100" : `10.${subnet >> 8}.${subnet & 0xff}`;
  const ipv6 = subnet === 0 ? "fd00:a2a:" : `fd00:a2a:${subnet.toString(16)}:`;
  const addresses: LinkAddress[] = [
    { address: `${ipv4}.${host}`, family: "IPv4", prefixLength: 24 },
    { address: `${ipv6}:${host}`, family: "IPv6", prefixLength: 64 },
    { address: `fe80::${host}`, family: "IPv6", prefixLength: 64 },
  ];
  return addresses.filter(({ family }) => families.includes(family));
}
