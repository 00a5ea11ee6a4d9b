/** @import { Rejection, Update } from "../protocol.ts" */

/** @typedef {"connecting" | "live" | "silent" | "lost" | "refused"} Connection */

const RETRY_MILLISECONDS = 500;
/** The console sends something every second. A frozen one still takes connections, so only time tells. */
const PATIENCE_MILLISECONDS = 7000;

/** Aborts every request when the console has fallen silent. */
let silence = new AbortController();

/** Takes the token out of the address bar, where a shared screen would show it. A reload keeps it. */
function takeToken() {
  const given = /^#token=([\w-]+)/.exec(location.hash)?.[1];
  if (given) {
    sessionStorage.setItem("token", given);
    history.replaceState(null, "", location.pathname);
  }
  return sessionStorage.getItem("token");
}

const headers = { authorization: `Bearer ${takeToken()}`, "content-type": "application/json" };
// The link of a new run on the same port differs only in its fragment, which alone loads nothing.
addEventListener("hashchange", () => location.hash.startsWith("#token=") && location.reload());

export class ApiError extends Error {
  /** @param {Rejection} rejection */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {string} path
 * @param {RequestInit} init
 */
async function send(path, init) {
  const signal = AbortSignal.any([silence.signal, ...(init.signal ? [init.signal] : [])]);
  const response = await fetch(`/api/${path}`, { ...init, headers, signal }).catch(() => {
    throw new ApiError({ code: "unreachable", message: "The console did not answer." });
  });
  if (!response.ok) throw new ApiError(await response.json());
  return response;
}

/**
 * @param {"agent" | "entry"} kind
 * @param {string} id
 */
export async function read(kind, id) {
  return (await send(`${kind}?${new URLSearchParams({ id })}`, {})).json();
}

/**
 * @param {"probe" | "admit" | "revoke"} action
 * @param {{ id: string, revision?: string, replaces?: string | null }} fields
 */
export async function perform(action, fields) {
  return (await send(action, { method: "POST", body: JSON.stringify(fields) })).json();
}

/**
 * Follows the server's updates for good, and connects again when they end.
 *
 * @param {(update: Update, isFirst: boolean) => void} onUpdate
 * @param {(connection: Connection) => void} onBreak
 */
export async function follow(onUpdate, onBreak) {
  for (;;) {
    // A browser has only six connections for all the tabs of one server, so a hidden tab gives up its own.
    const hidden = new AbortController();
    const { signal } = hidden;
    document.addEventListener("visibilitychange", () => document.hidden && hidden.abort(), { signal });
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    const wait = () => {
      clearTimeout(timer);
      timer = setTimeout(() => silence.abort(), PATIENCE_MILLISECONDS);
    };
    wait();
    const failure = await readUpdates(onUpdate, wait, signal).catch((error) => error);
    clearTimeout(timer);
    if (failure?.code === "wrong-token") return onBreak("refused");
    // A stream also breaks when the machine's network changes. Only a failure to connect says that the server is gone.
    const isLost = failure instanceof ApiError && !signal.aborted;
    onBreak(silence.signal.aborted ? "silent" : isLost ? "lost" : "connecting");
    if (silence.signal.aborted) silence = new AbortController();
    await new Promise((resolve) => {
      if (document.hidden) document.addEventListener("visibilitychange", resolve, { once: true });
      else setTimeout(resolve, RETRY_MILLISECONDS);
    });
    hidden.abort();
  }
}

/**
 * @param {(update: Update, isFirst: boolean) => void} onUpdate
 * @param {() => void} onSignOfLife
 * @param {AbortSignal} signal
 */
async function readUpdates(onUpdate, onSignOfLife, signal) {
  const { body } = await send("updates", { signal });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  let count = 0;
  for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
    onSignOfLife();
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) onUpdate(JSON.parse(line), count++ === 0);
  }
}
