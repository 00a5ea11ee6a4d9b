import { Name } from "@earshot/dns-wire";
import { describe, expect, test } from "vitest";
import { breaksMust } from "../src/run.ts";
import { FAULTS } from "./faults.ts";
import { QUERIER_FAULTS } from "./querier-faults.ts";
import { INSTANCE } from "./subject.mjs";
import { drop, isProbe, isQuery, isResponse } from "./tampering.ts";
import { checkQuerierVirtually, checkVirtually } from "./virtual-stage.ts";

const outcomes = ({ verdicts }) => Object.fromEntries(verdicts.map(({ id, outcome }) => [id, outcome]));

describe("playing again", () => {
  /** Answers 30 ms late until `end`, as on a machine that is busy for a while. */
  const busyUntil = (end) => ({ hear: (packet) => ({ ...packet, delay: packet.time < end ? 30 : 0 }) });

  test("a timed check passes if it passes at a later play", async () => {
    const { verdicts } = await checkVirtually({ fault: busyUntil(10_000), only: ["unique-delay"] });
    expect(verdicts).toMatchObject([{ outcome: "pass", plays: 2 }]);
  });

  test("a timed check fails at its third failure, and one that is not timed at its first", async () => {
    const fault = { ...busyUntil(Infinity), hopLimit: 1 };
    const { verdicts } = await checkVirtually({ fault, only: ["unique-delay", "hop-limit"] });
    expect(verdicts).toMatchObject([
      { id: "unique-delay", outcome: "fail", plays: 3 },
      { id: "hop-limit", outcome: "fail", plays: 1 },
    ]);
  });

  test.each(["yields-instance", "yields-host", "slows-probing", "loses-tie", "duplicate-answer"])(
    "%s does not blame the responder when the checker sends too late",
    async (id) => {
      let sent = 0;
      const fault = { checkerLag: () => 800 + 50 * sent++ };
      const { verdicts } = await checkVirtually({ fault, only: [id] });
      expect(verdicts).toMatchObject([
        { outcome: "skipped", seen: expect.stringContaining("too busy"), plays: 3 },
      ]);
    },
  );
});

describe("a responder with a basic fault", () => {
  test("one that never probes fails once, and what rests on probes is skipped", async () => {
    const fault = { say: (packet) => (packet.message.response ? packet : []) };
    const run = await checkVirtually({
      fault,
      only: ["probes-instance", "probe-timing", "tie-won", "answers"],
    });
    expect(outcomes(run)).toEqual({
      "probes-instance": "fail",
      "probe-timing": "skipped",
      "wins-tie": "skipped",
      answers: "pass",
    });
  });

  test("one that never announces is found by asking", async () => {
    const fault = {
      say: (packet, { heard }) => (packet.message.response && heard.length === 0 ? [] : packet),
    };
    const run = await checkVirtually({ fault, only: ["announces", "answers"] });
    expect(outcomes(run)).toEqual({ announces: "fail", answers: "pass" });
  });

  test("one that never answers gets no credit for its silence", async () => {
    const only = [
      "answers",
      "known-answer",
      "ignores-opcode",
      "once-a-second",
      "silent-for-others",
      "only-own-records",
    ];
    const { answers, ...rest } = outcomes(await checkVirtually({ fault: { hear: () => [] }, only }));
    expect(answers).toBe("fail");
    expect(new Set(Object.values(rest))).toEqual(new Set(["skipped"]));
  });

  test("a broken SHOULD breaks no MUST", async () => {
    const { verdicts } = await checkVirtually({ fault: FAULTS["hop-limit"] });
    expect(verdicts.filter(({ outcome }) => outcome !== "pass")).toMatchObject([{ id: "hop-limit" }]);
    expect(verdicts.some(breaksMust)).toBe(false);
  });
});

describe("with nothing to check", () => {
  test("the error names the type that was looked for", async () => {
    const checking = checkVirtually({ type: Name.parse("_ipp._tcp.local"), only: ["answers"] });
    await expect(checking).rejects.toThrow(/No instance of _ipp._tcp.local appeared.*--type/);
  });

  test("the error gives the command's own failure", async () => {
    const fault = { say: () => [], failure: "ended with status 127" };
    await expect(checkVirtually({ fault })).rejects.toThrow(/status 127/);
  });

  test("the A2A checks are skipped for another type", async () => {
    const fault = { service: { type: "_ipp._tcp" } };
    const run = await checkVirtually({ fault, type: Name.parse("_ipp._tcp.local"), only: ["a2a"] });
    expect(new Set(Object.values(outcomes(run)))).toEqual(new Set(["skipped"]));
  });
});

describe("a check that is passed by doing nothing", () => {
  const hasKnownAnswers = (packet) => isQuery(packet) && packet.message.answers.length > 0;

  test.each([
    ["ignores-other-port", { hear: drop(isResponse) }, /ignores a real conflict too/],
    ["same-data-no-conflict", { hear: drop(isResponse) }, /ignores a real conflict too/],
    ["wins-tie", { hear: drop(isProbe) }, /ignores a probe with greater data too/],
    ["known-answer", { hear: drop(hasKnownAnswers) }, /none either/],
    ["continued-known-answer", { hear: drop(({ message }) => message.truncated) }, /none either/],
    ["silent-while-probing", { hear: () => [] }, /did not answer/],
    ["goes-quiet", { hear: () => [] }, /did not answer/],
  ])(
    "%s is skipped for a responder that never reacts, and its control is not reported",
    async (id, fault, why) => {
      const { verdicts } = await checkVirtually({ fault, only: [id] });
      expect(verdicts).toMatchObject([{ id, outcome: "skipped", seen: expect.stringMatching(why) }]);
    },
  );

  test.each([
    ["keeps-refreshed", { print: (text) => (text.startsWith("removed") ? "" : text) }],
    ["allows-rescue", { print: (text) => (text.startsWith("removed") ? "" : text) }],
    ["omits-stale-answers", QUERIER_FAULTS["lists-known-answers"]],
    ["spares-duplicate", { say: drop(({ time }, { said }) => time - said[0]?.time > 2000) }],
  ])("%s is skipped for a querier that never reacts", async (id, fault) => {
    expect(outcomes(await checkQuerierVirtually({ fault, only: [id] }))).toEqual({ [id]: "skipped" });
  });

  test("a denied name that is not announced, but is answered for, was not given up", async () => {
    const isAsked = ({ heard }) => heard.some(isQuery);
    const fault = {
      hear: drop(isResponse),
      say: drop((packet, past) => isResponse(packet) && !isAsked(past)),
    };
    expect(outcomes(await checkVirtually({ fault, only: ["yields-instance"] }))).toEqual({
      "yields-instance": "fail",
    });
  });
});

describe("a responder that renames itself where it should probe again", () => {
  const isAboutOldName = ({ message }) => message.questions.some(({ name }) => name.equals(INSTANCE));
  /** Each probe after the start is withheld, and it hears the conflict again in answer. */
  const hasty = (hear) => ({
    say: drop((packet, { said }) => isQuery(packet) && isAboutOldName(packet) && said.some(isResponse)),
    hear: (packet) =>
      [0, 300, 600].map((delay) => ({ ...hear(packet), delay })).slice(0, isResponse(packet) ? 3 : 1),
  });

  test("is said to have done so, which is enough of a control", async () => {
    const only = ["late-conflict", "ignores-other-port"];
    const { verdicts } = await checkVirtually({ fault: hasty((packet) => packet), only });
    expect(verdicts.map(({ outcome, seen }) => [outcome, seen])).toEqual([
      ["fail", 'renamed itself "Returns Desk (2)", with no probe for the old name'],
      ["skipped", "it had given up the name already"],
      ["pass", "no probe, and still answers"],
    ]);
  });

  test("does not pass for ignoring another port", async () => {
    const fault = hasty((packet) => ({ ...packet, port: 5353 }));
    const { verdicts } = await checkVirtually({ fault, only: ["ignores-other-port"] });
    expect(verdicts).toMatchObject([{ outcome: "fail", seen: 'renamed itself "Returns Desk (2)"' }]);
  });
});
