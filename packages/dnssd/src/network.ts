import { type Family, type Mdns, sharedMdns } from "@earshot/mdns";

export interface NetworkOptions {
  /** A stack of your own, which is left open. The default is the one that the process shares. */
  readonly mdns?: Mdns;
  /** Interface names. The default is all, as they come and go. */
  readonly interfaces?: readonly string[];
  /** The address families to use and to advertise. The default is both. */
  readonly families?: readonly Family[];
  readonly signal?: AbortSignal;
}

export interface Borrowed {
  readonly mdns: Mdns;
  giveBack(): Promise<void>;
}

export function borrowMdns({ mdns, interfaces, families }: NetworkOptions): Borrowed {
  if (mdns !== undefined) return { mdns, giveBack: async () => {} };
  const shared = sharedMdns({ interfaces, families });
  return { mdns: shared, giveBack: () => shared.close() };
}
