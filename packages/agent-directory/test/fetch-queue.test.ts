import { VirtualNetwork } from "@earshot/mdns/testing";
import { describe, expect, test } from "vitest";
import { FetchQueue } from "../src/http/fetch-queue.ts";
import { forgivingStalls } from "../src/timeouts.ts";

/** A queue on virtual time. A job's host is the first letter of its name. */
function queueOf(limit) {
  const network = new VirtualNetwork();
  const queue = new FetchQueue(limit, network.clock, (callback) => network.clock.after(1, callback));
  const [started, running, outcomes] = [[], new Map(), new Map()];
  const add = (name, { work = undefined, ...options } = {}) =>
    queue.add({
      host: name[0],
      ...options,
      work(signal) {
        started.push(name);
        return new Promise((resolve) => {
          running.set(name, resolve);
          signal.addEventListener("abort", () => running.delete(name));
          work?.(resolve, resolve, signal);
        }).finally(() => signal.aborted || running.delete(name));
      },
      done: (failure) => outcomes.set(name, failure ?? "done"),
    });
  return { network, queue, add, started, running, outcomes };
}

test("fetches are bounded, one host gets half, and an aborted wait takes no turn", async () => {
  const { network, add, started, running } = queueOf(4);
  for (const name of ["a1", "a2", "a3", "b1", "c1"]) add(name);
  const giveUp = add("d1");
  add("e1");
  expect(started).toEqual(["a1", "a2", "b1", "c1"]);
  giveUp();
  running.get("b1")();
  await network.advance(1);
  expect(started.slice(4)).toEqual(["e1"]);
  running.get("a1")();
  await network.advance(1);
  expect(started.slice(4)).toEqual(["e1", "a3"]);
});

test("eight start in one turn of the event loop", async () => {
  const { network, add, started } = queueOf(256);
  for (let n = 0; n < 20; n++) add(`a${n}`);
  expect(started).toHaveLength(8);
  await network.advance(1);
  expect(started).toHaveLength(16);
});

test("a host is behind while a fetch has waited on it for 100 ms", async () => {
  const { network, queue, add, running } = queueOf(256);
  add("a1");
  await network.advance(100);
  add("b1");
  expect(["a", "b"].map((host) => queue.isBehind(host))).toEqual([true, false]);
  running.get("a1")();
  await network.advance(1);
  expect(queue.isBehind("a")).toBe(false);
});

test("an agent that has never failed goes before retries", async () => {
  const { network, add, started, running } = queueOf(2);
  for (const name of ["a", "b", "c", "d"]) add(name, { isRetry: true });
  add("new");
  running.get("a")();
  await network.advance(1);
  expect(started).toEqual(["a", "b", "new"]);
});

test("a slow fetch gives way to a newcomer once, and then has its full turn", async () => {
  const { network, add, started } = queueOf(2);
  for (const name of ["a", "b", "c", "d"])
    add(name, { work: (resolve) => network.clock.after(2000, resolve) });
  await network.advance(2600);
  expect(started).toEqual(["a", "b", "c", "d", "a", "b"]);
  add("e");
  await network.advance(1800);
  expect(started).toHaveLength(6);
  await network.advance(200);
  expect(started.at(-1)).toBe("e");
});

describe("with 40 descriptors to spare", () => {
  const EMFILE = Object.assign(new Error("too many"), { errno: "EMFILE" });

  test("10 good agents get past 300 that hang, and half of the descriptors are left free", async () => {
    const { network, add, running, outcomes } = queueOf(256);
    const opening = (work) => (resolve, reject, signal) =>
      running.size > 40 ? reject(EMFILE) : work(resolve, reject, signal);
    const hang = opening((_, reject) => network.clock.after(5000, () => reject(new Error("timeout"))));
    for (let n = 0; n < 300; n++) add(`hang${n}`, { work: hang });
    for (let n = 0; n < 10; n++) add(`h-good${n}`, { work: opening((resolve) => resolve()) });
    await network.advance(1000);
    for (let second = 1; second < 10; second++) {
      expect(running.size).toBeLessThanOrEqual(32);
      await network.advance(1000);
    }
    expect([...outcomes.values()].filter((outcome) => outcome === "done")).toHaveLength(10);
    expect([...outcomes.values()]).not.toContain(EMFILE);
  });

  test("a shortage that is not of our making is reported", async () => {
    const { network, add, outcomes } = queueOf(256);
    add("a", { work: (_, reject) => reject(EMFILE) });
    await network.advance(1);
    expect(outcomes.get("a")).toBe(EMFILE);
  });
});

describe("a timeout", () => {
  /** When 5 s end, on a clock whose timers are each as late as `lateness` says. */
  function endOf(lateness) {
    let [now, next, count] = [0, undefined, 0];
    const after = (wait, callback) => {
      next = () => {
        now += wait + lateness(count++);
        callback();
      };
      return () => {};
    };
    let hasEnded = false;
    forgivingStalls({ now: () => now, after }).after(5000, () => (hasEnded = true));
    while (!hasEnded) next();
    return now;
  }

  test.each([
    ["is on time in a process that is", () => 0, 5000],
    ["leaves out a stall of our own at its start", (n) => (n === 0 ? 6000 : 0), 11_625],
    ["leaves time to read the answer after a stall at its end", (n) => (n === 7 ? 6000 : 0), 11_625],
    ["still comes in a process that is always late", () => 1000, 26_000],
  ])("%s", (_, lateness, end) => expect(endOf(lateness)).toBe(end));
});
