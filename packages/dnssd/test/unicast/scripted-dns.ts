import { decode, encode, Name } from "@earshot/dns-wire";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { createUnicastSource } from "../../src/unicast/source.ts";
import { summary } from "./zone.ts";

/**
 * A source on virtual time. `dns.reply` gives the fields of each reply, or nothing for silence.
 * With null for `servers` it asks the system's.
 */
export function scriptedDns(reply, servers = ["192.0.2.1"]) {
  const network = new VirtualNetwork({ seed: 1 });
  const start = network.now;
  const dns = {
    reply,
    network,
    queries: [],
    errors: [],
    seconds: (count) => network.advance(count * 1000),
    askedAt: () => dns.queries.map(({ second }) => second),
    watch(name, type) {
      const events = [];
      dns.source.listen(Name.parse(name), type, (event) => events.push(summary(event)));
      return events;
    },
    source: createUnicastSource({
      servers: servers ?? undefined,
      clock: network.clock,
      onError: (error) => dns.errors.push(error),
      exchange: (query, signal) =>
        new Promise((resolve, reject) => {
          dns.queries.push({ ...query, second: (network.now - start) / 1000 });
          signal.addEventListener("abort", () => reject(signal.reason));
          const fields = dns.reply(query);
          if (fields) resolve(decode(encode({ response: true, authoritative: true, ...fields })));
        }),
    }),
  };
  return dns;
}
