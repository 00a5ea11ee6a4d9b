import { decode, encode, Name } from "@earshot/dns-wire";
import { describe, expect, test } from "vitest";
import { readKey } from "../../src/update/key-file.ts";
import { failure, KEY, record, silence, VirtualZone } from "./virtual-zone.ts";
import { macOf, signReply } from "./zone-server.ts";

const OTHER_KEY = readKey({ name: "agents", secret: "b3RoZXI=" });
const down = () => failure("ECONNREFUSED");
const up = (serve) => serve();

test("a service is written, changed and removed without a trace or a timer", async () => {
  const zone = new VirtualZone();
  const wiki = await zone
    .machine(1, { eth0: ["192.0.2.1", "fe80::1", "169.254.0.1"] })
    .spawn()
    .publish();
  expect([zone.data("SRV", "target"), zone.data("A", "address"), zone.data("AAAA", "address")]).toEqual([
    [wiki.host],
    ["192.0.2.1"],
    [],
  ]);
  wiki.update({ port: 81 });
  await zone.network.advance(0);
  expect(zone.data("SRV", "port")).toEqual(["81"]);
  await zone.network.run(wiki.close());
  expect([zone.records, zone.network.pendingTimers, zone.errors]).toEqual([[], 0, []]);
});

test.each(["0.0.0.0", "::", "127.0.0.2", "0:0:0:0:0:0:0:1", "::ffff:127.0.0.1", "169.254.0.1", "FE80::1"])(
  "%s is not put in a zone, where it would lead every client to itself or nowhere",
  async (address) => {
    const zone = new VirtualZone();
    await expect(
      zone
        .machine(1)
        .spawn()
        .publish({ addresses: [address] }),
    ).rejects.toMatchObject({
      code: "invalid-argument",
    });
    expect(zone.requests).toBe(0);
  },
);

test("two machines of one name that begin at once get two instances and two hosts", async () => {
  const zone = new VirtualZone();
  const both = await zone.network.run(
    Promise.all([1, 2].map((n) => zone.machine(n).spawn().start({ host: "www" }))),
  );
  expect(both.map(({ name }) => name).sort()).toEqual(["Wiki", "Wiki (2)"]);
  expect(both.map(({ host }) => host).sort()).toEqual(["www-2.example.com", "www.example.com"]);
  await zone.network.run(both[0].close());
  expect([zone.data("SRV", "target"), zone.data("A", "name")]).toEqual([[both[1].host], [both[1].host]]);
  await zone.network.run(both[1].close());
});

test("a host's addresses stay until its last service goes", async () => {
  const zone = new VirtualZone();
  const machine = zone.machine(1).spawn();
  const wiki = await machine.publish({ host: "www" });
  const blog = await machine.publish({ name: "Blog", host: "www", port: 81 });
  await zone.network.run(wiki.close());
  expect(zone.data("A", "name")).toEqual(["www.example.com"]);
  await zone.network.run(blog.close());
  expect(zone.records).toEqual([]);
});

test("lost records are written again within a minute, and a new address within two seconds", async () => {
  const zone = new VirtualZone();
  const addresses = ["192.0.2.1"];
  const wiki = await zone.machine(1, { eth0: addresses }).spawn().publish();
  zone.records = [];
  await zone.network.advance(60_000);
  expect(zone.data("SRV", "port")).toEqual(["80"]);
  addresses[0] = "192.0.2.9";
  await zone.network.advance(2000);
  expect(zone.data("A", "address")).toEqual(["192.0.2.9"]);
  await zone.network.run(wiki.close());
});

test("a server that is down is tried again at growing gaps, until it is up", async () => {
  const zone = Object.assign(new VirtualZone(), { carry: down });
  const starting = zone.machine(1).spawn().start();
  await zone.network.advance(600_000);
  expect(zone.requests).toBeLessThan(30);
  expect(zone.errors[0]).toMatchObject({
    code: "dns-failed",
    message: expect.stringContaining("tried again"),
  });
  zone.carry = up;
  const wiki = await zone.network.run(starting);
  zone.carry = down;
  await zone.network.run(wiki.close());
  expect(zone.errors.at(-1).message).toContain("stays in the zone");
});

test("a publish that is aborted while its update has no reply leaves nothing", async () => {
  const [zone, stop] = [new VirtualZone(), new AbortController()];
  zone.carry = (serve) => {
    const reply = serve();
    if (zone.records.length === 0 || stop.signal.aborted) return reply;
    stop.abort(new Error("Stopped"));
    return silence();
  };
  await expect(zone.machine(1).spawn().publish({ signal: stop.signal })).rejects.toThrow("Stopped");
  expect([zone.records, zone.errors]).toEqual([[], []]);
});

test("an update whose reply was lost does not make its owner rename", async () => {
  const zone = new VirtualZone();
  zone.carry = (signed) => {
    const reply = signed();
    if (zone.records.length === 0) return reply;
    zone.carry = up;
    return down();
  };
  const wiki = await zone.machine(1).spawn().publish();
  expect([wiki.name, zone.data("SRV", "port")]).toEqual(["Wiki", ["80"]]);
  await zone.network.run(wiki.close());
});

test.each([
  [
    "unsigned",
    (zone) =>
      (_, { request }) =>
        zone.answer(request),
  ],
  ["signed with another secret", () => (signed) => signed(OTHER_KEY)],
])("a reply that is %s is not believed", async (_, replyIn) => {
  const zone = new VirtualZone();
  zone.carry = replyIn(zone);
  const stop = new AbortController();
  const starting = zone.machine(1).spawn().start({ signal: stop.signal });
  await zone.network.advance(5000);
  expect(zone.errors[0].message).toContain('not signed with the key "agents"');
  stop.abort(new Error("given up"));
  await expect(zone.network.run(starting)).rejects.toThrow("given up");
});

test("a reply from outside the 300 s that TSIG allows names the clocks", async () => {
  const zone = Object.assign(new VirtualZone(), { carry: (signed) => signed(KEY, 1e9 - 301) });
  await expect(zone.machine(1).spawn().publish()).rejects.toMatchObject({ code: "clock-skew" });
});

describe("a name", () => {
  test("stays with a live replica on the same machine, whichever port it has", async () => {
    const zone = new VirtualZone();
    const machine = zone.machine(1);
    const replicas = await zone.network.run(
      Promise.all([80, 80, 81].map((port) => machine.spawn().start({ port }))),
    );
    expect(replicas.map(({ name }) => name).sort()).toEqual(["Wiki", "Wiki (2)", "Wiki (3)"]);
    await expect(machine.spawn().publish({ onConflict: "fail" })).rejects.toMatchObject({
      code: "name-conflict",
    });
    expect(zone.data("SRV", "port").sort()).toEqual(["80", "80", "81"]);
  });

  test.each([0, 3000, 30_000])(
    "goes back to a restart after a crash, with reads %i ms behind",
    async (lag) => {
      const zone = Object.assign(new VirtualZone(), { lag });
      const machine = zone.machine(1);
      const crashing = machine.spawn();
      await crashing.publish({ host: "first", subtypes: ["_old"] });
      crashing.crash();
      const again = await machine.spawn().publish({ port: 81, onConflict: "fail" });
      expect([zone.data("SRV", "port"), zone.data("A", "name")]).toEqual([["81"], [again.host]]);
      await zone.network.run(again.close());
      expect(zone.records).toEqual([]);
    },
  );

  test("is not taken by a machine that has only a bridge and a name in common", async () => {
    const zone = new VirtualZone();
    const [one, two] = [1, 2].map((n) =>
      zone.machine(n, { eth0: [`192.0.2.${n}`], docker0: ["172.17.0.1"] }),
    );
    await one.spawn().publish();
    expect((await two.spawn().publish()).name).toBe("Wiki (2)");
  });

  test("and its host stay with a machine of the same name and hardware address", async () => {
    const zone = new VirtualZone();
    const [one, twin] = [zone.machine(1), zone.machine(1, { eth0: ["192.0.2.2"] })];
    twin.started.id = "another";
    await one.spawn().publish({ host: "www" });
    const { name, host } = await twin.spawn().publish({ host: "www" });
    expect([name, host]).toEqual(["Wiki (2)", "www-2.example.com"]);
    expect(zone.data("A", "address")).toEqual(["192.0.2.1", "192.0.2.2"]);
  });

  test("and its host go back to a machine that has been started again", async () => {
    const zone = new VirtualZone();
    const machine = zone.machine(1);
    const publishBoth = async (process) => [
      await process.publish({ host: "www", onConflict: "fail" }),
      await process.publish({ host: "www", onConflict: "fail", name: "Blog" }),
    ];
    const crashing = machine.spawn();
    await publishBoth(crashing);
    crashing.crash();
    await zone.network.advance(2000);
    machine.started = { id: "the next", at: zone.network.now / 1000 };
    await zone.network.advance(20_000);
    await publishBoth(machine.spawn());
    expect([zone.data("SRV", "target"), zone.errors]).toEqual([Array(2).fill("www.example.com"), []]);
  });

  test("is kept through a change and a close that reads have not caught up with", async () => {
    const zone = Object.assign(new VirtualZone(), { lag: 5000 });
    const wiki = await zone
      .machine(1)
      .spawn()
      .publish({ subtypes: ["_old"] });
    wiki.update({ port: 81, subtypes: ["_new"] });
    await zone.network.advance(0);
    expect([wiki.name, zone.data("SRV", "port")]).toEqual(["Wiki", ["81"]]);
    await zone.network.run(wiki.close());
    expect([zone.records, zone.errors]).toEqual([[], []]);
  });

  test.each([
    ["at the same port", 80, [], "Wiki"],
    ["whose port refuses", 81, ["192.0.2.1:80"], "Wiki"],
    ["whose port may be in use", 81, [], "Wiki (2)"],
  ])("held in format 1 by a run on this machine %s", async (_, port, refusing, name) => {
    const zone = Object.assign(new VirtualZone(), { refusing: new Set(refusing) });
    const machine = zone.machine(1);
    zone.addReleased(machine);
    expect(
      (
        await zone
          .machine(2)
          .spawn()
          .publish({ name: "Wiki", onConflict: "fail" })
          .catch((error) => error)
      ).code,
    ).toBe("name-conflict");
    const wiki = await machine.spawn().publish({ port });
    expect([wiki.name, zone.data("A", "name").includes("old.example.com")]).toEqual([name, name !== "Wiki"]);
  });
});

describe("close()", () => {
  test("of 300 ends in 4 s when the primary is frozen, says what stays, and holds up no other server", async () => {
    const zone = new VirtualZone();
    const process = zone.machine(1).spawn();
    const all = await zone.network.run(
      Promise.all(Array.from({ length: 300 }, (_, n) => process.start({ name: `${n}` }))),
    );
    zone.carry = (serve, { server }) => (server.address === "192.0.2.53" ? silence() : serve());
    const closing = Promise.all(all.map((each) => each.close()));
    await process.publish({ servers: ["192.0.2.54"] });
    expect(zone.network.now).toBe(0);
    await zone.network.run(closing);
    expect(zone.network.now).toBe(4000);
    expect(zone.errors.filter(({ message }) => message.includes("stays in the zone"))).toHaveLength(300);
  });

  test("of many waits for a slow server that gets on with them", async () => {
    const zone = new VirtualZone();
    const process = zone.machine(1).spawn();
    const all = await zone.network.run(
      Promise.all(Array.from({ length: 100 }, (_, n) => process.start({ name: `${n}` }))),
    );
    zone.carry = (serve) => new Promise((resolve) => zone.network.clock.after(1000, () => resolve(serve())));
    await zone.network.run(Promise.all(all.map((each) => each.close())));
    expect([zone.records, zone.errors, zone.network.now > 10_000]).toEqual([[], [], true]);
  });

  test.each(
    [1, 2, 3].flatMap((nth) => [
      [nth, "silence", silence],
      [nth, "a reset", () => failure("ECONNRESET")],
    ]),
  )("leaves nothing when reply %i is lost in %s", async (nth, _, lose) => {
    const zone = new VirtualZone();
    const wiki = await zone.machine(1).spawn().publish();
    const lostOne = zone.requests + nth;
    zone.carry = (serve) => [serve(), ...(zone.requests === lostOne ? [lose()] : [])].at(-1);
    await zone.network.run(wiki.close());
    expect([zone.records, zone.errors]).toEqual([[], []]);
  });
});

describe("the addresses of a Docker host", () => {
  const interfaces = () => ({
    eth0: ["192.0.2.1"],
    "eth0:1": ["192.0.2.11"],
    docker0: ["172.17.0.1"],
    b7: ["172.18.0.1"],
  });
  const registered = async (options, sourceFor?) => {
    const zone = new VirtualZone();
    await Object.assign(zone.machine(1, interfaces()), sourceFor && { sourceFor })
      .spawn()
      .publish(options);
    return zone.data("A", "address");
  };

  test("are those of the interface that leads away, unless others are chosen", async () => {
    expect(await registered({})).toEqual(["192.0.2.1", "192.0.2.11"]);
    expect(await registered({ interfaces: ["docker0"] })).toEqual(["172.17.0.1"]);
    expect(await registered({ ownAddresses: ["172.18.0.1"] })).toEqual(["172.18.0.1"]);
  });

  test("leave Docker's out with no default route, and with the DNS server in a container", async () => {
    const viaDocker = async (to) => (to === "192.0.2.53" ? "172.17.0.1" : undefined);
    expect(await registered({}, viaDocker)).toEqual(["192.0.2.1", "192.0.2.11", "172.18.0.1"]);
  });
});

describe("a server", () => {
  /** `replyTo` may give the fields of a reply in place of the zone's own. */
  function serverThat(replyTo) {
    const zone = new VirtualZone();
    zone.carry = (serve, { request }) => {
      const { id, opcode, questions, authorities } = decode(request);
      const fields = replyTo({ name: `${questions[0].name}`, opcode, changes: authorities });
      if (!fields) return serve();
      const reply = encode({ id, opcode, questions, response: true, authoritative: true, ...fields });
      return signReply(reply, macOf(request), KEY, zone.seconds);
    };
    return zone;
  }

  test("whose wildcard makes an alias of the domain is asked for the parent", async () => {
    const alias = record("agents", "CNAME", { target: Name.parse("elsewhere.example") });
    const zone = serverThat(
      ({ name, opcode }) => name === "agents.example.com" && (opcode ? { rcode: 9 } : { answers: [alias] }),
    );
    await zone.machine(1).spawn().publish({ domain: "agents.example.com" });
    expect(zone.data("SRV", "name")).toEqual(["Wiki._http._tcp.agents.example.com"]);
  });

  test.each([
    ["my_host", "check-names"],
    ["my-host", "update-policy"],
  ])("that refuses the host %s is said to do so by its %s", async (host, setting) => {
    const zone = serverThat(({ changes }) => changes.length > 0 && { rcode: 5 });
    const refusal = { code: "update-refused", message: expect.stringContaining(setting) };
    await expect(zone.machine(1).spawn().publish({ host })).rejects.toMatchObject(refusal);
    expect(zone.errors).toEqual([]);
  });

  test.each(["Café", "Wiki (2)"])("that fails on the name %s alone has its setting named", async (name) => {
    const zone = serverThat((asked) => /[(é]/.test(asked.name) && { rcode: 2 });
    const refusal = { code: "update-refused", message: expect.stringContaining("8bit-dns") };
    await expect(zone.machine(1).spawn().publish({ name })).rejects.toMatchObject(refusal);
    expect(zone.records).toEqual([]);
  });

  test("that fails on every name is waited for", async () => {
    let isLoading = false;
    const zone = serverThat(() => isLoading && { rcode: 2 });
    const process = zone.machine(1).spawn();
    await process.publish();
    isLoading = true;
    zone.network.clock.after(10_000, () => (isLoading = false));
    expect((await process.publish({ name: "Café" })).name).toBe("Café");
  });

  test("gets one question a minute from an owner, and one change in two", async () => {
    const zone = new VirtualZone();
    await zone.machine(1).spawn().publish();
    let changes = 0;
    Object.assign(zone, { requests: 0, onChange: () => changes++ });
    await zone.network.advance(3_600_000);
    expect(zone.requests).toBeLessThan(70);
    expect(changes).toBeGreaterThan(28);
    expect(changes).toBeLessThan(36);
  });
});
