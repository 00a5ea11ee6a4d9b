// A conversation as it is stored. Every later release must open version 1.
import type { TurnMemory } from "@earshot/a2a-client";
import type { SavedConversation } from "../agent.ts";
import { invalid } from "../arguments.ts";
import { fieldsOf } from "../sources/fields.ts";
import type { Home } from "./dispatch.ts";

export interface State {
  /** The id of the agent, until a message has given it a home. */
  readonly agent: string;
  readonly home: Home | null;
  readonly sharedStore: boolean;
  readonly contextId: string | null;
  /** The task that has not ended. One that `isWaiting` takes the next message. */
  readonly task: {
    readonly id: string;
    readonly isWaiting: boolean;
    readonly memory?: TurnMemory | undefined;
  } | null;
}

export function saved(state: State): SavedConversation {
  return structuredClone({ version: 1, ...state });
}

export function stateIn(given: unknown): State {
  const { version, agent, home, sharedStore, contextId, task } = fieldsOf(given);
  if (typeof version === "number" && version > 1)
    throw invalid(`The conversation was saved in version ${version} of the format, by a newer Earshot.`);
  const isString = (value: unknown): boolean => typeof value === "string";
  const isFlag = (value: unknown): boolean => typeof value === "boolean";
  const { id, name, signers, place, tls, bound } = fieldsOf(home);
  const isHome =
    [id, name, place].every(isString) &&
    [tls, bound].every(isFlag) &&
    Array.isArray(signers) &&
    signers.every(isString);
  const isWhole =
    version === 1 &&
    isString(agent) &&
    isFlag(sharedStore) &&
    (home === null || isHome) &&
    (contextId === null || isString(contextId)) &&
    (task === null || (isString(fieldsOf(task).id) && isFlag(fieldsOf(task).isWaiting)));
  if (isWhole) return structuredClone({ agent, home, sharedStore, contextId, task }) as State;
  throw invalid(
    "This is no saved conversation. Give resume what JSON.parse makes of JSON.stringify(conversation).",
  );
}
