import { BlockList } from "node:net";

const NEAR_ONLY = new BlockList();
NEAR_ONLY.addSubnet("0.0.0.0", 8);
NEAR_ONLY.addSubnet("127.0.0.0", 8);
NEAR_ONLY.addSubnet("169.254.0.0", 16);
NEAR_ONLY.addSubnet("::", 127, "ipv6");
NEAR_ONLY.addSubnet("fe80::", 10, "ipv6");

/** RFC 8766 5.5.2: whether an address means nothing, or something else, beyond the link. */
export function isNearOnly(address: string): boolean {
  return NEAR_ONLY.check(address, address.includes(":") ? "ipv6" : "ipv4");
}
