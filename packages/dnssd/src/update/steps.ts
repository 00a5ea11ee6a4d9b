// The zone's logic is written as generators with no socket, timer or promise. Each yields a request as plain data,
// and is resumed with the answer or the failure. `driver.ts` is the only code that carries requests out.
import type { Name, RecordType, ResourceRecord } from "@earshot/dns-wire";
import { MdnsError } from "@earshot/mdns";

/** RFC 2136 2.2: which kind of prerequisite did not hold. */
export type UpdateOutcome = "done" | "name-in-use" | "set-exists" | "set-differs";

export interface Place {
  readonly address: string;
  readonly port: number;
  readonly transport: "tcp" | "udp";
}

export interface Requests {
  /** May lag behind the updates, as in a zone that is signed inline or read from a secondary. */
  read(name: Name, type: RecordType): ResourceRecord[];
  /** Makes all the changes, or none. The prerequisites are judged by the primary, and never lag. */
  update(prerequisites: readonly ResourceRecord[], changes: readonly ResourceRecord[]): UpdateOutcome;
  /** The whole zone, unverified. Undefined if the server will not give it. */
  transfer(): ResourceRecord[] | undefined;
  /** Seconds since 1970 on the primary's clock. */
  time(): number;
  wait(milliseconds: number): void;
  /** True only on proof that a run on this machine has ended. */
  hasEnded(run: string, beacon: number): boolean;
  /** True only if the place answers that nothing listens there. */
  refuses(place: Place): boolean;
  /** By the system's resolver. Empty on any failure. */
  lookUp(host: Name): string[];
  /** Takes these side by side. */
  all(each: readonly Steps<unknown>[]): unknown[];
}

export type Step = { [Kind in keyof Requests]: [Kind, ...Parameters<Requests[Kind]>] }[keyof Requests];
export type Steps<Result = void> = Generator<Step, Result, unknown>;

export function* ask<Kind extends keyof Requests>(
  kind: Kind,
  ...details: Parameters<Requests[Kind]>
): Steps<ReturnType<Requests[Kind]>> {
  return (yield [kind, ...details] as unknown as Step) as ReturnType<Requests[Kind]>;
}

export function* all<Result>(each: readonly Steps<Result>[]): Steps<Result[]> {
  return (yield* ask("all", each)) as Result[];
}

/** Whether the primary took the update. With no changes, that asks it whether the prerequisites hold. */
export function* commit(
  prerequisites: readonly ResourceRecord[],
  changes: readonly ResourceRecord[] = [],
): Steps<boolean> {
  return (yield* ask("update", prerequisites, changes)) === "done";
}

export function unsettled(name: Name): MdnsError {
  return new MdnsError("dns-failed", `The DNS server's answers about ${name} lag behind its updates.`);
}
