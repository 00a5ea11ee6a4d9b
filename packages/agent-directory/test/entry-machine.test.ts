import { readCard } from "@earshot/agent-card";
import { describe, expect, test } from "vitest";
import { verify } from "../src/card/verify.ts";
import { DEFAULT_LIMITS } from "../src/limits.ts";
import { EntryMachine } from "../src/list/entry-machine.ts";
import { cardAt } from "./support/cards.ts";

const url = new URL("http://shop.local/.well-known/agent-card.json");
const reading = readCard(cardAt("https://shop.example/"));
const verified = await verify(reading, { keys: [], limits: DEFAULT_LIMITS }, undefined);
const from = (address) => ({
  reading,
  warnings: [],
  bytes: 1,
  served: { url, base: url, address, headers: {}, at: 0 },
});
const at = (...addresses) => ({
  id: "a",
  url: url.href,
  addresses: addresses.map((address) => ({ address })),
});
const failure = (code, errno = undefined) => ({ severity: "error", code, message: code, errno });
const YES = { endpoints: [], refusal: null };

/** Each function sends one event, and gives the effects as a line of words. */
function entry(healthInterval = undefined, keysChange = true) {
  const machine = new EntryMachine(at("192.0.2.1"), DEFAULT_LIMITS, healthInterval, keysChange);
  let now = 0;
  const send = (type, more = {}) =>
    machine
      .handle({ type, ...more }, now, () => 0)
      .map((effect) => effect.type)
      .join(" ");
  const steps = {
    machine,
    send,
    fetched: (outcome) => send("fetched", { outcome }),
    hit: (hit) => send("hit", { hit }),
    wait(milliseconds) {
      now += milliseconds;
      return send("timer");
    },
    listed() {
      const effects = [
        send("probe"),
        steps.fetched(from("192.0.2.1")),
        send("verified", { verified }),
        send("judged", { verdict: YES }),
      ];
      expect(effects).toEqual(["fetch", "verify", "judge", "show"]);
      return steps;
    },
  };
  return steps;
}

test("a card is fetched, verified, judged and shown, and verified again at the end of its life", () => {
  const { machine, wait, fetched, send } = entry().listed();
  expect(machine.deadline).toBe(60_000);
  expect([wait(60_000), fetched(from("192.0.2.1")), send("verified", { verified })]).toEqual([
    "fetch",
    "verify",
    "show",
  ]);
});

test("the same card is not verified again under keys that cannot change", () => {
  const { machine, wait, fetched } = entry(undefined, false).listed();
  expect([wait(60_000), fetched(from("192.0.2.1")), machine.deadline]).toEqual(["fetch", "", 120_000]);
});

test("a slow policy is a refusal after a second, until it answers", () => {
  const { machine, send, fetched, wait } = entry();
  expect([
    send("probe"),
    fetched(from("192.0.2.1")),
    send("verified", { verified }),
    wait(999),
    wait(1),
  ]).toEqual(["fetch", "verify", "judge", "", "show"]);
  expect(machine.finding.verdict.refusal).toContain("not answered yet");
  expect([send("judged", { verdict: YES }), machine.finding.verdict]).toEqual(["show", YES]);
});

test("a verification that a failed fetch has overtaken does not bring the card back", () => {
  const { machine, send, fetched } = entry();
  for (const outcome of [from("192.0.2.1"), failure("certificate")]) [send("probe"), fetched(outcome)];
  send("verified", { verified });
  send("judged", { verdict: YES });
  expect(machine.finding.facts.card).toBeNull();
});

describe("a new address", () => {
  test("does not restart a fetch that is going well, nor start one for a card that is held", () => {
    const { machine, send, hit, wait, fetched } = entry();
    expect([send("probe"), hit(at("192.0.2.1", "192.0.2.2")), send("connected"), wait(3000)]).toEqual([
      "fetch",
      "",
      "",
      "",
    ]);
    expect([
      fetched(from("192.0.2.1")),
      send("verified", { verified }),
      send("judged", { verdict: YES }),
    ]).toEqual(["verify", "judge", "show"]);
    expect([hit(at("192.0.2.1", "192.0.2.3")), send("judged", { verdict: YES })]).toEqual(["judge", "show"]);
    expect(machine.finding.facts.advertisedAddresses).toEqual(["192.0.2.1", "192.0.2.3"]);
  });

  test("does not cost a fetch its place in the queue", () => {
    const { send, hit, wait } = entry();
    expect([send("probe"), hit(at("192.0.2.2")), wait(3000), send("dialling"), wait(3000)]).toEqual([
      "fetch",
      "",
      "",
      "",
      "",
    ]);
  });

  test("is tried after a second without a connection, and at once after a failure", () => {
    const { send, hit, wait, fetched } = entry();
    expect([send("probe"), send("dialling"), hit(at("192.0.2.1", "192.0.2.2")), wait(1000)]).toEqual([
      "fetch",
      "",
      "",
      "fetch",
    ]);
    expect([hit(at("192.0.2.3")), fetched(failure("connection"))]).toEqual(["", "fetch"]);
  });

  test("in place of the one that served the card starts a fetch, and so does a new revision", () => {
    expect(entry().listed().hit(at("192.0.2.2"))).toBe("fetch");
    expect(
      entry()
        .listed()
        .hit({ ...at("192.0.2.1"), origin: { revision: 2 } }),
    ).toBe("fetch");
  });
});

describe("a health check", () => {
  test("that fails twice makes the agent unreachable, and then backs off", () => {
    const { machine, wait, fetched, send } = entry(5000).listed();
    expect([wait(5000), fetched(failure("timeout")), fetched(failure("timeout"))]).toEqual([
      "fetch",
      "fetch",
      "reconfirm judge",
    ]);
    send("judged", { verdict: YES });
    expect([machine.finding.unreachable, machine.deadline]).toEqual([true, 6000]);
  });

  test("for which we have no descriptor says nothing about the agent", () => {
    const { machine, wait, fetched } = entry(5000).listed();
    expect([wait(5000), fetched(failure("connection", "EMFILE")), wait(1000)]).toEqual([
      "fetch",
      "",
      "fetch",
    ]);
    expect(machine.finding).toMatchObject({ unreachable: false, facts: { card: reading.card } });
  });
});

test("failed calls prompt one check a second", () => {
  const { send, fetched, wait } = entry().listed();
  expect([send("call-failed"), fetched(from("192.0.2.1")), send("call-failed"), wait(999), wait(1)]).toEqual([
    "reconfirm fetch",
    "",
    "reconfirm",
    "",
    "fetch",
  ]);
});
