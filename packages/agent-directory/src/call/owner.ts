// Finds the replica that has a task or a context which was begun elsewhere, by requests that carry no message.
import { quote, realSignal } from "@earshot/async-primitives";
import { AgentError, isUnsent, markedUnsent, messageOf } from "../errors.ts";
import { withTimeout } from "../timeouts.ts";
import { type Candidate, type Home, homeAt, isSameHome, type Matches, placesAt } from "./dispatch.ts";
import { Line } from "./line.ts";
import { type Place, targetOf } from "./places.ts";
import type { Ids } from "./router.ts";

const AT_ONCE = 32;
/** A context that the caller has made up is asked about too, so each new conversation would pay for a larger search. */
const MOST_ASKED_FOR_CONTEXT = 64;
/** A shorter id may be a count, which a replica that cannot be asked has reached too. */
const UNIQUE_LENGTH = 16;

/** Asks one place, in the caller's own client and with its credentials. */
export interface Asker {
  /** Rejects if there is no such task. */
  task(line: Line, id: string, signal: AbortSignal): Promise<Ids>;
  isNotFound(error: unknown): boolean;
  /** Undefined if the place keeps no list of its tasks. */
  hasContext(line: Line, id: string, signal: AbortSignal): Promise<boolean | undefined>;
}

export function ambiguous({ taskId, contextId }: Ids, homes: readonly Home[]): AgentError {
  const names = [...new Set(homes.map(({ name }) => quote(name)))].slice(0, 3).join(", ");
  const subject = taskId ? `task ${quote(taskId)}` : `context ${quote(contextId ?? "")}`;
  const message = `${homes.length} replicas (${names}) each have a ${subject}, so nothing was sent. Use a conversation, which keeps its replica. If they share their tasks, give sharedStore.`;
  return new AgentError("ambiguous", message);
}

/** Undefined if nobody has a context that `mayBeNew`. */
export async function findOwner(
  ids: Ids,
  matches: Matches,
  asker: Asker,
  { signal, mayBeNew }: { readonly signal: AbortSignal | undefined; readonly mayBeNew: boolean },
): Promise<Home | undefined> {
  const { directory, spoken } = matches;
  const { peers, limits } = directory.settings;
  const { taskId, contextId } = ids;
  const isOptional = mayBeNew && !taskId;
  if (!isOptional) await directory.settled(signal);
  // It says why, if there is nobody to ask.
  if (matches.all().agents.length === 0) await matches.next(signal);
  const { agents, silent } = matches.all();
  if (isOptional && agents.length > MOST_ASKED_FOR_CONTEXT) return undefined;
  const candidates: Candidate[] = [];
  await inParallel(agents, async (agent) => {
    for await (const each of placesAt(agent, directory, spoken, signal)) candidates.push(each);
  });
  const lacks = candidates.flatMap((each) => ("error" in each ? each.error : []));
  const places = candidates.flatMap((each) => ("error" in each || each.isSpare ? [] : each));
  const [first] = places;
  if (!first) throw markedUnsent(lacks[0]);
  const unasked: { name: string; error?: unknown }[] = [
    ...silent.map((name) => ({ name })),
    ...lacks.filter(({ code }) => code !== "not-admitted").map((error) => ({ name: "a replica", error })),
  ];
  if (isOptional && (places.length === 1 || places.length > MOST_ASKED_FOR_CONTEXT)) return undefined;
  const homes = places.map(homeAt);
  const sole =
    unasked.length === 0 && homes.every((home) => isSameHome(matches, home, homes[0] as Home))
      ? homes[0]
      : undefined;
  // One that a query or a source has left over may not be the one that began it.
  const isTheOne = matches.isChosen && (matches.sharedStore || first.listing.places.length === 0);
  if (sole && (isOptional || (!contextId && taskId) || (!taskId && isTheOne)))
    return isOptional ? undefined : sole;

  const owners: Home[] = [];
  let denial: unknown;
  const has = async (place: Place, deadline: AbortSignal): Promise<boolean> => {
    if (!taskId)
      return (await asker.hasContext(new Line(place), contextId as string, deadline)) ?? sole !== undefined;
    const task = await asker.task(new Line(place), taskId, deadline);
    return !contextId || (task.contextId || contextId) === contextId;
  };
  await inParallel(sole ? places.slice(0, 1) : places, async (place) => {
    if (isOptional && peers.isDown(targetOf(place))) return;
    try {
      if (
        await withTimeout(limits.fetchTimeout, targetOf(place), signal, (deadline) =>
          has(place, realSignal(deadline)),
        )
      )
        owners.push(homeAt(place));
    } catch (error) {
      signal?.throwIfAborted();
      if (asker.isNotFound(error)) denial ??= error;
      else if (Object(error).code !== "not-admitted") unasked.push({ name: targetOf(place), error });
    }
  });

  const [owner] = owners;
  if (owner && !owners.every((each) => isSameHome(matches, each, owner)))
    throw markedUnsent(ambiguous(ids, owners));
  if (sole && unasked.length > 0) return owner ?? sole;
  const isUnique = [taskId, contextId].some((id) => id && id.length >= UNIQUE_LENGTH);
  if (isOptional || (owner && (unasked.length === 0 || isUnique || matches.sharedStore))) return owner;
  throw markedUnsent(whyNoOwner(ids, unasked, places.length, denial));
}

function whyNoOwner(
  { taskId, contextId }: Ids,
  unasked: readonly { name: string; error?: unknown }[],
  asked: number,
  denial: unknown,
): unknown {
  const subject = taskId ? `the task ${quote(taskId)}` : `the context ${quote(contextId ?? "")}`;
  const [first] = unasked;
  if (!first && taskId)
    return (
      denial ??
      new AgentError("task-not-found", `No replica has ${subject} in the context ${quote(contextId ?? "")}.`)
    );
  if (!first) {
    const message = `No replica lists a task in ${subject}, so there is no telling which has it. Choose the agent and its place, or resume a saved conversation.`;
    return new AgentError("ambiguous", message);
  }
  // All have answered, and refused: most likely for want of credentials.
  const isRefusal = ({ error }: typeof first): boolean =>
    error !== undefined && !isUnsent(error) && !(error instanceof AgentError);
  if (unasked.length === asked && unasked.every(isRefusal)) return first.error;
  const why = first.error === undefined ? "It has no card now." : messageOf(first.error);
  const message = `${quote(first.name)} may have ${subject}, and cannot be asked. ${why}`;
  return new AgentError("owner-unreachable", message, first.error ? { cause: first.error } : {});
}

async function inParallel<Item>(items: readonly Item[], work: (item: Item) => Promise<void>): Promise<void> {
  const rest = items.values();
  const worker = async (): Promise<void> => {
    for (const item of rest) await work(item);
  };
  await Promise.all(items.slice(0, AT_ONCE).map(worker));
}
