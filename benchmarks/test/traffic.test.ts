import { describe, expect, test } from "vitest";
import { bytesOf, idleHour, thousandServices } from "../src/traffic.ts";

const asks = (type) => (packet) => packet.message.questions.some((question) => question.type === type);
const answersIn = (packets) =>
  packets.flatMap(({ message }) => (message.response ? [...message.answers, ...message.additionals] : []));
const countOf = (records, type) => records.filter((record) => record.type === type).length;
const timesOf = (packets) => [...new Set(packets.map(({ time }) => time))];
const gapsOf = (times) => times.slice(1).map((time, index) => time - times[index]);

describe("an hour with one browser and 100 services", async () => {
  const { browsing, multicast, listed } = await idleHour();

  test("takes 219 packets, and loses no service", () => {
    expect(listed).toBe(100);
    expect(browsing).toHaveLength(219);
  });

  test("asks for the list 12 times, at gaps that double from a second", () => {
    const gaps = gapsOf(timesOf(multicast.filter(asks("PTR"))));
    expect(gaps.map(Math.round)).toEqual(Array.from({ length: 11 }, (_, index) => 1000 * 2 ** index));
  });

  test("refreshes all the 120 s records together, at 80 to 82% of their life", () => {
    const times = timesOf(browsing.filter(asks("SRV")));
    expect(times).toHaveLength(37);
    // The addresses come with those answers.
    expect(browsing.filter(asks("A"))).toEqual([]);
    // Each answer may be delayed by up to 120 ms.
    expect(gapsOf(times).filter((gap) => gap < 96_000 || gap > 98_400 + 120)).toEqual([]);
  });

  test("sends each PTR and TXT once, and the others once for each refresh", () => {
    const records = answersIn(multicast);
    const counts = ["PTR", "TXT", "SRV", "A", "AAAA"].map((type) => countOf(records, type));
    expect(counts).toEqual([100, 100, 38 * 100, 38, 38 * 2]);
    expect(records).toHaveLength(counts.reduce((sum, count) => sum + count));
  });
});

describe("1,000 services", async () => {
  const { publishing, browsing, multicast, listed } = await thousandServices();

  test("are probed for and announced in full packets", () => {
    expect(bytesOf(publishing) / publishing.length).toBeGreaterThan(1300);
  });

  test("are resolved by one query and 84 responses beside the one-shot pair, with no record sent twice", () => {
    expect(listed).toBe(1000);
    expect(browsing).toHaveLength(multicast.length + 2);
    expect(multicast.map(({ message }) => message.response)).toEqual([false, ...Array(84).fill(true)]);
    expect(answersIn(multicast)).toHaveLength(3 * 1000 + 3);
    expect(bytesOf(multicast)).toBeLessThan(114_000);
  });
});
