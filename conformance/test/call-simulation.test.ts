import { expect, test } from "vitest";
import { play, simulate } from "../src/simulation/calls/simulate.ts";

test("in 60 random histories each request reaches the agent that it is meant for, once, or nobody", async () => {
  expect(await simulate(1, 60)).toBeGreaterThan(200);
});

test.each([
  [1100, 1],
  [5100, 0],
])("a verdict of %i ms ago lets %i calls reach a revoked card that is served again", async (pause, calls) => {
  const plan = (kind, machine, instance, keys) => ({
    kind,
    name: "Billing",
    machine,
    port: 4002,
    instance,
    keys,
  });
  const steps = [
    { kind: "start", plan: plan("localhost", "192.0.2.2", "a", [0]), isAdvertised: true },
    { kind: "start", plan: plan("backend", "192.0.2.1", "a", [0]), isAdvertised: true },
    { kind: "approve", target: 1 },
    { kind: "usurp", plan: plan("backend", "192.0.2.2", "b", [1]), takes: "port" },
    { kind: "restart-caller" },
    { kind: "revoke" },
    { kind: "swap-ports", pause },
    { kind: "begin", by: "conversation" },
  ].map((step) => ({ target: 0, pause: 0, ...step }));
  expect(await play({ seed: 1, admission: "roster", steps })).toHaveLength(calls);
});
