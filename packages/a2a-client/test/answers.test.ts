import { describe, expect, test } from "vitest";
import {
  asked,
  chunk,
  DIALECTS,
  eventsOf,
  message,
  RESET,
  STAY_OPEN,
  said,
  scripted,
  status,
  task,
} from "./scripted.ts";

const coded = (code) => Object.assign(new Error(code), { code });

test("bounds the number of parts that are collected", async () => {
  const answer = Array(6).fill(chunk(Array(100_000).fill("x"), true));
  await expect(scripted(DIALECTS[0], { answer }).ask()).rejects.toMatchObject({ code: "too-large" });
});

describe.each(DIALECTS)("%s %s", (...dialect) => {
  const agentWith = (script) => scripted(dialect, script);

  /** The reply, once it is seen that streaming gives the same text, and that neither leaves anything behind. */
  async function replyTo(script, options) {
    const [one, other] = [agentWith(script), agentWith(script)];
    const reply = await one.ask(options);
    const events = await eventsOf(other.client.send("hi", options));
    expect(events.map(({ delta }) => delta).join("")).toBe(reply.text);
    await new Promise(setImmediate);
    for (const { sent, bodies, clock } of [one, other])
      expect([sent.length, bodies, clock.timers.size]).toEqual([1, 0, 0]);
    return reply;
  }

  test.each([
    [status("input-required", "Which?"), { state: "input-required", text: "Which?" }],
    [status("completed", "Done."), { state: "completed", text: "Done." }],
    [status("working", "Later", { final: true }), { state: "working", text: "" }],
    [message("Hello."), { state: "completed", text: "Hello.", taskId: null }],
  ])("ends at %j though the stream stays open", async (last, reply) => {
    expect(await replyTo({ answer: [last, STAY_OPEN] })).toMatchObject({ contextId: "c", ...reply });
  });

  test("reads on after a message in the middle of a task, and ends with one that is last", async () => {
    const start = [task("working"), message("One.")];
    expect(await replyTo({ answer: start })).toMatchObject({ text: "One.", state: "completed" });
    expect((await replyTo({ answer: [...start, chunk("Two."), status("completed", "One.")] })).text).toBe(
      "One.\nTwo.",
    );
  });

  describe("a follow-up", () => {
    const question = said("Which size?");
    const old = task("input-required", question, {
      artifacts: { menu: ["Tea"] },
      history: [asked("Tea"), question],
    });
    const done = {
      ...old,
      state: "completed",
      message: undefined,
      artifacts: { menu: ["Tea"], bill: ["Booked."] },
    };
    const memoryOf = async (answer) => {
      const turn = agentWith({ answer }).client.send("Tea");
      await turn.collect();
      return JSON.parse(JSON.stringify(turn.memory));
    };

    describe.each(["remembered", "fetched", "damaged", "unknown"])("with its last turn %s", (how) => {
      const followUp = async (script) => {
        const memory = { remembered: await memoryOf(old), damaged: { taskId: "t", artifacts: 3 } }[how];
        const before = how === "unknown" ? { status: 500 } : how === "remembered" ? undefined : old;
        return await replyTo({ ...script, before }, { taskId: "t", memory });
      };

      test.each([
        ["polled", { answer: old, polls: [old, old, done] }],
        ["streamed", { answer: [old, chunk("Booked.", false, "bill"), status("completed")] }],
        ["cut", { answer: [old, RESET], polls: [old, done] }],
        ["with the question left standing", { answer: old, polls: [{ ...done, message: question }] }],
        ["with the question moved away", { answer: [old], polls: [{ ...old, message: undefined }, done] }],
        ["appended", { answer: old, polls: [{ ...done, artifacts: { menu: ["Tea", "Booked."] } }] }],
      ])("gives only what is new: %s", async (_, script) => {
        expect(await followUp(script)).toMatchObject({ text: "Booked.", state: "completed" });
      });

      test("gives the same question if it is asked again, and an artifact that is rewritten", async () => {
        const again = { ...old, message: said("Which size?"), artifacts: { menu: ["Tea, hot"] } };
        expect((await followUp({ answer: old, polls: [again] })).text).toBe("Tea, hot\nWhich size?");
      });

      test("does not take the old question for the answer of a task that ends without one", async () => {
        const silent = { ...done, artifacts: old.artifacts };
        expect((await followUp({ answer: old, polls: [silent] })).text).toBe("");
      });

      test("ends as the task stands if that never moves", async () => {
        expect(await followUp({ answer: old, polls: [old] })).toMatchObject({
          text: "Which size?",
          state: "input-required",
        });
      });
    });

    test("goes on with the new task of an agent that makes one", async () => {
      const fresh = task("completed", undefined, { taskId: "u", artifacts: { menu: ["Tea"] } });
      const reply = await replyTo({ answer: fresh }, { taskId: "t", memory: await memoryOf(old) });
      expect(reply).toMatchObject({ text: "Tea", taskId: "u" });
    });

    test("keeps its memory in the form that saved conversations have", async () => {
      const asking = {
        ...old,
        message: { ...question, id: "q" },
        artifacts: { menu: ["Tea", { data: { a: 1 } }] },
      };
      expect(await memoryOf(asking)).toEqual({
        taskId: "t",
        status: { state: "input-required", message: "WiI_pT4JKB6reGT9", time: null },
        artifacts: [["menu", 19, -1757829944]],
        forgotten: 0,
      });
    });
  });

  test.each([
    [
      "in the history",
      { answer: task("completed", undefined, { history: [asked("hi"), said("Hm"), said("Booked.")] }) },
    ],
    [
      "in the last status",
      { answer: [status("working", "Hm"), status("working", "Booked."), status("completed")] },
    ],
    [
      "in the last status that was polled",
      { answer: task("working", "Booked."), polls: [task("completed")] },
    ],
    [
      "in the stored history",
      {
        answer: [status("completed")],
        polls: [{ status: 502 }, task("completed", undefined, { history: [said("Booked.")] })],
      },
    ],
    [
      "in a stored artifact",
      {
        answer: [status("completed"), STAY_OPEN],
        polls: [task("completed", undefined, { artifacts: { a: ["Booked."] } })],
      },
    ],
    [
      "in chunks and the final status",
      { answer: [chunk("Boo"), chunk("ked.", true), status("completed", "Booked.\n")] },
    ],
    [
      "in chunks and a whole artifact",
      { answer: [chunk("Boo"), chunk("ked.", true), chunk("Booked."), status("completed")] },
    ],
    [
      "in chunks that each repeat the last",
      { answer: [chunk("Boo"), chunk("Booked."), status("completed")] },
    ],
    [
      "in an artifact and the status",
      { answer: task("completed", "Booked.", { artifacts: { a: ["Boo", "ked."] } }) },
    ],
    [
      "after the user's own words",
      {
        answer: [
          { type: "message", message: asked("hi") },
          status("submitted", asked("hi")),
          status("completed", "Booked."),
        ],
      },
    ],
    ["with no blank line after it", { answer: ['data: {"message":\ndata: {"parts":[{"text":"Booked."}]}}'] }],
    [
      "with no blank line, in a stream that stays open",
      { answer: ['data: {"message":{"parts":[{"text":"Booked."}]}}\n', STAY_OPEN] },
    ],
    [
      "among keep-alives",
      { answer: ["\ufeff: hi\n\nevent: ping\ndata: 12:00\n\ndata:\n\n", status("completed", "Booked.")] },
    ],
    [
      "behind a cut in an event",
      {
        answer: [chunk("Boo"), 'data: {"artifactUpd'],
        polls: [task("completed", undefined, { artifacts: { a: ["Booked."] } })],
      },
    ],
    [
      "in a store that lags",
      {
        answer: [chunk("Boo"), chunk("k", true), RESET],
        polls: [
          task("working", undefined, { artifacts: { a: ["Boo"] } }),
          task("completed", undefined, { artifacts: { a: ["Booked."] } }),
        ],
      },
    ],
    [
      "behind passing trouble",
      {
        answer: task("working"),
        polls: [
          { status: 502 },
          coded("connection"),
          coded("timeout"),
          new TypeError("fetch failed"),
          [RESET],
          task("completed", "Booked."),
        ],
      },
    ],
    [
      "behind a state that is not defined",
      { answer: task("paused"), polls: [task("paused"), task("completed", "Booked.")] },
    ],
  ])("finds the answer %s, once", async (_, script) => {
    expect(await replyTo(script)).toMatchObject({ text: "Booked.", state: "completed" });
  });

  test("takes a task that ends without a word, and is not kept, for an empty reply", async () => {
    expect(await replyTo({ answer: [status("completed")] })).toMatchObject({
      text: "",
      parts: [],
      state: "completed",
    });
  });

  test("keeps thoughts out of the text", async () => {
    const thought = { text: "Let me see.", metadata: { adk_thought: true } };
    expect(
      await replyTo({ answer: [chunk(thought), chunk("Booked.", true), status("completed")] }),
    ).toMatchObject({
      text: "Booked.",
      parts: [{ text: "Let me see.", thought: true }, { text: "Booked." }],
    });
  });

  test("does not repeat an artifact that comes again without its thoughts, or trimmed", async () => {
    const thought = { text: "Hm.", metadata: { adk_thought: true } };
    const polls = [task("completed", undefined, { artifacts: { a: ["Booked."] } })];
    expect((await replyTo({ answer: [chunk(thought), chunk("Boo", true)], polls })).text).toBe("Booked.");
    const agent = agentWith({ answer: [chunk(" Booked."), chunk("Booked."), status("completed")] });
    expect((await agent.ask()).text).toBe("Booked.");
    expect((await eventsOf(agent.client.send("hi"))).map(({ text }) => text)).toEqual([" Booked.", "", ""]);
  });

  test("keeps the parts of a message apart, and joins chunks", async () => {
    const parts = [{ text: "One." }, { text: "Two." }, { data: { a: 1 } }, { data: { data: 2 } }];
    expect(await replyTo({ answer: message(...parts) })).toMatchObject({
      parts,
      text: 'One.\nTwo.\n{"a":1}\n{"data":2}',
    });
    expect(
      (await replyTo({ answer: [chunk("Boo"), chunk("ked.", true), status("completed")] })).parts,
    ).toEqual([{ text: "Booked." }]);
  });

  test("does not repeat data whose members come back in another order", async () => {
    const polls = [task("completed", undefined, { artifacts: { a: [{ data: { b: 2, a: 1 } }] } })];
    expect((await replyTo({ answer: [chunk({ data: { a: 1, b: 2 } })], polls })).parts).toHaveLength(1);
  });

  test("collects each artifact in one place, as the agent last had it", async () => {
    const answer = [
      chunk("Draft"),
      chunk("B", false, "b"),
      chunk("Fin"),
      chunk("2", true, "b"),
      chunk("al", true),
      status("completed"),
    ];
    expect((await agentWith({ answer }).ask()).text).toBe("Final\nB2");
  });

  test("repeats none of more artifacts than it remembers", async () => {
    const all = Array.from({ length: 5000 }, (_, index) => [`a${index}`, [`${index}`]]);
    const answer = all.slice(0, 4500).map(([id, parts]) => chunk(parts, false, id));
    const reply = await agentWith({
      answer,
      polls: [task("completed", undefined, { artifacts: Object.fromEntries(all) })],
    }).ask();
    expect(reply.text).toBe(all.map(([, [text]]) => text).join("\n"));
  });

  test.each([
    ["failed", "task-failed"],
    ["rejected", "task-rejected"],
    ["canceled", "task-cancelled"],
    ["paused", "unknown-state"],
  ])("a task that is %s is the error %s", async (state, code) => {
    const agent = agentWith({
      answer: [task("working"), status(state, "No\nstock")],
      polls: [task(state, "No\nstock")],
    });
    const facts = { code, state, text: "No\nstock", taskId: "t", contextId: "c" };
    await expect(agent.ask()).rejects.toMatchObject({
      ...facts,
      message: expect.stringMatching(/: No stock$/),
    });
  });

  test("auth-required ends a collected turn, and a stream waits for the agent to go on", async () => {
    const answer = [status("auth-required", "Sign in."), status("working"), status("completed", "Booked.")];
    const agent = agentWith({
      answer,
      polls: [task("auth-required", answer[0].message), task("completed", "Booked.")],
    });
    const turn = agent.client.send("hi");
    expect(await turn.collect()).toMatchObject({ state: "auth-required", text: "Sign in." });
    expect((await agent.client.follow("t", { memory: turn.memory }).collect()).text).toBe("Booked.");
    expect((await eventsOf(agent.client.send("hi"))).map(({ note, delta }) => [note, delta])).toEqual([
      ["Sign in.", ""],
      ["", ""],
      ["", "Booked."],
    ]);
  });

  test.each([
    ['event: error\ndata: {"code":-32001,"message":"Gone"}\n\n', "task-not-found"],
    ['data: {"code":500,"message":"Gone"}\nevent: error\n\n', "agent-error"],
    ['event: error\ndata: {"error":{"code":-32603,"message":"Gone"}}', "agent-error"],
    ["event: error\ndata:Gone\n\n", "agent-error"],
  ])("reads the error %j", async (event, code) => {
    await expect(agentWith({ answer: [task("working"), event] }).ask()).rejects.toMatchObject({
      code,
      text: "Gone",
      taskId: "t",
    });
  });

  test("never sends a message again, and passes on what fetch rejects with", async () => {
    const error = coded("connection");
    for (const [answer, thrown] of [
      [error, error],
      [{ status: 502 }, { code: "http-status", status: 502 }],
      [[RESET], { code: "connection" }],
      [[], { code: "invalid-answer" }],
    ]) {
      const agent = agentWith({ answer });
      await expect(agent.ask()).rejects.toMatchObject(thrown);
      expect(agent.requests).toHaveLength(1);
    }
    expect(Object.keys(error)).toEqual(["code"]);
  });

  test("gives up on passing trouble after 15 s, and on any other at once", async () => {
    for (const [error, time] of [
      [coded("connection"), 15],
      [coded("not-admitted"), 0],
    ]) {
      const agent = agentWith({ answer: task("working"), polls: [error] });
      await expect(agent.ask()).rejects.toBe(error);
      expect(Math.floor(agent.clock.now() / 1000)).toBe(time);
      expect(agent.polled).toBeLessThan(25);
    }
  });

  test.each([
    [{ answer: [task("working"), ": ping\n\n", STAY_OPEN] }],
    [{ answer: task("working"), polls: [task("working")] }],
  ])("gives up on a silent agent", async (script) => {
    const agent = agentWith(script);
    await expect(agent.ask({ idleTimeout: 5000 })).rejects.toMatchObject({ code: "timeout", taskId: "t" });
    expect(agent.clock.now()).toBe(5000);
  });

  test("reads no further than its caller, whose delay is not the agent's silence", async () => {
    const agent = agentWith({
      answer: [chunk("a"), chunk("b", true), chunk("c", true), status("completed")],
    });
    let taken = 0;
    for await (const _ of agent.client.send("hi", { idleTimeout: 10 })) {
      await new Promise((resolve) => agent.clock.after(1000, resolve));
      expect(agent.read).toBe(++taken);
    }
    expect(taken).toBe(4);
  });

  test("ends with the signal's reason, and leaves the ids for a cancel", async () => {
    const stop = new AbortController();
    const agent = agentWith({ answer: [task("working"), STAY_OPEN] });
    const turn = agent.client.send("hi", { signal: stop.signal });
    agent.clock.after(100, () => stop.abort("enough"));
    await expect(turn.collect()).rejects.toBe("enough");
    expect([turn.taskId, turn.isOpen]).toEqual(["t", true]);
    await expect(turn.collect()).rejects.toMatchObject({ code: "invalid-argument" });
    await expect(agent.ask({ signal: stop.signal })).rejects.toBe("enough");
    expect(agent.requests).toHaveLength(1);
  });

  test("bounds a collected reply, one event, and the depth of data", async () => {
    const answer = [chunk("éé"), chunk("é", true), status("completed")];
    expect((await agentWith({ answer }).ask({ maxBytes: 6 })).text).toBe("ééé");
    await expect(agentWith({ answer }).ask({ maxBytes: 5 })).rejects.toMatchObject({
      code: "too-large",
      taskId: "t",
    });
    const endless = ["data: ", ...Array(20).fill("x".repeat(2 ** 20))];
    const deep = [`data: {"message":{"parts":[{"data":${"[".repeat(1e5)}${"]".repeat(1e5)}}]}}\n\n`];
    for (const answer of [endless, deep])
      await expect(agentWith({ answer }).ask()).rejects.toMatchObject({ code: "too-large" });
  });
});
