import type { Link, LinkAddress } from "./link.ts";

const LINK_LOCAL: readonly LinkAddress[] = [
  { address: "169.254.0.0", family: "IPv4", prefixLength: 16 },
  { address: "fe80::", family: "IPv6", prefixLength: 10 },
];

/** Whether a source can be a neighbour on this link (RFC 6762 section 11). */
export function isOnLink(link: Link, address: string): boolean {
  return isInAny(link.addresses, address) || isLinkLocal(address);
}

export function isLinkLocal(address: string): boolean {
  return isInAny(LINK_LOCAL, address);
}

/** Whether an address lies in the subnet of any of these. */
export function isInAny(subnets: readonly LinkAddress[], address: string): boolean {
  const family = address.includes(":") ? "IPv6" : "IPv4";
  const bits = bitsOf(address);
  return subnets.some(
    (subnet) => subnet.family === family && (bits ^ bitsOf(subnet.address)) >> hostBits(subnet) === 0n,
  );
}

/** A key that is equal for the addresses of one subnet. */
export function subnetOf(address: LinkAddress): string {
  const network = bitsOf(address.address) >> hostBits(address);
  return `${address.family} ${network.toString(16)}/${address.prefixLength}`;
}

function hostBits({ family, prefixLength }: LinkAddress): bigint {
  return BigInt((family === "IPv4" ? 32 : 128) - prefixLength);
}

/** Takes the well-formed text that a socket or an interface list gives, without a zone. */
function bitsOf(address: string): bigint {
  const [head = "", tail = ""] = address.split("::").map(hexOf);
  const width = address.includes(":") ? 32 : 8;
  return BigInt(`0x${head.padEnd(width - tail.length, "0")}${tail}`);
}

function hexOf(groups: string): string {
  const hex = groups.split(":").map((group) => {
    if (!group.includes(".")) return group.padStart(4, "0");
    const octets = group.split(".").map((octet) => Number(octet).toString(16).padStart(2, "0"));
    return octets.join("");
  });
  return hex.join("");
}
