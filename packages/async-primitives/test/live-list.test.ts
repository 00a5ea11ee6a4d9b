import { once } from "node:events";
import { Readable } from "node:stream";
import { LiveList } from "@earshot/async-primitives";
import { expect, test, vi } from "vitest";

class Letters extends LiveList {
  opened = async () => {};
  release = vi.fn(async () => {});

  constructor(signal) {
    super("letter", signal);
  }
}

const next = async (reader) => (await reader.next()).value;

test("a reader begins with what is listed, then follows changes", async () => {
  const list = new Letters();
  list.put("a", "A");
  const reader = list.events();
  expect(await next(reader)).toEqual({ type: "added", letter: "A" });
  const waiting = next(reader);
  list.remove("a", "gone");
  expect(await waiting).toEqual({ type: "removed", letter: "A", reason: "gone" });
});

test("a slow reader gets one event for each entry, and none for one that came and went", async () => {
  const list = new Letters();
  const reader = list.events();
  for (const id of ["changed", "back", "gone"]) {
    list.put(id, id);
    await next(reader);
  }
  for (let round = 0; round < 1000; round++) {
    list.put("changed", round);
    list.put(`brief ${round}`, round);
    list.remove(`brief ${round}`, "gone");
  }
  list.remove("back", "gone");
  list.put("back", "again");
  list.put("gone", "last");
  list.remove("gone", "for good");
  list.put("new", 1);
  list.put("new", 2);

  const events = [await next(reader), await next(reader), await next(reader), await next(reader)];
  expect(events).toEqual([
    { type: "updated", letter: 999 },
    { type: "updated", letter: "again" },
    { type: "removed", letter: "last", reason: "for good" },
    { type: "added", letter: 2 },
  ]);
  const end = reader.next();
  await list.close();
  expect(await end).toEqual({ done: true, value: undefined });
});

test("leaving a loop over the list closes it, but leaving one over events() does not", async () => {
  const list = new Letters();
  list.put("a", "A");
  for await (const _ of list.events()) break;
  expect(list.release).not.toHaveBeenCalled();
  for await (const _ of list) break;
  await list[Symbol.asyncDispose]();
  expect(list.release).toHaveBeenCalledOnce();
  expect(list.snapshot()).toEqual(["A"]);
});

test("a reader's signal ends that reader, and the list's signal ends the list", async () => {
  const [ofList, ofReader] = [new AbortController(), new AbortController()];
  const list = new Letters(ofList.signal);
  const [first, second] = [list.events({ signal: ofReader.signal }).next(), list.events().next()];
  ofReader.abort(new Error("reader"));
  await expect(first).rejects.toThrow("reader");
  expect(list.release).not.toHaveBeenCalled();
  ofList.abort(new Error("list"));
  await expect(second).rejects.toThrow("list");
  expect(list.release).toHaveBeenCalledOnce();
  expect(() => new Letters(ofList.signal)).toThrow("list");
});

test("a list that cannot open fails its readers", async () => {
  const list = new Letters();
  list.opened = () => Promise.reject(new Error("no sockets"));
  await expect(list.events().next()).rejects.toThrow("no sockets");
  await expect(list.ready()).rejects.toThrow("no sockets");
});

test("destroying a stream over a quiet list closes the list", async () => {
  const list = new Letters();
  list.put("a", "A");
  const stream = Readable.from(list);
  await once(stream, "data");
  await once(stream.destroy(), "close");
  expect(list.release).toHaveBeenCalledOnce();
}, 2000);
