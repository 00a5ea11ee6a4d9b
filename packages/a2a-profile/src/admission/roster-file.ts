import { randomUUID } from "node:crypto";
import { mkdir, open, readFile, realpath, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { keyThumbprint, readCard } from "@earshot/agent-card";
import { AgentError, messageOf } from "../errors.ts";
import type { RosterEntry } from "./pin.ts";

const VERSION = 1;
/** A write takes milliseconds, so a lock this old was left by a writer that died. */
const STALE_LOCK = 10_000;
const LOCK_PATIENCE = 15_000;

/** Members that this version does not know are kept. */
export interface RosterDocument {
  readonly version: number;
  readonly agents: readonly RosterEntry[];
}

export async function readRoster(path: string): Promise<RosterDocument> {
  const bytes = await readFile(path).catch((error) =>
    isCode(error, "ENOENT") ? undefined : ioError(path, error),
  );
  if (!bytes) return { version: VERSION, agents: [] };
  const damaged = (why: string) =>
    new AgentError("roster-damaged", `The roster ${path} is damaged: ${why}. Repair it or move it away.`);

  let document: RosterDocument | null;
  try {
    document = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw damaged("it is not JSON");
  }
  if (!document || !Number.isInteger(document.version) || document.version < 1)
    throw damaged("it has no version");
  if (document.version > VERSION) {
    const message = `The roster ${path} has version ${document.version}, and this Earshot reads ${VERSION}. Upgrade Earshot.`;
    throw new AgentError("roster-newer", message);
  }
  if (!Array.isArray(document.agents)) throw damaged("/agents is not a list");
  const broken = document.agents.findIndex((entry) => !isEntry(entry));
  if (broken >= 0) throw damaged(`/agents/${broken} is not a whole entry`);
  return document;
}

function isEntry(entry: RosterEntry): boolean {
  try {
    const { id, name, admittedAt, cardUrl, pin, card } = entry;
    const pinned = pin.kind === "key" ? keyThumbprint(pin.key) === pin.thumbprint : pin.kind === "card";
    const texts = [
      id,
      name,
      admittedAt,
      cardUrl === null ? "" : cardUrl,
      pin.kind === "card" ? pin.digest : "",
    ];
    const lists = [pin.addresses, card.skills, card.supportedInterfaces];
    return (
      pinned &&
      lists.every(Array.isArray) &&
      [...texts, ...pin.addresses].every((text) => typeof text === "string") &&
      readCard(card, { maxBytes: Number.MAX_SAFE_INTEGER }).card !== null
    );
  } catch {
    return false;
  }
}

/** Changes with every write to the file. */
export async function stampOf(path: string): Promise<string> {
  const status = await stat(path, { bigint: true }).catch(() => undefined);
  return status ? `${status.ino} ${status.size} ${status.ctimeNs}` : "";
}

/** Reads, changes and replaces the file under a lock. Readers need none, since the file is renamed into place. */
export async function editRoster(
  link: string,
  edit: (entries: readonly RosterEntry[]) => readonly RosterEntry[],
  signal: AbortSignal | undefined,
): Promise<void> {
  const path = await realpath(link).catch(() => link);
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await whileLocked(`${path}.lock`, signal, async () => {
      const document = await readRoster(path);
      const text = `${JSON.stringify({ ...document, agents: edit(document.agents) }, null, 2)}\n`;
      const mode = (await stat(path).catch(() => undefined))?.mode ?? 0o600;
      const file = await open(draft, "wx", mode);
      try {
        await file.writeFile(text);
        await file.sync();
      } finally {
        await file.close();
      }
      await rename(draft, path);
    });
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    if (error instanceof AgentError || error === signal?.reason) throw error;
    ioError(path, error);
  }
}

async function whileLocked(lock: string, signal: AbortSignal | undefined, work: () => Promise<void>) {
  const giveUpAt = performance.now() + LOCK_PATIENCE;
  for (signal?.throwIfAborted(); !(await create(lock)); signal?.throwIfAborted()) {
    if (performance.now() > giveUpAt) {
      throw new AgentError(
        "roster-locked",
        `Another writer holds ${lock}. If none is running, delete that file.`,
      );
    }
    if (await isStale(lock)) await breakLock(lock);
    await sleep(2 + Math.random() * 20);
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

function isCode(error: unknown, code: string): boolean {
  return (error as NodeJS.ErrnoException).code === code;
}

function ioError(path: string, cause: unknown): never {
  throw new AgentError("roster-io", `Cannot use the roster ${path}: ${messageOf(cause)}`, { cause });
}
