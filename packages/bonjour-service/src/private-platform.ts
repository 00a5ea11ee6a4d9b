// mDNS on another port or address than its own, as test suites use to stay off the network.
import { createSocket } from "node:dgram";
import { lookup } from "node:dns";
import { once } from "node:events";
import { isIP } from "node:net";
import { type Link, MdnsError, nodePlatform, type Platform } from "@earshot/mdns";

export const MDNS_PORT = 5353;
const LINK = "private";

interface Channel {
  readonly type: "udp4" | "udp6";
  readonly ip: string;
  readonly port: number;
  readonly multicast: boolean;
  readonly interface: string | undefined;
}

/** One link with all the machine's addresses, on which `ip` and `port` stand for the mDNS group and port. */
export function privatePlatform({ type, ip, port, multicast, interface: own }: Channel): Platform {
  const family = type === "udp4" ? "IPv4" : "IPv6";
  const all = nodePlatform.interfaces?.() ?? [];
  const outer = all.filter(
    ({ addresses }) => !addresses.some(({ address }) => /^(127\.|::1$)/.test(address)),
  );
  const addresses = (outer.length > 0 ? outer : all).flatMap((each) => each.addresses);
  const link: Link = { name: LINK, loopback: false, families: [family], addresses };

  const open: Platform["open"] = (_selection, listener) => {
    const socket = createSocket({
      type,
      reuseAddr: true,
      // With an address that needs no look-up, a datagram leaves before `send` returns, as a goodbye at exit must.
      lookup: (host, options, found) =>
        isIP(host) ? found(null, host, isIP(host)) : lookup(host, options, found),
    });
    const failure = (code: "interface-failed" | "send-failed", cause: unknown): MdnsError =>
      new MdnsError(code, `Cannot use ${ip} and port ${port}: ${(cause as Error).message}`, { cause });
    let sent: Promise<unknown> = Promise.resolve();
    let closing: Promise<void> | undefined;

    const start = async (): Promise<void> => {
      const listening = once(socket, "listening");
      socket.bind(port, multicast ? undefined : own);
      await listening;
      if (multicast) socket.addMembership(ip, own);
      if (multicast && own !== undefined) socket.setMulticastInterface(own);
      socket.on("error", (error) => listener.trouble(failure("interface-failed", error)));
      socket.on("message", (bytes, from) => {
        const source = { address: from.address, port: from.port === port ? MDNS_PORT : from.port };
        listener.datagram({ ...source, bytes, link: LINK, family, unicast: false });
      });
      listener.links([link]);
    };
    const ready = start().catch((error) => {
      closing = Promise.resolve(void socket.close());
      throw failure("interface-failed", error);
    });
    const drained = async (): Promise<void> => void (await sent);
    const close = async (): Promise<void> => {
      await drained();
      await new Promise<void>((resolve) => socket.close(resolve));
    };
    return {
      ready,
      send({ bytes, to = { address: ip, port } }) {
        const send = (done: (value?: unknown) => void): void =>
          socket.send(bytes, to.port === MDNS_PORT ? port : to.port, to.address, (error) => {
            if (error) listener.trouble(failure("send-failed", error));
            done();
          });
        if (closing === undefined) sent = Promise.all([sent, new Promise(send)]).then(() => {});
      },
      hurry: () => {},
      drained,
      close: () => ready.then(() => (closing ??= close()), drained),
    };
  };
  return { ...nodePlatform, open };
}
