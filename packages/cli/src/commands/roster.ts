import { ROSTER_COLUMNS } from "../agents/roster-view.ts";
import { ROSTER_OPTION, rosterAt } from "../agents/trust.ts";
import { defineCommand } from "../command.ts";
import { table } from "../terminal/layout.ts";

export const roster = defineCommand({
  name: "roster",
  summary: "Show the agents that were admitted",
  description: ['Reads the file alone. "earshot list" shows which of them are there, and admitted still.'],
  operands: [],
  options: { roster: ROSTER_OPTION, json: { help: "Print JSON, with each pin and approved card" } },
  examples: [["earshot roster --roster team.json", "A roster that programs read with openRoster()"]],

  async run(_, options, context) {
    const { terminal } = context;
    const opened = await rosterAt(options.roster, context);
    const entries = await opened.entries();
    if (options.json) terminal.printJson(entries);
    else if (entries.length > 0) terminal.print(table(ROSTER_COLUMNS, entries, terminal.stdout.width));
    else terminal.note(`Nobody is on the roster ${opened.path}. "earshot admit" adds an agent.`);
    return 0;
  },
});
