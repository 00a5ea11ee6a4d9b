import { once } from "node:events";
import { createServer } from "node:http";
import { deferred } from "@earshot/async-primitives";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { A2AClient } from "../src/index.ts";
import { sdkServer } from "./sdk-server.ts";

const WAYS = [
  ["1.3", "1.0"],
  ["1.3", "0.3"],
  ["0.3", "0.3"],
].flatMap((pair) =>
  ["JSONRPC", "HTTP+JSON"].flatMap((binding) =>
    [true, false].map((streaming) => [...pair, binding, streaming]),
  ),
);

// The SDKs log each error that they answer with.
beforeAll(() => {
  for (const level of ["error", "warn"]) vi.spyOn(console, level).mockImplementation(() => {});
});

describe.each(WAYS)(
  "the JS SDK %s, speaking %s over %s, streaming: %s",
  (sdk, protocolVersion, protocolBinding, streaming) => {
    async function shop(gate = undefined) {
      const server = createServer();
      await once(server.listen(0, "127.0.0.1"), "listening");
      onTestFinished(() => server.close().closeAllConnections());
      const url = `http://127.0.0.1:${server.address().port}/a2a`;
      const target = {
        url,
        protocolBinding,
        protocolVersion,
        tenant: protocolVersion === "1.0" ? "shop" : undefined,
      };
      server.on("request", sdkServer(sdk, target, streaming, gate));
      return { server, client: new A2AClient(target, { fetch, streaming }) };
    }

    test.each([true, false])("asks a question and takes its answer, with a memory: %s", async (remembers) => {
      const { client } = await shop();
      const first = client.send("tea");
      const { taskId, contextId, ...question } = await first.collect();
      expect(question).toMatchObject({ text: "Assam\nWhich size?", state: "input-required" });
      const reply = await client
        .send("large", { taskId, contextId, memory: remembers ? first.memory : undefined })
        .collect();
      expect(reply).toMatchObject({ text: "Booked.", state: "completed", taskId, contextId });
      expect((await client.getTask(taskId)).state).toBe("completed");
      await expect(client.cancelTask(taskId)).rejects.toMatchObject({ code: "task-not-cancelable" });
    });

    test("takes and gives text, data and files", async () => {
      const parts = [
        { text: "echo" },
        { data: { data: [1] } },
        { url: "http://a.test/a", mediaType: "text/csv" },
        { bytes: Buffer.of(0, 255, 7), mediaType: "image/png" },
      ];
      expect((await (await shop()).client.send(parts).collect()).parts).toEqual(parts);
    });

    test("tells its own contexts, where tasks can be listed", async () => {
      const { client } = await shop();
      const { contextId } = await client.send("tea").collect();
      await client.send("tea").collect();
      expect([await client.hasContext(contextId), await client.hasContext("none")]).toEqual(
        protocolVersion === "1.0" ? [true, false] : [undefined, undefined],
      );
    });

    test("tells that a task is not there", async () => {
      const { client } = await shop();
      const calls = [() => client.getTask("none"), () => client.cancelTask("none")];
      for (const call of calls) await expect(call()).rejects.toMatchObject({ code: "task-not-found" });
      await expect(client.getExtendedCard()).rejects.toMatchObject({ code: "no-extended-card" });
    });

    test("gives the error of an agent that throws", async () => {
      await expect((await shop()).client.send("throw").collect()).rejects.toMatchObject({
        code: "task-failed",
        text: expect.stringContaining("Out of tea"),
      });
    });

    if (sdk === "0.3")
      test("gives the message with which an agent ends its task", async () => {
        expect(await (await shop()).client.send("late echo").collect()).toMatchObject({
          text: "late echo",
          state: "completed",
        });
      });

    // A request that blocks names no task until it is over.
    if (streaming || protocolVersion === "1.0")
      describe("while the task works", () => {
        test("cancels it", async () => {
          const { client } = await shop();
          const talk = async () => {
            for await (const { state, taskId } of client.send("wait"))
              if (state === "working") expect((await client.cancelTask(taskId)).state).toBe("canceled");
          };
          await expect(talk()).rejects.toMatchObject({ code: "task-cancelled" });
        });

        test("loses its connections, and no text", async () => {
          const gate = deferred();
          const { client, server } = await shop(gate.promise);
          let text = "";
          for await (const { delta } of client.send("large")) {
            text += delta;
            if (delta !== "Boo") continue;
            server.closeAllConnections();
            gate.resolve();
          }
          expect(text).toBe("Booked.");
        });
      });
  },
);
