import { type PublishOptions, publish as publishService } from "@earshot/dnssd";
import { defineCommand } from "../command.ts";
import { readZone, ZONE_OPTIONS } from "../dns-zone.ts";
import { UsageError } from "../errors.ts";
import { hostAndPort, INTERFACE_OPTION, withNetwork } from "../network.ts";
import { txtOf, unlessEmpty, wholeNumber } from "../values.ts";
import { stopped } from "../waiting.ts";

export const publish = defineCommand({
  name: "publish",
  summary: "Publish a DNS-SD service until stopped",
  description: [
    "Each KEY=VALUE becomes a TXT entry; a KEY alone is a flag. If another host has the name, the service becomes " +
      '"NAME (2)". Prints a line once it is announced, and again if it is renamed. Ctrl-C withdraws it.',
  ],
  operands: ["NAME", "TYPE", "PORT", "[KEY=VALUE...]"],
  options: {
    subtype: { value: "NAME", repeatable: true, help: "Also be found under this subtype" },
    host: { value: "NAME", help: "The .local host name to use (default: this machine's, with a suffix)" },
    address: {
      value: "ADDRESS",
      repeatable: true,
      help: "With --host, publish for another machine at this address",
    },
    "no-rename": { help: "Fail if the name is taken" },
    ttl: { value: "SECONDS", help: "How long others may keep each record" },
    priority: { value: "NUMBER", help: "Of the SRV record (default: 0)" },
    weight: { value: "NUMBER", help: "Of the SRV record (default: 0)" },
    "any-type": { help: "Allow a TYPE that breaks the naming rules" },
    ...ZONE_OPTIONS,
    interface: INTERFACE_OPTION,
  },
  examples: [
    ['earshot publish "Team wiki" _http._tcp 8080 path=/wiki', "A web server on this machine"],
    [
      "earshot publish Camera _rtsp._tcp 554 --host cam.local --address 192.0.2.7",
      "A device that has no mDNS",
    ],
    [
      "earshot publish Wiki _http._tcp 80 --dns-domain example.com --dns-server 192.0.2.53 --dns-key wiki.key",
      "In a DNS zone, for every network",
    ],
  ],

  async run([name, type, portText, entries], options, context) {
    const { terminal, signal } = context;
    const port = wholeNumber("PORT", portText, 0, 65_535);
    const txt = txtOf(entries);
    const ttl = options.ttl === undefined ? undefined : wholeNumber("--ttl", options.ttl, 1, 2 ** 31 - 1);
    const priority = wholeNumber("--priority", options.priority ?? "0", 0, 65_535);
    const weight = wholeNumber("--weight", options.weight ?? "0", 0, 65_535);
    const zone = await readZone(options, context);
    if (options.address.length > 0 && options.host === undefined && zone === undefined)
      throw new UsageError("--address needs --host.");

    const publishIn = async (place: Partial<PublishOptions>): Promise<0> => {
      let onLost: (error: Error) => void = () => {};
      const lost = new Promise<Error>((resolve) => {
        onLost = resolve;
      });
      let announce = (_name: string): void => {};
      const publishing = publishService({
        ...place,
        signal,
        name,
        type,
        port,
        txt,
        ttl,
        priority,
        weight,
        anyType: options["any-type"],
        subtypes: options.subtype,
        host: options.host,
        addresses: unlessEmpty(options.address),
        onConflict: options["no-rename"] ? "fail" : "rename",
        onRename: (newName) => announce(newName),
        onLost,
      });
      const service = await terminal.progress(() => `Checking that "${name}" is free`, publishing);
      try {
        announce = (current) =>
          terminal.print([
            `Published "${current}" as ${service.type} at ${hostAndPort(service.host, service.port)}`,
          ]);
        announce(service.name);
        if (terminal.stderr.interactive) terminal.note("Ctrl-C withdraws it.");
        const error = await Promise.race([lost, stopped(signal)]);
        if (error) throw error;
        return 0;
      } finally {
        await service.close();
      }
    };
    if (zone) return publishIn({ ...zone, interfaces: unlessEmpty(options.interface) });
    return withNetwork(options.interface, context, ({ mdns }) => publishIn({ mdns }));
  },
});
