import { open, rm, stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { AgentError } from "../errors.ts";

/** A write takes milliseconds, so a lock this old was left by a writer that died. */
const STALE_LOCK = 10_000;
const LOCK_PATIENCE = 15_000;

/** Runs `work` while this process alone holds the file `lock`. */
export async function whileLocked(
  lock: string,
  signal: AbortSignal | undefined,
  work: () => Promise<void>,
): Promise<void> {
  const giveUpAt = performance.now() + LOCK_PATIENCE;
  signal?.throwIfAborted();
  while (!(await create(lock))) {
    if (performance.now() > giveUpAt) {
      throw new AgentError(
        "roster-locked",
        `Another writer holds ${lock}. If none is running, delete that file.`,
      );
    }
    if (await isStale(lock)) await breakLock(lock);
    await sleep(2 + Math.random() * 20);
    signal?.throwIfAborted();
  }
  try {
    await work();
  } finally {
    await rm(lock, { force: true });
  }
}

/** Under a second lock: otherwise, of two that find it stale, the later would remove the earlier's new one. */
async function breakLock(lock: string): Promise<void> {
  const guard = `${lock}.break`;
  if (await create(guard)) {
    if (await isStale(lock)) await rm(lock, { force: true });
  } else if (!(await isStale(guard))) return;
  await rm(guard, { force: true });
}

async function create(path: string): Promise<boolean> {
  try {
    await (await open(path, "wx")).close();
    return true;
  } catch (error) {
    if (isCode(error, "EEXIST")) return false;
    throw error;
  }
}

async function isStale(path: string): Promise<boolean> {
  const status = await stat(path).catch(() => undefined);
  return status !== undefined && Date.now() - status.mtimeMs > STALE_LOCK;
}

export function isCode(error: unknown, code: string): boolean {
  return (error as NodeJS.ErrnoException).code === code;
}
