// What Linux has counted for a process. Every stack is measured this way, from outside.
import { readdirSync, readFileSync } from "node:fs";
import type { LanProcess } from "@earshot/conformance/lan";
import { sum } from "./figure.ts";

function read({ pid }: LanProcess, file: string): string {
  return readFileSync(`/proc/${pid}/${file}`, "ascii");
}

/** User and system time of all its threads, the compiler's and the collector's too. */
export function cpuSeconds(program: LanProcess): number {
  const threads = readdirSync(`/proc/${program.pid}/task`);
  return sum(threads.map((id) => Number.parseInt(read(program, `task/${id}/schedstat`), 10))) / 1e9;
}

/** Resident memory, in millions of bytes. */
export function megabytes(program: LanProcess): number {
  return (Number(/^Rss:\s+(\d+)/m.exec(read(program, "smaps_rollup"))?.[1]) * 1024) / 1e6;
}

/** IPv4 datagrams that programs on its host have read, and that were dropped because a socket was full. */
export function datagrams(program: LanProcess): { read: number; dropped: number } {
  const lines = read(program, "net/snmp").match(/^Udp: .*/gm) ?? [];
  const [names = [], values = []] = lines.map((line) => line.split(" "));
  const counter = (name: string): number => Number(values[names.indexOf(name)]);
  return { read: counter("InDatagrams"), dropped: counter("RcvbufErrors") };
}
