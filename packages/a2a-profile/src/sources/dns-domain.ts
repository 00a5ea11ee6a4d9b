import { isIP } from "node:net";
import { browse } from "@earshot/dnssd";
import { AgentError, quote } from "../errors.ts";
import { SERVICE_TYPE } from "../txt.ts";
import { dnsName } from "./dns-name.ts";
import { followServices } from "./link.ts";
import type { Source } from "./source.ts";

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
export function dnsDomain(domain: string, { servers }: DnsDomainOptions = {}): Source {
  const name = dnsName(domain);
  // A run would say so too, but be retried for ever.
  const mistake = servers?.find((server) => !isIP(server) && !isIP(server.replace(/^\[|\]?(:\d+)?$/g, "")));
  if (mistake !== undefined) {
    throw new AgentError(
      "invalid-argument",
      `Give a DNS server by its IP address, not as ${quote(mistake)}.`,
    );
  }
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
