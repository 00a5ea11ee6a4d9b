import { describe, expect, test } from "vitest";
import { parseServer } from "../../src/unicast/servers.ts";
import { createUnicastSource } from "../../src/unicast/source.ts";
import { scriptedDns } from "./scripted-dns.ts";
import { a, cname, HOST, soa } from "./zone.ts";

const found = { answers: [a(HOST, "192.0.2.7")] };

async function lookUp(reply, name = HOST, servers = undefined) {
  const dns = scriptedDns(reply, servers);
  const events = dns.watch(name, "A");
  await dns.seconds(0.5);
  return { dns, events };
}

describe("servers", () => {
  test.each([
    ["192.0.2.1", "192.0.2.1", 53],
    ["192.0.2.1:5300", "192.0.2.1", 5300],
    ["2001:db8::1", "2001:db8::1", 53],
    ["[2001:db8::1]", "2001:db8::1", 53],
    ["[fe80::1%eth0]:5300", "fe80::1%eth0", 5300],
  ])("reads %s", (text, address, port) => {
    expect(parseServer(text)).toEqual({ address, port });
  });

  test.each([[[]], [[""]], [["ns.example.com"]], [["192.0.2.1:0"]], [["192.0.2.1:65536"]]])(
    "refuses %j at once",
    (servers) => {
      expect(() => createUnicastSource({ servers })).toThrow(
        expect.objectContaining({ code: "invalid-argument" }),
      );
    },
  );

  test.each([
    ["is silent", undefined],
    ["refuses", { rcode: 5 }],
    ["only refers us on", { authoritative: false }],
  ])("passes over one that %s, and then starts with the one that answered", async (_, failure) => {
    const reply = ({ server }) => (server.address === "192.0.2.1" ? failure : found);
    const { dns, events } = await lookUp(reply, HOST, ["192.0.2.1", "192.0.2.2"]);
    await dns.seconds(70);
    expect(dns.queries.map(({ server }) => server.address)).toEqual(["192.0.2.1", "192.0.2.2", "192.0.2.2"]);
    expect([events, dns.errors]).toEqual([["added 192.0.2.7"], []]);
  });

  test("tries a silent one twice, and says what each did", async () => {
    const reply = ({ server }) => (server.port === 53 ? undefined : { rcode: 5 });
    const { dns } = await lookUp(reply, HOST, ["192.0.2.1", "[2001:db8::1]:5300"]);
    await dns.seconds(7);
    expect(dns.queries.map(({ server }) => server.port)).toEqual([53, 5300, 53]);
    expect(dns.errors[0].message).toContain(
      "192.0.2.1:53 did not answer over UDP; [2001:db8::1]:5300 answered REFUSED",
    );
  });

  test("drops EDNS for one that cannot read it", async () => {
    const { dns, events } = await lookUp(({ edns }) => (edns ? { rcode: 1 } : found));
    expect(dns.queries.map(({ edns }) => edns)).toEqual([true, false]);
    expect(events).toEqual(["added 192.0.2.7"]);
  });

  test("takes nothing from an answer that is cut short even over TCP", async () => {
    const { dns, events } = await lookUp(() => ({ ...found, truncated: true }));
    expect(dns.queries.map(({ transport }) => transport)).toEqual(["udp", "tcp"]);
    expect(events).toEqual([]);
    expect(dns.errors[0].message).toContain("more records than fit");
  });

  test("suspects the answer's size when only TCP fails", async () => {
    const { dns } = await lookUp(({ transport }) =>
      transport === "udp" ? { truncated: true } : { rcode: 2 },
    );
    expect(dns.errors[0].message).toContain("SERVFAIL over TCP, so the answer may be too big");
  });

  test("has at most 32 queries in flight, and gets to the rest", async () => {
    const dns = scriptedDns(() => undefined);
    const hosts = Array.from({ length: 200 }, (_, n) => dns.watch(`host${n}.example.com`, "A"));
    await dns.seconds(0.5);
    expect(dns.queries).toHaveLength(32);
    dns.reply = ({ name }) => ({ answers: [a(name.toString(), "192.0.2.7")] });
    await dns.seconds(1);
    expect(hosts.flat()).toHaveLength(200);
  });

  test.each(["printer.LOCAL", "1.0.254.169.in-addr.arpa", "0.8.e.f.ip6.arpa"])(
    "[6762-22.1-a] never hear of %s",
    async (name) => {
      const { dns } = await lookUp(() => found, name);
      expect(dns.queries).toEqual([]);
      expect(dns.errors[0].message).toContain("belongs to multicast DNS");
    },
  );
});

describe("CNAME records", () => {
  const alias = cname("www.example.com", HOST, 20);

  test.each([
    ["within one reply", () => ({ answers: [...found.answers, alias] }), [0, 20]],
    [
      "with a second query",
      ({ name }) => (name.equals(alias.name) ? { answers: [alias] } : found),
      [0, 0, 20, 20],
    ],
  ])("are followed %s, and their TTL counts", async (_, reply, askedAt) => {
    const { dns, events } = await lookUp(reply, "www.example.com");
    await dns.seconds(25);
    expect(events).toEqual(["added 192.0.2.7"]);
    expect(dns.askedAt()).toEqual(askedAt);
  });

  test("may end in a denial, which needs no second query", async () => {
    const { dns, events } = await lookUp(
      () => ({ answers: [alias], authorities: [soa(60, 60)] }),
      "www.example.com",
    );
    expect([dns.queries.length, events, dns.errors]).toEqual([1, [], []]);
  });

  test("that form a loop are reported", async () => {
    const { dns } = await lookUp(() => ({ answers: [alias, cname(HOST, "www.example.com")] }));
    expect(dns.errors[0].message).toContain("form a loop");
  });

  test("[6762-22.1-a] are not followed into local", async () => {
    const { dns } = await lookUp(() => ({ answers: [cname(HOST, "printer.local")] }));
    expect([dns.queries.length, dns.errors.length]).toEqual([1, 1]);
  });
});

test("ignores answers about another name or class", async () => {
  const answers = [
    a("bank.example.com", "192.0.2.66"),
    { ...a(HOST, "192.0.2.67"), class: 3 },
    ...found.answers,
  ];
  expect((await lookUp(() => ({ answers }))).events).toEqual(["added 192.0.2.7"]);
});
