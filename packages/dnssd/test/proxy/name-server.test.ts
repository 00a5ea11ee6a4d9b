import { decode, encode, Name } from "@earshot/dns-wire";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { describe, expect, test } from "vitest";
import { NameServer } from "../../src/proxy/name-server.ts";
import { ProxiedZone } from "../../src/proxy/zone.ts";
import { EDNS } from "../../src/unicast/exchange.ts";
import { published, TYPE, twoHosts } from "../helpers.ts";
import { address, instance, ptr, query, response, srv, txt } from "../peer.ts";

const ZONE = "office.example.com";
const [SERVFAIL, NOTIMP, REFUSED] = [2, 4, 5];

function proxied(
  { types, ...conditions } = {},
  { network, server: shop, client: gateway } = twoHosts(conditions),
) {
  const zone = new ProxiedZone(Name.parse(ZONE), [Name.parse("ns.example.com")]);
  const server = new NameServer(gateway.mdns, {
    zone,
    types: types?.map((type) => Name.parse(`${type}.local`)),
  });
  const send = (message, client = {}) => {
    const [replies, sentAt] = [[], network.now];
    server.receive(message instanceof Uint8Array ? message : encode({ id: 7, ...message }), {
      address: "10.8.0.1",
      transport: "udp",
      isAllowed: true,
      send: (bytes) => replies.push({ ...decode(bytes), bytes, after: network.now - sentAt }),
      ...client,
    });
    return replies;
  };
  const ask = async (name, type, { client, ...fields } = {}) => {
    const replies = send({ ...query(name, type), ...fields }, client);
    for (let waited = 0; replies.length === 0 && waited < 10_000; waited += 50) await network.advance(50);
    return replies[0];
  };
  const queriesSent = () => network.packets.filter(({ sender }) => sender === gateway).length;
  return { network, shop, server, send, ask, queriesSent };
}

const texts = (records) =>
  records.map((record) => `${record.type} ${record.target ?? record.address ?? record.name}`);

describe("the link, as a zone", () => {
  test("a list comes with its SRV, TXT and addresses, all under the zone's name and with short TTLs", async () => {
    const { network, shop, ask } = proxied();
    await published(network, shop, { name: "Zoë v1.2", host: "shop" });
    const { answers, additionals, authoritative, id } = await ask(`${TYPE}.${ZONE}`, "PTR");
    const printer = Name.parse(`${TYPE}.${ZONE}`).child("Zoë v1.2");
    expect([id, authoritative, texts(answers)]).toEqual([7, true, [`PTR ${printer}`]]);
    expect(additionals.map(({ type }) => type)).toEqual(expect.arrayContaining(["SRV", "TXT", "A"]));
    expect(texts(additionals)).toContain(`SRV shop.${ZONE}`);
    expect(texts(additionals).join()).not.toMatch(/fe80|\.local/);
    for (const record of [...answers, ...additionals])
      expect(record).toMatchObject({ ttl: 7, cacheFlush: false });
  });

  test("a known answer is given at once, and a goodbye ends it", async () => {
    const { network, shop, ask, queriesSent } = proxied();
    const printer = await published(network, shop);
    await ask(`${TYPE}.${ZONE}`, "PTR");
    await network.advance(2000);
    const before = queriesSent();
    expect(await ask(`Printer.${TYPE}.${ZONE}`, "SRV")).toMatchObject({ after: 0, answers: [{ port: 631 }] });
    expect(queriesSent()).toBe(before);
    await network.run(printer.close());
    await network.advance(1100);
    expect((await ask(`${TYPE}.${ZONE}`, "PTR")).answers).toEqual([]);
  });

  test.each([
    ["nobody", "A"],
    [TYPE, "PTR"],
  ])(
    "%s is denied before a resolver gives up, at first only briefly, and never with NXDOMAIN",
    async (name, type) => {
      const { ask, network } = proxied();
      const denial = (after, ttl) => ({ after, rcode: 0, answers: [], authorities: [{ type: 6, ttl }] });
      expect(await ask(`${name}.${ZONE}`, type)).toMatchObject(denial(1300, 2));
      await network.advance(5000);
      expect(await ask(`${name}.${ZONE}`, type)).toMatchObject(denial(0, 10));
    },
  );

  test("at 30% loss the first list is nearly always whole, and comes before a resolver gives up", async () => {
    let whole = 0;
    for (let seed = 1; seed <= 100; seed++) {
      const network = new VirtualNetwork({ seed });
      for (const name of "ab") await published(network, network.addHost(), { name });
      await network.advance(10_000);
      network.link.loss = 0.3;
      const { answers, after } = await proxied({}, { network, client: network.addHost() }).ask(
        `${TYPE}.${ZONE}`,
        "PTR",
      );
      expect(after).toBeLessThan(1700);
      if (answers.length === 2) whole++;
    }
    expect(whole).toBeGreaterThanOrEqual(95);
  });

  test("an alias comes with the address that it leads to, also as a service's host", async () => {
    const { network, shop, ask } = proxied({ types: [TYPE] });
    const alias = (name, target) => ({
      ...address(undefined, name),
      type: "CNAME",
      target: Name.parse(target),
    });
    const listing = ask(`${TYPE}.${ZONE}`, "PTR");
    const git = instance("Git");
    shop.send(
      response([
        ptr(git),
        srv(git, { target: "git.local" }),
        txt(git),
        alias("git.local", "nas.local"),
        address("192.0.2.8", "nas.local"),
      ]),
    );
    expect(texts((await listing).answers)).toEqual([`PTR Git.${TYPE}.${ZONE}`]);
    await network.advance(100);
    const { answers } = await ask(`git.${ZONE}`, "A");
    expect(answers.map(({ name }) => `${name}`)).toEqual([`git.${ZONE}`, `nas.${ZONE}`]);
    expect(texts(answers)).toEqual([`CNAME nas.${ZONE}`, "A 192.0.2.8"]);
    expect(texts((await ask(`nas.${ZONE}`, "A")).answers)).toEqual(["A 192.0.2.8"]);
    expect(await ask(`git.${ZONE}`, "AAAA")).toMatchObject({
      answers: [{ type: "CNAME" }],
      authorities: [{ type: 6 }],
    });
  });

  test("aliases that form a loop get an answer", async () => {
    const { shop, ask } = proxied();
    const asking = ask(`loop.${ZONE}`, "A");
    shop.send(
      response([{ ...address(undefined, "loop.local"), type: "CNAME", target: Name.parse("loop.local") }]),
    );
    expect(texts((await asking).answers)).toEqual([`CNAME loop.${ZONE}`]);
  });

  test("of a host that tells the addresses of its 25 bridges, only the link's own is given", async () => {
    const { shop, ask } = proxied();
    const bridges = Array.from({ length: 25 }, (_, n) => address(`172.17.${n}.1`));
    const asking = ask(`device.${ZONE}`, "A");
    shop.send(response([...bridges, address("198.51.100.77")]));
    expect(texts((await asking).answers)).toEqual(["A 198.51.100.77"]);
  });

  test.each([
    [25, 1],
    [2, 3],
  ])("the proxy's own machine, with %i more links, is given at %i addresses", async (count, given) => {
    const network = new VirtualNetwork();
    const gateway = network.addHost({
      links: [network.link, ...Array.from({ length: count }, () => network.addLink())],
    });
    const { server, ask } = proxied({}, { network, client: gateway });
    server.far.routed = ["eth0"];
    await published(network, gateway, { host: "gateway" });
    await network.advance(3000);
    const addresses = texts((await ask(`gateway.${ZONE}`, "A")).answers);
    expect([addresses.length, addresses.includes("A 198.51.100.1")]).toEqual([given, true]);
  });

  test("the DO bit is copied", async () => {
    const { ask } = proxied();
    for (const ttl of [0x8000, 0, 0x8000]) {
      expect((await ask(ZONE, 6, { additionals: [{ ...EDNS, ttl }] })).additionals).toMatchObject([{ ttl }]);
    }
  });

  test("a service that has only link-local addresses is left out", async () => {
    const { shop, network, send } = proxied();
    const replies = send(query(`${TYPE}.${ZONE}`, "PTR"));
    const service = (label, ...addresses) => [
      ptr(instance(label)),
      srv(instance(label), { target: `${label}.local` }),
      txt(instance(label)),
      ...addresses.map((each) => address(each, `${label}.local`)),
    ];
    shop.send(
      response([...service("near", "169.254.7.7", "fe80::7"), ...service("far", "fe80::8", "192.0.2.8")]),
    );
    await network.advance(2000);
    expect(texts(replies[0].answers)).toEqual([`PTR far.${TYPE}.${ZONE}`]);
    expect(texts(replies[0].additionals).filter((text) => /^A/.test(text))).toEqual(["A 192.0.2.8"]);
  });

  test("with types, other services and their hosts do not show", async () => {
    const { network, shop, ask } = proxied({ types: [TYPE] });
    await published(network, shop, { host: "shop" });
    await published(network, network.addHost(), { type: "_ssh._tcp", host: "vault" });
    const answersTo = async (name, type) => texts((await ask(`${name}.${ZONE}`, type)).answers);
    expect(await answersTo("shop", "A")).toHaveLength(1);
    expect(await answersTo("_services._dns-sd._udp", "PTR")).toEqual([`PTR ${TYPE}.${ZONE}`]);
    expect(await answersTo("_ssh._tcp", "PTR")).toEqual([]);
    expect(await answersTo("Printer._ssh._tcp", "SRV")).toEqual([]);
    expect(await answersTo("vault", "A")).toEqual([]);
  });

  test.each([
    [ZONE, 6, 1],
    [ZONE, 2, 1],
    [`lb._dns-sd._udp.${ZONE}`, "PTR", 1],
    [`r._dns-sd._udp.${ZONE}`, "PTR", 0],
    [`_dns-push-tls._tcp.${ZONE}`, "SRV", 0],
    [`_tcp.${ZONE}`, "A", 0],
    [`shop.${ZONE}`, 6, 0],
    [`shop.${ZONE}`, 0, 0],
  ])("%s, type %s, is answered without asking the link", async (name, type, count) => {
    const { ask, network, queriesSent } = proxied();
    const { after, answers } = await ask(name, type);
    await network.advance(1000);
    expect([after, answers.length, queriesSent()]).toEqual([0, count, 0]);
  });

  test("a list that does not fit a datagram is truncated, and whole over TCP", async () => {
    const { network, shop, ask } = proxied();
    for (let n = 0; n < 30; n++) await published(network, shop, { name: `A printer on floor ${n}` });
    const list = (options) => ask(`${TYPE}.${ZONE}`, "PTR", options);
    expect(await list()).toMatchObject({ truncated: true, answers: [] });
    const withEdns = await list({ additionals: [{ ...EDNS, class: 4096 }] });
    expect([withEdns.truncated, withEdns.answers.length]).toEqual([false, 30]);
    expect(withEdns.bytes.length).toBeLessThanOrEqual(1232);
    const { additionals } = await list({ client: { transport: "tcp" } });
    expect(additionals.filter(({ type }) => type === "SRV")).toHaveLength(30);
  });
});

describe("never a resolver or a reflector", () => {
  test.each([
    ["another zone", query("example.com", "A"), REFUSED],
    ["a name that only ends alike", query(`my${ZONE}`, "A"), REFUSED],
    ["the link's own name", query("shop.local", "A"), REFUSED],
    ["a transfer", query(ZONE, 252), REFUSED],
    ["an update", { ...query(ZONE, 6), opcode: 5 }, NOTIMP],
    ["no question", {}, 1],
  ])("%s gets an error and no record", (_, message, rcode) => {
    expect(proxied().send(message)).toMatchObject([{ rcode, answers: [], recursionAvailable: false }]);
  });

  test("a response gets no reply", () => {
    expect(proxied().send({ ...query(ZONE, 6), response: true })).toEqual([]);
  });

  test("clients that are not allowed get 50 refusals a second, no longer than their queries", async () => {
    const { send, network, queriesSent } = proxied();
    const bytes = encode(query(`${TYPE}.${ZONE}`, "PTR"));
    const replies = Array.from({ length: 1000 }, () => send(bytes, { isAllowed: false })).flat();
    await network.advance(1000);
    expect([replies.length, queriesSent()]).toEqual([50, 0]);
    for (const reply of replies) expect([reply.rcode, reply.bytes.length]).toEqual([REFUSED, bytes.length]);
  });

  test("after its first burst, a flood of new names costs the link at most 20 packets a second, and known names are still answered", async () => {
    const { network, shop, send, ask, queriesSent } = proxied();
    await published(network, shop, { host: "shop" });
    await ask(`shop.${ZONE}`, "A");
    const replies = [];
    let inBurst = 0;
    for (let n = 0; n < 6000; n++) {
      if (n === 2000) inBurst = queriesSent();
      replies.push(send(query(`random-${n}.${ZONE}`, "A")));
      if (n % 1000 === 0) expect(await ask(`shop.${ZONE}`, "A")).toMatchObject({ after: 0, rcode: 0 });
      await network.advance(10);
    }
    expect(queriesSent() - inBurst).toBeLessThanOrEqual(20 * 40);
    expect(replies.flat().filter(({ rcode }) => rcode === SERVFAIL).length).toBeGreaterThan(5800);
  });

  test.each([
    ["hosts, from the same resolver", "A", (n) => `stray-${n}`, "10.8.0.1", [TYPE, "_empty._tcp"]],
    ["types, from the same resolver", "PTR", (n) => `_stray${n}._tcp`, "10.8.0.1", [TYPE]],
    ["types, from another client", "PTR", (n) => `_stray${n}._tcp`, "10.8.0.2", [TYPE, "_empty._tcp"]],
  ])(
    "ten stray questions a second about %s, leave a browse its answer",
    async (_, type, nameOf, from, browsed) => {
      const { network, shop, send } = proxied();
      await published(network, shop);
      for (let n = 0; n < 600; n++) {
        send(query(`${nameOf(n)}.${ZONE}`, type), { address: from });
        await network.advance(n < 599 ? 100 : 0);
      }
      const lists = browsed.map((each) => send(query(`${each}.${ZONE}`, "PTR")));
      await network.advance(1700);
      expect(lists.map(([{ rcode, answers }]) => [rcode, answers.length])).toEqual(
        [
          [0, 1],
          [0, 0],
        ].slice(0, browsed.length),
      );
    },
  );

  test("a resolver that asks a fourth time before the link has answered is sent to TCP", async () => {
    const { network, shop, send } = proxied();
    await published(network, shop);
    const list = query(`${TYPE}.${ZONE}`, "PTR");
    const patient = [send(list), send(list), send(list)];
    expect(send(list)).toMatchObject([{ rcode: 0, truncated: true, answers: [], after: 0 }]);
    patient.push(send(list, { transport: "tcp" }), send(list, { address: "10.8.0.2" }));
    const others = [send(query(`_ssh._tcp.${ZONE}`, "PTR")), send(query(`${TYPE}.${ZONE}`, "TXT"))];
    await network.advance(1700);
    expect([...patient, send(list)].flat()).toMatchObject(Array(6).fill({ truncated: false, answers: [{}] }));
    expect(others.flat()).toMatchObject(Array(2).fill({ truncated: false, answers: [] }));
  });

  test("one client cannot fill the room for queries that wait", async () => {
    const { send, ask } = proxied();
    const replies = Array.from({ length: 3000 }, () =>
      send(query(`nobody.${ZONE}`, "A"), { address: "10.8.0.2", transport: "tcp" }),
    );
    expect(replies.flat()).toHaveLength(3000 - 1024);
    expect(await ask(`${TYPE}.${ZONE}`, "PTR")).toMatchObject({ rcode: 0 });
  });

  test("a question that no client repeats is dropped", async () => {
    const { network, shop, ask, queriesSent } = proxied();
    await published(network, shop);
    await ask(`${TYPE}.${ZONE}`, "PTR");
    await network.advance(30_000);
    const before = queriesSent();
    await network.advance(3_600_000);
    expect(queriesSent()).toBe(before);
  });
});
