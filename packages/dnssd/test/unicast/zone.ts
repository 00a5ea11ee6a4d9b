import { Name } from "@earshot/dns-wire";

export const TYPE = "_a2a._tcp.example.com";
export const HOST = "host.example.com";

const header = (name, type, ttl) => ({ name: Name.parse(name), type, class: 1, cacheFlush: false, ttl });

export const a = (name, address, ttl = 60) => ({ ...header(name, "A", ttl), address });
export const cname = (name, target, ttl = 60) => ({
  ...header(name, "CNAME", ttl),
  target: Name.parse(target),
});
export const ptr = (label, ttl = 60) => ({
  ...header(TYPE, "PTR", ttl),
  target: Name.parse(TYPE).child(label),
});
export const srv = (label, port, ttl = 60) => ({
  ...header(`${label}.${TYPE}`, "SRV", ttl),
  priority: 0,
  weight: 0,
  port,
  target: Name.parse(HOST),
});

/** Two root names, then five numbers, of which the last is the TTL of a denial. */
export function soa(ttl, minimum) {
  const data = Buffer.alloc(22);
  data.writeUInt32BE(minimum, 18);
  return { ...header("example.com", 6, ttl), data };
}

/** An event in a few words. */
export function summary({ type, record, reason }) {
  const data = record.address ?? record.port ?? record.target.labelText(0);
  return [type, data, reason].filter(Boolean).join(" ");
}
