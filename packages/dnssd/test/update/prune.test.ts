import { Name } from "@earshot/dns-wire";
import { registeredServices } from "@earshot/dnssd";
import { describe, expect, test } from "vitest";
import { failure, record, silence, VirtualZone } from "./virtual-zone.ts";

const MINUTE = 60_000;
const up = (serve) => serve();

async function prune(zone, options?, machine = zone.machine(9)) {
  const { findings } = await zone.network.run(machine.spawn().prune(options));
  return findings.map(({ name, removed, reason }) => `${removed ? "-" : "+"}${name} ${reason}`).sort();
}

async function withOwner(options?) {
  const zone = new VirtualZone();
  const owner = zone.machine(1).spawn();
  return { zone, owner, wiki: await owner.publish(options) };
}

describe("a lease", () => {
  test.each([true, false])(
    "that has lapsed goes with its host and type; transfers allowed: %s",
    async (allowsTransfer) => {
      const { zone, owner } = await withOwner({ type: "_osc._udp", subtypes: ["_a"] });
      zone.allowsTransfer = allowsTransfer;
      owner.crash();
      await zone.network.advance(2 * MINUTE);
      expect(await prune(zone)).toEqual(["+Wiki leased"]);
      await zone.network.advance(MINUTE);
      const [before, told] = [zone.records, []];
      expect(await prune(zone, { dryRun: true })).toEqual(["-Wiki lapsed"]);
      expect(zone.records).toBe(before);
      await prune(zone, { onWait: (wait) => told.push(wait), onFinding: (finding) => told.push(finding) });
      expect(told).toMatchObject([
        { owners: 1, milliseconds: 75_000 },
        { kind: "service", type: "_osc._udp", port: 80 },
      ]);
      expect(zone.records).toEqual([]);
    },
  );

  test("is judged by the primary's clock, not the owner's or the pruner's", async () => {
    const zone = new VirtualZone();
    await Object.assign(zone.machine(1), { skew: -290 }).spawn().publish();
    const since = zone.network.now;
    expect(await prune(zone, {}, Object.assign(zone.machine(9), { skew: 290 }))).toEqual(["+Wiki leased"]);
    expect(zone.network.now).toBe(since);
  });

  test("outlasts an outage of the primary, and a jump of its clock", async () => {
    const { zone } = await withOwner();
    zone.carry = () => failure("ECONNREFUSED");
    await zone.network.advance(60 * MINUTE);
    zone.carry = up;
    expect(await prune(zone)).toEqual(["+Wiki leased"]);
    zone.skew = 290;
    expect(await prune(zone)).toEqual(["+Wiki leased"]);
  });

  test("is not judged by a pruner that loses sight of the primary while it waits", async () => {
    const { zone, owner } = await withOwner();
    owner.crash();
    await zone.network.advance(10 * MINUTE);
    zone.network.clock.after(20_000, () => (zone.carry = silence));
    zone.network.clock.after(40_000, () => (zone.carry = up));
    await expect(prune(zone)).rejects.toMatchObject({ code: "dns-failed" });
    expect(zone.data("SRV", "port")).toEqual(["80"]);
  });

  test("that is renewed just before the removal arrives wins", async () => {
    const { zone, owner, wiki } = await withOwner();
    zone.carry = (serve, { process }) => (process === owner ? failure("EHOSTUNREACH") : serve());
    await zone.network.advance(10 * MINUTE);
    zone.network.clock.after(74_999, () => {
      zone.carry = up;
      wiki.announce();
    });
    expect(await prune(zone)).toEqual(["+Wiki leased"]);
  });

  test.each([
    ["free", "Wiki"],
    ["taken", "Wiki (2)"],
  ])(
    "of an owner that was cut off is pruned, and it comes back to a name that is %s",
    async (state, name) => {
      const renames = [];
      const { zone, owner, wiki } = await withOwner({ onRename: (each) => renames.push(each) });
      zone.carry = (serve, { process }) => (process === owner ? silence() : serve());
      await zone.network.advance(10 * MINUTE);
      expect(await prune(zone)).toEqual(["-Wiki lapsed"]);
      if (state === "taken") await zone.machine(2).spawn().publish({ port: 81 });
      zone.carry = up;
      await zone.network.advance(25_000);
      expect([wiki.name, renames.length, zone.data("SRV", "port").at(-1)]).toEqual([
        name,
        state === "taken" ? 1 : 0,
        "80",
      ]);
    },
  );
});

test.each([
  ["every address refuses", ["192.0.2.1:80", "172.17.0.1:80"], { eth0: ["192.0.2.9"] }, "-Wiki refused"],
  ["there is no route", [], { eth0: ["192.0.2.9"] }, "+Wiki no-evidence"],
  [
    "a stranger refuses at its bridge's address",
    ["172.17.0.1:80"],
    { eth0: ["192.0.2.9"] },
    "+Wiki no-evidence",
  ],
  [
    "the pruner itself refuses there",
    ["172.17.0.1:80"],
    { eth0: ["192.0.2.9"], br0: ["172.17.0.1"] },
    "+Wiki no-evidence",
  ],
  [
    "it refuses, and the pruner has the same bridge",
    ["192.0.2.1:80"],
    { eth0: ["192.0.2.9"], br0: ["172.17.0.1"] },
    "-Wiki refused",
  ],
])("a service in format 1, when %s", async (_, refusing, interfaces, finding) => {
  const zone = Object.assign(new VirtualZone(), { refusing: new Set(refusing) });
  zone.addReleased(zone.machine(1, { eth0: ["192.0.2.1"], br0: ["172.17.0.1"] }));
  const { length } = zone.records;
  expect(await prune(zone, {}, zone.machine(9, interfaces))).toEqual([finding]);
  expect(zone.records).toHaveLength(finding.startsWith("-") ? 0 : length);
});

test("stray hosts and empty types go, and what was made by hand stays", async () => {
  const zone = new VirtualZone();
  const pointer = (name, target) => record(name, "PTR", { target: Name.parse(`${target}.example.com`) });
  const byHand = [
    record("db-123456", "A", { address: "192.0.2.7" }),
    record("Manual._http._tcp", "SRV", {
      priority: 0,
      weight: 0,
      port: 80,
      target: Name.parse("db-123456.example.com"),
    }),
    pointer("_http._tcp", "Manual._http._tcp"),
    pointer("_services._dns-sd._udp", "_http._tcp"),
  ];
  zone.add(
    ...byHand,
    pointer("_services._dns-sd._udp", "_ipp._tcp"),
    record("left", "A", { address: "192.0.2.8" }),
    record("_owner.left", "TXT", { strings: [Buffer.from("vacated")] }),
    record("orphan", "A", { address: "192.0.2.9" }),
    pointer("_owner.orphan", "Deleted._http._tcp"),
  );
  expect(await prune(zone)).toEqual([
    "+Manual by-hand",
    "-_ipp._tcp unused",
    "-left.example.com unused",
    "-orphan.example.com unused",
  ]);
  expect(zone.records).toEqual(byHand);
});

test("a misspelt dryRun is refused", async () => {
  await expect(prune(new VirtualZone(), { dryrun: true })).rejects.toThrow('Did you mean "dryRun"');
});

test("remove() takes a service out, unless it was registered anew since it was read", async () => {
  const { zone, owner, wiki } = await withOwner();
  const [stale] = await registeredServices("_http._tcp", owner.place);
  await zone.network.run(wiki.close());
  await owner.publish();
  expect([await stale.remove(), zone.data("SRV", "port")]).toEqual([false, ["80"]]);
  const [fresh] = await registeredServices("_http._tcp", owner.place);
  expect(fresh).toMatchObject({ name: "Wiki", port: 80, addresses: [{ address: "192.0.2.1" }] });
  expect([await fresh.remove(), zone.records]).toEqual([true, []]);
});
