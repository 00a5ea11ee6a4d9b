import fc from "fast-check";
import { CHEAP_FAULTS, type CheapFault } from "./cheap-device.ts";

/** Few, so that they collide. */
const NAMES = ["Printer", "printer", "Printer (2)", "Agent v1.2", "Küche"] as const;
const HOST_NAMES = [undefined, undefined, undefined, "office"] as const;

/** `target` picks among the hosts, or among the services or browsers that exist by then. */
export type Step = { readonly pause: number; readonly target: number } & (
  | { readonly kind: "publish"; readonly name: string; readonly host: string | undefined }
  | { readonly kind: "partition"; readonly size: number }
  | { readonly kind: "device"; readonly ttl: number }
  | { readonly kind: "cheap-device"; readonly fault: CheapFault }
  | { readonly kind: (typeof PLAIN_KINDS)[number] }
);

const PLAIN_KINDS = [
  "update",
  "withdraw",
  "browse",
  "stop-browsing",
  "heal",
  "unplug",
  "plug",
  "renumber",
  "sleep",
  "wake",
  "crash",
  "careless-goodbye",
  "cheap-change",
] as const;

export interface Scenario {
  readonly seed: number;
  /** How each host is attached: `doubled` has two interfaces on the one link. */
  readonly hosts: readonly ("single" | "doubled")[];
  readonly loss: number;
  readonly duplication: number;
  readonly longestDelay: number;
  readonly steps: readonly Step[];
}

const common = {
  pause: fc.oneof(fc.constant(0), fc.nat(300), fc.nat(3000)),
  target: fc.nat(49),
};

const step: fc.Arbitrary<Step> = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({
      ...common,
      kind: fc.constant("publish" as const),
      name: fc.constantFrom(...NAMES),
      host: fc.constantFrom(...HOST_NAMES),
    }),
  },
  {
    weight: 1,
    arbitrary: fc.record({ ...common, kind: fc.constant("partition" as const), size: fc.nat(24) }),
  },
  {
    weight: 1,
    arbitrary: fc.record({
      ...common,
      kind: fc.constant("device" as const),
      ttl: fc.constantFrom(1, 2, 6, 120),
    }),
  },
  {
    weight: 2,
    arbitrary: fc.record({
      ...common,
      kind: fc.constant("cheap-device" as const),
      fault: fc.constantFrom(...CHEAP_FAULTS, "shares-host-name"),
    }),
  },
  {
    weight: 3,
    arbitrary: fc.record({ ...common, kind: fc.constantFrom("browse" as const, "update" as const) }),
  },
  { weight: 10, arbitrary: fc.record({ ...common, kind: fc.constantFrom(...PLAIN_KINDS) }) },
);

const hosts = (minLength: number, maxLength: number): fc.Arbitrary<Scenario["hosts"]> =>
  fc.array(fc.constantFrom("single", "single", "single", "single", "doubled"), {
    minLength,
    maxLength,
    size: "max",
  });

/** Most have few hosts, where the steps meet each other most often. */
export const scenario: fc.Arbitrary<Scenario> = fc.record({
  seed: fc.noShrink(fc.integer()),
  hosts: fc.oneof({ weight: 9, arbitrary: hosts(2, 6) }, { weight: 1, arbitrary: hosts(7, 50) }),
  loss: fc.constantFrom(0, 0.05, 0.3),
  duplication: fc.constantFrom(0, 0.2),
  longestDelay: fc.constantFrom(0, 5, 80),
  steps: fc.array(step, { maxLength: 50, size: "max" }),
});
