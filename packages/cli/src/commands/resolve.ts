import { defineCommand } from "../command.ts";
import { codeOf, UsageError } from "../errors.ts";
import { INTERFACE_OPTION, withNetwork } from "../network.ts";
import { type Column, table } from "../terminal/layout.ts";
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

export const resolve = defineCommand({
  name: "resolve",
  summary: "Find the addresses of a .local host",
  description: ["Asks the link for HOST, whose .local may be left out. Exits 1 if nobody answers."],
  operands: ["HOST"],
  options: {
    json: { help: "Print JSON" },
    timeout: { value: "SECONDS", help: `How long to wait for an answer (default ${DEFAULT_SECONDS})` },
    interface: INTERFACE_OPTION,
  },
  examples: [["earshot resolve printer.local", "Where is the printer?"]],

  async run([text], options, context) {
    const { terminal, signal } = context;
    const host = localName(text);
    const timeout = milliseconds("--timeout", options.timeout, DEFAULT_SECONDS);
    const found = await withNetwork(options.interface, context, async ({ mdns, assertHeard }) => {
      try {
        return await terminal.progress(
          () => `Asking for ${host}`,
          mdns.resolveHost(host, { timeout, signal }),
        );
      } catch (error) {
        if (codeOf(error) === "not-found") assertHeard();
        throw error;
      }
    });
    const addresses = found.map((each) => ({ address: each.address, interface: each.interface }));
    if (options.json) terminal.printJson({ host, addresses });
    else terminal.print(table(COLUMNS, addresses, terminal.stdout.width));
    return 0;
  },
});
