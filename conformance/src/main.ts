// `pnpm conformance`
import { printable } from "@earshot/cli";
import { SCOREBOARD_USAGE, scoreboard } from "./scoreboard.ts";

const USAGE = `pnpm conformance check …\n  Is \`earshot check\`, from the source. See its --help.\n\n${SCOREBOARD_USAGE}`;

const [command, ...args] = process.argv.slice(2);
// pnpm runs scripts in the project's root, and says here where it was called.
process.chdir(process.env.INIT_CWD ?? ".");

if (command === "check") {
  await import("@earshot/cli/bin");
} else if (command === "--help" || args[0] === "--help") {
  console.log(USAGE);
} else if (command === "scoreboard") {
  await scoreboard(args).catch((error: Error) => {
    console.error(error.message.split("\n").map(printable).join("\n"));
    process.exitCode = 2;
  });
} else {
  console.error(USAGE);
  process.exitCode = 2;
}
