import { isIP } from "node:net";
import { checkEveryOption, invalid, quote } from "@earshot/agent-directory/internal";
import { browse } from "@earshot/dnssd";
import type { Source } from "../agent.ts";
import { SERVICE_TYPE } from "../txt.ts";
import { dnsName } from "./dns-name.ts";
import { followServices } from "./link.ts";

/** Whom to ask about a DNS domain. */
export interface DnsDomainOptions {
  /** Each an `address` or `address:port`. The default is the system's DNS servers. */
  readonly servers?: readonly string[];
}

/**
 * The `_a2a._tcp` instances of an ordinary DNS domain. `zoneRecords` gives the records to publish.
 *
 * @example
 * discover({ sources: [dnsDomain("agents.example.com")] });
 */
export function dnsDomain(domain: string, options: DnsDomainOptions = {}): Source {
  checkEveryOption("dnsDomain", options, { servers: "strings" });
  const { servers } = options;
  const name = dnsName(domain);
  // A run would say so too, but be retried for ever.
  if (servers?.length === 0) throw invalid("servers is empty. Leave it out to use the system's DNS servers.");
  const mistake = servers?.find((server) => !isServer(server));
  if (mistake !== undefined) throw invalid(`Give a DNS server by its IP address, not as ${quote(mistake)}.`);
  return {
    strategy: "dns",
    name,
    async run(context) {
      const failures: Error[] = [];
      let onError = (error: Error): void => void failures.push(error);
      const { signal } = context;
      const services = browse(SERVICE_TYPE, {
        domain: name,
        servers,
        signal,
        onError: (error) => onError(error),
      });
      await services.ready();
      // A domain that cannot be read must not pass for an empty one.
      if (failures.length > 0 && services.snapshot().length === 0) {
        await services.close();
        throw failures[0];
      }
      onError = context.report;
      for (const failure of failures) onError(failure);
      await followServices(services, context);
    },
  };
}

function isServer(text: string): boolean {
  const [, bracketed, plain, port = 53] = /^(?:\[(.+)\]|([^:]+))(?::(\d+))?$/.exec(text) ?? [];
  return isIP(bracketed ?? plain ?? text) !== 0 && Number(port) >= 1 && Number(port) <= 0xffff;
}
