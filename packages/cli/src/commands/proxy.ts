import { discoveryProxy } from "@earshot/dnssd";
import { defineCommand } from "../command.ts";
import { UsageError } from "../errors.ts";
import { INTERFACE_OPTION, withNetwork } from "../network.ts";
import { unlessEmpty } from "../values.ts";
import { stopped } from "../waiting.ts";

export const proxy = defineCommand({
  name: "proxy",
  summary: "Answer DNS queries for a zone from this link's mDNS",
  description: [
    "A Discovery Proxy (RFC 8766). Delegate the zone to it, or point a VPN's DNS at it, and any DNS-SD client " +
      "sees this link's services and agents. Other zones, and clients outside --allow, are refused.",
  ],
  operands: [],
  options: {
    zone: { value: "DOMAIN", help: "The zone that stands for .local (needed)" },
    listen: { value: "ADDRESS", repeatable: true, help: "Where to answer (default 127.0.0.1:53)" },
    allow: { value: "PREFIX", repeatable: true, help: "Answer these clients (default: loopback alone)" },
    type: { value: "TYPE", repeatable: true, help: "Show only services of this type, and their hosts" },
    "name-server": { value: "HOST", repeatable: true, help: "The name that the zone is delegated to" },
    interface: INTERFACE_OPTION,
  },
  examples: [
    [
      "earshot proxy --zone office.example.com --listen 192.0.2.1:53 --allow 10.8.0.0/24",
      "Show this link to a VPN",
    ],
    [
      "earshot proxy --zone office.example.com --listen 127.0.0.1:5300 --type _a2a._tcp",
      "Try it, for agents",
    ],
  ],

  async run(_, options, context) {
    const { terminal, signal } = context;
    const { zone } = options;
    if (zone === undefined)
      throw new UsageError("Name the zone to answer for, as in --zone office.example.com.");
    return withNetwork(options.interface, context, async ({ mdns }) => {
      const running = await discoveryProxy({
        mdns,
        signal,
        zone,
        listen: unlessEmpty(options.listen),
        allow: unlessEmpty(options.allow),
        types: unlessEmpty(options.type),
        nameServers: unlessEmpty(options["name-server"]),
      });
      try {
        const links = mdns.links.map(({ name }) => name).join(", ");
        terminal.print([`Answering for ${running.zone} at ${running.addresses.join(", ")} from ${links}`]);
        if (options.allow.length === 0)
          terminal.note("Only loopback may ask. Name other clients with --allow.");
        await stopped(signal);
        return 0;
      } finally {
        await running.close();
      }
    });
  },
});
