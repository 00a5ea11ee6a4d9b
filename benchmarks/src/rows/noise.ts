// What a browser pays for traffic that is none of its business.
import { setTimeout as sleep } from "node:timers/promises";
import { Lan, type LanProcess } from "@earshot/conformance/lan";
import { startProgram } from "../compile.ts";
import { type Figure, type Reading, rounded } from "../figure.ts";
import { earshot, inTurn, PEERS, processOf, type Stack, start } from "../stacks.ts";
import { cpuSeconds, datagrams } from "../usage.ts";
import { SERVICE_TYPE } from "../workload.ts";

const PACKETS_A_SECOND = 5000;
const WARM_UP = 2000;
const MEASURED_TIME = 3000;
const MOST_RATIO = 1.25;

/** Starts a meter. What it returns gives the microseconds of CPU for each packet read since then. */
function meter(name: string, listener: LanProcess): () => Reading {
  const cpuBefore = cpuSeconds(listener);
  const readBefore = datagrams(listener).read;
  return () => {
    if (!listener.running) return { name, value: undefined, note: "crashes" };
    const { read, dropped } = datagrams(listener);
    const value = ((cpuSeconds(listener) - cpuBefore) * 1e6) / (read - readBefore);
    const note = `drops ${rounded((100 * dropped) / (read + dropped))}%`;
    return { name, value, note: dropped > 0 ? note : undefined };
  };
}

/** The empty handler hears the same packets at the same time, so that the machine's mood meets both. */
async function listen(stack: Stack, interfaces = 1): Promise<{ own: Reading; empty: Reading }> {
  await using lan = await Lan.create({ hosts: 3 });
  for (let count = 1; count < interfaces; count++) await lan.host(1).connect(await lan.addLink());
  const session = await start(stack, lan.host(1));
  session.browse(SERVICE_TYPE);
  const empty = startProgram(lan.host(2), "empty-handler");
  await empty.waitForLine("ready");
  const seconds = (WARM_UP + MEASURED_TIME) / 1000 + 1;
  const flood = startProgram(lan.host(3), "flood", "captured", PACKETS_A_SECOND, PACKETS_A_SECOND * seconds);
  await flood.waitForLine("sending");
  await sleep(WARM_UP);
  if (!processOf(session).running) throw processOf(session).failure("crashed");
  const readOwn = meter(stack.name, processOf(session));
  const readEmpty = meter("empty handler", empty);
  await sleep(MEASURED_TIME);
  return { own: readOwn(), empty: readEmpty() };
}

export async function noise(): Promise<Figure[]> {
  const figure = (work: string, { own, empty }: { own: Reading; empty: Reading }, peers: Reading[] = []) => {
    const ratio = (own.value ?? Number.NaN) / (empty.value ?? Number.NaN);
    const target = {
      text: `≤ ${MOST_RATIO}× the empty handler, no drops`,
      isMet: ratio <= MOST_RATIO && !own.note,
    };
    const note = own.note ?? `${rounded(ratio)}× the empty handler`;
    return { work, unit: "µs", earshot: { ...own, note }, peers: [empty, ...peers], target };
  };
  const onOne = await listen(earshot);
  const onEight = await listen(earshot, 8);
  const peers = await inTurn(PEERS, async (stack) => (await listen(stack)).own);
  return [
    figure("CPU for an irrelevant packet, at 5,000 a second", onOne, peers),
    figure("CPU for an irrelevant packet, with 8 interfaces", onEight),
  ];
}
