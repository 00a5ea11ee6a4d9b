// RFC 6762 7, as a responder: answers that need not be sent.
import { describe, expect, test } from "vitest";
import {
  a,
  answersIn,
  DUAL_STACK,
  expectBetween,
  expectUniform,
  HOST,
  OUR_A,
  PTR,
  ptr,
  qm,
  qu,
  serving,
  TYPE,
  unflushed,
  withTtl,
} from "./scene.ts";

const SECOND_PTR = ptr("Scanner");
const ADDRESSES = [OUR_A, a("198.51.100.77")];

describe("known answers", () => {
  test.each([
    [4500, [SECOND_PTR]],
    [2250, [SECOND_PTR]],
    [2249, [PTR, SECOND_PTR]],
  ])("[6762-7.1-b] one listed with TTL %i of 4500 is withheld from half on", async (ttl, expected) => {
    const scene = await serving([PTR, SECOND_PTR]);
    const answers = [withTtl(ttl, PTR), ptr("Another host's")];
    for (const question of [qm(TYPE, "PTR"), qu(TYPE, "PTR")]) {
      expect(answersIn(await scene.repliesTo(question, { answers }))).toEqual(expected);
      expect(answersIn(await scene.repliesTo(question, { answers, truncated: true }))).toEqual(expected);
    }
  });

  test("[6762-7.1-b] case does not matter, in the name or in the data", async () => {
    const scene = await serving([PTR]);
    const answers = [ptr("PRINTER", "_IPP._TCP.LOCAL")];
    expect(await scene.repliesTo(qm(TYPE, "PTR"), { answers })).toEqual([]);
  });

  test("[6762-7.1-b] [6762-10.2-b] a unique set is withheld when all is listed, and else sent whole", async () => {
    const scene = await serving(ADDRESSES);
    const listing = (records) => scene.repliesTo(qm(HOST, "A"), { answers: records.map(unflushed) });
    expect(await listing(ADDRESSES)).toEqual([]);
    expect(answersIn(await listing([OUR_A]))).toEqual(ADDRESSES);
    expect(answersIn(await listing([OUR_A, OUR_A]))).toEqual(ADDRESSES);
  });
});

describe("known answers over several packets", () => {
  async function afterTruncatedQuery(seed = 1) {
    const scene = await serving([PTR, SECOND_PTR], { seed });
    scene.ask(qm(TYPE, "PTR"), { truncated: true });
    await scene.wait(300);
    return scene;
  }

  test.each([
    [2250, [SECOND_PTR]],
    [2249, [PTR, SECOND_PTR]],
  ])(
    "[6762-7.2-b] a later packet with TTL %i of 4500 cancels the answer from half on",
    async (ttl, expected) => {
      const scene = await afterTruncatedQuery();
      expect(answersIn(await scene.repliesTo([], { answers: [withTtl(ttl, PTR)] }))).toEqual(expected);
    },
  );

  test("[6762-7.2-b] a unique set is cancelled when its members are listed in different packets", async () => {
    const scene = await serving(ADDRESSES);
    const [first, second] = ADDRESSES.map(unflushed);
    scene.ask(qm(HOST, "A"), { answers: [first], truncated: true });
    expect(await scene.repliesTo([], { answers: [second] })).toEqual([]);
  });

  test("[6762-7.2-b] another host's list cancels nothing", async () => {
    const scene = await afterTruncatedQuery();
    scene.other.send({ answers: [PTR] });
    await scene.wait(1000);
    expect(answersIn(scene.responses)).toEqual([PTR, SECOND_PTR]);
  });

  test.each([true, false])(
    "[6762-7.2-b] nor is another host's answer lost (truncated: %s)",
    async (truncated) => {
      const scene = await afterTruncatedQuery();
      scene.other.send({ questions: [qm(TYPE, "PTR")], answers: [SECOND_PTR], truncated });
      expect(answersIn(await scene.repliesTo([], { answers: [PTR, SECOND_PTR] }))).toEqual([PTR]);
    },
  );

  test("[6762-7.2-c] each further truncated packet puts the reply off, whatever it lists", () =>
    expectUniform(400, 500, async (seed) => {
      const scene = await afterTruncatedQuery(seed);
      const answers = [ptr("X", "_other._tcp.local")];
      scene.ask([], { answers, truncated: true });
      await scene.wait(300);
      expect(scene.sent).toEqual([]);
      return (await scene.repliesTo([], { answers, truncated: true }))[0].at;
    }));

  test("[6762-7.2-c] the last packet does not move the reply", async () => {
    const scene = await afterTruncatedQuery();
    const [{ at }] = await scene.repliesTo([], { answers: [PTR] });
    expectBetween(300 + at, 400, 500);
  });
});

describe.each([false, true])("a duplicate answer (truncated query: %s)", (truncated) => {
  test.each([
    [4500, [SECOND_PTR]],
    [4499, [PTR, SECOND_PTR]],
  ])("[6762-7.4-a] with TTL %i cancels ours only if ours is no longer", async (ttl, expected) => {
    const scene = await serving([PTR, SECOND_PTR]);
    scene.ask(qm(TYPE, "PTR"), { truncated });
    await scene.wait(10);
    scene.other.send({ response: true, answers: [withTtl(ttl, PTR)] });
    await scene.wait(2000);
    expect(answersIn(scene.responses)).toEqual(expected);
  });

  test("[6762-7.4-a] on the other family cancels nothing", async () => {
    const scene = await serving([PTR], DUAL_STACK);
    scene.ask(qm(TYPE, "PTR"), { truncated }, { family: "IPv4" });
    scene.other.send({ response: true, answers: [PTR] }, { family: "IPv6" });
    await scene.wait(2000);
    expect(scene.responses).toMatchObject([{ family: "IPv4", answers: [PTR] }]);
  });
});
