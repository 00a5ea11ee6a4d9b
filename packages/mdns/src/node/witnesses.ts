// Node does not tell on which interface a datagram arrived, and Linux lets a socket shut out only 20 interfaces, none
// without sending IGMP there. Where that falls short, further sockets only listen, each deaf to other links. Which
// of them hear a datagram tells its link.
import type { RemoteInfo } from "node:dgram";
import type { Interface } from "./interfaces.ts";
import { MEMBERSHIPS_PER_SOCKET, type SocketPlan } from "./socket-plan.ts";

/** Each may read every datagram once more. Five tell 31 links apart, and shut out 16 each. */
const MOST_WITNESSES = 5;
/** A witness hears less than the reader, so it is never behind. It is ahead by at most the reader's buffer. */
const REMEMBERED_DATAGRAMS = 8192;
const REMEMBERED_FOR = 2000;

/** The witnesses that the readers of the IPv4 group need, if any. */
export function planWitnesses(plans: readonly SocketPlan[], leavesSomeOut: boolean): SocketPlan[] {
  const readers = plans.filter(({ receives, exact }) => receives === "multicast" && !exact);
  const members = readers.flatMap((plan) => plan.members);
  const witness = (shutOut: SocketPlan["shutOut"]): SocketPlan => ({
    ...(readers[0] as SocketPlan),
    members: [],
    shutOut,
  });
  if (members.length <= MEMBERSHIPS_PER_SOCKET)
    return leavesSomeOut && members.length > 0 ? [witness(members)] : [];
  // Loopback is known by its senders. The first link, which is the machine's own adapter, is heard by no witness.
  const links = members.filter(({ selector }) => !selector.startsWith("127."));
  const codeOf = (index: number): number => Math.max(2 ** MOST_WITNESSES - 1 - index, 0);
  return Array.from({ length: MOST_WITNESSES }, (_, bit) =>
    witness(links.filter((_, index) => (codeOf(index) >> bit) & 1)),
  );
}

const keyOf = ({ address, size }: RemoteInfo): string => `${address} ${size}`;

/** What one witness has heard of late. */
export class Witness {
  readonly #shutOut: ReadonlySet<string>;
  /** Oldest first. */
  readonly #heardAt = new Map<string, number>();

  constructor(shutOut: ReadonlySet<string>) {
    this.#shutOut = shutOut;
  }

  note(datagram: RemoteInfo, now: number): void {
    const key = keyOf(datagram);
    this.#heardAt.delete(key);
    this.#heardAt.set(key, now);
    if (this.#heardAt.size > REMEMBERED_DATAGRAMS)
      this.#heardAt.delete(this.#heardAt.keys().next().value as string);
  }

  hasHeard(datagram: RemoteInfo, now: number): boolean {
    return now - (this.#heardAt.get(keyOf(datagram)) ?? Number.NEGATIVE_INFINITY) < REMEMBERED_FOR;
  }

  canHear({ name }: Interface): boolean {
    return !this.#shutOut.has(name);
  }
}
