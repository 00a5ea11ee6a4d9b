import { AgentError, type Conversation } from "@earshot/a2a-profile";
import type { Context } from "../command.ts";
import { Failure, messageOf } from "../errors.ts";
import type { Transcript } from "./transcript.ts";

/** Within the time that an interrupted command is given to end. */
const CANCEL_PATIENCE = 3000;
const FAILED: readonly unknown[] = ["task-failed", "task-rejected", "task-cancelled"];

/** Sends the message and prints the reply. False if the task has failed, which the transcript has then told. */
export async function converse(
  desk: Conversation,
  text: string,
  transcript: Transcript,
  { terminal, signal }: Context,
): Promise<boolean> {
  const cancel = async (): Promise<void> => {
    try {
      const event = await desk.cancel({ signal: AbortSignal.timeout(CANCEL_PATIENCE) });
      if (event) transcript.add(event);
      else terminal.warn("The agent had named no task to cancel, and may still be working.");
    } catch (error) {
      terminal.warn(`Task ${desk.taskId} may still be running. ${messageOf(error)}`);
    }
  };
  try {
    for await (const event of desk.stream(text, { signal })) {
      transcript.add(event);
      await terminal.stdout.drained(signal);
      await terminal.stderr.drained(signal);
    }
    return true;
  } catch (error) {
    transcript.endLine();
    if (signal.aborted) await cancel();
    if (!(error instanceof AgentError)) throw error;
    if (FAILED.includes(error.code)) return false;
    throw new Failure(error.message + adviceOn(error, desk));
  } finally {
    transcript.endLine();
  }
}

function adviceOn({ status, code, unsent }: AgentError, { taskId }: Conversation): string {
  if (status === 401 || status === 403) return " Give its credentials with --header.";
  return taskId && !unsent && (code === "timeout" || code === "connection")
    ? ` Task ${taskId} may still be running.`
    : "";
}
