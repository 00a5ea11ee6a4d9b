import { Name } from "@earshot/dns-wire";
import { describe, expect, test } from "vitest";
import { scriptedDns } from "./scripted-dns.ts";
import { a, HOST, ptr, soa, srv, TYPE } from "./zone.ts";

const oneAddress = (ttl) => () => ({ answers: [a(HOST, "192.0.2.7", ttl)] });

describe("TTLs", () => {
  test.each([
    ["the TTL", 120, 120],
    ["5 s for a TTL of zero", 0, 5],
    ["5 s for a TTL with its top bit set", 2 ** 31 + 600, 5],
    ["an hour for a TTL of a week", 604_800, 3600],
  ])("asks again after %s, with no event for the same answer", async (_, ttl, period) => {
    const dns = scriptedDns(oneAddress(ttl));
    const events = dns.watch(HOST, "A");
    await dns.seconds(period * 2.5);
    expect(dns.askedAt()).toEqual([0, period, period * 2]);
    expect(events).toEqual(["added 192.0.2.7"]);
  });

  test.each([
    ["the SOA's minimum", [soa(200, 20)], 20],
    ["the SOA's own TTL", [soa(10, 200)], 10],
    ["five minutes at most", [soa(86_400, 86_400)], 300],
    ["30 s without an SOA", [], 30],
  ])("believes a denial for %s", async (_, authorities, period) => {
    const dns = scriptedDns(() => ({ rcode: 3, authorities }));
    const events = dns.watch(TYPE, "PTR");
    await dns.seconds(1);
    dns.reply = () => ({ answers: [ptr("First", 3600)] });
    await dns.seconds(period);
    expect(dns.askedAt()).toEqual([0, period]);
    expect(events).toEqual(["added First"]);
    expect(dns.errors).toEqual([]);
  });

  test("reconfirming asks early, but not more than once in 5 s", async () => {
    const dns = scriptedDns(oneAddress(3600));
    dns.watch(HOST, "A");
    for (let second = 0; second < 12; second++) {
      await dns.seconds(1);
      dns.source.reconfirm(a(HOST, "192.0.2.7"));
    }
    expect(dns.askedAt()).toEqual([0, 5, 10]);
  });
});

describe("changes", () => {
  test("follows instances as they come and go, whatever the case of their names", async () => {
    const dns = scriptedDns(() => ({ answers: [ptr("One"), ptr("Two v1.2")] }));
    const events = dns.watch(TYPE, "PTR");
    await dns.seconds(1);
    dns.reply = () => ({ answers: [ptr("TWO V1.2"), ptr("Three")] });
    await dns.seconds(60);
    dns.reply = () => ({ rcode: 3 });
    await dns.seconds(60);
    expect(events).toEqual([
      "added One",
      "added Two v1.2",
      "added Three",
      "removed One goodbye",
      "removed Two v1.2 goodbye",
      "removed Three goodbye",
    ]);
  });

  test("adds a new record before it removes the very object that it replaces", async () => {
    const dns = scriptedDns(() => ({ answers: [srv("One", 80)] }));
    const events = [];
    dns.source.listen(Name.parse(`One.${TYPE}`), "SRV", (event) => events.push(event));
    await dns.seconds(61);
    dns.reply = () => ({ answers: [srv("One", 81)] });
    await dns.seconds(60);
    expect(events).toMatchObject([
      { type: "added", interface: null, record: { port: 80 } },
      { type: "added", record: { port: 81 } },
      { type: "removed", reason: "replaced" },
    ]);
    expect(events[2].record).toBe(events[0].record);
  });

  test("a later listener hears what is known, after listen returns and with no new query", async () => {
    const dns = scriptedDns(oneAddress(60));
    dns.watch(HOST, "A");
    await dns.seconds(1);
    const events = dns.watch(HOST.toUpperCase(), "A");
    expect(events).toEqual([]);
    await dns.seconds(1);
    expect(events).toEqual(["added 192.0.2.7"]);
    expect(dns.queries).toHaveLength(1);
  });

  test("a listener that throws or leaves does not disturb the others", async () => {
    const dns = scriptedDns(() => ({ answers: [ptr("One"), ptr("Two")] }));
    let calls = 0;
    const leave = dns.source.listen(Name.parse(TYPE), "PTR", () => {
      calls++;
      leave();
      throw new Error("careless");
    });
    const events = dns.watch(TYPE, "PTR");
    await dns.seconds(1);
    expect([calls, events]).toEqual([1, ["added One", "added Two"]]);
  });
});

describe("additional records", () => {
  const withAdditionals = ({ type }) =>
    type === "PTR"
      ? {
          answers: [ptr("One", 3600)],
          additionals: [srv("One", 80), a(HOST, "192.0.2.7"), a("bank.example.com", "192.0.2.66")],
        }
      : {};

  test("save queries until their own TTL ends", async () => {
    const dns = scriptedDns(withAdditionals);
    dns.watch(TYPE, "PTR");
    await dns.seconds(10);
    const heard = [dns.watch(`One.${TYPE}`, "SRV"), dns.watch(HOST, "A")];
    await dns.seconds(1);
    expect(heard).toEqual([["added 80"], ["added 192.0.2.7"]]);
    await dns.seconds(50);
    expect(dns.askedAt()).toEqual([0, 60, 60]);
  });

  test.each([
    ["the answer does not lead to them", "bank.example.com", 1],
    ["they have run out", HOST, 61],
  ])("are not used when %s", async (_, name, wait) => {
    const dns = scriptedDns(withAdditionals);
    dns.watch(TYPE, "PTR");
    await dns.seconds(wait);
    const events = dns.watch(name, "A");
    await dns.seconds(1);
    expect([dns.queries.length, events]).toEqual([2, []]);
  });
});

describe("an outage", () => {
  test("keeps known records, backs off to a minute, and recovers", async () => {
    const dns = scriptedDns(oneAddress(10));
    const events = dns.watch(HOST, "A");
    await dns.seconds(1);
    dns.reply = () => ({ rcode: 2 });
    await dns.seconds(400);
    const failures = dns.askedAt().slice(1);
    expect(failures.length).toBeGreaterThan(9);
    for (const [index, longest] of [1, 2, 4, 8, 16, 32, 60, 60].entries()) {
      expect(failures[index + 1] - failures[index]).toBeGreaterThanOrEqual(longest * 0.75);
      expect(failures[index + 1] - failures[index]).toBeLessThanOrEqual(longest);
    }
    expect(events).toEqual(["added 192.0.2.7"]);
    expect(dns.errors[0]).toMatchObject({ code: "dns-failed" });
    expect(dns.errors[0].message).toContain("A host.example.com: 192.0.2.1:53 answered SERVFAIL");

    dns.reply = () => ({ answers: [a(HOST, "192.0.2.8")] });
    await dns.seconds(60);
    expect(events.slice(1)).toEqual(["added 192.0.2.8", "removed 192.0.2.7 replaced"]);
  });

  test("gives records up after a day", async () => {
    const dns = scriptedDns(oneAddress(10));
    const events = dns.watch(HOST, "A");
    await dns.seconds(1);
    dns.reply = () => ({ rcode: 2 });
    await dns.seconds(86_400);
    expect(events).toHaveLength(1);
    await dns.seconds(70);
    expect(events[1]).toBe("removed 192.0.2.7 expired");
  });

  test("is reported once in 30 s, however many questions fail", async () => {
    const dns = scriptedDns(() => ({ rcode: 5 }));
    for (let n = 0; n < 100; n++) dns.watch(`host${n}.example.com`, "A");
    await dns.seconds(29);
    expect(dns.errors).toHaveLength(1);
    await dns.seconds(30);
    expect(dns.errors).toHaveLength(2);
  });
});

test("closing ends timers, queries under way and queries that wait their turn", async () => {
  const dns = scriptedDns(({ name }) => (name.toString() === HOST ? oneAddress(60)() : undefined));
  dns.watch(HOST, "A");
  for (let n = 0; n < 100; n++) dns.watch(`host${n}.example.com`, "A");
  await dns.seconds(0.5);
  await dns.source.close();
  await dns.seconds(0);
  expect(dns.network.pendingTimers).toBe(0);
  expect(dns.queries).toHaveLength(33);
  expect(dns.errors).toEqual([]);
  expect(() => dns.watch(HOST, "A")).toThrow(expect.objectContaining({ code: "closed" }));
});

test("ready waits for the first answers, and for the questions that they lead to", async () => {
  const dns = scriptedDns(({ type }) => (type === "PTR" ? { answers: [ptr("One")] } : undefined));
  dns.source.listen(Name.parse(TYPE), "PTR", () => dns.watch(`One.${TYPE}`, "SRV"));
  await dns.network.run(dns.source.ready());
  expect(dns.errors).toMatchObject([{ message: expect.stringContaining("SRV One.") }]);
});
