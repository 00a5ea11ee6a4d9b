import { setTimeout as sleep } from "node:timers/promises";
import { Lan } from "@earshot/conformance/lan";
import { startProgram } from "../compile.ts";
import { REST } from "../crowd.ts";
import { atMost, type Figure, median } from "../figure.ts";
import type { Verification } from "../programs/verify-agents.ts";

const AGENTS = 1000;
const AGENTS_ON_LINKS = 300;
const ROUNDS = 3;
/** Half of the default `maxFetches`, since all the agents are on one host. */
const MOST_SOCKETS = 128;
const TIMEOUT = { timeout: 120_000 };

async function serveAgents(lan: Lan, count: number): Promise<string> {
  const served = await startProgram(lan.host(1), "serve-agents", count).waitForLine('"keys"', TIMEOUT);
  // Once for the second announcement, and once more before the records may be sent again.
  await sleep(2 * REST);
  return served;
}

function measure(lan: Lan, program: string, ...args: (string | number)[]): Promise<Verification> {
  return startProgram(lan.host(2), program, ...args).waitForJson<Verification>(undefined, TIMEOUT);
}

export async function signedAgents(): Promise<Figure[]> {
  await using lan = await Lan.create({ hosts: 2 });
  const served = await serveAgents(lan, AGENTS);
  const [loops, runs]: [number[], Verification[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    loops.push((await measure(lan, "bare-loop", served)).seconds);
    runs.push(await measure(lan, "verify-agents", AGENTS, served));
  }
  const usual = (name: keyof Verification): number => median(runs.map((run) => run[name]));
  const loop = { name: "A bare loop of http.get and crypto.verify", value: median(loops) };
  const time = atMost(
    2 * loop.value,
    "s",
    "1,000 signed agents, from browse to verified cards",
    usual("seconds"),
    [loop],
  );
  return [
    { ...time, target: { text: "≤ 2× that loop", isMet: time.target?.isMet === true } },
    atMost(
      MOST_SOCKETS,
      "sockets",
      "Most connections open meanwhile",
      Math.max(...runs.map((run) => run.mostSockets)),
    ),
    atMost(10, "kB", "Live heap for each", usual("kilobytesEach")),
    atMost(50, "ms", "100 calls of `find` among them", usual("hundredFinds")),
  ];
}

export async function agentsOnManyLinks(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const links of [1, 10, 30]) {
    await using lan = await Lan.create({ hosts: 2 });
    for (let added = 1; added < links; added++) {
      const link = await lan.addLink();
      await Promise.all(lan.hosts.map((host) => host.connect(link)));
    }
    const served = await serveAgents(lan, AGENTS_ON_LINKS);
    const { connections, longestStall } = await measure(lan, "verify-agents", AGENTS_ON_LINKS, served);
    const work = `300 agents heard on ${links} link${links > 1 ? "s" : ""}`;
    figures.push(
      atMost(1.2, "connections", `${work}: for each`, connections / AGENTS_ON_LINKS),
      atMost(50, "ms", `${work}: longest stall`, longestStall),
    );
  }
  return figures;
}
