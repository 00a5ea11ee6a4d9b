import { expect, test, vi } from "vitest";
import { Aborter, onAbort, realSignal } from "../src/signal.ts";

test("each listener that is still there hears of the first abort, once", () => {
  const [aborter, heard] = [new Aborter(), []];
  onAbort(aborter, () => heard.push("stopped before"))();
  onAbort(aborter, () => heard.push("first") && stopSecond());
  const stopSecond = onAbort(aborter, () => heard.push("stopped meanwhile"));
  onAbort(aborter, () => heard.push("third"));
  aborter.throwIfAborted();
  aborter.abort("why");
  aborter.abort("again");
  onAbort(aborter, () => heard.push("late"));
  expect(heard).toEqual(["first", "third", "late"]);
  expect(() => aborter.throwIfAborted()).toThrow("why");
});

test("a real signal follows an aborter, whenever it is made", () => {
  const aborter = new Aborter();
  const [early, listener] = [realSignal(aborter), vi.fn()];
  early.addEventListener("abort", listener);
  aborter.abort("why");
  expect([early.reason, realSignal(aborter).reason, listener.mock.calls.length]).toEqual(["why", "why", 1]);
  expect(realSignal(early)).toBe(early);
});
