import type { Service as Heard, ServiceList } from "@earshot/dnssd";
import type { Service } from "./service.ts";
import { fromTxtStrings } from "./txt.ts";

const withoutUnderscore = (label: string): string => label.replace(/^_/, "");

/** A listed service in the shape that bonjour-service gives it. Undefined if it has left the list already. */
export function toFoundService(heard: Heard, list: ServiceList): Service | undefined {
  const details = list.detailsOf(heard);
  if (details === undefined) return undefined;
  const [type, protocol] = heard.type.split(".").map(withoutUnderscore);
  // RFC 6763 6.1: one empty string is how a TXT record says nothing.
  const rawTxt = details.rawTxt.filter(({ length }) => length > 0).map((bytes) => Buffer.from(bytes));
  let lastSeen = Date.now() - Math.round(details.age);
  const found = {
    addresses: [...new Set(heard.addresses.map(({ address }) => address.replace(/%.*/s, "")))],
    subtypes: details.subtypes.map(withoutUnderscore),
    ttl: details.ttl,
    /** A refresh that changes nothing has no event, so this asks. */
    get lastSeen(): number {
      const age = list.detailsOf(heard)?.age;
      if (age !== undefined) lastSeen = Date.now() - Math.round(age);
      return lastSeen;
    },
    set lastSeen(time: number) {
      lastSeen = time;
    },
    name: heard.name,
    fqdn: `${heard.name}.${heard.type}.local`,
    host: heard.host,
    referer: { ...details.sender },
    port: heard.port,
    type,
    protocol,
    rawTxt,
    txt: fromTxtStrings(rawTxt),
  };
  // As in bonjour-service, it is typed as a `Service` and is a plain object.
  return found as Service;
}
