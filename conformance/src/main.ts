// `pnpm conformance`
import { CHECK_USAGE, check } from "./check/command.ts";
import { printable } from "./check/report.ts";
import { SCOREBOARD_USAGE, scoreboard } from "./check/scoreboard.ts";

const USAGE = `${CHECK_USAGE}\n\n${SCOREBOARD_USAGE}`;

async function main([command, ...args]: readonly string[]): Promise<number> {
  if (command === "--help" || args[0] === "--help") {
    console.log(USAGE);
    return 0;
  }
  // pnpm runs scripts in the project's root, and says here where it was called.
  const cwd = process.env.INIT_CWD ?? process.cwd();
  if (command === "check") return check(args, cwd);
  if (command === "scoreboard") return scoreboard(args, cwd);
  console.error(USAGE);
  return 2;
}

process.exitCode = await main(process.argv.slice(2)).catch((error: Error) => {
  console.error(printable(error.message));
  return 2;
});
