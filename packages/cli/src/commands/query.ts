import { defineCommand } from "../command.ts";
import { INTERFACE_OPTION } from "../network.ts";

export const query = defineCommand({
  name: "query",
  summary: "Ask the link for any record, and see who answers",
  description: [
    "TYPE is a name such as SRV or a number; the default is ANY. The .local of a host or a service type may be " +
      "left out, and an IP address stands for its reverse name. Exits 1 if there is no such record.",
  ],
  operands: ["NAME", "[TYPE]"],
  options: {
    json: { help: "Print JSON" },
    timeout: {
      value: "SECONDS",
      help: "How long to listen (default 3, or less once a name's owner has answered)",
    },
    interface: INTERFACE_OPTION,
  },
  examples: [
    ["earshot query _ipp._tcp PTR", "Who offers printing, and how fast do they say so?"],
    ['earshot query "Office Printer._ipp._tcp" TXT', "Read one record"],
  ],

  async run([name, type], options, context) {
    const { runQuery } = await import("../query/command.ts");
    return runQuery(name, type, options, context);
  },
});
