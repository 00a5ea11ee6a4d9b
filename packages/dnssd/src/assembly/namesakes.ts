// Devices of one make may all use one host name. Each instance is then at the addresses that came with its own SRV.
import { withoutZone } from "@earshot/async-primitives";
import type { AddressRecord, SrvRecord } from "@earshot/dns-wire";
import type { HostAddress, RecalledRecord } from "@earshot/mdns";

/** In milliseconds: the answers to one question lie closer than this, and no device moves so fast. */
const ONE_QUESTION = 500;

export type Addresses = readonly HostAddress[];

interface Rival {
  readonly address: HostAddress;
  readonly heard: RecalledRecord;
  /** Its `closeness` to the closest SRV. */
  readonly claim: number;
}

/** IPv4, self-assigned IPv4, IPv6, link-local IPv6. */
export function rank({ family, address }: HostAddress): number {
  if (family === "IPv4") return Number(address.startsWith("169.254."));
  return address.includes("%") ? 3 : 2;
}

/** A sender is made anew for each packet. */
function closeness({ sender: a }: RecalledRecord, { sender: b }: RecalledRecord): number {
  return a === b ? 2 : Number(a?.address === b?.address);
}

/** Those that rather came with another SRV go last, in an order that their refreshes do not change. */
function ownFirst(rivals: readonly Rival[], srv: RecalledRecord): HostAddress[] {
  const own = rivals.filter(({ heard, claim }) => closeness(heard, srv) === claim);
  const [first] = own;
  if (first === undefined) return rivals.map(({ address }) => address);
  // An address with no SRV is where the device has moved, unless the SRV's sender answered along with it.
  const home = own.find(
    ({ address, heard, claim }) =>
      claim > 0 &&
      rank(address) === rank(first.address) &&
      heard.heardAt > first.heard.heardAt - ONE_QUESTION,
  );
  const others = rivals
    .flatMap((rival) => (own.includes(rival) ? [] : rival.address))
    .sort((a, b) => rank(a) - rank(b) || (a.address < b.address ? -1 : 1));
  return [...new Set([home ?? first, ...own].map(({ address }) => address)), ...others];
}

/**
 * Orders `addresses` for each SRV record in `held`, all that is known of a host on one link. Undefined when the
 * addresses of each kind came together, as one machine's do.
 */
export function ordersOf(
  addresses: Addresses,
  held: readonly RecalledRecord[],
): ((srv: SrvRecord) => Addresses) | undefined {
  const byRecord = new Map(held.map((each) => [each.record, each]));
  const byAddress = new Map(held.map((each) => [(each.record as AddressRecord).address, each]));
  const sighted = addresses.flatMap((address) => {
    const heard = byAddress.get(withoutZone(address.address));
    return heard ? { address, heard } : [];
  });
  const kinds = [[0, 1], [2], [3]].map((ranks) =>
    sighted.filter(({ address }) => ranks.includes(rank(address))),
  );
  const isOneMachine = kinds.every((kind) =>
    kind.every(({ heard }) => heard.sender === kind[0]?.heard.sender),
  );
  if (isOneMachine || sighted.length < addresses.length) return undefined;

  const srvs = held.filter(({ record }) => record.type === "SRV");
  const claimOn = (heard: RecalledRecord): number =>
    srvs.reduce((most, srv) => Math.max(most, closeness(heard, srv)), 0);
  const rivals = kinds.map((kind) => kind.map((each) => ({ ...each, claim: claimOn(each.heard) })));
  // The services of one packet share a list, and so do all whose order is the host's.
  const orders = new Map<RecalledRecord["sender"], Addresses>();
  return (record) => {
    const srv = byRecord.get(record);
    if (srv === undefined) return addresses;
    if (!orders.has(srv.sender)) {
      const order = rivals.flatMap((kind) => ownFirst(kind, srv));
      orders.set(
        srv.sender,
        order.every((each, at) => each === addresses[at]) ? addresses : Object.freeze(order),
      );
    }
    return orders.get(srv.sender) as Addresses;
  };
}
