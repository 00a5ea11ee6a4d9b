// An agent that follows a script, in any dialect, with no socket and on virtual time.
import { A2AClient } from "../src/index.ts";

export const DIALECTS = ["JSONRPC", "HTTP+JSON"].flatMap((binding) =>
  ["1.0", "0.3"].map((version) => [binding, version]),
);

/** Jumps to the next timer whenever nothing else is left to run. */
export function virtualClock() {
  const timers = new Set();
  let now = 0;
  let isDue = false;
  const schedule = () => {
    if (!isDue && timers.size > 0) setImmediate(fire);
    isDue ||= timers.size > 0;
  };
  const fire = () => {
    const [next] = [...timers].sort((a, b) => a.at - b.at);
    isDue = false;
    if (timers.delete(next)) {
      now = next.at;
      next.callback();
    }
    schedule();
  };
  return {
    timers,
    now: () => now,
    after(milliseconds, callback) {
      const timer = { at: now + milliseconds, callback };
      timers.add(timer);
      schedule();
      return () => timers.delete(timer);
    },
  };
}

let messages = 0;
export const said = (...parts) => ({ id: `m${++messages}`, role: "agent", parts });
export const asked = (...parts) => ({ ...said(...parts), role: "user" });
export const message = (...parts) => ({ type: "message", message: said(...parts) });
export const status = (state, words, more) => ({
  type: "status",
  state,
  message: typeof words === "string" ? said(words) : words,
  ...more,
});
export const task = (state, words, more) => ({ ...status(state, words, more), type: "task" });
export const chunk = (parts, append = false, id = "a") => ({
  type: "artifact",
  id,
  parts: [parts].flat(),
  append,
});

/** Writes the results above as each dialect has them. */
function writer(binding, version) {
  const isOldRpc = version === "0.3" && binding === "JSONRPC";
  const isOldRest = version === "0.3" && !isOldRpc;
  const word = (prefix, name) =>
    isOldRpc
      ? name
      : `${prefix}_${name
          .toUpperCase()
          .replace("-", "_")
          .replace("CANCELED", isOldRest ? "CANCELLED" : "$&")}`;
  const part = (given) => {
    const each = typeof given === "string" ? { text: given } : given;
    if (isOldRpc) return { kind: "text" in each ? "text" : "data", ...each };
    return isOldRest && each.data ? { ...each, data: { data: each.data } } : each;
  };
  const message = (each) =>
    each && {
      messageId: each.id,
      role: word("ROLE", each.role),
      [isOldRest ? "content" : "parts"]: each.parts.map(part),
    };
  const artifact = ([artifactId, parts]) => ({ artifactId, parts: parts.map(part) });
  const inner = ({ type, taskId = "t", ...each }) => {
    if (type === "message") return { contextId: "c", ...message(each.message) };
    if (type === "artifact")
      return { taskId, contextId: "c", append: each.append, artifact: artifact([each.id, each.parts]) };
    const status = {
      state: word("TASK_STATE", each.state),
      message: message(each.message),
      timestamp: each.timestamp,
    };
    if (type === "status") return { taskId, contextId: "c", status, final: each.final };
    return {
      id: taskId,
      contextId: "c",
      status,
      artifacts: Object.entries(each.artifacts ?? {}).map(artifact),
      history: each.history?.map(message),
    };
  };
  return (result, isFetched) => {
    const isUpdate = result.type === "status" || result.type === "artifact";
    let body = inner(result);
    if (isOldRpc) body = { kind: result.type + (isUpdate ? "-update" : ""), ...body };
    else if (!isFetched) body = { [result.type + (isUpdate ? "Update" : "")]: body };
    return JSON.stringify(binding === "JSONRPC" ? { jsonrpc: "2.0", id: 1, result: body } : body);
  };
}

/** What else may stand in a stream. A string is sent as it is. */
export const STAY_OPEN = Symbol("stay open");
export const RESET = Symbol("reset");

/**
 * `answer` is the list of a stream's events, or else one result, `{ status, body }` or an Error. So is each of
 * `polls`, the last of which is repeated; they may be a function. `before` is the task until a message comes.
 */
export function scripted(
  [binding, version],
  { answer, polls = [], before, cut = (bytes) => [bytes], tenant, streaming = Array.isArray(answer) },
) {
  const write = writer(binding, version);
  const agent = { clock: virtualClock(), requests: [], sent: [], polled: 0, read: 0, bodies: 0 };
  async function* body(items, isStream, isFetched) {
    agent.bodies++;
    try {
      for (const item of items) {
        if (item === STAY_OPEN) await new Promise(() => {});
        if (item === RESET) throw new Error("ECONNRESET");
        agent.read++;
        const json = typeof item === "string" ? undefined : write(item, isFetched);
        yield* cut(Buffer.from(json === undefined ? item : isStream ? `data: ${json}\r\n\r\n` : json));
      }
    } finally {
      agent.bodies--;
    }
  }
  const respond = (reply, isFetched) => {
    if (reply instanceof Error) throw reply;
    const isStream = Array.isArray(reply);
    const items = isStream ? reply : [reply.status ? (JSON.stringify(reply.body) ?? "") : reply];
    const headers = new Headers({ "content-type": isStream ? "text/event-stream" : "application/json" });
    return { status: reply.status ?? 200, headers, body: body(items, isStream, isFetched) };
  };
  const fetch = async (url, request) => {
    const json = request.body && JSON.parse(request.body);
    const params = json?.params ?? json;
    agent.requests.push({ ...request, url: url.href, json });
    if (params?.message) return respond(answer, !agent.sent.push(params));
    if (before && agent.sent.length === 0) return respond(before, true);
    const next = typeof polls === "function" ? polls() : polls[Math.min(agent.polled, polls.length - 1)];
    agent.polled++;
    return respond(next ?? { status: 404 }, true);
  };
  const target = { url: "http://agent.test/a2a", protocolBinding: binding, protocolVersion: version, tenant };
  agent.client = new A2AClient(target, { fetch, clock: agent.clock, streaming });
  agent.ask = (options) => agent.client.send("hi", options).collect();
  return agent;
}

export async function eventsOf(turn) {
  const events = [];
  for await (const event of turn) events.push(event);
  return events;
}
