import { setImmediate } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { SendQueue } from "../../src/node/send-queue.ts";

/** Like a real socket, this reads its outgoing interface when a datagram leaves, not when it is sent. */
function deferredSocket() {
  let selected: string;
  const pending = [];
  const left = [];
  const queue = new SendQueue({
    setMulticastInterface(selector) {
      if (selector === "gone") throw new Error("EADDRNOTAVAIL");
      selected = selector;
    },
    send: (bytes, _port, _address, callback) => pending.push({ bytes, callback }),
  });
  const errors = [];
  const done = (error) => error && errors.push(error.message);
  const push = (bytes, selector) => queue.push({ bytes, address: "224.0.0.251", port: 5353, selector, done });
  const flush = async () => {
    for (const { bytes, callback } of pending.splice(0)) {
      left.push(`${bytes}@${selected}`);
      callback(null);
    }
    await setImmediate();
  };
  return { queue, push, flush, left, errors };
}

test("datagrams leave in order, each on its own interface, a run of them at a time", async () => {
  const { push, flush, left } = deferredSocket();
  for (const [index, selector] of ["a", "a", "b", "a"].entries()) push(index, selector);
  await flush();
  expect(left).toEqual(["0@a", "1@a"]);
  await flush();
  await flush();
  expect(left).toEqual(["0@a", "1@a", "2@b", "3@a"]);
});

test("a datagram for a vanished interface fails alone, and leaves on no other", async () => {
  const { push, flush, left, errors } = deferredSocket();
  for (const [index, selector] of ["a", "gone", "gone", "b"].entries()) push(index, selector);
  await flush();
  await flush();
  expect(left).toEqual(["0@a", "3@b"]);
  expect(errors).toEqual(["EADDRNOTAVAIL", "EADDRNOTAVAIL"]);
});

test("drained waits for the last callback", async () => {
  const { queue, push, flush } = deferredSocket();
  push(0, "a");
  push(1, "b");
  let drained = false;
  queue.drained().then(() => {
    drained = true;
  });
  await flush();
  expect(drained).toBe(false);
  await flush();
  expect(drained).toBe(true);
});

test("drained waits while datagrams keep leaving, and fails the rest once none has for 2 s", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const { queue, push, flush, errors } = deferredSocket();
  push(0, "a");
  push(1, "b");
  const drained = vi.fn();
  queue.drained().then(drained);
  await vi.advanceTimersByTimeAsync(1999);
  await flush();
  await vi.advanceTimersByTimeAsync(1999);
  expect(drained).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  await setImmediate();
  expect(drained).toHaveBeenCalled();
  expect(errors).toEqual(["nothing leaves"]);
  await queue.drained();
  expect(vi.getTimerCount()).toBe(0);
});

test("a blocked event loop is no stall", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const { queue, push, flush } = deferredSocket();
  push(0, "a");
  vi.advanceTimersByTime(5000);
  await flush();
  expect(queue.hasStalled).toBe(false);
});

test("a stalled socket holds a bounded number of datagrams", async () => {
  const { push, flush, left, errors } = deferredSocket();
  for (let n = 0; n < 8200; n++) push(n, "a");
  await flush();
  expect([left.length, errors.length]).toEqual([8192, 8]);
});
