// What Linux tells about the machine through its files. Elsewhere the files are missing, and so is the answer.
import { existsSync } from "node:fs";
import { readdir, readFile, readlink } from "node:fs/promises";

const MDNS_PORT_IN_HEX = ":14E9";
const CONTAINER_MARKS = ["/.dockerenv", "/run/.containerenv"];

const nothing = (): undefined => undefined;

export interface Machine {
  readonly system: NodeJS.Platform;
  readonly inContainer: boolean;
  /** Who held port 5353 before we did; undefined if the system does not say. */
  readonly portHolders: readonly string[] | undefined;
}

export async function describeMachine(): Promise<Machine> {
  const inContainer = CONTAINER_MARKS.some((path) => existsSync(path));
  return { system: process.platform, inContainer, portHolders: await portHolders() };
}

/** The programs with a socket on UDP port 5353; undefined where the system does not say. */
async function portHolders(): Promise<string[] | undefined> {
  const tables = await Promise.all(
    ["udp", "udp6"].map((name) => readFile(`/proc/net/${name}`, "ascii").catch(nothing)),
  );
  if (tables[0] === undefined) return undefined;
  const sockets = tables
    .flatMap((table = "") => table.split("\n"))
    .map((row) => row.trim().split(/\s+/))
    .filter(([, localAddress]) => localAddress?.endsWith(MDNS_PORT_IN_HEX))
    .map((fields) => `socket:[${fields[9]}]`);

  const unclaimed = new Set(sockets);
  const holders: string[] = [];
  for (const pid of (await readdir("/proc")).filter((entry) => /^\d+$/.test(entry))) {
    if (unclaimed.size === 0) break;
    const held = (await openFiles(pid)).filter((file) => unclaimed.delete(file ?? ""));
    const name = held.length > 0 && (await readFile(`/proc/${pid}/comm`, "utf8").catch(nothing));
    if (name) holders.push(`${name.trim()} (pid ${pid})`);
  }
  return unclaimed.size > 0 ? [...holders, "another user's program"] : holders;
}

async function openFiles(pid: string): Promise<(string | undefined)[]> {
  const descriptors = (await readdir(`/proc/${pid}/fd`).catch(nothing)) ?? [];
  return Promise.all(
    descriptors.map((descriptor) => readlink(`/proc/${pid}/fd/${descriptor}`).catch(nothing)),
  );
}
