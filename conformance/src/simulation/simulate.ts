import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { MdnsError } from "@earshot/mdns";
import fc from "fast-check";
import { disagreementIn } from "./agreement.ts";
import { brokenRateIn } from "./rates.ts";
import { type Scenario, scenario } from "./scenario.ts";
import { World } from "./world.ts";

const CHECK_EVERY = 20_000;
/** The longest TTL, and one more host TTL for what its expiry sets off. */
const LONGEST_SETTLING = (4500 + 120) * 1000;
/** Past a refresh of every SRV and address, so that agreement is not mere luck. */
const STEADY_TIME = 125_000;
const DEVICE_SECONDS = 20;

function failOn(fault: string | undefined): void {
  if (fault !== undefined) throw new Error(fault);
}

async function settle(world: World): Promise<void> {
  const { network } = world;
  const deadline = network.now + LONGEST_SETTLING;
  for (let agreedFor = 0; agreedFor < STEADY_TIME; ) {
    await network.advance(CHECK_EVERY);
    const disagreement = disagreementIn(world);
    if (network.now > deadline) failOn(disagreement);
    agreedFor = disagreement === undefined ? agreedFor + CHECK_EVERY : 0;
  }
}

/** On a link that has settled, the device's faults must cost no event, and at most a query a second. */
async function endureDevice({ network, device, browsers }: World): Promise<void> {
  if (device === undefined) return;
  const staying = (): unknown[] =>
    browsers.map(({ thing }) => thing.snapshot().find(({ name }) => name === "Stays"));
  const [before, firstPacket] = [staying(), network.packets.length];
  device.sayGoodbye();
  await network.advance(DEVICE_SECONDS * 1000);
  if (staying().some((service, index) => service !== before[index])) {
    failOn("A goodbye for one of the device's services disturbed the other.");
  }
  const queries = network.packets
    .slice(firstPacket)
    .filter(({ message }) => message.questions.some(({ name }) => device.owns(name)));
  for (const { host } of browsers) {
    const count = queries.filter(({ sender }) => sender === host).length / host.links.length;
    if (count > DEVICE_SECONDS)
      failOn(`${host.name} asked for the device ${count} times in ${DEVICE_SECONDS} s.`);
  }
}

/** Throws at the first promise that is not kept. */
export async function play(script: Scenario): Promise<void> {
  const world = new World(script);
  const { network } = world;
  const trouble: MdnsError[] = [];
  const note = (message: unknown): unknown => trouble.push((message as { error: MdnsError }).error);
  subscribe("earshot:trouble", note);
  try {
    for (const step of script.steps) await world.take(step);
    world.mend();
    // mDNS finds a conflict only when somebody asks.
    const observer = network.addHost();
    world.hosts = [...world.hosts, observer];
    world.browseOn(observer);
    await settle(world);
    await endureDevice(world);
    await network.run(Promise.all(world.hosts.map(({ mdns }) => mdns.close())));
    // The last query, and a device's answer to it.
    await network.advance(2 * script.longestDelay);
  } finally {
    unsubscribe("earshot:trouble", note);
  }
  if (trouble.length > 0) throw trouble[0];
  failOn(brokenRateIn(world));
  if (network.pendingTimers > 0) failOn(`Closing left ${network.pendingTimers} timers.`);
}

/** Plays `runs` scenarios, each with a seed of its own. A failure is shrunk to the fewest steps that show it. */
export function simulate(seed: number, runs: number): Promise<void> {
  return fc.assert(fc.asyncProperty(scenario, play), { seed, numRuns: runs });
}
