// The options that name a DNS zone to register in.
import { type MdnsError, type TsigKey, tsigKey } from "@earshot/dnssd";
import type { Context, Values } from "./command.ts";
import { UsageError } from "./errors.ts";
import { fileFailure, readText } from "./files.ts";

export const ZONE_OPTIONS = {
  "dns-domain": { value: "DOMAIN", help: "Register in this domain by DNS UPDATE, instead of on the link" },
  "dns-server": { value: "ADDRESS", repeatable: true, help: "The primary DNS server of that domain" },
  "dns-key": { value: "FILE", help: "The TSIG key, as tsig-keygen or keymgr -t writes it" },
} as const;

export interface DnsZone {
  readonly domain: string;
  readonly servers: readonly string[];
  readonly tsig: TsigKey;
  onError(error: MdnsError): void;
}

/** Undefined when none of the options is given. */
export async function readZone(
  options: Values<typeof ZONE_OPTIONS>,
  { terminal }: Context,
): Promise<DnsZone | undefined> {
  const { "dns-domain": domain, "dns-server": servers, "dns-key": path } = options;
  const given = { "--dns-domain": domain, "--dns-server": servers[0], "--dns-key": path };
  const missing = Object.entries(given).flatMap(([flag, value]) => (value === undefined ? flag : []));
  if (missing.length === 3) return undefined;
  if (domain === undefined || path === undefined || servers.length === 0) {
    throw new UsageError(`Updating a DNS zone also needs ${missing.join(" and ")}.`);
  }
  // The message that a file is missing would repeat the secret.
  if (/^hmac-[\w.-]+:.+:|[:\s"][a-z\d+/]{20,}=/i.test(path)) {
    throw new UsageError("--dns-key takes a file, not the key: other users can read a command line.");
  }
  const text = await readText("TSIG key file", path);
  try {
    return { domain, servers, tsig: tsigKey(text), onError: ({ message }) => terminal.warn(message) };
  } catch (error) {
    throw fileFailure("use the TSIG key file", path, error);
  }
}
