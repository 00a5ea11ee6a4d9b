// `pnpm conformance scoreboard`: the checks of mDNS and DNS-SD, run on Earshot and its peers.
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import type { PrintedLine } from "@earshot/checker";
import {
  a2a,
  DEFAULT_JOBS,
  type Launcher,
  launchCommand,
  openLan,
  QUERIER_SCENARIOS,
  type Role,
  type Run,
  recordOutput,
  resultOf,
  runChecks,
  SCENARIOS,
  select,
  toCapture,
  toJson,
  totalsOf,
  type Verdict,
} from "@earshot/checker";
import { toTable } from "@earshot/cli";
import { Name } from "@earshot/dns-wire";
import {
  DOWNLOADS,
  earshot,
  npmDnssd,
  PEERS,
  type Peer,
  type PeerPublication,
  type PeerSession,
} from "./peers/index.ts";

export const SCOREBOARD_USAGE = `pnpm conformance scoreboard [--querier] [--only NAME] [--out FOLDER] [STACK…]
  Checks Earshot and its peers, or the stacks named, and prints a Markdown table. --querier checks browsing.
  With --out, writes each stack's table, JSON and pcap there.`;

const SERVICE = { name: "Checked Service", type: "_http._tcp", port: 8080, txt: ["path=/"] };

interface Stack extends Pick<Peer, "name" | "missing" | "lacks"> {
  launcher(role: Role, onVersion: (version: string) => void): Launcher;
}

/** It reads its services from files, so it is run as a command and has no adapter. */
const debianMdnsd: Stack = {
  name: "mdnsd",
  lacks: ["browse"],
  missing: existsSync(resolve(DOWNLOADS, "mdnsd")) ? undefined : "run .ci/install-peers",
  launcher() {
    const wrapper = fileURLToPath(new URL("../test/check/with-mdnsd", import.meta.url));
    return launchCommand([wrapper, SERVICE.name, SERVICE.type, String(SERVICE.port), ...SERVICE.txt]);
  },
};

const STACKS: readonly Stack[] = [
  ...[earshot, ...PEERS, npmDnssd].map((peer) => ({ ...peer, launcher: launchPeer.bind(undefined, peer) })),
  debianMdnsd,
];

interface Score {
  readonly title: string;
  readonly run: Run;
}

function launchPeer(peer: Peer, role: Role, onVersion: (version: string) => void): Launcher {
  return (host) => {
    const output: PrintedLine[] = [];
    let session: PeerSession | undefined;
    let publication: PeerPublication | undefined;
    let failure: string | undefined;
    peer.start(host).then(
      (started) => {
        session = started;
        onVersion(session.version);
        recordOutput(session.adapter, output);
        if (role === "querier") session.browse(SERVICE.type);
        else publication = session.publish(SERVICE);
      },
      (error: Error) => {
        failure = error.message;
      },
    );
    return {
      get failure() {
        if (session?.adapter.running === false) return session.adapter.failure("ended").message;
        return failure ?? publication?.refusal;
      },
      get hasEnded() {
        return session?.adapter.running === false;
      },
      output,
      stop: () => publication?.withdraw(),
    };
  };
}

function toMarkdown(scores: readonly Score[]): string {
  const row = (...cells: string[]): string => `| ${cells.join(" | ")} |`;
  const cell = (verdict: Verdict): string =>
    ({ pass: "pass", fail: "**fail**", warn: "warn", skip: "–" })[resultOf(verdict)];
  const checks = (scores[0]?.run.verdicts ?? []).flatMap(({ id, level }, index) => {
    const cells = scores.map(({ run }) => cell(run.verdicts[index] as Verdict));
    return cells.every((each) => each === "pass") ? [] : [row(`\`${id}\``, level, ...cells)];
  });
  const totals = Object.entries({
    Passed: "pass",
    Failed: "fail",
    Warned: "warn",
    Skipped: "skip",
  } as const).map(([title, result]) =>
    row(`**${title}**`, "", ...scores.map(({ run }) => String(totalsOf(run)[result]))),
  );
  const titles = ["Check", "Level", ...scores.map(({ title }) => title)];
  return [row(...titles), row(...titles.map(() => "---")), ...totals, ...checks].join("\n");
}

function stackNamed(name: string): Stack {
  const stack = STACKS.find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (stack !== undefined) return stack;
  throw new Error(`${name} is not one of ${STACKS.map((each) => each.name).join(", ")}.`);
}

export async function scoreboard(args: readonly string[]): Promise<void> {
  const options = {
    querier: { type: "boolean" },
    only: { type: "string", multiple: true },
    out: { type: "string" },
  } as const;
  const { values, positionals } = parseArgs({ args: [...args], options, allowPositionals: true });
  const stacks = positionals.length > 0 ? positionals.map(stackNamed) : STACKS;
  const scenarios = select(
    values.querier ? QUERIER_SCENARIOS : SCENARIOS.filter(({ name }) => name !== a2a.name),
    values.only,
  );
  const out = values.out;
  if (out !== undefined) await mkdir(out, { recursive: true });

  const role = values.querier ? "querier" : "responder";
  const scores: Score[] = [];
  for (const stack of stacks) {
    const obstacle =
      stack.missing ?? (values.querier && stack.lacks.includes("browse") && "it cannot browse");
    console.error(obstacle ? `${stack.name}: not run, ${obstacle}` : `${stack.name}…`);
    if (obstacle) continue;
    let title = stack.name;
    const launch = stack.launcher(role, (version) => {
      title = `${stack.name} ${version}`;
    });
    const target = { type: Name.parse(`${SERVICE.type}.local`) };
    const run = await runChecks({
      scenarios,
      target,
      jobs: DEFAULT_JOBS,
      open: (scenario) => openLan(launch, "IPv4", scenario),
    });
    scores.push({ title, run });
    if (out === undefined) continue;
    const files = {
      txt: `${toTable(run)}\n`,
      json: JSON.stringify(toJson(run, role), null, 2),
      pcap: toCapture(run),
    };
    for (const [suffix, data] of Object.entries(files))
      await writeFile(resolve(out, `${stack.name}.${suffix}`), data);
  }
  console.log(toMarkdown(scores));
}
