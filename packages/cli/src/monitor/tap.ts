// The link's packets through ordinary sockets, which need no root and hear only multicast and what is sent to us.
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { GROUP, MDNS_PORT, type NumberedPacket, readPacket } from "@earshot/capture";
import { type IncomingDatagram, type Link, nodePlatform, type Platform } from "@earshot/mdns";
import type { Context } from "../command.ts";
import { type Trouble, watchTrouble } from "../network.ts";
import { unlessEmpty } from "../values.ts";

export interface Tap extends Pick<Trouble, "assertHeard"> {
  readonly links: readonly Link[];
  /** On the scale of the packets' times. */
  now(): number;
  /** On every link and family. Nothing else is ever sent. */
  multicast(bytes: Uint8Array): void;
}

/** Listens for as long as `use` runs. */
export async function withTap<Result>(
  interfaces: readonly string[],
  context: Context,
  onPacket: (packet: NumberedPacket) => void,
  use: (tap: Tap) => Promise<Result>,
): Promise<Result> {
  const platform: Platform = context.platform ?? nodePlatform;
  // The system's monotonic clock stands still while the machine sleeps.
  const now = context.platform ? () => platform.clock.now() : Date.now;
  const { warn, assertHeard } = watchTrouble(context);
  let links: readonly Link[] = [];
  let count = 0;
  const hear = ({ bytes, address, port, link, family, unicast }: IncomingDatagram): void => {
    const own = links.find(({ name }) => name === link)?.addresses.find((each) => each.family === family);
    const to = { address: (unicast && own?.address) || GROUP[family], port: MDNS_PORT };
    const from = { address, port };
    onPacket(
      readPacket({ time: now(), interface: link, from, to, hopLimit: undefined, bytes, missing: 0 }, ++count),
    );
  };

  const release = context.platform ? undefined : await sharePort();
  let transport: ReturnType<Platform["open"]> | undefined;
  try {
    transport = platform.open(
      { interfaces: unlessEmpty(interfaces) },
      {
        links: (current) => {
          links = current;
        },
        datagram: hear,
        woke() {},
        trouble: warn,
      },
    );
    await transport.ready;
    release?.();
    const multicast = (bytes: Uint8Array): void => {
      for (const { name, families } of links)
        for (const family of families) transport?.send({ bytes, link: name, family });
    };
    return await use({
      get links() {
        return links;
      },
      now,
      multicast,
      assertHeard,
    });
  } finally {
    release?.();
    await transport?.close();
  }
}

/**
 * A transport that finds port 5353 free takes the machine's unicast for itself, away from any responder that
 * starts later. An onlooker must not, so this makes the port look shared until the returned function is called.
 */
async function sharePort(): Promise<() => void> {
  const sockets = (["udp4", "udp6"] as const).map((type) =>
    createSocket({ type, reuseAddr: true, ipv6Only: type === "udp6" }),
  );
  // Whatever keeps one from binding, the transport meets it too and reports it.
  await Promise.allSettled(sockets.map((socket) => once(socket.bind(MDNS_PORT), "listening")));
  return () => {
    for (const socket of sockets.splice(0)) socket.close();
  };
}
