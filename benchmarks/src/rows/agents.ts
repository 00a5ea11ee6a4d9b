import { setTimeout as sleep } from "node:timers/promises";
import { Lan } from "../../../conformance/src/lan/index.ts";
import { startProgram } from "../compile.ts";
import { REST } from "../crowd.ts";
import { atMost, type Figure } from "../figure.ts";
import type { Verification } from "../programs/verify-agents.ts";

const AGENTS = 1000;
/** Half of the default `maxFetches`, since all the agents are on one host. */
const MOST_SOCKETS = 128;
const TIMEOUT = { timeout: 60_000 };

export async function signedAgents(): Promise<Figure[]> {
  await using lan = await Lan.create({ hosts: 2 });
  const keys = await startProgram(lan.host(1), "serve-agents", AGENTS).waitForLine('"keys"', TIMEOUT);
  // Once for the second announcement, and once more before the records may be sent again.
  await sleep(2 * REST);
  const verifier = startProgram(lan.host(2), "verify-agents", AGENTS, keys);
  const { seconds, mostSockets } = await verifier.waitForJson<Verification>(undefined, TIMEOUT);
  return [
    atMost(3, "s", "1,000 signed agents, from browse to verified cards", seconds),
    atMost(MOST_SOCKETS, "sockets", "Most connections open meanwhile", mostSockets),
  ];
}
