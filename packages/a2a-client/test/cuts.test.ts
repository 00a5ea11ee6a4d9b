import fc from "fast-check";
import { expect, test } from "vitest";
import {
  asked,
  chunk,
  DIALECTS,
  eventsOf,
  RESET,
  STAY_OPEN,
  said,
  scripted,
  status,
  task,
} from "./scripted.ts";

// Few letters, so that chunks often repeat each other.
const text = fc.string({
  unit: fc.constantFrom("a", "b", " ", "\n", "é", "😀"),
  minLength: 1,
  maxLength: 12,
});
const small = fc.nat(20);

const stories = fc.record({
  dialect: fc.constantFrom(...DIALECTS),
  artifacts: fc.array(
    fc.record({ text: text.map((each) => `<${each}>`), cuts: fc.array(small, { maxLength: 5 }) }),
    { minLength: 1, maxLength: 3 },
  ),
  /** How each step is streamed. */
  styles: fc.infiniteStream(fc.constantFrom("append", "append", "whole", "snapshot", "progress")),
  isFollowUp: fc.boolean(),
  remembers: fc.boolean(),
  streams: fc.boolean(),
  mergesChunks: fc.boolean(),
  repeatsAtTheEnd: fc.boolean(),
  ending: fc.constantFrom("completed", "input-required"),
  /** After how many events the stream is cut, and how. */
  breaksAt: fc.nat(25),
  breaksBy: fc.constantFrom([], [RESET], ['data: {"half'], ['data: {"half', RESET]),
  /** How far the task has got at each poll, which may be behind the stream, or that the poll fails. */
  polls: fc.array(
    fc.oneof(fc.nat(4), fc.constantFrom({ status: 502 }, [RESET], new TypeError("fetch failed"))),
    { maxLength: 8 },
  ),
  packet: fc.integer({ min: 1, max: 200 }),
});

test("however a reply is cut into events, chunks, snapshots and broken connections, its text comes out whole and once", async () => {
  const holds = async (story) => {
    const whole = story.artifacts.map(({ text }) => text).join("\n");
    const question = said("Which?");
    const earlier = story.isFollowUp ? { old: ["<a>"] } : {};
    const history = story.isFollowUp ? [asked("One"), question] : [];
    const first = task(...(story.isFollowUp ? ["input-required", question] : ["submitted", undefined]), {
      artifacts: earlier,
      history,
    });

    const [events, stored] = [[first], [first]];
    let held = earlier;
    for (const [index, { text, cuts }] of story.artifacts.entries()) {
      const id = `a${index}`;
      let start = 0;
      for (const end of [...new Set([...cuts.map((cut) => 1 + (cut % text.length)), text.length])].sort(
        (a, b) => a - b,
      )) {
        const piece = text.slice(start, end);
        held = { ...held, [id]: story.mergesChunks ? [text.slice(0, end)] : [...(held[id] ?? []), piece] };
        const snapshot = task("working", undefined, { artifacts: held, history });
        const style = story.styles.next().value;
        if (style === "progress") events.push(status("working", "Thinking"));
        events.push({ whole: chunk(held[id], false, id), snapshot }[style] ?? chunk(piece, start > 0, id));
        stored.push(snapshot);
        start = end;
      }
    }
    const last = story.repeatsAtTheEnd ? said(whole) : undefined;
    const final = task(story.ending, last, { artifacts: held, history, timestamp: "2026-01-01T00:00:00Z" });
    events.push(status(story.ending, last), STAY_OPEN);
    // Without a message or an earlier time, a second question is told from the first only by the work between.
    const polls = [...(story.isFollowUp ? [first, stored[1]] : [])];
    let reached = 1;
    for (const poll of story.polls) {
      if (typeof poll === "number") reached += poll;
      polls.push(typeof poll === "number" ? (stored[reached] ?? final) : poll);
    }
    polls.push(final);

    let memory: unknown;
    if (story.isFollowUp && story.remembers) {
      const turn = scripted(story.dialect, { answer: first }).client.send("One");
      await turn.collect();
      memory = JSON.parse(JSON.stringify(turn.memory));
    }
    const cut = (bytes) =>
      Array.from({ length: Math.ceil(bytes.length / story.packet) }, (_, at) =>
        bytes.subarray(at * story.packet, (at + 1) * story.packet),
      );
    const stream = [...events.slice(0, 1 + story.breaksAt), ...story.breaksBy];
    const script = {
      answer: story.streams ? stream : first,
      polls: polls.slice(story.streams && story.breaksAt > 0 && story.isFollowUp ? 1 : 0),
      before: first,
      cut,
    };
    const options = { taskId: story.isFollowUp ? "t" : undefined, memory };

    const agent = scripted(story.dialect, script);
    const heard = await eventsOf(agent.client.send("hi", options));
    expect(heard.map(({ delta }) => delta).join("")).toBe(whole);
    expect(heard.at(-1).state).toBe(story.ending);
    expect(agent.sent).toHaveLength(1);
    expect(await scripted(story.dialect, script).ask(options)).toMatchObject({
      text: whole,
      state: story.ending,
    });
  };
  await fc.assert(fc.asyncProperty(stories, holds), { seed: 24, numRuns: 1000 });
});
