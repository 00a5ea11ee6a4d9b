import { isIP, SocketAddress } from "node:net";
import type { SeenPacket } from "@earshot/capture";
import { type Entry, entriesOf, namesIn, serviceTypeOf } from "@earshot/checker";
import { typeNamed } from "@earshot/dns-wire";
import { UsageError } from "../errors.ts";

type Test = (packet: SeenPacket) => boolean;

const MOST_HOST_ADDRESSES = 64;

/** A packet passes if, of each option that is given, it matches one value. */
export function packetFilter({
  host,
  type,
  name,
}: Readonly<Record<"host" | "type" | "name", string[]>>): Test {
  const groups = [host.map(byHost), type.map(byType), name.map(byName)].filter((tests) => tests.length > 0);
  return (packet) => groups.every((tests) => tests.some((test) => test(packet)));
}

const anyEntry =
  (test: (entry: Entry) => boolean): Test =>
  ({ message }) =>
    entriesOf(message).some(test);

/** A name stands for the addresses that the packets so far have given it. */
function byHost(text: string): Test {
  const [literal = ""] = text.split("%");
  const version = isIP(literal);
  const addresses = new Set<string>();
  if (version)
    addresses.add(new SocketAddress({ address: literal, family: version === 4 ? "ipv4" : "ipv6" }).address);
  else if (!/^[^.:/]+(\.local\.?)?$/i.test(text))
    throw new UsageError(`--host takes an IP address or a .local name, not "${text}".`);
  const name = version ? undefined : `${text.split(".")[0]}.local`.toLowerCase();
  return ({ message, from, to }) => {
    for (const entry of name ? entriesOf(message) : []) {
      if (
        "address" in entry &&
        entry.name.toString().toLowerCase() === name &&
        addresses.size < MOST_HOST_ADDRESSES
      )
        addresses.add(entry.address);
    }
    return addresses.has(from.address) || addresses.has(to.address);
  };
}

function byType(text: string): Test {
  const recordType = typeNamed(text);
  if (recordType !== undefined) return anyEntry(({ type }) => type === recordType);
  const serviceType = /^(_[^.]+\._(?:tcp|udp))(\.local\.?)?$/.exec(text.toLowerCase())?.[1];
  if (serviceType)
    return anyEntry((entry) => namesIn(entry).some((name) => serviceTypeOf(name) === serviceType));
  throw new UsageError(
    `--type takes a service type such as _ipp._tcp or a record type such as SRV, not "${text}".`,
  );
}

function byName(text: string): Test {
  // People type a dot in a name as they see it on the device, or as it is printed here.
  const plain = (name: string): string => name.replaceAll("\\", "").toLowerCase();
  const part = plain(text.normalize()).replace(/\.local\.$/, ".local");
  return anyEntry((entry) => namesIn(entry).some((name) => plain(name.toString()).includes(part)));
}
