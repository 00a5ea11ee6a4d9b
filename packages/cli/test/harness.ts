import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { systemClock } from "@earshot/mdns";
import { onTestFinished, vi } from "vitest";
import { loadCommands } from "../src/commands/index.ts";
import { dispatch } from "../src/dispatch.ts";
import { Terminal } from "../src/terminal/terminal.ts";

// Loaded beforehand, as virtual time would not wait for it.
const COMMANDS = await loadCommands();
export const main = (words, context) => dispatch(COMMANDS, words, context);

/** A stream that keeps what is written to it. With a size, it is a terminal. */
export function stream(size?: { columns: number; rows?: number }) {
  return {
    isTTY: size !== undefined,
    ...size,
    text: "",
    write(text) {
      this.text += text;
    },
  };
}

/** What a terminal would show after `text`, for the few sequences that the command sends. */
export function screenOf(text) {
  let lines = [];
  for (const piece of text.split("\r\x1b[")) {
    const [erase, rows] = /^(\d+)A.\[J/.exec(piece) ?? ["", 0];
    lines = [...lines.slice(0, lines.length - rows), ...piece.slice(erase.length).split("\n").slice(0, -1)];
  }
  return lines;
}

/** No test may reach this machine's real network by leaving its host out. */
const NO_NETWORK = {
  hostname: "nowhere",
  clock: systemClock,
  open() {
    throw new Error("This command opened the network, but the test gave it no host.");
  },
};

/** Starts the command in this process, on a host of a virtual network. */
export function start(words, { host, environment: variables, screen } = {}) {
  // The default roster is under HOME, which must not be that of whoever runs the tests.
  const environment = { HOME: join(tmpdir(), "earshot-cli-no-home"), ...variables };
  const stdout = stream(screen);
  const stderr = stream(screen);
  const interrupt = new AbortController();
  const terminal = new Terminal(stdout, stderr, environment);
  const platform = host?.platform ?? NO_NETWORK;
  const done = main(words, { terminal, environment, signal: interrupt.signal, platform }).then((status) => ({
    status,
    stdout: stdout.text,
    stderr: stderr.text,
    get json() {
      return JSON.parse(stdout.text);
    },
  }));
  onTestFinished(() => interrupt.abort());
  return {
    stdout,
    stderr,
    done,
    events: () =>
      stdout.text
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    interrupt() {
      interrupt.abort();
      return done;
    },
  };
}

export const earshot = (...words) => start(words).done;

/** A folder that goes away with the test. `write` takes text, bytes or a value to be saved as JSON. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "earshot-cli-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return {
    path: (name) => join(folder, name),
    write(name, content) {
      const raw = typeof content === "string" || content instanceof Uint8Array;
      writeFileSync(join(folder, name), raw ? content : JSON.stringify(content, null, 2));
      return join(folder, name);
    },
  };
}

/** Waits that let virtual time pass, slowly enough for real sockets and files to keep up. */
export function paced(network) {
  const until = (condition) =>
    vi.waitUntil(
      async () => {
        await network.advance(25);
        return condition();
      },
      { timeout: 50_000, interval: 2 },
    );
  const finish = async (promise) => {
    let settled = false;
    promise.finally(() => (settled = true));
    await until(() => settled);
    return promise;
  };
  return { until, finish };
}
