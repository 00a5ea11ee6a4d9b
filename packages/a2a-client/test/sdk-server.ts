import { AgentCard, Message, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from "@a2a-js/sdk";
import * as current from "@a2a-js/sdk/server";
import * as currentExpress from "@a2a-js/sdk/server/express";
import * as old from "a2a-sdk-0.3/server";
import * as oldExpress from "a2a-sdk-0.3/server/express";
import express from "express";

const upper = (state) => `TASK_STATE_${state.toUpperCase().replace("-", "_")}`;

/** How an executor publishes in each SDK. */
const WORDS = {
  "1.3": (ids, given) => {
    const message = (parts) => ({ messageId: crypto.randomUUID(), role: "ROLE_AGENT", parts });
    const { AgentEvent } = current;
    return {
      text: given.parts[0].content.value,
      task: (task) =>
        AgentEvent.task(
          task ?? Task.fromJSON({ id: ids.taskId, ...ids, status: { state: upper("submitted") } }),
        ),
      status: (state, text) =>
        AgentEvent.statusUpdate(
          TaskStatusUpdateEvent.fromJSON({
            ...ids,
            status: { state: upper(state), message: text && message([{ text }]) },
          }),
        ),
      chunk: (artifactId, text, append) =>
        AgentEvent.artifactUpdate(
          TaskArtifactUpdateEvent.fromJSON({ ...ids, append, artifact: { artifactId, parts: [{ text }] } }),
        ),
      echo: () => AgentEvent.message({ ...Message.fromJSON(message([])), parts: given.parts }),
    };
  },
  "0.3": (ids, given) => {
    const message = (parts) => ({ kind: "message", messageId: crypto.randomUUID(), role: "agent", parts });
    return {
      text: given.parts[0].text,
      task: (task) =>
        task ?? { kind: "task", id: ids.taskId, contextId: ids.contextId, status: { state: "submitted" } },
      status: (state, text) => ({
        kind: "status-update",
        ...ids,
        final: state !== "working",
        status: { state, message: text && message([{ kind: "text", text }]) },
      }),
      chunk: (artifactId, text, append) => ({
        kind: "artifact-update",
        ...ids,
        append,
        artifact: { artifactId, parts: [{ kind: "text", text }] },
      }),
      echo: () => message(given.parts),
    };
  },
};

/**
 * A tea shop on one of the official SDKs, at /a2a. "tea" brings a question, and "large" the answer in chunks, the last
 * of which waits for `gate`. "wait" waits to be cancelled, "throw" throws, and "echo" and "late echo" give their parts back.
 */
export function sdkServer(sdk, target, streaming, gate = undefined) {
  const cancels = new Map();
  const executor = {
    async execute({ taskId, contextId, userMessage, task }, bus) {
      const say = WORDS[sdk]({ taskId, contextId }, userMessage);
      const publish = async (...events) => {
        for (const event of events) {
          bus.publish(event);
          await new Promise(setImmediate);
        }
      };
      if (say.text === "echo") return await publish(say.echo());
      await publish(say.task(task), say.status("working"));
      if (say.text === "throw") throw new Error("Out of tea");
      if (say.text === "late echo") await publish(say.echo());
      if (say.text === "tea")
        await publish(say.chunk("menu", "Assam", false), say.status("input-required", "Which size?"));
      if (say.text === "large") {
        await publish(say.chunk("bill", "Boo", false));
        await gate;
        await publish(say.chunk("bill", "ked.", true), say.status("completed", "Booked."));
      }
      if (say.text === "wait") {
        await new Promise((cancel) => cancels.set(taskId, cancel));
        await publish(say.status("canceled"));
      }
    },
    cancelTask: async (taskId) => cancels.get(taskId)(),
  };
  const card = { name: "Tea", capabilities: { streaming }, supportedInterfaces: [target], skills: [] };
  const [server, handlers] = sdk === "0.3" ? [old, oldExpress] : [current, currentExpress];
  const options = {
    requestHandler: new server.DefaultRequestHandler(
      sdk === "0.3" ? card : AgentCard.fromJSON(card),
      new server.InMemoryTaskStore(),
      executor,
    ),
    legacyCompat: { enabled: target.protocolVersion === "0.3" },
    userBuilder: handlers.UserBuilder.noAuthentication,
  };
  return express().use(
    "/a2a",
    target.protocolBinding === "JSONRPC" ? handlers.jsonRpcHandler(options) : handlers.restHandler(options),
  );
}
