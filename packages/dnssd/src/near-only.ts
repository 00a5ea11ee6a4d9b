import { BlockList } from "node:net";

/** Made on first use, so that a bundler can leave it out. */
let nearOnly: BlockList | undefined;

/** RFC 8766 5.5.2: whether an address means nothing, or something else, beyond the link. */
export function isNearOnly(address: string): boolean {
  if (nearOnly === undefined) {
    nearOnly = new BlockList();
    nearOnly.addSubnet("0.0.0.0", 8);
    nearOnly.addSubnet("127.0.0.0", 8);
    nearOnly.addSubnet("169.254.0.0", 16);
    nearOnly.addSubnet("::", 127, "ipv6");
    nearOnly.addSubnet("fe80::", 10, "ipv6");
  }
  return nearOnly.check(address, address.includes(":") ? "ipv6" : "ipv4");
}
