import { BlockList, isIP } from "node:net";
import { hostname } from "node:os";
import { ProcessHold } from "@earshot/async-primitives";
import type { Name } from "@earshot/dns-wire";
import { sharedMdns } from "@earshot/mdns";
import { invalid, LOCAL, parseName, typeName } from "../names.ts";
import { borrow, checkOptions, NETWORK_OPTIONS } from "../network.ts";
import { tellTrouble } from "../trouble.ts";
import { describeServer, parseEndpoint, type Server } from "../unicast/servers.ts";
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
const MOST_REMEMBERED_CLIENTS = 4096;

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
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => {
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
  const given = options.nameServers?.map((server) => parseName("name server", server));
  // RFC 8766 6.2
  const inside = given?.find((server) => server.endsWith(zone));
  if (inside) throw invalid(`Names in ${zone} belong to the link, so the name server cannot be ${inside}.`);
  const own = zone.parent().child(hostname().replace(/\..*/, "").slice(0, 63) || "ns");
  return new ProxiedZone(zone, (given as [Name]) ?? [own.equals(zone) ? zone.parent().child("ns-0") : own]);
}

function endpointOf(text: string): Server {
  const endpoint = parseEndpoint(text);
  if (endpoint !== undefined) return endpoint;
  throw invalid(
    `Cannot listen on ${JSON.stringify(text)}. Give an IP address and optionally a port, as in 192.0.2.1:53 or [2001:db8::1]:53.`,
  );
}

function allowList(prefixes: readonly string[]): (address: string) => boolean {
  const familyOf = (address: string): "ipv4" | "ipv6" => (address.includes(":") ? "ipv6" : "ipv4");
  // One list would let `::/0` match IPv4 clients too.
  const lists = { ipv4: new BlockList(), ipv6: new BlockList() };
  for (const prefix of prefixes) {
    const [, address = "", length] = /^([^/%]+)(?:\/(\d{1,3}))?$/.exec(prefix) ?? [];
    const bits = isIP(address) === 4 ? 32 : 128;
    if (!isIP(address) || Number(length ?? bits) > bits) {
      throw invalid(
        `Cannot allow ${JSON.stringify(prefix)}. Give an address or a prefix, such as 10.8.0.0/24.`,
      );
    }
    lists[familyOf(address)].addSubnet(address, Number(length ?? bits), familyOf(address));
  }
  // A check costs more than a whole cached answer.
  const verdicts = new Map<string, boolean>();
  return (address) => {
    let verdict = verdicts.get(address);
    if (verdict === undefined) {
      verdict = lists[familyOf(address)].check(address.replace(/%.*/, ""), familyOf(address));
      if (verdicts.size >= MOST_REMEMBERED_CLIENTS) verdicts.clear();
      verdicts.set(address, verdict);
    }
    return verdict;
  };
}
