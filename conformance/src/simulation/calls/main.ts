// The long simulation of calls: pnpm simulate:calls [--seed N] [--runs N]
import { runFromCommandLine } from "../command-line.ts";
import { simulate } from "./simulate.ts";

await runFromCommandLine(simulate);
