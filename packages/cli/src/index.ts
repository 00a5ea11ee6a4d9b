// For the workspace's own fuzzing, scoreboard and API snapshot. Programs use the command's --json output.
export { toTable } from "./check/tables.ts";
export type { Command } from "./command.ts";
export { loadCommands } from "./commands/index.ts";
export { dispatch } from "./dispatch.ts";
export { packetJson, packetLines } from "./monitor/describe.ts";
export { summaryLines } from "./monitor/summary-view.ts";
export { Terminal } from "./terminal/terminal.ts";
export { printable } from "./terminal/text.ts";
