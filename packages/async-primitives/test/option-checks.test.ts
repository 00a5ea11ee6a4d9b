import { optionChecks } from "@earshot/async-primitives";
import { expect, test, vi } from "vitest";

const { checkEveryOption } = optionChecks((message) => new RangeError(message));
const kinds = { interfaces: "strings", timeout: "timeout" };

test("an unknown option is warned of once, with the one that was meant", () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  for (const name of ["eth0", "eth1"]) checkEveryOption("open", { interface: name, unset: undefined }, kinds);
  expect(warn.mock.calls).toEqual([
    [
      'open() has no option "interface", and ignores it. Did you mean "interfaces"?',
      { type: "EarshotWarning", code: "EARSHOT_IGNORED_OPTION" },
    ],
  ]);
});

test("an unknown option can be refused instead, with the package's own error", () => {
  expect(() => checkEveryOption("open", { TIMEOUT: 1 }, kinds, () => "refuse")).toThrow(
    new RangeError('open() has no option "TIMEOUT". Did you mean "timeout"?'),
  );
});

test.each([-1, Number.NaN, "5", null])("%j is no timeout", (timeout) => {
  expect(() => checkEveryOption("open", { timeout }, kinds)).toThrow('"timeout" must be 0 or more');
});
