// One service at a time.
import { setTimeout as sleep } from "node:timers/promises";
import { Lan } from "@earshot/conformance/lan";
import { apple, avahi } from "@earshot/conformance/peers";
import { REST } from "../crowd.ts";
import { atMost, type Figure, type Reading, sum } from "../figure.ts";
import { earshot, inTurn, PEERS, type Progress, progressOf, publish, type Stack, start } from "../stacks.ts";
import { firstNumbers, SERVICE_TYPE, serviceNumber } from "../workload.ts";

const TRIES = firstNumbers(8);
const COLD_TRIES = 5;
const PATIENCE = 5000;
/** Long enough for a daemon to have announced its host name, and for a first query to have gone unanswered. */
const SETTLING_TIME = 2000;

function meanOf({ name }: Stack, tries: readonly Progress[], unitsPerSecond = 1): Reading {
  const failures = tries.filter(({ isComplete }) => !isComplete).length;
  if (failures > 0) return { name, value: undefined, note: `fails ${failures} of ${tries.length} tries` };
  return { name, value: (unitsPerSecond * sum(tries.map(({ seconds }) => seconds))) / tries.length };
}

/** The time is nearly all the RFC's delays, so every stack can wait at once, each on its own LAN. */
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

/** Every stack browses for the one service of each publisher, from a new process on a new host. */
async function coldBrowses(publishers: readonly Stack[], browsers: readonly Stack[]): Promise<Figure[]> {
  const stages = await inTurn(publishers, async (publisher) => {
    const lan = await Lan.create({ hosts: 1 });
    publish(await start(publisher, lan.host(1)), 0);
    return { publisher, lan, tries: new Map(browsers.map((browser) => [browser, [] as Progress[]])) };
  });
  await sleep(SETTLING_TIME);
  for (const browser of firstNumbers(COLD_TRIES).flatMap(() => browsers)) {
    const ready = await Promise.all(
      stages.map(async ({ lan, tries }) => ({ tries, session: await start(browser, await lan.addHost()) })),
    );
    await sleep(REST);
    await inTurn(ready, async ({ session, tries }) => {
      const found = progressOf(session, "found", [0], PATIENCE);
      session.browse(SERVICE_TYPE);
      tries.get(browser)?.push(await found);
    });
    await Promise.all(ready.map(({ session }) => session.host.close()));
  }
  await Promise.all(stages.map(({ lan }) => lan.close()));
  return stages.map(({ publisher, tries }) => {
    const [own, ...peers] = [...tries].map(([browser, each]) => meanOf(browser, each, 1000));
    return atMost(25, "ms", `Cold browse, to one service of ${publisher.name}'s`, own as Reading, peers);
  });
}

export async function oneService(): Promise<Figure[]> {
  const [seen, ...seenByPeers] = await Promise.all([earshot, ...PEERS].map(publishToSeen));
  return [atMost(1.05, "s", "One service: publish to seen", seen as Reading, seenByPeers)];
}

export function coldBrowse(): Promise<Figure[]> {
  const publishers = [earshot, ...PEERS.filter((peer) => peer === avahi || peer === apple)];
  return coldBrowses(publishers, [earshot, ...PEERS]);
}

/** Earshot asks for each name the moment that Apple's responder has announced it, when that ignores ordinary probes. */
export async function contestedNames(): Promise<Figure[]> {
  if (apple.missing) return [];
  await using lan = await Lan.create({ hosts: 2 });
  const [holder, challenger] = await Promise.all([start(apple, lan.host(1)), start(earshot, lan.host(2))]);
  challenger.browse(SERVICE_TYPE);
  await sleep(SETTLING_TIME);
  const taken = await inTurn(firstNumbers(20), async (index) => {
    const service = { ...serviceNumber(index), txt: [] };
    // Its client is told of success 250 ms early, while a rival may still win a tie-break fairly (RFC 6762 8.2).
    const announced = progressOf(challenger, "found", [index], PATIENCE);
    holder.publish(service);
    if (!(await announced).isComplete) throw new Error(`mDNSResponder did not announce ${service.name}`);
    const rival = challenger.publish(service);
    await rival.settled();
    return Number(rival.name === service.name);
  });
  return [atMost(0, "names", "Taken from mDNSResponder just after it announced them, of 20", sum(taken))];
}
