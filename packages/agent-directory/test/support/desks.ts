import { json } from "node:stream/consumers";
import { Message } from "@a2a-js/sdk";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { cardAt } from "./cards.ts";
import { startSite } from "./sites.ts";

/**
 * An agent that numbers its tasks from 1, and asks "LABEL? N" after each message but "done" and "fail".
 * `heard` has the text of each message, and "cancel ID". Desks that are given one `store` share their tasks.
 */
export async function startDesk(
  label,
  { store = new Map(), numbersContexts = false, port = 0, ...options } = {},
) {
  const site = await startSite({ ...options, port });
  const heard = [];
  const resultOf = ({ method, params: { id, contextId, message } }) => {
    if (method === "ListTasks")
      return { tasks: [...store.values()].filter((task) => task.contextId === contextId) };
    if (method === "CancelTask" && heard.push(`cancel ${id}`) && store.has(id))
      store.get(id).status = { state: "TASK_STATE_CANCELED" };
    if (!message) return store.get(id);
    const { text } = message.parts[0];
    heard.push(text);
    if (message.taskId && !store.has(message.taskId)) return undefined;
    const number = String(store.size + 1);
    const task = store.get(message.taskId) ?? {
      id: number,
      contextId: message.contextId || (numbersContexts ? number : crypto.randomUUID()),
    };
    const state = { done: "COMPLETED", fail: "FAILED" }[text] ?? "INPUT_REQUIRED";
    const words = {
      messageId: crypto.randomUUID(),
      role: "ROLE_AGENT",
      parts: [{ text: `${label}? ${heard.length}` }],
    };
    store.set(task.id, Object.assign(task, { status: { state: `TASK_STATE_${state}`, message: words } }));
    return { task };
  };
  site.handler = async (request, response) => {
    if (request.method !== "POST") return response.writeHead(404).end();
    const call = await json(request);
    const result = resultOf(call);
    response.setHeader("content-type", "application/json");
    response.end(
      JSON.stringify({
        jsonrpc: "2.0",
        id: call.id,
        ...(result ? { result } : { error: { code: -32001, message: "None" } }),
      }),
    );
  };
  return Object.assign(site, {
    heard,
    card: cardAt(`${site.url}/a2a`, { capabilities: {}, ...options.card }),
  });
}

export const startDesks = (...labels) => Promise.all(labels.map((label) => startDesk(label)));

/** For the SDK's client. */
export const saying = (text, ids = {}) => ({
  message: Message.fromJSON({ messageId: crypto.randomUUID(), role: "ROLE_USER", parts: [{ text }], ...ids }),
});

/** Options for a list whose time the test moves on. */
export function virtualTime() {
  const network = new VirtualNetwork();
  return { platform: { clock: network.clock }, pass: (milliseconds) => network.advance(milliseconds) };
}
