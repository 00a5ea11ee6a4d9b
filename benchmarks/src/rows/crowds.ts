// The rows with a thousand services and more.
import { avahi, pythonZeroconf } from "@earshot/conformance/peers";
import { Crowd, type Effort } from "../crowd.ts";
import { atMost, type Figure, median, type Reading, rounded, sum } from "../figure.ts";
import { earshot, earshotOnIPv4, inTurn, PEERS, type Stack } from "../stacks.ts";

/** A browser is tried again, because the RFC's delays are random, until either of these is reached. */
const MOST_TRIES = 3;
const MOST_SECONDS = 2;

/** Those that later rows browse stay up: Avahi takes long to publish, and costs nothing once it has. */
const BROWSED: readonly Stack[] = [earshot, avahi, pythonZeroconf];
const thousands = new Map<Stack, Crowd>();

async function thousandOf(stack: Stack): Promise<Crowd> {
  const crowd = thousands.get(stack) ?? (await Crowd.publish(stack, 1000));
  if (BROWSED.includes(stack)) thousands.set(stack, crowd);
  else await crowd.close();
  return crowd;
}

function readingOf({ name }: Stack, effort: Effort, value: number | undefined): Reading {
  const crash = effort.cost === undefined ? "then crashes" : undefined;
  if (effort.isComplete) return { name, value, note: crash };
  const reach = `${effort.count > 0 ? `only ${rounded(effort.count)}` : "none"} in ${Math.round(effort.seconds)} s`;
  return { name, value: undefined, note: crash ? `${reach}, ${crash}` : reach };
}

/** The figure on the peers' one family, with that of the default beside it. */
function besideDefault(onIPv4: Reading, { value, note }: Reading): Reading {
  const onBoth = value === undefined ? note : `${rounded(value)} s`;
  return { ...onIPv4, note: [onIPv4.note, `IPv4; ${onBoth} on both families`].filter(Boolean).join("; ") };
}

export async function publishThousand(): Promise<Figure[]> {
  const efforts = await inTurn([earshotOnIPv4, earshot, ...PEERS], async (stack) => {
    return [stack, (await thousandOf(stack)).publishing] as const;
  });
  const readings = (pick: (effort: Effort) => number | undefined): [own: Reading, peers: Reading[]] => {
    const [onIPv4, onBoth, ...peers] = efforts.map(([stack, effort]) =>
      readingOf(stack, effort, pick(effort)),
    );
    return [besideDefault(onIPv4 as Reading, onBoth as Reading), peers];
  };
  const [own, peers] = readings(({ cost }) => cost?.cpuSeconds);
  const rival = peers.find(({ name }) => name === "bonjour-service")?.value ?? Number.POSITIVE_INFINITY;
  const target = { text: "less than bonjour-service", isMet: (own.value ?? Number.NaN) < rival };
  return [
    atMost(2, "s", "Publish 1,000 services", ...readings(({ seconds }) => seconds)),
    { work: "CPU to publish 1,000 services", unit: "s", earshot: own, peers, target },
  ];
}

async function timeToResolve(crowd: Crowd, stack: Stack): Promise<Reading> {
  const times: number[] = [];
  while (times.length < MOST_TRIES && sum(times) < MOST_SECONDS) {
    const effort = await crowd.browse(stack);
    if (!effort.isComplete) return readingOf(stack, effort, undefined);
    times.push(effort.seconds);
  }
  return { name: stack.name, value: median(times) };
}

async function resolveThousand(publisher: Stack): Promise<{ own: Reading; peers: Reading[] }> {
  const crowd = await thousandOf(publisher);
  if (!crowd.publishing.isComplete) {
    const note = `not measured: ${publisher.name} did not publish them all`;
    return { own: { name: earshot.name, value: undefined, note }, peers: [] };
  }
  const own = besideDefault(await timeToResolve(crowd, earshotOnIPv4), await timeToResolve(crowd, earshot));
  return { own, peers: await inTurn(PEERS, (stack) => timeToResolve(crowd, stack)) };
}

export async function browseEarshot(): Promise<Figure[]> {
  const { own, peers } = await resolveThousand(earshot);
  const rival = peers.find(({ name }) => name === pythonZeroconf.name)?.value ?? Number.POSITIVE_INFINITY;
  const target = { text: "no slower than python-zeroconf", isMet: (own.value ?? Number.NaN) <= rival };
  return [{ work: "Resolve 1,000 that Earshot publishes", unit: "s", earshot: own, peers, target }];
}

export function browsePeers(): Promise<Figure[]> {
  return inTurn([avahi, pythonZeroconf], async (publisher) => {
    const { own, peers } = await resolveThousand(publisher);
    const best = Math.min(...peers.flatMap(({ value }) => value ?? []));
    const target = { text: "all, no slower than the best peer", isMet: (own.value ?? Number.NaN) <= best };
    return { work: `Resolve 1,000 that ${publisher.name} publishes`, unit: "s", earshot: own, peers, target };
  });
}

async function publishAndResolve(size: number): Promise<{ publish: Effort; resolve: Effort }> {
  const crowd = await Crowd.publish(earshot, size);
  return { publish: crowd.publishing, resolve: await crowd.browse(earshot).finally(() => crowd.close()) };
}

export async function tenThousand(): Promise<Figure[]> {
  const few = await publishAndResolve(1000);
  const many = await publishAndResolve(10_000);
  const growth = (work: "publish" | "resolve", what: "CPU" | "Memory"): Figure => {
    const [key, unit] = what === "CPU" ? (["cpuSeconds", "s"] as const) : (["megabytes", "MB"] as const);
    const [small = Number.NaN, large = Number.NaN] = [few, many].map((each) => each[work].cost?.[key]);
    const note = `${rounded(large)} ${unit} over ${rounded(small)} ${unit}`;
    const reading = readingOf(earshot, many[work], large / small);
    const title = `${what} to ${work} 10,000, over that for 1,000`;
    return atMost(12, "×", title, { ...reading, note: reading.note ?? note });
  };
  const { resolve } = many;
  return [
    {
      work: "Resolve 10,000 that Earshot publishes",
      unit: "s",
      earshot: readingOf(earshot, resolve, resolve.seconds),
      peers: [],
      target: { text: "all", isMet: resolve.isComplete },
    },
    growth("publish", "CPU"),
    growth("publish", "Memory"),
    growth("resolve", "CPU"),
    growth("resolve", "Memory"),
  ];
}
