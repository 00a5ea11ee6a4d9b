import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { createMdns, type Mdns, type MdnsError } from "@earshot/mdns";
import type { Context } from "./command.ts";
import { Failure } from "./errors.ts";
import { unlessEmpty } from "./values.ts";

export const INTERFACE_OPTION = {
  value: "NAME",
  repeatable: true,
  help: "Use only this network interface",
} as const;

/** Other people's broken packets are common, and nothing that the user can mend. */
const UNREMARKABLE: readonly unknown[] = ["bad-packet"];
/** With these, an empty result says nothing about the network. */
const DEAFENING: readonly unknown[] = ["send-denied", "no-interface"];

/** Opens an mDNS stack for `use`, and closes it afterwards, which waits for its goodbyes to leave. */
export async function withStack<Result>(
  interfaces: readonly string[],
  context: Context,
  onTrouble: (error: MdnsError) => void,
  use: (mdns: Mdns) => Promise<Result>,
): Promise<Result> {
  const mdns = createMdns({ interfaces: unlessEmpty(interfaces), platform: context.platform });
  const listener = (message: unknown): void => {
    const { error } = message as { error: MdnsError };
    if (!UNREMARKABLE.includes(error.code)) onTrouble(error);
  };
  subscribe("earshot:trouble", listener);
  try {
    await mdns.ready({ signal: context.signal });
    return await use(mdns);
  } finally {
    unsubscribe("earshot:trouble", listener);
    await mdns.close();
  }
}

export interface Network {
  readonly mdns: Mdns;
  /** Throws if the stack could not ask the network, so that a ban never looks like an empty list. */
  assertHeard(): void;
}

export interface Trouble extends Pick<Network, "assertHeard"> {
  warn(error: MdnsError): void;
}

export function watchTrouble({ terminal }: Context): Trouble {
  let deaf = false;
  return {
    warn(error) {
      deaf ||= DEAFENING.includes(error.code);
      terminal.warn(error.message);
    },
    assertHeard() {
      if (deaf) throw new Failure('The network could not be asked. "earshot doctor" looks for the cause.');
    },
  };
}

/** `withStack` for the commands that pass trouble on as warnings. */
export function withNetwork<Result>(
  interfaces: readonly string[],
  context: Context,
  use: (network: Network) => Promise<Result>,
): Promise<Result> {
  const { warn, assertHeard } = watchTrouble(context);
  return withStack(interfaces, context, warn, (mdns) => use({ mdns, assertHeard }));
}

/** An address and port as a URL writes them. */
export function hostAndPort(host: string, port: number): string {
  return host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
}
