import type { LookupFunction } from "node:net";
import { checkOptions, checkSelection, toLimits } from "./arguments.ts";
import type { Limits } from "./core/limits.ts";
import { Hosts } from "./hosts.ts";
import { lookupThrough } from "./lookup.ts";
import type { Mdns } from "./mdns.ts";
import { nodePlatform } from "./node/platform.ts";
import type { LinkSelection, Platform } from "./platform.ts";
import { Session } from "./session.ts";
import { Stack } from "./stack.ts";

export interface MdnsOptions extends LinkSelection {
  readonly limits?: Partial<Limits>;
  /** The machine to run on. The default is this one; `@earshot/mdns/testing` has virtual ones. */
  readonly platform?: Platform;
}

function open({ interfaces, families, limits, platform = nodePlatform }: MdnsOptions): [Stack, Hosts] {
  const stack = new Stack(platform, { interfaces, families }, toLimits(limits));
  return [stack, new Hosts(stack, platform.hostname)];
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
  checkOptions(options);
  checkSelection(options);
  const [stack, hosts] = open(options);
  return new Session(stack, hosts, () => stack.close());
}

const shared = new Map<string, { readonly parts: [Stack, Hosts]; users: number }>();

/**
 * A hold on the stack that the whole process shares for this choice of links. The first hold opens it, and
 * closing the last one closes it.
 *
 * @example
 * await using mdns = sharedMdns();
 * console.log(await mdns.ask("_services._dns-sd._udp.local", "PTR"));
 */
export function sharedMdns(selection: LinkSelection = {}): Mdns {
  checkOptions(selection);
  checkSelection(selection);
  const { interfaces, families } = selection;
  const key = JSON.stringify([interfaces?.toSorted(), (families ?? ["IPv4", "IPv6"]).toSorted()]);
  const entry = shared.get(key) ?? { parts: open({ interfaces, families }), users: 0 };
  const [stack, hosts] = entry.parts;
  const forget = (): void => {
    if (shared.get(key) === entry) shared.delete(key);
  };
  // A stack that failed to open is not handed out again: the port may be free by the next call.
  if (entry.users++ === 0) stack.ready.catch(forget);
  shared.set(key, entry);
  return new Session(stack, hosts, async () => {
    if (--entry.users > 0) return;
    forget();
    await stack.close();
  });
}

/**
 * Lets `node:net` and `node:http` reach `.local` names. Other names go to the system.
 *
 * @example
 * http.get("http://printer.local/", { lookup }, (response) => response.pipe(process.stdout));
 */
export const lookup: LookupFunction = lookupThrough(async (host, family) => {
  const mdns = sharedMdns();
  try {
    return await mdns.resolveHost(host, { family });
  } finally {
    await mdns.close();
  }
});
