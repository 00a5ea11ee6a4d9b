import { BlockList, isIP } from "node:net";
import { invalid } from "../names.ts";
import { MOST_REMEMBERED_CLIENTS } from "./limits.ts";

const familyOf = (address: string): "ipv4" | "ipv6" => (address.includes(":") ? "ipv6" : "ipv4");

/** Whether an address is among these, each an address or a prefix. */
export function allowList(prefixes: readonly string[]): (address: string) => boolean {
  // One list would let `::/0` match IPv4 clients too.
  const lists = { ipv4: new BlockList(), ipv6: new BlockList() };
  for (const prefix of prefixes) {
    const [, address = "", length] = /^([^/%]+)(?:\/(\d{1,3}))?$/.exec(prefix) ?? [];
    const bits = isIP(address) === 4 ? 32 : 128;
    if (!isIP(address) || Number(length ?? bits) > bits) {
      throw invalid(
        `Cannot allow ${JSON.stringify(prefix)}. Give an address or a prefix, such as 10.8.0.0/24.`,
      );
    }
    lists[familyOf(address)].addSubnet(address, Number(length ?? bits), familyOf(address));
  }
  // A check costs more than a whole cached answer.
  const verdicts = new Map<string, boolean>();
  return (address) => {
    let verdict = verdicts.get(address);
    if (verdict === undefined) {
      verdict = lists[familyOf(address)].check(address.replace(/%.*/, ""), familyOf(address));
      if (verdicts.size >= MOST_REMEMBERED_CLIENTS) verdicts.clear();
      verdicts.set(address, verdict);
    }
    return verdict;
  };
}
