import type { Name, ResourceRecord } from "@earshot/dns-wire";
import { invalid } from "./names.ts";

/**
 * The zone-file lines (RFC 1035 5.1) for a service's PTR, SRV, TXT and address records. Every name is absolute.
 *
 * @example
 * zoneText(serviceRecords({ name: "Printer", type: "_ipp._tcp", port: 631, host: "p.example.com", domain: "example.com" }));
 */
export function zoneText(records: readonly ResourceRecord[]): string {
  return records
    .map((each) => `${nameText(each.name)} ${each.ttl} IN ${each.type} ${dataText(each)}\n`)
    .join("");
}

function dataText(record: ResourceRecord): string {
  if (record.type === "PTR") return nameText(record.target);
  if (record.type === "SRV")
    return `${record.priority} ${record.weight} ${record.port} ${nameText(record.target)}`;
  if (record.type === "TXT")
    return record.strings.map((bytes) => `"${escaped(bytes, /[\w ./=+:-]/)}"`).join(" ");
  if ((record.type === "A" || record.type === "AAAA") && /^[\da-f:.]+$/i.test(record.address))
    return record.address;
  throw invalid(`This ${record.type} record is not one of a service's PTR, SRV, TXT and address records.`);
}

function nameText(name: Name): string {
  return Array.from(
    { length: name.labelCount },
    (_, index) => `${escaped(name.label(index), /[\w-]/)}.`,
  ).join("");
}

/** `\DDD` for every byte that is not plain: a name may hold `;`, `(`, `$` or `@`, which all mean something here. */
function escaped(bytes: Uint8Array, plain: RegExp): string {
  return Array.from(bytes, (byte) => {
    const character = String.fromCharCode(byte);
    return plain.test(character) ? character : `\\${String(byte).padStart(3, "0")}`;
  }).join("");
}
