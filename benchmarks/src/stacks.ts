// The stacks under test. Each is driven through its adapter of the interoperability tests.
import type { Host, LanProcess } from "@earshot/conformance/lan";
import type { PeerEvent } from "@earshot/conformance/peers";
import { apple, avahi, type Peer, PeerSession, pythonZeroconf } from "@earshot/conformance/peers";
import { startProgram } from "./compile.ts";
import { serviceNumber, TXT } from "./workload.ts";

export type Stack = Pick<Peer, "name" | "missing" | "start">;

function nodeStack(name: string, program: string, ...args: string[]): Stack {
  return { name, start: (host) => new PeerSession(host, startProgram(host, program, ...args)).ready() };
}

export const earshot = nodeStack("Earshot", "earshot");
/** bonjour-service and python-zeroconf speak IPv4 alone, so this is the one to hold against them. */
export const earshotOnIPv4 = nodeStack("Earshot", "earshot", "IPv4");
export const ALL_PEERS = [nodeStack("bonjour-service", "bonjour-service"), pythonZeroconf, avahi, apple];
export const PEERS = ALL_PEERS.filter(({ missing }) => missing === undefined);

/** Of every stack that has been started. */
export const versions = new Map<string, string>();

export async function start(stack: Stack, host: Host): Promise<PeerSession> {
  const session = await stack.start(host);
  versions.set(stack.name, session.version);
  return session;
}

/** The process whose CPU and memory count. A daemon's client and its bus go free. */
export function processOf({ daemon, adapter }: PeerSession): LanProcess {
  return daemon ?? adapter;
}

export function publish(session: PeerSession, index: number): void {
  session.publish({ ...serviceNumber(index), txt: Object.entries(TXT).map((entry) => entry.join("=")) });
}

export interface Progress {
  readonly count: number;
  /** From the call until it had them all, or was given up on. */
  readonly seconds: number;
  readonly isComplete: boolean;
}

/** Counts the `wanted` services as a stack reports them, until it has them all, ends, or `patience` ms pass. */
export function progressOf(
  { adapter }: PeerSession,
  kind: "published" | "found",
  wanted: readonly number[],
  patience: number,
): Promise<Progress> {
  const awaited = new Set(wanted.map((index) => serviceNumber(index).name));
  const startedAt = performance.now();
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      resolve({
        count: wanted.length - awaited.size,
        seconds: (performance.now() - startedAt) / 1000,
        isComplete: awaited.size === 0,
      });
    };
    const timer = setTimeout(finish, patience);
    void adapter.exited.then(finish);
    adapter.onLine((line) => {
      const name = nameIn(line, kind);
      if (name !== undefined && awaited.delete(name) && awaited.size === 0) finish();
    });
  });
}

function nameIn(line: string, kind: "published" | "found"): string | undefined {
  const event: PeerEvent | undefined = line.startsWith('{"event"') ? JSON.parse(line) : undefined;
  if (event?.event !== kind) return undefined;
  return event.event === "found" ? event.service.name : event.name;
}

/** Measures one stack after another, so that they never compete for a processor. */
export async function inTurn<Item, Result>(
  items: readonly Item[],
  measure: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await measure(item));
  return results;
}
