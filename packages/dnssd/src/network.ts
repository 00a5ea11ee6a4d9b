import { type OptionKinds, optionChecks } from "@earshot/async-primitives";
import type { Family, Mdns, MdnsResponder } from "@earshot/mdns";
import { invalid } from "./names.ts";

const FAMILIES: readonly Family[] = ["IPv4", "IPv6"];

const { checkEveryOption } = optionChecks(invalid, {
  // As ciao, bonjour-service and mdns spell them.
  hostname: "host",
  restrictedAddresses: "ownAddresses",
  disabledIpv6: "families",
  disableIPv6: "families",
  family: "families",
  protocol: "type",
  txtRecord: "txt",
  networkInterface: "interfaces",
});

/** The options that every function has. */
export interface NetworkOptions {
  /** A stack of your own, which is left open. The default is the one that the process shares. */
  readonly mdns?: Mdns;
  /** By name or address. The default is all, as they come and go. */
  readonly interfaces?: readonly string[];
  /** The address families to use and to advertise. The default is both. */
  readonly families?: readonly Family[];
  readonly signal?: AbortSignal;
}

export const NETWORK_OPTIONS = { mdns: "other", interfaces: "other", families: "other" } as const;

export interface Borrowed<Stack> {
  readonly mdns: Stack | Mdns;
  giveBack(): Promise<void>;
}

/** Refuses what cannot be used, warns of what is unknown, and throws the reason of a signal that has aborted. */
export function checkOptions<Options extends NetworkOptions>(
  call: string,
  options: Options,
  kinds: OptionKinds<Options>,
  whenUnknown?: () => "refuse",
): void {
  checkEveryOption(call, options, kinds, whenUnknown);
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
  signal?.throwIfAborted();
}

/** The caller's own stack, or else a share of the process's. What is started on it keeps the process alive. */
export function borrow<Stack extends MdnsResponder>(
  { mdns, interfaces, families }: NetworkOptions,
  share: (selection: Pick<NetworkOptions, "interfaces" | "families">) => Stack,
): Borrowed<Stack> {
  if (mdns !== undefined) return { mdns, giveBack: async () => {} };
  const shared = share({ interfaces, families }).unref();
  return { mdns: shared, giveBack: () => shared.close() };
}
