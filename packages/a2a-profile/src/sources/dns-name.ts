import { isIP } from "node:net";
import { domainToASCII } from "node:url";
import { quote } from "@earshot/async-primitives";
import { check, invalid } from "../arguments.ts";

const HOST_NAME = /^(?=.{1,253}$)[\w-]{1,63}(\.[\w-]{1,63})*$/;

/** A name in ordinary DNS: lower-case ASCII, with no final dot. */
export function dnsName(text: string): string {
  check("A DNS name", text, "string");
  // domainToASCII reads only as far as a URL's host would go.
  const name = /[/\\?#]/.test(text) ? "" : domainToASCII(text).replace(/\.$/, "");
  if (!HOST_NAME.test(name) || isIP(name)) {
    throw invalid(`${quote(text)} is not a DNS name such as agents.example.com.`);
  }
  if (/(^|\.)local$/.test(name)) {
    throw invalid(`${quote(text)} belongs to multicast DNS. Give a name that a DNS server answers for.`);
  }
  return name;
}
