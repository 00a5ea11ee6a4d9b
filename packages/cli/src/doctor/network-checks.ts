import { BlockList } from "node:net";
import type { Link } from "@earshot/mdns";
import { type Check, failed, ok, some, warning } from "./checks.ts";
import type { Machine } from "./machine.ts";
import type { Sightings } from "./survey.ts";

/** Where Docker, Podman and their rootless modes number a bridge network by default. */
const BRIDGE_RANGES = new BlockList();
BRIDGE_RANGES.addSubnet("172.16.0.0", 12);
BRIDGE_RANGES.addSubnet("10.88.0.0", 15);
BRIDGE_RANGES.addSubnet("10.0.2.0", 24);

const outward = (links: readonly Link[]): Link[] => links.filter(({ loopback }) => !loopback);
const namesOf = (links: readonly Link[]): string => some(links.map(({ name }) => name));

/** The hops that every agent shares, up to the first that fails. */
export function networkChecks(sightings: Sightings, machine: Machine): Check[] {
  const { links, neighbours } = sightings;
  const checks = [interfaceCheck(sightings, machine), portCheck(machine), multicastCheck(sightings, machine)];
  const firstFailure = checks.findIndex(({ status }) => status === "failed");
  if (firstFailure >= 0) return checks.slice(0, firstFailure + 1);
  if (outward(links).length === 0) return checks;
  if (neighbours.size > 0) return [...checks, ok("neighbours", `Heard from ${some([...neighbours].sort())}`)];
  return [...checks, warning("neighbours", "nobody-heard", "No other machine was heard.")];
}

export function portTaken({ portHolders = [] }: Machine): Check {
  const holder = some(portHolders) || "another program";
  return failed("port", "port-in-use", `UDP port 5353 is held, and not shared, by ${holder}.`);
}

function interfaceCheck({ links, trouble }: Sightings, { inContainer }: Machine): Check {
  // With a cause, it is the listing that failed, and the links are a guess.
  const unlisted = trouble.find(({ code, cause }) => code === "no-interface" && cause);
  if (unlisted) return failed("interfaces", "no-interface", unlisted.message);
  if (links.length === 0)
    return failed("interfaces", "no-interface", "No interface is up with a usable address.");
  if (outward(links).length === 0) {
    return warning(
      "interfaces",
      "loopback-only",
      "Only loopback is in use, so only this machine's agents are found.",
    );
  }
  const listing = some(
    links.map(({ name, addresses }) => `${name} ${addresses[0]?.address}`),
    8,
  );
  // A container on the host's network also has the host's own address, beside that of the bridge.
  const ipv4 = outward(links).flatMap(({ addresses }) => addresses.filter(({ family }) => family === "IPv4"));
  if (inContainer && ipv4.length > 0 && ipv4.every(({ address }) => BRIDGE_RANGES.check(address))) {
    return warning(
      "interfaces",
      "container-bridge",
      `This looks like a container on a bridge network: ${listing}.`,
    );
  }
  return ok("interfaces", listing);
}

function portCheck({ portHolders }: Machine): Check {
  if (portHolders === undefined) return ok("port", "UDP 5353 is open");
  return ok(
    "port",
    portHolders.length > 0 ? `UDP 5353 is shared with ${some(portHolders)}` : "UDP 5353 is ours alone",
  );
}

function multicastCheck({ links, echoed, trouble }: Sightings, { system }: Machine): Check {
  // A ban may spare loopback, so it has a say only when it is all there is.
  const telling = outward(links).length > 0 ? outward(links) : links;
  const silent = telling.filter(({ name }) => !echoed.has(name));
  const denied = trouble.some(({ code }) => code === "send-denied");
  if (denied || silent.length === telling.length) {
    const detail = denied
      ? "The system refuses to send our multicast."
      : `Our own multicast does not come back on ${namesOf(silent)}.`;
    return failed("multicast", system === "darwin" ? "local-network-permission" : "firewall", detail);
  }
  if (silent.length > 0) {
    return warning(
      "multicast",
      "no-multicast",
      `Our own multicast does not come back on ${namesOf(silent)}.`,
    );
  }
  const partial = trouble.find(({ code }) => code === "send-failed" || code === "interface-failed");
  if (partial) return warning("multicast", "no-multicast", partial.message);
  return ok("multicast", `Our own multicast comes back on ${namesOf(telling)}`);
}
