import type { LookupFunction } from "node:net";
import { checkEveryOption, checkSelection, toLimits } from "./arguments.ts";
import type { Limits } from "./core/limits.ts";
import { Hosts } from "./hosts.ts";
import { lookupThrough } from "./lookup.ts";
import type { Mdns, MdnsResponder } from "./mdns.ts";
import { nodePlatform } from "./node/platform.ts";
import { toInterfaceNames } from "./own-addresses.ts";
import type { LinkSelection, Platform } from "./platform.ts";
import { type Lease, ResponderSession } from "./responder-session.ts";
import { Session } from "./session.ts";
import { Stack } from "./stack.ts";

/** The options of `createMdns`. */
export interface MdnsOptions extends LinkSelection {
  readonly limits?: Partial<Limits>;
  /** False sends nothing from any port but 5353: no one-shot query (RFC 6762 5.1) beside a question or a probe. */
  readonly oneShot?: boolean;
  /** The machine to run on. The default is this one; `@earshot/mdns/testing` has virtual ones. */
  readonly platform?: Platform;
}

const SELECTION_OPTIONS = { interfaces: "other", families: "other" } as const;

/** Every stack on this machine shares them, whatever its links. One on another platform stands for another process. */
const processHosts = new Hosts();

function toSelection(given: LinkSelection, platform: Platform): LinkSelection {
  checkSelection(given);
  return { interfaces: toInterfaceNames(given.interfaces, platform), families: given.families };
}

/**
 * Opens a stack of your own.
 *
 * @example
 * const mdns = createMdns({ interfaces: ["eth0"] });
 * console.log(await mdns.resolveHost("printer.local"));
 * await mdns.close();
 */
export function createMdns(options: MdnsOptions = {}): Mdns {
  checkEveryOption("createMdns", options, {
    ...SELECTION_OPTIONS,
    limits: "other",
    oneShot: "boolean",
    platform: "object",
  });
  const { limits, oneShot, platform = nodePlatform } = options;
  const stack = new Stack(platform, toSelection(options, platform), toLimits(limits), oneShot);
  const hosts = platform === nodePlatform ? processHosts : new Hosts();
  return new Session({ stack, hosts, release: () => stack.close() });
}

const shared = new Map<string, { readonly stack: Stack; users: number }>();

function leaseShared(call: string, given: LinkSelection): Lease {
  checkEveryOption(call, given, SELECTION_OPTIONS);
  const selection = toSelection(given, nodePlatform);
  const { interfaces, families = ["IPv4", "IPv6"] } = selection;
  const key = JSON.stringify([interfaces?.toSorted(), families.toSorted()]);
  const entry = shared.get(key) ?? { stack: new Stack(nodePlatform, selection, toLimits()), users: 0 };
  const { stack } = entry;
  const forget = (): void => {
    if (shared.get(key) === entry) shared.delete(key);
  };
  // A stack that failed to open is not handed out again: the port may be free by the next call.
  if (entry.users++ === 0) stack.ready.catch(forget);
  shared.set(key, entry);
  const release = async (): Promise<void> => {
    if (--entry.users > 0) return;
    forget();
    await stack.close();
  };
  return { stack, hosts: processHosts, release };
}

/**
 * A hold on the stack that the whole process shares for this choice of links. The first hold opens it, and
 * closing the last one closes it.
 *
 * @example
 * await using mdns = sharedMdns();
 * console.log(await mdns.ask("_services._dns-sd._udp.local", "PTR"));
 */
export function sharedMdns(selection: LinkSelection = {}): Mdns {
  return new Session(leaseShared("sharedMdns", selection));
}

/** As `sharedMdns` and on the same stack, for a program that never asks: its bundle leaves the querier out. */
export function sharedResponder(selection: LinkSelection = {}): MdnsResponder {
  return new ResponderSession(leaseShared("sharedResponder", selection));
}

/**
 * Lets `node:net` and `node:http` reach `.local` names. Other names go to the system.
 *
 * @example
 * http.get("http://printer.local/", { lookup }, (response) => response.pipe(process.stdout));
 */
export const lookup: LookupFunction = /* @__PURE__ */ lookupThrough(async (host, family) => {
  const mdns = sharedMdns();
  try {
    return await mdns.resolveHost(host, { family });
  } finally {
    await mdns.close();
  }
});
