import { MdnsError } from "@earshot/a2a-profile";
import { LinkHealth, serveConsole } from "@earshot/console";
import { SEARCH_OPTIONS } from "../agents/search.ts";
import { sourcesOf } from "../agents/sources.ts";
import { admitting, readChecks, rosterAt } from "../agents/trust.ts";
import { defineCommand } from "../command.ts";
import { Failure } from "../errors.ts";
import { withStack } from "../network.ts";
import { unlessEmpty, wholeNumber } from "../values.ts";
import { stopped } from "../waiting.ts";

export const operatorConsole = defineCommand({
  name: "console",
  summary: "Inspect, admit and revoke agents in a browser",
  description: [
    "Serves a page on loopback until it is stopped. The first line of output is the page's URL. " +
      "That holds this run's token: whoever has it and can reach this machine's loopback can change the roster.",
    'It finds and checks agents as "earshot list" does, with the same options and environment variables.',
  ],
  operands: [],
  options: {
    port: { value: "N", help: "Listen on this port (default: any free one)" },
    ...SEARCH_OPTIONS,
  },
  examples: [
    ["earshot console", "The agents on the link, and your roster"],
    [
      "earshot console --port 7353 --keys keys.json --roster team.json",
      "Verify signatures, and edit another roster",
    ],
  ],

  async run(_, options, context) {
    const { terminal } = context;
    const port = wholeNumber("--port", options.port ?? "0", 0, 65_535);
    const checks = await readChecks(options);
    const sources = sourcesOf(options, checks.ca, context);
    const roster = await rosterAt(options.roster, context);
    const link = new LinkHealth();

    const serve = async (): Promise<0> => {
      const settings = {
        ...admitting(roster, checks, options.keys, context),
        interfaces: unlessEmpty(options.interface),
        sources,
        roster,
        link,
        port,
      };
      const server = await serveConsole(settings).catch((error) => {
        if (error.syscall !== "listen") throw error;
        const why = error.code === "EADDRINUSE" ? "another program has it" : error.message;
        throw new Failure(`Cannot listen on port ${port}: ${why}. Choose another, or leave out --port.`);
      });
      terminal.print([server.url]);
      terminal.note("Open that link in a browser on this machine. Ctrl-C stops the console.");
      await stopped(context.signal);
      await server.close();
      return 0;
    };
    if (options["no-link"]) return serve();
    // The failures of sources come this way too, and the list itself says when those end.
    const onTrouble = (error: Error): void => {
      if (error instanceof MdnsError) link.report(error);
    };
    return withStack(options.interface, context, onTrouble, (mdns) => {
      link.mdns = mdns;
      return serve();
    });
  },
});
