import { isUtf8 } from "node:buffer";
import { mkdir, readFile, readlink, realpath, rename, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { type AgentCard, keyThumbprint, readCard } from "@earshot/agent-card";
import { lineOfSyntaxError } from "@earshot/async-primitives";
import { invalid } from "../arguments.ts";
import { AgentError, errnoOf, messageOf } from "../errors.ts";
import { copyAccess, type Draft, ignore, patiently, shareFolder, takeLock } from "./lock.ts";
import { ANY_SIZE, keysIn, type RosterEntry } from "./pin.ts";

const VERSION = 1;
const MOST_LINKS = 40;
const MOST_LOST_LOCKS = 5;

/** Members that this version does not know are kept. */
interface RosterDocument {
  readonly version: number;
  readonly agents: readonly RosterEntry[];
}

export async function readRoster(path: string): Promise<RosterDocument> {
  // Elsewhere a refusal is for good, and every verdict would wait for the retries.
  const reading = process.platform === "win32" ? patiently(() => readFile(path)) : readFile(path);
  const bytes = await reading.catch((error) =>
    errnoOf(error) === "ENOENT" ? undefined : ioError(path, error),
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
    const pinned =
      pin.kind === "key"
        ? keysIn(pin).every(({ key, thumbprint }) => keyThumbprint(key) === thumbprint)
        : pin.kind === "card";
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
      cardIn(entry) !== null
    );
  } catch {
    return false;
  }
}

/** An entry's card with all that its type promises, since people edit rosters. Null if it is no card. */
export function cardIn({ card }: RosterEntry): AgentCard | null {
  // Only an old card may have a relative URL, and this one is kept in the new shape.
  const supportedInterfaces = card.supportedInterfaces.map((each) => ({
    ...each,
    url: URL.parse(each.url, "http://host")?.href,
  }));
  const read = readCard({ ...card, supportedInterfaces }, ANY_SIZE).card;
  return read && { ...read, supportedInterfaces: card.supportedInterfaces };
}

/** Changes with every write to the file. */
export async function stampOf(path: string): Promise<string> {
  const status = await stat(path, { bigint: true }).catch(() => undefined);
  return status ? `${status.ino} ${status.size} ${status.ctimeNs}` : "";
}

type Edit = (entries: readonly RosterEntry[]) => readonly RosterEntry[];

/** Reads, changes and replaces the file under a lock. Readers need none, since the file is renamed into place. */
export async function editRoster(link: string, edit: Edit, signal: AbortSignal | undefined): Promise<void> {
  try {
    const path = await placeOf(link);
    // A writer that has lost its lock starts again, from what the others have written since.
    for (let losses = 0; losses < MOST_LOST_LOCKS; losses++) {
      const draft = await takeLock(`${path}.lock`, signal);
      if (await commit(path, draft, edit).finally(draft.release)) return;
    }
    throw new AgentError(
      "roster-locked",
      `Other writers keep taking ${path}.lock. Check this machine's clock.`,
    );
  } catch (error) {
    if (error instanceof AgentError || error === signal?.reason) throw error;
    ioError(link, error);
  }
}

/** False if the lock was lost, and nothing has changed. */
async function commit(path: string, { file, path: draft }: Draft, edit: Edit): Promise<boolean> {
  const document = await readRoster(path);
  const agents = edit(document.agents);
  // One bad entry would make the whole file admit nobody.
  const isWhole = agents.every((entry) => document.agents.includes(entry) || isEntry(entry));
  if (!isWhole) throw invalid("This agent cannot be stored. Give it as discover or inspect returns it.");
  await file.writeFile(`${JSON.stringify({ ...document, agents }, null, 2)}\n`);
  // A new roster is its folder's owner's, so that one made with sudo can be read by the service it is for.
  const access = (await stat(path).catch(ignore)) ?? { ...(await stat(dirname(path))), mode: 0o600 };
  await copyAccess(file, access);
  await file.sync();
  await file.close();
  try {
    await patiently(() => rename(draft, path));
    return true;
  } catch (error) {
    if (errnoOf(error) === "ENOENT") return false;
    throw error;
  }
}

/** Where the file is or will be, at the end of any links, in a folder that exists. */
async function placeOf(link: string): Promise<string> {
  let path = link;
  for (let links = 0; links < MOST_LINKS; links++) {
    await makeFolder(dirname(path));
    const folder = await realpath(dirname(path));
    const target = await readlink(path).catch(ignore);
    if (target === undefined) return join(folder, basename(path));
    path = resolve(folder, target);
  }
  return await realpath(link);
}

async function makeFolder(path: string): Promise<void> {
  if (await stat(path).catch(ignore)) return;
  if (dirname(path) !== path) await makeFolder(dirname(path));
  await mkdir(path, { recursive: true, mode: 0o700 });
  await shareFolder(path, { ...(await stat(dirname(path))), mode: 0o700 });
}

function ioError(path: string, cause: unknown): never {
  const isMounted = errnoOf(cause) === "EBUSY" && process.platform !== "win32";
  const advice = isMounted
    ? ". A file that is mounted by itself cannot be replaced: mount its folder instead."
    : "";
  throw new AgentError("roster-io", `Cannot use the roster ${path}: ${messageOf(cause)}${advice}`, { cause });
}
