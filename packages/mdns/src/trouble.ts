import { channel } from "node:diagnostics_channel";
import { inspect } from "node:util";
import { MdnsError } from "./errors.ts";

const troubleChannel = channel("earshot:trouble");

/** Tells of a failure that no call can receive. */
export function tellTrouble(error: unknown): void {
  troubleChannel.publish({ error });
  const code = error instanceof MdnsError && error.code;
  // A subscriber may be some other module's, and a denied stack must not look like an empty network.
  if (code === "listener-failed" || (code === "send-denied" && !troubleChannel.hasSubscribers)) {
    process.emitWarning(error as MdnsError);
  }
}

/** Runs a caller's callback, whose failure must not stop the stack or reach a socket's handler. */
export function guard(callback: () => void): void {
  try {
    callback();
  } catch (cause) {
    const text = cause instanceof Error ? cause.message : inspect(cause);
    const error = new MdnsError("listener-failed", `A callback given to Earshot threw: ${text}`, { cause });
    // Node prints a warning's `detail`, and neither its stack nor its cause.
    tellTrouble(Object.assign(error, { detail: cause instanceof Error ? cause.stack : undefined }));
  }
}
