import { type Family, type Mdns, sharedMdns } from "@earshot/mdns";
import { invalid } from "./names.ts";

const FAMILIES: readonly Family[] = ["IPv4", "IPv6"];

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

/** Refuses what cannot be used, and throws the reason of a signal that has aborted already. */
export function checkOptions(options: NetworkOptions): void {
  if (typeof options !== "object" || options === null) throw invalid("The options must be an object.");
  const { mdns, families = FAMILIES, signal } = options;
  if (mdns !== undefined && !mdns?.listen)
    throw invalid('"mdns" must be a stack, such as createMdns() gives.');
  if (
    !Array.isArray(families) ||
    families.length === 0 ||
    families.some((each) => !FAMILIES.includes(each))
  ) {
    throw invalid('"families" must list "IPv4", "IPv6" or both.');
  }
  if (signal && !signal.throwIfAborted) throw invalid('"signal" must be an AbortSignal.');
  signal?.throwIfAborted();
}

export function borrowMdns({ mdns, interfaces, families }: NetworkOptions): Borrowed {
  if (mdns !== undefined) return { mdns, giveBack: async () => {} };
  const shared = sharedMdns({ interfaces, families });
  return { mdns: shared, giveBack: () => shared.close() };
}
