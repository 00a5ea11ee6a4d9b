// Everything on a link, by the two commands that people would type.
import { setTimeout as sleep } from "node:timers/promises";
import { type Host, Lan, type LanProcess, startAvahi } from "@earshot/conformance/lan";
import { avahi, pythonZeroconf } from "@earshot/conformance/peers";
import { BIN, startProgram } from "../compile.ts";
import { type Figure, median } from "../figure.ts";
import { inTurn, start } from "../stacks.ts";
import { firstNumbers } from "../workload.ts";

const FAULTS = ["first-only", "ptr-alone", "no-flush", "no-srv"];
const TYPES = ["_http._tcp", "_ipp._tcp", "_ssh._tcp", "_osc._udp"];
const NAME = /\b(?:odd|peer)-[\w-]+/g;
const TRIES = 5;
/** Past the peers' announcements, and the second in which a responder repeats nothing. */
const SETTLING_TIME = 4000;

interface Run {
  /** On stdout or stderr, resolved or not. */
  readonly named: ReadonlySet<string>;
  /** Milliseconds from the command's start. */
  readonly resolvedAt: ReadonlyMap<string, number>;
  readonly seconds: number;
}

async function timed(command: LanProcess, resolved: RegExp): Promise<Run> {
  const [startedAt, resolvedAt] = [performance.now(), new Map<string, number>()];
  command.onLine((line) => {
    const [name] = (resolved.test(line) && line.match(NAME)) || [];
    if (name !== undefined && !resolvedAt.has(name)) resolvedAt.set(name, performance.now() - startedAt);
  });
  await command.exited;
  const named = new Set([...command.lines, ...command.errorLines].join("\n").match(NAME));
  return { named, resolvedAt, seconds: (performance.now() - startedAt) / 1000 };
}

/** From a new host, so that no cache knows anything. Avahi's daemon is up before its command starts. */
async function fromNewHost(lan: Lan, run: (host: Host) => Promise<Run>, hasDaemon = false): Promise<Run> {
  const host = await lan.addHost();
  if (hasDaemon) await startAvahi(host);
  await sleep(SETTLING_TIME);
  return run(host).finally(() => host.close());
}

export async function everything(): Promise<Figure[]> {
  if (avahi.missing || pythonZeroconf.missing) return [];
  await using lan = await Lan.create({ hosts: 0 });
  for (const [number, stack] of [avahi, pythonZeroconf].entries()) {
    const session = await start(stack, await lan.addHost());
    const services = TYPES.map((type, index) =>
      session.publish({ name: `peer-${number}-${index}`, type, port: 80 }),
    );
    await Promise.all(services.map((service) => service.settled()));
  }
  for (const fault of FAULTS) {
    const host = await lan.addHost();
    await startProgram(host, "odd-device", fault, host.ipv4).waitForLine("ready");
  }
  const earshot = (...flags: string[]): Promise<Run> =>
    fromNewHost(lan, (host) => timed(host.spawn(process.execPath, [BIN, "browse", ...flags]), /^added/));
  const tries = await inTurn(firstNumbers(TRIES), async () => ({
    ours: await earshot("--watch", "--timeout", "3"),
    theirs: await fromNewHost(lan, (host) => timed(host.spawn("avahi-browse", ["-art"]), /^=/), true),
  }));
  const [whole, theirNames] = [await earshot(), new Set(tries.flatMap(({ theirs }) => [...theirs.named]))];
  const missed = [...theirNames].filter((name) => !whole.named.has(name));

  // Both are timed on what Avahi resolved in that try.
  const timeOf = (side: "ours" | "theirs"): number =>
    median(
      tries.map((each) =>
        Math.max(
          ...[...each.theirs.resolvedAt.keys()].map((name) => each[side].resolvedAt.get(name) ?? Infinity),
        ),
      ),
    );
  const figure = (
    work: string,
    unit: string,
    ours: number,
    theirs: number,
    counts: readonly number[],
  ): Figure => ({
    work,
    unit,
    earshot: { name: "Earshot", value: ours, note: `${counts[0]} services` },
    peers: [{ name: avahi.name, value: theirs, note: `${counts[1]} services` }],
    target: {
      text: "all that avahi-browse -art does, and sooner",
      isMet: missed.length === 0 && ours < theirs,
    },
  });
  const resolvedBy = (side: "ours" | "theirs"): number =>
    median(tries.map((each) => each[side].resolvedAt.size));
  return [
    figure(
      "Every type on a link: from the command's start until all is resolved",
      "ms",
      timeOf("ours"),
      timeOf("theirs"),
      [resolvedBy("ours"), resolvedBy("theirs")],
    ),
    figure(
      "Every type on a link: until the command has named all and ended",
      "s",
      whole.seconds,
      median(tries.map(({ theirs }) => theirs.seconds)),
      [whole.named.size, theirNames.size],
    ),
  ];
}
