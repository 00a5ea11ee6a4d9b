import { txtEntries } from "@earshot/async-primitives";
import { type Mdns, resolve as resolveService, type Service } from "@earshot/dnssd";
import { defineCommand } from "../command.ts";
import { codeOf, UsageError } from "../errors.ts";
import { SERVICE_VIEW } from "../listing/service-view.ts";
import { hostAndPort, INTERFACE_OPTION, withNetwork } from "../network.ts";
import { type Column, type Definition, definitions, table } from "../terminal/layout.ts";
import { milliseconds } from "../values.ts";

const DEFAULT_SECONDS = 3;

const COLUMNS: readonly Column<{ address: string; interface: string | null }>[] = [
  { title: "ADDRESS", cell: (row) => row.address },
  { title: "INTERFACE", cell: (row) => row.interface ?? "" },
];

function localName(text: string): string {
  const name = text.replace(/\.$/, "");
  if (/\.local$/i.test(name)) return name;
  if (/^[^.:]+$/.test(name)) return `${name}.local`;
  throw new UsageError(`mDNS resolves names that end in .local, and "${text}" does not.`);
}

function details({ name, type, host, port, addresses, txtRecords = [] }: Service): Definition[] {
  return [
    ["Name", name],
    ["Type", type],
    ["Host", hostAndPort(host, port)],
    ["Addresses", ...addresses.map((each) => `${each.address} on ${each.interface}`)],
    ...txtRecords.map((txt): Definition => ["TXT", ...txtEntries(txt)]),
  ];
}

export const resolve = defineCommand({
  name: "resolve",
  summary: "Find the addresses of a .local host, or all about one service",
  description: [
    "Asks the link for the host NAME, whose .local may be left out. With a TYPE, NAME is a service: every address " +
      "is shown, and the TXT keys as they were sent. Exits 1 if nobody answers, or a record is missing.",
  ],
  operands: ["NAME", "[TYPE]"],
  options: {
    json: { help: "Print JSON" },
    timeout: { value: "SECONDS", help: `How long to wait for an answer (default ${DEFAULT_SECONDS})` },
    interface: INTERFACE_OPTION,
  },
  examples: [
    ["earshot resolve printer.local", "Where is the printer?"],
    ['earshot resolve "Office printer" _ipp._tcp', "What does it say of itself?"],
  ],

  async run([text, type], options, context) {
    const { terminal, signal } = context;
    const name = type === undefined ? localName(text) : text;
    const timeout = milliseconds("--timeout", options.timeout, DEFAULT_SECONDS);
    const ask = <Found>(question: (mdns: Mdns) => Promise<Found>): Promise<Found> =>
      withNetwork(options.interface, context, ({ mdns, assertHeard }) =>
        terminal
          .progress(() => `Asking for ${name}`, question(mdns))
          .catch((error) => {
            if (codeOf(error) === "not-found") assertHeard();
            throw error;
          }),
      );
    if (type !== undefined) {
      const service = await ask((mdns) => resolveService(name, type, { mdns, timeout, signal, whole: true }));
      if (options.json) terminal.printJson(SERVICE_VIEW.toJson(service));
      else terminal.print(definitions(details(service), terminal.stdout.width));
      return 0;
    }
    const found = await ask((mdns) => mdns.resolveHost(name, { timeout, signal }));
    const addresses = found.map((each) => ({ address: each.address, interface: each.interface }));
    if (options.json) terminal.printJson({ host: name, addresses });
    else terminal.print(table(COLUMNS, addresses, terminal.stdout.width));
    return 0;
  },
});
