import { A2AClient, A2AError, type Fetch, type Turn, type TurnOptions } from "@earshot/a2a-client";
import { type Agent, capabilitiesOf } from "@earshot/a2a-profile";
import { usable } from "../agents/locate.ts";
import type { Context } from "../command.ts";
import { Failure, messageOf } from "../errors.ts";
import { Transcript } from "./transcript.ts";

export const SPOKEN = { bindings: ["JSONRPC", "HTTP+JSON"], versions: ["1.0", "0.3"] };

/** Within the time that an interrupted command is given to end. */
const CANCEL_PATIENCE = 3000;
const FAILED: readonly unknown[] = ["task-failed", "task-rejected", "task-cancelled"];

export interface Message extends Pick<TurnOptions, "taskId" | "contextId" | "idleTimeout"> {
  readonly text: string;
  readonly headers: () => Readonly<Record<string, string>>;
}

/** Sends the message, prints the reply, and returns the exit status. */
export async function converse(
  agent: Agent,
  { text, headers, ...options }: Message,
  json: boolean,
  { terminal, signal, platform }: Context,
): Promise<number> {
  const fetch: Fetch = (url, request) =>
    agent.fetch(url, { ...request, headers: { ...request.headers, ...headers() } });
  const { streaming } = capabilitiesOf(usable(agent).card);
  const endpoint = await agent.pickEndpoint({ ...SPOKEN, signal });
  const client = new A2AClient(endpoint, { streaming, fetch, clock: platform?.clock });
  const transcript = new Transcript(terminal, json);
  const turn = client.send(text, { ...options, signal });
  const cancel = async (taskId: string): Promise<void> => {
    try {
      transcript.add(await client.cancelTask(taskId, { signal: AbortSignal.timeout(CANCEL_PATIENCE) }));
    } catch (error) {
      terminal.warn(`Task ${taskId} may still be running. ${messageOf(error)}`);
    }
  };

  try {
    for await (const event of turn) {
      transcript.add(event);
      await terminal.stdout.drained(signal);
      await terminal.stderr.drained(signal);
    }
  } catch (error) {
    transcript.endLine();
    if (signal.aborted && turn.taskId === null && turn.state === null)
      terminal.warn("The agent had named no task to cancel, and may still be working.");
    else if (signal.aborted && turn.taskId !== null && turn.isOpen) await cancel(turn.taskId);
    // The transcript has told of a failed task, or else its last event has.
    if (error instanceof A2AError && FAILED.includes(error.code)) return 1;
    throw error instanceof A2AError ? new Failure(error.message + adviceOn(error, turn)) : error;
  }
  transcript.endLine();
  return transcript.finish(turn);
}

function adviceOn({ status, code }: A2AError, { isOpen, taskId }: Turn): string {
  if (status === 401 || status === 403) return " Give its credentials with --header.";
  return isOpen && (code === "timeout" || code === "connection")
    ? ` Task ${taskId} may still be running.`
    : "";
}
