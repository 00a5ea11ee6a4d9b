import { isIP } from "node:net";
import { deferred, quote } from "@earshot/async-primitives";
import { browse, browseDomains } from "@earshot/dnssd";
import type { Source, SourceContext } from "../agent.ts";
import { checkEveryOption, invalid } from "../arguments.ts";
import { AGENT_TYPE } from "../txt.ts";
import { dnsName } from "./dns-name.ts";
import { followServices } from "./link.ts";
import { ListedDomains } from "./listed-domains.ts";

type Servers = DnsDomainOptions["servers"];

/** In milliseconds. Slow domains go on after this, so that they cannot make the whole source time out. */
const LONGEST_START = 20_000;

/** Whom to ask about a DNS domain. */
export interface DnsDomainOptions {
  /** Each an `address` or `address:port`. The default is the system's DNS servers. */
  readonly servers?: readonly string[];
}

/**
 * The `_a2a._tcp` instances of an ordinary DNS domain, and of the domains that its `b._dns-sd._udp` lists.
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
  return { strategy: "dns", name, run: (context) => followDomain(name, servers, context) };
}

async function followDomain(domain: string, servers: Servers, context: SourceContext): Promise<void> {
  const { signal, clock } = context;
  const readyBy = clock.now() + LONGEST_START;
  const failures: Error[] = [];
  let onError = (error: Error): void => void failures.push(error);
  const services = browse(AGENT_TYPE, { domain, servers, signal, onError: (error) => onError(error) });
  // Servers that fail this question alone have no such list, as far as anyone can tell.
  const listed = browseDomains({ domain, servers, signal, onError: () => {} }).unref();
  await services.ready();
  // A domain that cannot be read must not pass for an empty one.
  if (failures.length > 0 && services.snapshot().length === 0) {
    await Promise.all([services.close(), listed.close()]);
    throw failures[0];
  }
  onError = context.report;
  for (const failure of failures) onError(failure);
  const own = deferred();
  const others = new ListedDomains(domain, servers, context);
  const cancel = clock.after(Math.max(readyBy - clock.now(), 0), context.ready);
  try {
    await Promise.all([
      followServices(services, { ...context, ready: () => own.resolve() }),
      // After the domain's own, whose first listing drops every other hit.
      own.promise.then(() => others.follow(listed, context.ready)),
    ]);
  } finally {
    cancel();
  }
}

function isServer(text: string): boolean {
  const [, bracketed, plain, port = 53] = /^(?:\[(.+)\]|([^:]+))(?::(\d+))?$/.exec(text) ?? [];
  return isIP(bracketed ?? plain ?? text) !== 0 && Number(port) >= 1 && Number(port) <= 0xffff;
}
