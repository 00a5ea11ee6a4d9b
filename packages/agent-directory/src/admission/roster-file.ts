import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import { mkdir, open, readFile, realpath, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { keyThumbprint, readCard } from "@earshot/agent-card";
import { lineOfSyntaxError } from "@earshot/async-primitives";
import { AgentError, messageOf } from "../errors.ts";
import { isCode, whileLocked } from "./lock.ts";
import { ANY_SIZE, type RosterEntry } from "./pin.ts";

const VERSION = 1;

/** Members that this version does not know are kept. */
interface RosterDocument {
  readonly version: number;
  readonly agents: readonly RosterEntry[];
}

export async function readRoster(path: string): Promise<RosterDocument> {
  const bytes = await readFile(path).catch((error) =>
    isCode(error, "ENOENT") ? undefined : ioError(path, error),
  );
  if (!bytes) return { version: VERSION, agents: [] };
  const damaged = (why: string): AgentError =>
    new AgentError("roster-damaged", `The roster ${path} is damaged: ${why}. Repair it or move it away.`);

  if (!isUtf8(bytes)) throw damaged("it is not UTF-8 text");
  const text = new TextDecoder().decode(bytes);
  let document: RosterDocument | null;
  try {
    document = JSON.parse(text);
  } catch {
    throw damaged(`it is not JSON, from line ${lineOfSyntaxError(text)}`);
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
      readCard(card, ANY_SIZE).card !== null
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

function ioError(path: string, cause: unknown): never {
  throw new AgentError("roster-io", `Cannot use the roster ${path}: ${messageOf(cause)}`, { cause });
}
