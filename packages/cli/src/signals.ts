import { constants } from "node:os";

/** Windows sends SIGHUP when the console is closed, and SIGBREAK for Ctrl-Break. */
export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"] as const;

/** Dying by the signal, not with a status, is what makes a calling shell stop its loop. */
export function dieBy(signal: NodeJS.Signals, own: NodeJS.Process = process): void {
  // Windows has no such death: libuv refuses to raise some signals, and turns the others into status 1.
  if (own.platform === "win32") own.exit(128 + constants.signals[signal]);
  else own.removeAllListeners(signal).kill(own.pid, signal);
}
