// The lock is a folder, and its holder's draft is the only file in it. Breaking the lock deletes that draft, so a
// writer that was only stopped finds nothing to commit. No writer can remove a folder that holds another's draft.
import { randomUUID } from "node:crypto";
import { constants, type Stats } from "node:fs";
import { type FileHandle, lstat, mkdir, open, readdir, rmdir, stat, unlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AgentError, errnoOf } from "../errors.ts";

/** A write takes milliseconds, so a lock this old was left by a writer that died or stopped. */
const STALE_LOCK = 10_000;
/** File times are coarse. A lock dated later than this was made before the clock was set back. */
const CLOCK_SLACK = 2000;
const LOCK_PATIENCE = 15_000;
const BUSY_RETRIES = 8;

/** A new file that only the holder of the lock has. Renaming it commits it, and fails if the lock was lost. */
export interface Draft {
  readonly path: string;
  readonly file: FileHandle;
  release(): Promise<void>;
}

export async function takeLock(lock: string, signal: AbortSignal | undefined): Promise<Draft> {
  const giveUpAt = performance.now() + LOCK_PATIENCE;
  for (;;) {
    signal?.throwIfAborted();
    // Read first, so that a writer which has slept through its patience still tries once more.
    const isLastTry = performance.now() > giveUpAt;
    await breakIfStale(lock);
    const draft = await tryLock(lock);
    if (draft) return draft;
    if (isLastTry)
      throw new AgentError("roster-locked", `Another writer holds ${lock}. If none is running, delete it.`);
    await sleep(2 + Math.random() * 20);
  }
}

async function tryLock(lock: string): Promise<Draft | undefined> {
  const path = join(lock, `${randomUUID()}.tmp`);
  let file: FileHandle | undefined;
  const release = async (): Promise<void> => {
    await file?.close();
    await patiently(() => unlink(path)).catch(ignore);
    await patiently(() => rmdir(lock)).catch(ignore);
  };
  try {
    await patiently(() => mkdir(lock));
  } catch (error) {
    if (errnoOf(error) === "EEXIST") return undefined;
    throw error;
  }
  try {
    // Whoever may write beside the roster must be able to break this lock, even if it is root's.
    await shareFolder(lock, await stat(dirname(lock)));
    file = await patiently(() => open(path, "wx", 0o600));
    // While it was empty, the folder may have been removed and made again by another.
    if ((await readdir(lock)).length === 1) return { path, file, release };
  } catch (error) {
    await release();
    if (errnoOf(error) !== "ENOENT") throw error;
  }
  await release();
  return undefined;
}

/** Each step removes just the thing that it found stale, and fails harmlessly on anything newer. */
async function breakIfStale(lock: string): Promise<void> {
  const status = await lstat(lock).catch(ignore);
  if (!status) return;
  if (!status.isDirectory()) {
    throw new AgentError(
      "roster-locked",
      `${lock} is in the place of the roster's lock, which is a folder. Remove it.`,
    );
  }
  let isAbandoned = isStale(status);
  for (const name of await readdir(lock).catch(() => [])) {
    const draft = await lstat(join(lock, name)).catch(ignore);
    isAbandoned = draft !== undefined && isStale(draft);
    if (isAbandoned) await unlink(join(lock, name)).catch(ignore);
  }
  if (isAbandoned) await rmdir(lock).catch(ignore);
}

function isStale({ mtimeMs }: Stats): boolean {
  const age = Date.now() - mtimeMs;
  return age > STALE_LOCK || age < -CLOCK_SLACK;
}

/** Gives a file the owner, group and mode of another, as far as we may, and whatever the umask. */
export async function copyAccess(
  file: FileHandle,
  { uid, gid, mode }: Pick<Stats, "uid" | "gid" | "mode">,
): Promise<void> {
  await file.chown(uid, gid).catch(() => file.chown(-1, gid).catch(ignore));
  await file.chmod(mode & 0o7777).catch(ignore);
}

/** Through a handle, so that root cannot be led along a link. Windows has no such owners, and may refuse the handle. */
export async function shareFolder(path: string, like: Parameters<typeof copyAccess>[1]): Promise<void> {
  const folder = await open(path, constants.O_RDONLY | constants.O_DIRECTORY | constants.O_NOFOLLOW).catch(
    ignore,
  );
  if (folder) await copyAccess(folder, like).finally(() => folder.close());
}

/** Windows refuses, for a moment, a file that another process has open or is deleting. */
export async function patiently<Value>(operation: () => Promise<Value>): Promise<Value> {
  for (let retries = 0; ; retries++) {
    try {
      return await operation();
    } catch (error) {
      if (retries === BUSY_RETRIES || !["EPERM", "EACCES", "EBUSY"].includes(errnoOf(error) ?? ""))
        throw error;
      await sleep(5 * 2 ** retries);
    }
  }
}

export function ignore(): undefined {}
