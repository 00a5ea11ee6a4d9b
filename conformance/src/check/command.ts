// `pnpm conformance check`
import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { Name } from "@earshot/dns-wire";
import type { Family } from "@earshot/mdns";
import { CheckError, type Scenario } from "./check.ts";
import { launchCommand, openInterface, openLan } from "./live/stages.ts";
import { toJson, toPcap, toTable } from "./report.ts";
import { breaksMust, type Plan, runChecks } from "./run.ts";
import { SCENARIOS } from "./scenarios/index.ts";

export const DEFAULT_JOBS = 8;

export const CHECK_USAGE = `pnpm conformance check [OPTIONS] -- COMMAND…
  Starts COMMAND on a private LAN, once for each scenario, and judges it from the wire.
pnpm conformance check [OPTIONS] --instance NAME --interface NAME
  Runs the checks that need no restart against a device on a real link.

  --type TYPE      the service type (default _a2a._tcp)
  --family FAMILY  IPv4 (default) or IPv6
  --only NAME      a check or a scenario; may be repeated
  --jobs N         LANs at once (default ${DEFAULT_JOBS})
  --json           print JSON in place of the table
  --pcap FILE      write every packet to FILE
  Exits with 0 if every MUST holds, 1 if one is broken, and 2 if nothing could be checked.`;

const OPTIONS = {
  type: { type: "string", default: "_a2a._tcp" },
  family: { type: "string", default: "IPv4" },
  only: { type: "string", multiple: true },
  jobs: { type: "string", default: String(DEFAULT_JOBS) },
  json: { type: "boolean" },
  pcap: { type: "string" },
  instance: { type: "string" },
  interface: { type: "string" },
} as const;

interface Arguments {
  readonly plan: Plan;
  readonly json: boolean;
  readonly pcap: string | undefined;
}

const misuse = (message: string): CheckError => new CheckError("invalid-argument", message);

/** The scenarios, cut down to the checks and scenarios in `names`. */
export function select(scenarios: readonly Scenario[], names: readonly string[] | undefined): Scenario[] {
  const known = scenarios.flatMap(({ name, checks }) => [name, ...checks.map(({ id }) => id)]);
  const unknown = names?.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw misuse(`There is no check or scenario ${unknown} in this mode. See docs/checker.md.`);
  return scenarios
    .map((scenario) => {
      const isWanted = ({ id }: { id: string }): boolean =>
        names?.some((name) => name === id || name === scenario.name) ?? true;
      return { ...scenario, checks: scenario.checks.filter(isWanted) };
    })
    .filter(({ checks }) => checks.length > 0);
}

export function readArguments(args: readonly string[], cwd: string): Arguments {
  const split = args.includes("--") ? args.indexOf("--") : args.length;
  const [command, ...commandArgs] = args.slice(split + 1);
  const { values } = parseArgs({ args: args.slice(0, split), options: OPTIONS });
  const { instance, interface: device, only } = values;

  if (values.family !== "IPv4" && values.family !== "IPv6") throw misuse("--family is IPv4 or IPv6.");
  const family: Family = values.family;
  const jobs = Number(values.jobs);
  if (!Number.isInteger(jobs) || jobs < 1 || jobs > 64)
    throw misuse("--jobs is a whole number from 1 to 64.");
  const [, service] = /^(_[^.\\]{1,62}\._(?:tcp|udp))(?:\.local\.?)?$/i.exec(values.type) ?? [];
  if (service === undefined) throw misuse("--type is a service type such as _http._tcp.");
  const type = Name.parse(`${service}.local`);

  let plan: Plan;
  if (command !== undefined && instance === undefined && device === undefined) {
    const launch = launchCommand([command, ...commandArgs], cwd);
    plan = {
      scenarios: select(SCENARIOS, only),
      target: { type },
      jobs,
      open: () => openLan(launch, family),
    };
  } else if (command === undefined && instance !== undefined && device !== undefined) {
    if (instance === "" || Buffer.byteLength(instance) > 63)
      throw misuse("--instance is a name of 1 to 63 bytes.");
    const gentle = SCENARIOS.filter(({ disruptive }) => !disruptive);
    const target = { type, instance: type.child(instance.normalize()) };
    plan = { scenarios: select(gentle, only), target, jobs: 1, open: () => openInterface(device, family) };
  } else {
    throw misuse("Give either a command after --, or both --instance and --interface.");
  }
  return {
    plan,
    json: values.json === true,
    pcap: values.pcap === undefined ? undefined : resolve(cwd, values.pcap),
  };
}

export async function check(args: readonly string[], cwd: string): Promise<number> {
  const { plan, json, pcap } = readArguments(args, cwd);
  // Better to learn now than in a minute that it cannot be written. Appending nothing spares an earlier capture.
  if (pcap !== undefined) await writeFile(pcap, "", { flag: "a" });
  let done = 0;
  const onScenarioDone = (name: string): void => console.error(`${++done}/${plan.scenarios.length} ${name}`);
  const run = await runChecks({ ...plan, onScenarioDone });
  if (pcap !== undefined) await writeFile(pcap, toPcap(run));
  console.log(json ? JSON.stringify(toJson(run), null, 2) : toTable(run));
  if (run.verdicts.every(({ outcome }) => outcome === "skipped")) return 2;
  return run.verdicts.some(breaksMust) ? 1 : 0;
}
