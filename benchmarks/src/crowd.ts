import { setTimeout as sleep } from "node:timers/promises";
import { Lan } from "../../conformance/src/lan/index.ts";
import type { PeerSession } from "../../conformance/src/peers/index.ts";
import { type Progress, processOf, progressOf, publish, type Stack, start } from "./stacks.ts";
import { cpuSeconds, megabytes } from "./usage.ts";
import { firstNumbers, SERVICE_TYPE } from "./workload.ts";

/** The seconds that a stack gets for each thousand services. */
const TIME_ALLOWED = { publish: 60, resolve: 8 } as const;
/** The second announcement follows a second after the first. */
const ANNOUNCING_TIME = 1500;
/** A responder sends no record twice within a second (RFC 6762 6), which would slow the next browser. */
export const REST = 1200;

export interface Effort extends Progress {
  /** Undefined if the process has died. */
  readonly cost: { readonly cpuSeconds: number; readonly megabytes: number } | undefined;
}

/** Starts a stack on a new host, and measures what `work` adds to its CPU time and memory. */
async function effortOf(
  lan: Lan,
  stack: Stack,
  work: (session: PeerSession) => Promise<Progress>,
): Promise<Effort> {
  const session = await start(stack, await lan.addHost());
  const measured = processOf(session);
  const [cpuBefore, memoryBefore] = [cpuSeconds(measured), megabytes(measured)];
  const progress = await work(session);
  if (!measured.running) return { ...progress, cost: undefined };
  const cost = {
    cpuSeconds: cpuSeconds(measured) - cpuBefore,
    megabytes: megabytes(measured) - memoryBefore,
  };
  return { ...progress, cost };
}

/** Many services that one process publishes, on a LAN of their own. */
export class Crowd {
  readonly size: number;
  readonly publishing: Effort;
  readonly #lan: Lan;

  private constructor(lan: Lan, size: number, publishing: Effort) {
    this.#lan = lan;
    this.size = size;
    this.publishing = publishing;
  }

  static async publish(stack: Stack, size: number): Promise<Crowd> {
    const lan = await Lan.create({ hosts: 0 });
    const publishing = await effortOf(lan, stack, async (session) => {
      const published = progressOf(session, "published", firstNumbers(size), TIME_ALLOWED.publish * size);
      for (const index of firstNumbers(size)) publish(session, index);
      return published.finally(() => sleep(ANNOUNCING_TIME));
    });
    return new Crowd(lan, size, publishing);
  }

  /** Resolves them all from a new process on a new host. */
  async browse(stack: Stack): Promise<Effort> {
    await sleep(REST);
    const effort = await effortOf(this.#lan, stack, (session) => {
      const found = progressOf(session, "found", firstNumbers(this.size), TIME_ALLOWED.resolve * this.size);
      session.browse(SERVICE_TYPE);
      return found;
    });
    await this.#lan.hosts.at(-1)?.close();
    return effort;
  }

  close(): Promise<void> {
    return this.#lan.close();
  }
}
