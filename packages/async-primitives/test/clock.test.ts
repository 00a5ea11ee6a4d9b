import { systemClock } from "@earshot/async-primitives";
import { afterEach, beforeEach, expect, test, vi } from "vitest";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("a wait beyond the range of setTimeout does not end early", () => {
  const callback = vi.fn();
  systemClock.after(2 ** 32, callback);
  vi.advanceTimersByTime(2 ** 32 - 1);
  expect(callback).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  expect(callback).toHaveBeenCalledOnce();
});

test("cancelling leaves no timer, even after the first one was renewed", () => {
  const cancel = systemClock.after(2 ** 32, () => {});
  vi.advanceTimersByTime(2 ** 31);
  cancel();
  expect(vi.getTimerCount()).toBe(0);
});
