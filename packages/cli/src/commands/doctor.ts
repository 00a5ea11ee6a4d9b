import { AGENT_TYPE } from "@earshot/a2a-profile";
import { checkLocation, httpUrl, isUrl } from "../agents/locate.ts";
import { CHECK_OPTIONS, readChecks } from "../agents/trust.ts";
import { defineCommand } from "../command.ts";
import type { Check } from "../doctor/checks.ts";
import { type Diagnosis, diagnose } from "../doctor/diagnosis.ts";
import { UsageError } from "../errors.ts";
import { INTERFACE_OPTION } from "../network.ts";
import { hanging } from "../terminal/layout.ts";
import { count, type Line, styled } from "../terminal/text.ts";
import { milliseconds } from "../values.ts";

const DEFAULT_SECONDS = 3;
const HOP_WIDTH = "interfaces".length + 2;
const MARKS = {
  ok: styled("green", "ok    "),
  warning: styled("yellow", "warn  "),
  failed: styled("red", "FAIL  "),
};

export const doctor = defineCommand({
  name: "doctor",
  summary: "Find the hop at which discovery fails",
  description: [
    "Checks the interfaces, port 5353, whether our own multicast comes back and whether another machine is heard. " +
      "Then, for each agent or the one given: PTR, SRV, address, connection, TLS, card, signature and endpoint. " +
      "With --type it examines those services instead, as far as the connection.",
    "Exits 1 if a hop fails. Warnings, and a healthy network with no agents, exit 0.",
  ],
  operands: ["[NAME|URL]"],
  options: {
    ...CHECK_OPTIONS,
    type: { value: "TYPE", help: "Examine the services of this type, such as _ipp._tcp, and not agents" },
    json: { help: "Print JSON" },
    timeout: {
      value: "SECONDS",
      help: `How long to listen, and to wait at each hop (default ${DEFAULT_SECONDS})`,
    },
    interface: INTERFACE_OPTION,
  },
  examples: [
    ["earshot doctor", "Why is the list empty?"],
    ['earshot doctor "Returns v1.2"', "Why can this agent not be reached?"],
    ["earshot doctor http://localhost:8080", "Why do other machines not find my agent?"],
    ["earshot doctor --type _ipp._tcp", "Why is the printer not listed?"],
  ],

  async run([text], options, context) {
    const { terminal } = context;
    const { type = AGENT_TYPE } = options;
    if (type === AGENT_TYPE) checkLocation(text ?? "");
    else if (isUrl(text ?? "")) throw new UsageError("With --type, give the name of a service, not a URL.");
    const request = {
      target: text !== undefined && isUrl(text) ? httpUrl(text) : text,
      type,
      interfaces: options.interface,
      timeout: milliseconds("--timeout", options.timeout, DEFAULT_SECONDS),
      ...(await readChecks(options)),
    };
    const diagnosis = await terminal.progress(
      () => "Listening, then walking the hops",
      diagnose(request, context),
    );
    if (options.json) terminal.printJson(diagnosis);
    else terminal.print(report(diagnosis, type, terminal.stdout.width));
    return diagnosis.healthy ? 0 : 1;
  },
});

function report(diagnosis: Diagnosis, type: string, width: number): Line[] {
  const sections = [{ name: "Network", checks: diagnosis.network }, ...diagnosis.agents];
  return [
    ...sections.flatMap(({ name, checks }) => [
      styled("bold", name),
      ...checks.flatMap((each) => rows(each, width)),
      "",
    ]),
    summary(diagnosis, type === AGENT_TYPE ? "agent" : `${type} service`),
  ];
}

function rows({ status, hop, detail, remedy }: Check, width: number): Line[] {
  const margin = " ".repeat("  FAIL  ".length + HOP_WIDTH);
  return [
    ...hanging(["  ", MARKS[status], hop.padEnd(HOP_WIDTH)], detail, width),
    ...(remedy === null ? [] : hanging([margin], styled("cyan", remedy), width)),
  ];
}

function summary({ network, agents }: Diagnosis, noun: string): string {
  const checks = [...network, ...agents.flatMap((agent) => agent.checks)];
  const tally = (status: Check["status"]): number => checks.filter((check) => check.status === status).length;
  const warnings = tally("warning") > 0 ? `, with ${count(tally("warning"), "warning")}` : "";
  if (tally("failed") > 0) return `${count(tally("failed"), "hop")} failed${warnings}.`;
  return `Nothing failed${warnings}.${agents.length === 0 ? ` No ${noun} is advertised here.` : ""}`;
}
