// The names of RFC 6763: strict for what we publish, lenient for what we look for.
import { Name, WireError } from "@earshot/dns-wire";
import { MdnsError } from "@earshot/mdns";

export const LOCAL = Name.parse("local");

const LABEL_BYTES = 63;
const TYPE = /^(_(?:[^.\\]|\\.)+)\.(_tcp|_udp)(?:\.local)?\.?$/is;
const TRANSPORT_LABEL = /^_(tcp|udp)$/i;
/** RFC 6763 7 and RFC 6335 5.1 */
const SERVICE_LABEL = /^_(?=.{1,15}$)(?=.*[a-z])[a-z0-9]+(?:-[a-z0-9]+)*$/i;

export function invalid(message: string): MdnsError {
  return new MdnsError("invalid-argument", message);
}

function checked(what: string, make: () => Name): Name {
  try {
    return make();
  } catch (cause) {
    if (!(cause instanceof WireError)) throw cause;
    throw new MdnsError("invalid-argument", `Bad ${what}: ${cause.message}`, { cause });
  }
}

export function parseName(what: string, text: string): Name {
  if (typeof text !== "string" || text === "") throw invalid(`The ${what} must be a name.`);
  return checked(`${what} ${JSON.stringify(text)}`, () => Name.parse(text.normalize("NFC")));
}

export function domainName(domain: string | undefined): Name {
  return domain === undefined ? LOCAL : parseName("domain", domain);
}

/** `_ipp._tcp.local`. Devices do use types that break the naming rules, so only the shape is checked. */
export function typeName(type: string, domain: Name): Name {
  const [, service, transport] = TYPE.exec(type) ?? [];
  if (service === undefined || transport === undefined) {
    throw invalid(
      `${JSON.stringify(type)} is not a service type. Write it like "_http._tcp" or "_osc._udp".`,
    );
  }
  return checked("service type", () => domain.child(transport).child(Name.parse(service).label(0)));
}

/** Whether `name` begins with the two labels of a service type. */
export function isTypeName(name: Name): boolean {
  return name.labelCount >= 2 && TYPE.test(typeText(name));
}

export function publishableTypeName(type: string, domain: Name): Name {
  const name = typeName(type, domain);
  if (SERVICE_LABEL.test(name.labelText(0))) return name;
  throw invalid(
    `${JSON.stringify(type)} cannot be published: after "_" come 1 to 15 letters, digits and single inner hyphens, with at least one letter. To insist, set "anyType" (--any-type).`,
  );
}

function under(parent: Name, what: string, text: string): Name {
  if (typeof text !== "string" || text === "") throw invalid(`The ${what} must be a text that is not empty.`);
  const label = text.normalize("NFC");
  const size = Buffer.byteLength(label);
  if (size > LABEL_BYTES) throw invalid(`The ${what} is ${size} bytes in UTF-8; the most is ${LABEL_BYTES}.`);
  return checked(what, () => parent.child(label));
}

/** RFC 6763 7.1 */
export function subtypeName(subtype: string, type: Name): Name {
  return under(under(type, "subtype", "_sub"), "subtype", subtype);
}

export function instanceName(instance: string, type: Name): Name {
  return under(type, "instance name", instance);
}

/** RFC 6763 4.1.1 */
export function publishableInstanceName(instance: string, type: Name): Name {
  const name = instanceName(instance, type);
  if (name.label(0).every((byte) => byte >= 0x20 && byte !== 0x7f)) return name;
  throw invalid(`The instance name ${JSON.stringify(instance)} holds a control character.`);
}

/** python-zeroconf and systemd-resolved send `Agent v1.2` as two labels, so the instance is all before the type. */
export function splitInstanceName(name: Name): { instance: string; type: Name } {
  let instance = name.labelText(0);
  for (let type = name.parent(); type.labelCount >= 2; type = type.parent()) {
    if (TRANSPORT_LABEL.test(type.labelText(1))) return { instance, type };
    instance += `.${type.labelText(0)}`;
  }
  return { instance: name.labelText(0), type: name.parent() };
}

/** An instance's name as those peers send it, if that differs. */
export function splitAtDots(instance: Name): Name | undefined {
  const parts = instance.labelText(0).split(".");
  if (parts.length === 1 || parts.includes("")) return undefined;
  return parts.reduceRight((name, part) => name.child(part), instance.parent());
}

/** RFC 6763 9 */
export function typeListName(domain: Name): Name {
  return checked("domain", () => domain.child("_udp").child("_dns-sd").child("_services"));
}

/** RFC 6763 11 */
export function domainListName(domain: Name): Name {
  return checked("domain", () => domain.child("_udp").child("_dns-sd").child("b"));
}

/** `_ipp._tcp` for `_ipp._tcp.local`, which must have two labels or more. */
export function typeText(type: Name): string {
  const text = type.toString();
  return type.labelCount === 2 ? text : text.slice(0, -type.parent().parent().toString().length - 1);
}
