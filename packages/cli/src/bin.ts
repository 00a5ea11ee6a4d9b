#!/usr/bin/env node
import { setMaxListeners } from "node:events";
import { commandsFor, dispatch } from "./dispatch.ts";
import { codeOf, messageOf } from "./errors.ts";
import { dieBy, STOP_SIGNALS } from "./signals.ts";
import { Terminal } from "./terminal/terminal.ts";

/** Goodbyes take a moment. Past this, something is stuck and the user has waited enough. */
const GRACE_MILLISECONDS = 5000;

const terminal = new Terminal(process.stdout, process.stderr, process.env);
const stop = new AbortController();
// Every wait listens to it, and a command may wait on many agents at once.
setMaxListeners(0, stop.signal);
let received: NodeJS.Signals | undefined;

for (const signal of STOP_SIGNALS) {
  // A repeat does not cut the goodbyes short: one Ctrl-C arrives twice when a package runner passes it on.
  process.on(signal, () => {
    received ??= signal;
    stop.abort();
    setTimeout(dieBy, GRACE_MILLISECONDS, signal).unref();
  });
}

process.stderr.on("error", () => {});
process.stdout.on("error", (error) => {
  // A reader that has seen enough, like `head`, is no failure. A full disk is.
  if (codeOf(error) !== "EPIPE" && !stop.signal.aborted) {
    terminal.error(`Cannot write the output: ${messageOf(error)}`);
    process.exitCode = 1;
  }
  stop.abort();
});

const words = process.argv.slice(2);
const outcome = await dispatch(await commandsFor(words[0]), words, {
  terminal,
  environment: process.env,
  signal: stop.signal,
});
if (outcome !== "interrupted") process.exitCode ||= outcome;
else if (received) dieBy(received);
