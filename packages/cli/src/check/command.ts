// All of `earshot check` but its help, so that no other command has to load the checker.
import { writeFile } from "node:fs/promises";
import { breaksMust, catalogueOf, type Plan, type Run, runChecks, toCapture, toJson } from "@earshot/checker";
import type { Context } from "../command.ts";
import { messageOf, UsageError } from "../errors.ts";
import { fileFailure } from "../files.ts";
import { stopped } from "../waiting.ts";
import { toJunit } from "./junit.ts";
import { type Choices, planFor, restarts, scenariosFor } from "./plan.ts";
import { catalogueTable, toTable } from "./tables.ts";

interface Options extends Choices {
  readonly list: boolean;
  readonly json: boolean;
  readonly pcap: string | undefined;
  readonly junit: string | undefined;
}

export async function runCheck(command: string[], options: Options, context: Context): Promise<number> {
  const { terminal, signal } = context;
  if (options.list) {
    if (command.length > 0 || options.pcap || options.junit)
      throw new UsageError("--list runs nothing, so it takes no command, --pcap or --junit.");
    const catalogue = catalogueOf(scenariosFor(options));
    if (options.json) terminal.printJson(catalogue);
    else terminal.print(catalogueTable(catalogue));
    return 0;
  }
  const plan = planFor(command, options, terminal);
  if (restarts(options)) {
    terminal.warn(
      `This restarts "${options.instance}" and contests its instance and host names, and no others. ` +
        "It may rename itself and keep the new names, and its clients may lose it meanwhile.",
    );
  }
  try {
    return await play(plan, options, context);
  } catch (error) {
    // Status 1 is a verdict, so nothing else may end with it.
    signal.throwIfAborted();
    const [first = "", ...rest] = messageOf(error).split("\n");
    terminal.error(first);
    terminal.stderr.write(rest);
    return 2;
  }
}

async function play(
  plan: Plan,
  { json, pcap, junit, querier }: Options,
  { terminal, signal }: Context,
): Promise<number> {
  // Better to learn now than in a minute that it cannot be written. Appending nothing spares an earlier file.
  for (const path of [pcap, junit]) await save(path, () => "", "a");
  let done = 0;
  const onScenarioDone = (name: string): void => terminal.note(`${++done}/${plan.scenarios.length} ${name}`);
  const report = async (run: Run): Promise<void> => {
    await save(pcap, () => toCapture(run));
    await save(junit, () => toJunit(run));
    if (json) terminal.printJson(toJson(run, querier ? "querier" : "responder"));
    else terminal.print(toTable(run).split("\n"));
  };
  // The LANs end with this process.
  const running = runChecks({ ...plan, onScenarioDone, onUnfinished: report });
  const run = await Promise.race([running, stopped(signal)]);
  if (run === undefined) throw signal.reason;
  await report(run);
  if (run.verdicts.every(({ outcome }) => outcome === "skipped")) return 2;
  return run.verdicts.some(breaksMust) ? 1 : 0;
}

async function save(path: string | undefined, content: () => string | Buffer, flag = "w"): Promise<void> {
  if (path === undefined) return;
  await writeFile(path, content(), { flag }).catch((error) => {
    throw fileFailure("write", path, error);
  });
}
