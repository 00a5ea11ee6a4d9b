// One service. The times are nearly all the RFC's random delays, so every stack can wait at once, each on its own LAN.
import { setTimeout as sleep } from "node:timers/promises";
import { Lan } from "../../../conformance/src/lan/index.ts";
import { REST } from "../crowd.ts";
import { atMost, type Figure, type Reading, sum } from "../figure.ts";
import { earshot, inTurn, PEERS, type Progress, progressOf, publish, type Stack, start } from "../stacks.ts";
import { firstNumbers, SERVICE_TYPE } from "../workload.ts";

const TRIES = firstNumbers(8);
const PATIENCE = 5000;
/** Long enough for a daemon to have announced its host name, and for a first query to have gone unanswered. */
const SETTLING_TIME = 2000;

function meanOf({ name }: Stack, tries: readonly Progress[]): Reading {
  const failures = tries.filter(({ isComplete }) => !isComplete).length;
  if (failures > 0) return { name, value: undefined, note: `fails ${failures} of ${tries.length} tries` };
  return { name, value: sum(tries.map(({ seconds }) => seconds)) / tries.length };
}

async function publishToSeen(stack: Stack): Promise<Reading> {
  await using lan = await Lan.create({ hosts: 2 });
  const [publisher, browser] = await Promise.all([start(stack, lan.host(1)), start(stack, lan.host(2))]);
  browser.browse(SERVICE_TYPE);
  await sleep(SETTLING_TIME);
  const tries = await inTurn(TRIES, (index) => {
    const found = progressOf(browser, "found", [index], PATIENCE);
    publish(publisher, index);
    return found;
  });
  return meanOf(stack, tries);
}

async function coldBrowse(stacks: readonly Stack[]): Promise<Reading[]> {
  const stages = await inTurn(stacks, async (stack) => {
    const lan = await Lan.create({ hosts: 1 });
    publish(await start(stack, lan.host(1)), 0);
    return { stack, lan, tries: [] as Progress[] };
  });
  await sleep(SETTLING_TIME);
  for (const _ of TRIES) {
    const browsers = await Promise.all(
      stages.map(async ({ stack, lan, tries }) => ({
        tries,
        session: await start(stack, await lan.addHost()),
      })),
    );
    await sleep(REST);
    await Promise.all(
      browsers.map(async ({ session, tries }) => {
        const found = progressOf(session, "found", [0], PATIENCE);
        session.browse(SERVICE_TYPE);
        tries.push(await found);
      }),
    );
    await Promise.all(browsers.map(({ session }) => session.host.close()));
  }
  await Promise.all(stages.map(({ lan }) => lan.close()));
  return stages.map(({ stack, tries }) => meanOf(stack, tries));
}

export async function oneService(): Promise<Figure[]> {
  const stacks = [earshot, ...PEERS];
  const [seen, ...seenByPeers] = await Promise.all(stacks.map(publishToSeen));
  const [cold, ...coldOfPeers] = await coldBrowse(stacks);
  return [
    atMost(1.05, "s", "One service: publish to seen", seen as Reading, seenByPeers),
    atMost(0.2, "s", "One service: cold browse", cold as Reading, coldOfPeers),
  ];
}
