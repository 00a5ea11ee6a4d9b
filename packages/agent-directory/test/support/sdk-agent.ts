import { AgentCard, Message, Task, TaskStatusUpdateEvent } from "@a2a-js/sdk";
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore } from "@a2a-js/sdk/server";
import { agentCardHandler, jsonRpcHandler, restHandler } from "@a2a-js/sdk/server/express";
import express from "express";
import { inOldShape } from "./cards.ts";

const textOf = (message) => message.parts[0].content.value;
const messageOf = (role, text) => ({ messageId: crypto.randomUUID(), role, parts: [{ text }] });

/** An agent on the official SDK, at /a2a. It answers "LABEL: what it was told", in three events when streaming. "wait" waits to be cancelled. */
export function sdkAgent(label, card, { extended = undefined, served = undefined } = {}) {
  const cancels = new Map();
  const executor = {
    async execute({ taskId, contextId, userMessage }, bus) {
      const update = (status) =>
        AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status }));
      const message = messageOf("ROLE_AGENT", `${label}: ${textOf(userMessage)}`);
      bus.publish(
        AgentEvent.task(Task.fromJSON({ id: taskId, contextId, status: { state: "TASK_STATE_SUBMITTED" } })),
      );
      bus.publish(update({ state: "TASK_STATE_WORKING" }));
      const waits = textOf(userMessage) === "wait";
      if (waits) await new Promise((cancel) => cancels.set(taskId, cancel));
      bus.publish(
        update(waits ? { state: "TASK_STATE_CANCELED" } : { state: "TASK_STATE_COMPLETED", message }),
      );
      bus.finished();
    },
    cancelTask: async (taskId) => cancels.get(taskId)(),
  };
  const unused = [undefined, undefined, undefined];
  const extendedCard = extended && AgentCard.fromJSON(extended);
  const store = new InMemoryTaskStore();
  const requestHandler = new DefaultRequestHandler(
    AgentCard.fromJSON(card),
    store,
    executor,
    ...unused,
    extendedCard,
  );

  const [{ protocolBinding, protocolVersion }] = card.supportedInterfaces;
  const old = protocolVersion === "0.3";
  const options = {
    requestHandler,
    legacyCompat: { enabled: old },
    userBuilder: async ({ headers }) => ({
      isAuthenticated: headers.authorization === "Bearer open-sesame",
      userName: "u",
    }),
  };
  const fixed = served ?? (old ? inOldShape(card) : undefined);
  const serveCard = fixed
    ? (_, response) => response.json(fixed)
    : agentCardHandler({ agentCardProvider: requestHandler });
  return express()
    .use("/.well-known/agent-card.json", serveCard)
    .use("/a2a", protocolBinding === "JSONRPC" ? jsonRpcHandler(options) : restHandler(options));
}

/** Sends one message and streams another through an SDK client. */
export async function converse(client) {
  const request = (text) => ({ message: Message.fromJSON(messageOf("ROLE_USER", text)) });
  const task = await client.sendMessage(request("hello"));
  const events = [];
  for await (const { payload } of client.sendMessageStream(request("stream"))) events.push(payload.value);
  return {
    sent: textOf(task.status.message),
    streamed: textOf(events.at(-1).status.message),
    events: events.length,
  };
}
