// bonjour-service takes an interface that is not up, as a program that starts before the network gives it.
import { inBackground } from "@earshot/async-primitives";
import { type MdnsError, nodePlatform, type Platform, type Transport } from "@earshot/mdns";

const LOOK_EVERY = 2000;

/** The names of the interfaces that are up and are chosen, by name or address. */
function namesOf(chosen: readonly string[]): string[] {
  return (nodePlatform.interfaces?.() ?? [])
    .filter(
      ({ name, addresses }) =>
        chosen.includes(name) || addresses.some(({ address }) => chosen.includes(address)),
    )
    .map(({ name }) => name);
}

/** This machine, on which the chosen interfaces are used as they come up. */
export function waitingPlatform(chosen: readonly string[]): Platform {
  const open: Platform["open"] = ({ families }, listener) => {
    let inUse: readonly string[] = [];
    let transport: Transport | undefined;
    const look = (): void => {
      cancel = inBackground(nodePlatform.clock).after(LOOK_EVERY, look);
      const interfaces = namesOf(chosen);
      if (interfaces.every((name) => inUse.includes(name))) return;
      void transport?.close();
      listener.links([]);
      inUse = interfaces;
      transport = nodePlatform.open({ interfaces, families }, listener);
      transport.unref?.();
      transport.ready.catch((error: MdnsError) => listener.trouble(error));
    };
    let cancel = nodePlatform.clock.after(0, look);
    return {
      ready: Promise.resolve().then(() => listener.links([])),
      send: (datagram) => transport?.send(datagram),
      sendOneShot: (datagram) => transport?.sendOneShot?.(datagram),
      hurry: () => transport?.hurry?.(),
      drained: async () => transport?.drained(),
      async close() {
        cancel();
        await transport?.close();
      },
    };
  };
  return { ...nodePlatform, open };
}
