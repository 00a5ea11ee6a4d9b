// A history of agents and callers, as plain data that can be shrunk. A `target` picks among those that exist by then.
import fc from "fast-check";

export const MACHINES = ["192.0.2.1", "192.0.2.2", "192.0.2.3"];
export const PORTS = [4001, 4002];
export const KEYS = [0, 1, 2];

/**
 * What an agent's card says of where it is called:
 * - `localhost` and `backend`, a .local name, are unsigned.
 * - `signed` and `tls` give its own address.
 * - `pod` gives a name that its source vouches for.
 */
export type Kind = "localhost" | "backend" | "signed" | "tls" | "pod";
export type Admission = "anyone" | "keys" | "roster";

export interface Plan {
  readonly kind: Kind;
  readonly name: string;
  readonly machine: string;
  readonly port: number;
  readonly instance: string;
  readonly keys: readonly number[];
}

type Action =
  /** Whatever has that port crashes first. */
  | { readonly kind: "start"; readonly plan: Plan; readonly isAdvertised: boolean }
  /** Another agent takes the port of the target, or only its instance name. */
  | { readonly kind: "usurp"; readonly plan: Plan; readonly takes: "port" | "instance" }
  | {
      readonly kind: "crash" | "stop" | "restart" | "move" | "swap-names" | "swap-ports" | "cut-off" | "heal";
    }
  | { readonly kind: "ban" | "approve" | "revoke" | "lose-reply" }
  | { readonly kind: "sign" | "trust"; readonly keys: readonly number[] }
  | { readonly kind: "point-name"; readonly machine: string }
  | { readonly kind: "restart-caller" | "outage" }
  | { readonly kind: "begin"; readonly by: "conversation" | "held" | "sdk" | "own-context" }
  | { readonly kind: "go-on" | "cancel" | "hand-over" };

export type Step = Action & { readonly target: number; readonly pause: number };

export interface Scenario {
  readonly seed: number;
  readonly admission: Admission;
  readonly steps: readonly Step[];
}

const KINDS: Record<Admission, readonly Kind[]> = {
  anyone: ["localhost", "localhost", "localhost", "signed", "tls", "pod"],
  keys: ["signed", "signed", "tls", "pod", "pod", "localhost"],
  roster: ["localhost", "backend", "backend"],
};
const TRUST: Record<Admission, readonly Action["kind"][]> = {
  anyone: [],
  keys: ["ban"],
  roster: ["approve", "approve", "approve", "revoke"],
};

function scenariosUnder(admission: Admission): fc.Arbitrary<Scenario> {
  const of = <const Value>(...values: readonly Value[]): fc.Arbitrary<Value> => fc.constantFrom(...values);
  const keys = fc.subarray(KEYS, { minLength: 1 });
  const machine = of(...MACHINES);
  const plan = fc.record({
    kind: of(...KINDS[admission]),
    name: of("Billing", "Billing", "Stock"),
    machine,
    port: of(...PORTS),
    instance: of("a", "b", "c", "d"),
    keys,
  });
  const step = (weight: number, fields: Record<string, fc.Arbitrary<unknown>>) => ({
    weight,
    // Each side of a confirmation's life, an idle connection's, a verdict's and a card's.
    arbitrary: fc.record(
      { ...fields, target: fc.nat(5), pause: of(0, 0, 0, 300, 1100, 3500, 5100, 65_000) },
      { noNullPrototype: true },
    ),
  });
  const start = step(3, { kind: of("start"), plan, isAdvertised: of(true) });
  const begin = step(7, { kind: of("begin"), by: of("conversation", "held", "sdk", "sdk", "own-context") });
  const approve = step(1, { kind: of(admission === "roster" ? "approve" : "heal") });
  const any = fc.oneof(
    start,
    begin,
    step(1, { kind: of("start"), plan, isAdvertised: of(false) }),
    step(2, { kind: of("usurp"), plan, takes: of("port", "instance") }),
    step(6, {
      kind: of(
        "crash",
        "stop",
        "restart",
        "move",
        "swap-names",
        "swap-ports",
        "cut-off",
        "heal",
        "lose-reply",
      ),
    }),
    step(3, { kind: of("heal", ...TRUST[admission]) }),
    admission === "roster"
      ? step(2, { kind: of("point-name"), machine })
      : step(2, { kind: of("sign", "trust"), keys }),
    step(2, { kind: of("restart-caller", "outage") }),
    step(10, { kind: of("go-on", "go-on", "go-on", "cancel", "hand-over") }),
  );
  // Chance alone would spend most histories with nobody to call.
  const opening = [start, start, approve, approve, begin].map(({ arbitrary }) =>
    fc.array(arbitrary, { maxLength: 2, size: "max" }),
  );
  const steps = fc
    .tuple(...opening, fc.array(any, { maxLength: 30, size: "max" }))
    .map((parts) => parts.flat() as Step[]);
  return fc.record(
    { seed: fc.noShrink(fc.nat()), admission: of(admission), steps },
    { noNullPrototype: true },
  );
}

export const scenarios: fc.Arbitrary<Scenario> = fc.oneof(
  ...(["anyone", "keys", "roster"] as const).map(scenariosUnder),
);
