// The question that the operands of `earshot query` stand for.
import { isIP } from "node:net";
import { addressBytes } from "@earshot/capture";
import { Name, type Question, typeNamed, WireError } from "@earshot/dns-wire";
import { UsageError } from "../errors.ts";

export function questionOf(text: string, typeText = "ANY"): Question {
  const type = typeNamed(typeText);
  if (type === undefined)
    throw new UsageError(`TYPE is a name such as A, PTR, SRV or TXT, or a number; not "${typeText}".`);
  try {
    return { name: nameOf(text.normalize()), type, class: 1, unicastResponse: false };
  } catch (error) {
    throw error instanceof WireError ? new UsageError(`"${text}" is no DNS name: ${error.message}.`) : error;
  }
}

function nameOf(text: string): Name {
  const [address = ""] = text.split("%");
  if (isIP(address)) return reverseName(Buffer.from(addressBytes(address)));
  const name = Name.parse(text);
  if (name.labelCount === 0) throw new UsageError("NAME is empty.");
  // RFC 6762 21: any other name of several labels is not taken to be under .local.
  const isShort = !text.endsWith(".") && (name.labelCount === 1 || /\._(tcp|udp)$/i.test(text));
  return isShort ? Name.parse(`${text}.local`) : name;
}

function reverseName(address: Buffer): Name {
  const [parts, zone] =
    address.length === 4 ? [[...address], "in-addr"] : [[...address.toString("hex")], "ip6"];
  return Name.parse(`${parts.reverse().join(".")}.${zone}.arpa`);
}
