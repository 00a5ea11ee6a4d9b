import { setTimeout as sleep } from "node:timers/promises";
import { Lan, type LanProcess } from "@earshot/conformance/lan";
import type { PeerSession } from "@earshot/conformance/peers";
import { type Progress, processOf, progressOf, publish, type Stack, start } from "./stacks.ts";
import { cpuSeconds, megabytes } from "./usage.ts";
import { firstNumbers, SERVICE_TYPE } from "./workload.ts";

/** The seconds that a stack gets for each thousand services. */
const TIME_ALLOWED = { publish: 60, resolve: 20 } as const;
/** The second announcement follows a second after the first. */
const ANNOUNCING_TIME = 1500;
/** A responder sends no record twice within a second (RFC 6762 6), which would slow the next browser. */
export const REST = 1200;
const MOST_RESTS = 5;
const RESTING_CPU_SECONDS = 0.05;

export interface Effort extends Progress {
  /** Undefined if the process has died. */
  readonly cost: { readonly cpuSeconds: number; readonly megabytes: number } | undefined;
}

/** Measures what `work` adds to a stack's CPU time and memory. */
async function effortOf(session: PeerSession, work: () => Promise<Progress>): Promise<Effort> {
  const measured = processOf(session);
  const [cpuBefore, memoryBefore] = [cpuSeconds(measured), megabytes(measured)];
  const progress = await work();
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
  readonly #publisher: LanProcess;

  private constructor(lan: Lan, publisher: LanProcess, size: number, publishing: Effort) {
    this.#lan = lan;
    this.#publisher = publisher;
    this.size = size;
    this.publishing = publishing;
  }

  static async publish(stack: Stack, size: number): Promise<Crowd> {
    const lan = await Lan.create({ hosts: 0 });
    const session = await start(stack, await lan.addHost());
    const publishing = await effortOf(session, () => {
      const published = progressOf(session, "published", firstNumbers(size), TIME_ALLOWED.publish * size);
      for (const index of firstNumbers(size)) publish(session, index);
      return published.finally(() => sleep(ANNOUNCING_TIME));
    });
    return new Crowd(lan, processOf(session), size, publishing);
  }

  /** Resolves them all from a new process on a new host. */
  async browse(stack: Stack): Promise<Effort> {
    await this.#publisherAtRest();
    const session = await start(stack, await this.#lan.addHost());
    const effort = await effortOf(session, () => {
      const found = progressOf(session, "found", firstNumbers(this.size), TIME_ALLOWED.resolve * this.size);
      session.browse(SERVICE_TYPE);
      return found;
    });
    await session.host.close();
    return effort;
  }

  close(): Promise<void> {
    return this.#lan.close();
  }

  /** Avahi can be seconds behind with its announcements, or with the last browser's questions. */
  async #publisherAtRest(): Promise<void> {
    for (let rests = 0; rests < MOST_RESTS; rests++) {
      const before = cpuSeconds(this.#publisher);
      await sleep(REST);
      if (cpuSeconds(this.#publisher) - before < RESTING_CPU_SECONDS) return;
    }
  }
}
