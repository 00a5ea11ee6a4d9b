// Devices of one make may all use one host name. Each instance is then at the address that came with its own SRV.
import type { AddressRecord, ResourceRecord } from "@earshot/dns-wire";
import type { HostAddress, RecalledRecord } from "@earshot/mdns";

/** A sender is made anew for each packet. */
function closeness({ sender: a }: RecalledRecord, { sender: b }: RecalledRecord): number {
  return a === b ? 2 : Number(a?.address === b?.address);
}

/**
 * For each SRV record in `held`, all that is known of a host on one link, the first of `addresses` that did not
 * rather come with another SRV. Undefined when the addresses of the first family came together, as one machine's do.
 */
export function homesOf(
  addresses: readonly HostAddress[],
  held: readonly RecalledRecord[],
): Map<ResourceRecord, HostAddress | undefined> | undefined {
  const byAddress = new Map(held.map((each) => [(each.record as AddressRecord).address, each]));
  const rivals = addresses.flatMap((address) => {
    const heard = address.family === addresses[0]?.family && byAddress.get(address.address);
    return heard ? { address, heard } : [];
  });
  if (rivals.every(({ heard }) => heard.sender === rivals[0]?.heard.sender)) return undefined;
  const srvs = held.filter(({ record }) => record.type === "SRV");
  const closest = rivals.map(({ heard }) =>
    srvs.reduce((most, srv) => Math.max(most, closeness(heard, srv)), 0),
  );
  return new Map(
    srvs.map((srv) => [
      srv.record,
      rivals.find(({ heard }, index) => closeness(heard, srv) === closest[index])?.address,
    ]),
  );
}
