import { expect, test } from "vitest";
import { SentPackets } from "../src/core/sent-packets.ts";

const heard = (text, family = "IPv4") => ({ bytes: Buffer.from(text), family });

function afterSending(...texts) {
  const sent = new SentPackets();
  for (const text of texts) sent.add(new TextEncoder().encode(text), "IPv4");
  return sent;
}

test("a packet is our echo once, on the family it was sent on", () => {
  const sent = afterSending("one");
  expect(sent.take(heard("two"))).toBe(false);
  expect(sent.take(heard("one", "IPv6"))).toBe(false);
  expect(sent.take(heard("one"))).toBe(true);
  expect(sent.take(heard("one"))).toBe(false);
});

test("an echo that was overtaken is no longer awaited", () => {
  const sent = afterSending("one", "two", "three");
  expect(["two", "one", "three"].map((text) => sent.take(heard(text)))).toEqual([true, false, true]);
});

test("packets that never come back are forgotten, oldest first", () => {
  const sent = afterSending(...Array.from({ length: 2000 }, (_, index) => `packet ${index}`));
  expect(sent.take(heard("packet 0"))).toBe(false);
  expect(sent.take(heard("packet 1999"))).toBe(true);
});
