import type { Publication, ServiceList } from "@earshot/dnssd";
import type { World } from "./world.ts";

type Described = Pick<Publication, "name" | "host" | "port" | "txt">;

function describe({ name, host, port, txt }: Described, addresses: readonly { address: string }[]): string {
  const bare = new Set(addresses.map(({ address }) => address.replace(/%.*/, "")));
  return JSON.stringify([name.toLowerCase(), host, port, txt, [...bare].sort()]);
}

function saidOf(name: string, list: ServiceList): unknown[] {
  const service = list.snapshot().find((each) => each.name === name);
  if (service === undefined) return [list.unresolved().find((each) => each.name === name)?.lacks];
  return [service.host, service.port, service.txt, service.addresses[0]?.address];
}

/** What is still wrong with the names and the lists, if anything. */
export function disagreementIn(world: World): string | undefined {
  if (world.isPublishing) return "A service is still being published.";
  const names = world.services.map(({ thing }) => thing.name.toLowerCase());
  const doubled = names.find((name, index) => names.indexOf(name) !== index);
  if (doubled !== undefined) return `Two services hold the name "${doubled}".`;
  const owners = new Map(world.services.map(({ host, thing }) => [thing.host, host]));
  const shared = world.services.find(({ host, thing }) => owners.get(thing.host) !== host);
  if (shared !== undefined) return `Two hosts hold the name ${shared.thing.host}.`;

  const { device } = world;
  const ofDevice = device?.services.map((thing) => ({ host: device.host, thing })) ?? [];
  const live = [...world.services, ...ofDevice].map(({ host, thing }) =>
    describe(
      thing,
      host.links.flatMap((link) => link.addresses),
    ),
  );
  for (const { host, thing: list } of world.browsers) {
    for (const { name, expected } of world.cheapDevices) {
      const [said, truth] = [saidOf(name, list), expected].map((each) => JSON.stringify(each));
      if (said !== truth) return `${host.name} says ${said} of "${name}", which is ${truth}.`;
    }
    const listed = list
      .snapshot()
      .filter(({ name }) => !name.startsWith("Cheap "))
      .map((service) => describe(service, service.addresses));
    if (listed.toSorted().join() === live.toSorted().join()) continue;
    return `${host.name} lists\n  ${listed.join("\n  ")}\nbut these are live\n  ${live.join("\n  ")}`;
  }
  return undefined;
}
