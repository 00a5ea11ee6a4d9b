import { Name } from "@earshot/dns-wire";
import { publish } from "@earshot/dnssd";
import { describe, expect, test } from "vitest";
import { breaksMust } from "../src/run.ts";
import { FAULTS } from "./faults.ts";
import { INSTANCE, SERVICE } from "./subject.mjs";
import { checkVirtually } from "./virtual-stage.ts";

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

describe("a device on a link with others", () => {
  const neighbour = ({ mdns }) => publish({ ...SERVICE, name: "Neighbour", mdns });

  test("is checked alone, and nobody contradicts its records", async () => {
    const { verdicts, packets } = await checkVirtually({ device: neighbour, instance: INSTANCE });
    const { aggregates, "own-addresses": ownAddresses, ...rest } = outcomes({ verdicts });
    expect(new Set(Object.values(rest))).toEqual(new Set(["pass"]));
    expect(ownAddresses).toBe("skipped");
    // The neighbour has the same type and may be the first to list it, which leaves nothing to aggregate.
    expect(aggregates).not.toBe("fail");
    const records = packets.flatMap(({ message }) => (message.response ? message.answers : []));
    expect(records.filter(({ name }) => name.labelText(0) === "Neighbour")).toEqual([]);
    expect(new Set(records.filter(({ type }) => type === "SRV").map(({ port }) => port))).toEqual(
      new Set([8080]),
    );
  });

  test("its faults are not hidden by a correct neighbour", async () => {
    const options = {
      device: neighbour,
      instance: INSTANCE,
      fault: FAULTS["lists-type"],
      only: ["lists-type"],
    };
    expect(outcomes(await checkVirtually(options))).toEqual({ "lists-type": "fail" });
  });

  test("a name that nobody has is an error", async () => {
    const checking = checkVirtually({ device: neighbour, instance: INSTANCE.parent().child("Nobody") });
    await expect(checking).rejects.toMatchObject({ code: "no-service" });
  });
});
