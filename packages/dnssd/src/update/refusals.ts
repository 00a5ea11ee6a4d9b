// Why a server will not do as it is asked, in words that name the setting. Trying again will not help with any.
import { type Name, type ResourceRecord, ResponseCode, responseCodeText } from "@earshot/dns-wire";
import { MdnsError } from "@earshot/mdns";
import { FUDGE, type SharedSecret, type Verdict } from "./tsig.ts";

export interface Parties {
  /** As `address:port`. */
  readonly server: string;
  readonly key: SharedSecret;
  readonly domain: Name;
}

/** BIND's default `max-records-per-type`. */
export const BIND_MOST_RECORDS = 100;

const hasLabel = (name: Name, pattern: RegExp): boolean =>
  Array.from({ length: name.labelCount }, (_, index) => name.labelText(index)).some((label) =>
    pattern.test(label),
  );

/** By default PowerDNS answers SERVFAIL to a question with any other byte in its name. */
export const needs8BitDns = (name: Name): boolean => hasLabel(name, /[^\w*./@ \\:-]/);

export function keyRefusal(
  verdict: Verdict,
  time: number,
  { server, key, domain }: Parties,
): MdnsError | undefined {
  if (verdict.status === "unknown-key") {
    const message = `The DNS server ${server} does not accept the key "${key.name}". Check that it has a key of that name with ${key.algorithm}, and lets it update ${domain}.`;
    return new MdnsError("key-rejected", message);
  }
  if (verdict.status === "wrong-secret") {
    const message = `The DNS server ${server} has another secret for the key "${key.name}". Give both the same key file.`;
    return new MdnsError("key-rejected", message);
  }
  if (verdict.status !== "wrong-time") return undefined;
  const skew = verdict.time - time;
  const message = `This machine's clock is ${Math.abs(skew)} s ${skew > 0 ? "behind" : "ahead of"} that of ${server}, and a signed update allows ${FUDGE} s. Set the clocks right.`;
  return new MdnsError("clock-skew", message);
}

/** `code` is undefined for an answer that is not authoritative. */
export function zoneRefusal(
  code: number | undefined,
  changes: readonly ResourceRecord[],
  { server, key, domain }: Parties,
): MdnsError {
  const what = code === undefined ? "does not hold the zone of" : `answered ${responseCodeText(code)} for`;
  const host = changes.find((record) => record.type === "SRV")?.target;
  const advice =
    code === ResponseCode.REFUSED && host !== undefined && hasLabel(host, /[^a-z\d-]|^-|-$/i)
      ? `BIND's check-names refuses the host ${host}. Choose one of letters, digits and inner hyphens.`
      : `Check that it is the zone's primary, and that its update-policy or acl lets the key "${key.name}" change every name in the domain.`;
  return new MdnsError("update-refused", `The DNS server ${server} ${what} ${domain}. ${advice}`);
}

export function crowdedRefusal(name: Name, count: number): MdnsError {
  const message = `The DNS server answered SERVFAIL to one more PTR record at ${name}, which has ${count}. In BIND, raise max-records-per-type on the primary and its secondaries. Past about 1,700, spread the services over several domains.`;
  return new MdnsError("update-refused", message);
}

export function oddNameRefusal(name: Name): MdnsError {
  const message = `The DNS server answers SERVFAIL for ${name}, though not for its zone. In PowerDNS, set 8bit-dns=yes. Or choose a name that is free, of ASCII letters, digits, spaces and hyphens.`;
  return new MdnsError("update-refused", message);
}
