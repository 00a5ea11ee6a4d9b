import { expect, test } from "vitest";
import { paced } from "../../src/node/intake.ts";

/** A listener that takes a millisecond over each datagram, on an event loop that the test turns. */
function busyListener() {
  const [heard, callbacks] = [[], []];
  const loop = { now: () => heard.length, nextTurn: (callback) => callbacks.push(callback) };
  const listener = paced({ datagram: ({ id }) => heard.push(id), links: () => heard.push("links") }, loop);
  const burst = (count, size = 100) => {
    const bytes = new Uint8Array(size);
    for (let id = 0; id < count; id++) listener.datagram({ id, bytes });
  };
  const turns = () => {
    const sizes = [];
    while (callbacks.length > 0) {
      const before = heard.length;
      callbacks.shift()();
      sizes.push(heard.length - before);
    }
    return sizes;
  };
  return { listener, heard, burst, turns };
}

test("a burst is passed on in order, 5 ms of it in a turn", () => {
  const { heard, burst, turns } = busyListener();
  burst(40);
  expect([heard.length, turns()]).toEqual([12, [5, 5, 5, 5, 5, 3, 0]]);
  expect(heard).toEqual([...Array(40).keys()]);
});

test("what waits comes before a change of links", () => {
  const { listener, heard, burst } = busyListener();
  burst(40);
  listener.links([]);
  expect(heard.indexOf("links")).toBe(40);
});

test("no more than 8 MiB wait", () => {
  const { heard, burst, turns } = busyListener();
  burst(2000, 8192);
  turns();
  expect(heard).toHaveLength(12 + 1024);
});
