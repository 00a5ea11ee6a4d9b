import { ProcessHold } from "@earshot/async-primitives";
import { Name } from "@earshot/dns-wire";
import { sharedMdns, tellTrouble } from "@earshot/mdns";
import { invalid, LOCAL, parseName, typeName } from "../names.ts";
import { borrow, checkOptions, NETWORK_OPTIONS } from "../network.ts";
import { Lookout, thisMachine } from "../outward.ts";
import { describeServer, parseEndpoint, type Server } from "../unicast/servers.ts";
import { allowList } from "./allow-list.ts";
import { Listeners } from "./listeners.ts";
import { NameServer } from "./name-server.ts";
import type { DiscoveryProxy, DiscoveryProxyOptions } from "./options.ts";
import { ProxiedZone } from "./zone.ts";

const OPTIONS = {
  ...NETWORK_OPTIONS,
  zone: "string",
  listen: "other",
  allow: "strings",
  types: "strings",
  nameServers: "strings",
} as const;
const LOOPBACK = ["127.0.0.0/8", "::1"];
const REVERSE_ZONES = ["in-addr.arpa", "ip6.arpa"].map((zone) => Name.parse(zone));
/** Each costs a look at the routes every second. */
const MOST_ROUTES_FOLLOWED = 8;

export async function openProxy(options: DiscoveryProxyOptions): Promise<DiscoveryProxy> {
  // Ignoring a misspelt `types` would show the whole link.
  checkOptions("discoveryProxy", options, OPTIONS, () => "refuse");
  const { listen = "127.0.0.1", allow = LOOPBACK, interfaces, signal } = options;
  for (const name of ["listen", "allow", "types", "nameServers"] as const) {
    if (options[name]?.length === 0) throw invalid(`"${name}" is empty. Leave it out for its default.`);
  }
  const zone = zoneOf(options);
  const endpoints = [listen].flat().map(endpointOf);
  const allows = allowList(allow);
  const types = options.types?.map((type) => typeName(type, LOCAL));

  const { mdns, giveBack } = borrow(options, sharedMdns);
  const hold = new ProcessHold(mdns.clock);
  const server = new NameServer(mdns, { zone, types, interfaces });
  const listeners = new Listeners({
    clock: mdns.clock,
    allows,
    receive(query, client) {
      try {
        server.receive(query, client);
      } catch (error) {
        // As when the caller's stack has closed. It must not become an uncaught exception.
        tellTrouble(error);
      }
    },
  });
  const clientSide = [
    ...endpoints.map(({ address }) => address),
    ...allow.map((prefix) => prefix.replace(/\/.*/, "")),
  ];
  const lookout = new Lookout(thisMachine, clientSide.slice(0, MOST_ROUTES_FOLLOWED), mdns.clock);
  const stopLooking = lookout.listen(({ routed }) => {
    server.far.routed = routed;
  });
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => {
    stopLooking();
    server.close();
    closing ??= hold.until(listeners.close().then(giveBack));
    return closing;
  };
  const addresses: string[] = [];
  try {
    await mdns.ready({ interfaces, signal });
    for (const endpoint of endpoints) addresses.push(describeServer(await listeners.open(endpoint)));
  } catch (error) {
    await close();
    throw error;
  }
  const proxy: DiscoveryProxy = {
    zone: zone.name.toString(),
    addresses,
    ref() {
      hold.ref();
      return this;
    },
    unref() {
      hold.unref();
      return this;
    },
    close,
    [Symbol.asyncDispose]: close,
  };
  return proxy;
}

function zoneOf(options: DiscoveryProxyOptions): ProxiedZone {
  const zone = parseName("zone", options.zone);
  if (zone.labelCount === 0 || zone.endsWith(LOCAL)) {
    throw invalid("The zone must be a domain outside .local, such as office.example.com.");
  }
  if (REVERSE_ZONES.some((reverse) => zone.endsWith(reverse))) {
    throw invalid(
      `The proxy serves no reverse zone, such as ${zone}. Give a domain such as office.example.com.`,
    );
  }
  const given = options.nameServers?.map((server) => parseName("name server", server));
  // RFC 8766 6.2
  const inside = given?.find((server) => server.endsWith(zone));
  if (inside) throw invalid(`Names in ${zone} belong to the link, so the name server cannot be ${inside}.`);
  const own = zone.parent().child(thisMachine.name().slice(0, 63) || "ns");
  return new ProxiedZone(zone, (given as [Name]) ?? [own.equals(zone) ? zone.parent().child("ns-0") : own]);
}

function endpointOf(text: string): Server {
  const endpoint = parseEndpoint(text);
  if (endpoint !== undefined) return endpoint;
  throw invalid(
    `Cannot listen on ${JSON.stringify(text)}. Give an IP address and optionally a port, as in 192.0.2.1:53 or [2001:db8::1]:53.`,
  );
}
