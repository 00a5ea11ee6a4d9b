import { writeFileSync } from "node:fs";
import { generateKey, publicKeys, signCard } from "@earshot/a2a-profile";
import { certificateAuthority } from "@earshot/agent-directory-fixtures/certificates";
import { test } from "vitest";
import { dig, startAvahi, startUnbound, until } from "../src/lan/index.ts";
import { inShell, recipe } from "./beyond/recipes.ts";
import { CARD_PATH, cardOf, serve, stage } from "./cli/stage.ts";
import { useDnsServer } from "./doors/stage.ts";

const ZONE = "office.example.com";
const REPLY = { jsonrpc: "2.0", id: 1, result: { message: { parts: [{ text: "On its way" }] } } };

/** An office link and a far one, with a router that passes no multicast. The proxy is started as the guide says. */
async function twoLinks(context) {
  const staged = await stage(context, { hosts: 2 });
  const { lan } = staged;
  const [shop, gateway] = lan.hosts;
  const farLink = await lan.addLink();
  const router = await lan.addHost({ links: [lan.link, farLink] });
  const [client, resolver] = [
    await lan.addHost({ links: [farLink] }),
    await lan.addHost({ links: [farLink] }),
  ];
  await router.run("sysctl", ["-qw", "net.ipv4.ip_forward=1", "net.ipv6.conf.all.forwarding=1"]);
  for (const host of [shop, gateway, client, resolver]) {
    const { ipv4, ipv6 } = router.interfaceOn(host.interfaces[0].link);
    await host.ip(`route replace default via ${ipv4}`, `route replace ::/0 via ${ipv6}`);
  }
  const { commands, config } = recipe("Beyond the link, through a proxy", {
    "192.0.2.1": gateway.ipv4,
    "10.8.0.0": farLink.addresses(0).ipv4,
  });
  const proxy = gateway.spawn(...inShell(commands[0]));
  await Promise.all([proxy.waitForLine("Answering"), startAvahi(shop), startUnbound(resolver, config)]);
  await useDnsServer(client, resolver);
  const avahi = async (...words) => {
    const publisher = shop.spawn("avahi-publish", words);
    await publisher.waitForLine("Established", { stream: "stderr" });
    return publisher;
  };
  return { ...staged, shop, gateway, client, resolver, proxy, avahi, listCommand: commands[1] };
}

test.concurrent("a far link sees what Avahi advertises through Unbound, calls the agent, and sees it go", async (context) => {
  const { expect } = context;
  const { shop, client, resolver, proxy, avahi, listCommand, run, start } = await twoLinks(context);
  const pages = { [CARD_PATH]: cardOf("Returns", "http://h1.local:4000/a2a"), "/a2a": REPLY };
  const [agent] = await Promise.all([
    avahi("-s", "Returns v1.2", "_a2a._tcp", "4000", `card=${CARD_PATH}`),
    avahi("-s", "Büro printer", "_ipp._tcp", "631", "rp=queue"),
    avahi("-s", "-H", "near.local", "Near printer", "_ipp._tcp", "631"),
    avahi("-a", "-R", "near.local", "169.254.7.7"),
    serve(shop, [{ port: 4000, pages }]),
  ]);
  const ask = (...words) => dig(client, resolver.ipv4, ...words);
  const printer = `B\\195\\188ro\\032printer._ipp._tcp.${ZONE}.`;
  const instance = `Returns\\032v1\\.2._a2a._tcp.${ZONE}.`;
  expect(await ask("PTR", `b._dns-sd._udp.${ZONE}`)).toEqual([`${ZONE}.`]);
  expect(await ask("PTR", `_services._dns-sd._udp.${ZONE}`)).toEqual([
    `_a2a._tcp.${ZONE}.`,
    `_ipp._tcp.${ZONE}.`,
  ]);
  expect(await ask("PTR", `_ipp._tcp.${ZONE}`)).toEqual([printer]);
  expect(await ask("PTR", `_a2a._tcp.${ZONE}`)).toEqual([instance]);
  expect(await ask("SRV", printer)).toEqual([`0 0 631 h1.${ZONE}.`]);
  expect(await ask("TXT", printer)).toEqual(['"rp=queue"']);
  expect([await ask("A", `h1.${ZONE}`), await ask("AAAA", `h1.${ZONE}`)]).toEqual([[shop.ipv4], [shop.ipv6]]);

  const [asInGuide, onLink, printers] = await Promise.all([
    client.run(...inShell(listCommand)),
    run(client, "list", "--json"),
    run(client, "browse", "_ipp._tcp", "--dns-domain", ZONE, "--json"),
  ]);
  expect(asInGuide.stdout).toContain("Returns v1.2");
  expect(JSON.parse(onLink.stdout)).toEqual([]);
  expect(JSON.parse(printers.stdout)).toMatchObject([{ name: "Büro printer", txt: { rp: "queue" } }]);

  const sources = ["--no-link", "--dns-domain", ZONE];
  const watcher = start(client, "list", ...sources, "--watch", "--json");
  const { agent: seen } = await watcher.waitForJson(({ agent }) => agent.card);
  expect(seen.cardUrl).toBe(`http://h1.${ZONE}:4000${CARD_PATH}`);
  await run(client, "admit", `http://h1.${ZONE}:4000`);
  const sent = await run(client, "send", "Returns v1.2", "Hello", ...sources);
  expect(sent).toMatchObject({ code: 0, stdout: "On its way" });

  const goodbyeAt = performance.now();
  await agent.close();
  await watcher.waitForJson(({ type }) => type === "removed");
  await until("Unbound to forget it", async () => (await ask("PTR", `_a2a._tcp.${ZONE}`)).length === 0);
  expect(performance.now() - goodbyeAt).toBeLessThan(15_000);
  expect(await proxy.close("SIGINT")).toMatchObject({ code: 0 });
  expect(proxy.errorLines).toEqual([]);
});

test.concurrent("a signed card that names its .local host is bound through the proxy just as on the link", async (context) => {
  const { expect } = context;
  const { shop, gateway, client, avahi, run, path } = await twoLinks(context);
  const [key, { ca, issue }] = [generateKey(), certificateAuthority()];
  writeFileSync(path("keys.json"), JSON.stringify(publicKeys(key)));
  writeFileSync(path("ca.pem"), ca);
  const agents = [
    { name: "Certified", port: 4001, url: "https://h1.local:4001/a2a", tls: issue("h1.local") },
    { name: "Cleartext", port: 4002, url: "http://h1.local:4002/a2a" },
    { name: "Miscertified", port: 4003, url: "https://h1.local:4003/a2a", tls: issue("other.local") },
  ];
  const pagesOf = ({ name, url }) => ({ [CARD_PATH]: signCard(cardOf(name, url), key).card, "/a2a": REPLY });
  await Promise.all([
    serve(
      shop,
      agents.map((agent) => ({ ...agent, pages: pagesOf(agent) })),
    ),
    ...agents.map(({ name, port, tls }) => avahi("-s", name, "_a2a._tcp", `${port}`, `tls=${tls ? 1 : 0}`)),
  ]);
  const far = ["--no-link", "--dns-domain", ZONE, "--keys", path("keys.json"), "--ca", path("ca.pem")];
  const verdicts = (host, source) =>
    host
      .script(`
        import { discover, dnsDomain, localLink, signedBy } from "@earshot/a2a-profile";
        const trust = { admit: signedBy(${JSON.stringify(publicKeys(key))}), ca: ${JSON.stringify(ca)} };
        const agents = discover({ sources: [${source}], ...trust });
        for await (const _ of agents) {
          const judged = agents.snapshot().filter(({ card, problems }) => card || problems.length > 0);
          if (judged.length < 3) continue;
          const facts = judged.map((each) => [each.name, each.admitted, each.endpoint?.bound ?? each.problems[0].code]);
          console.log(JSON.stringify(facts.sort()));
        }`)
      .waitForJson();
  const [onLink, throughProxy] = await Promise.all([
    verdicts(gateway, "localLink()"),
    verdicts(client, `dnsDomain("${ZONE}")`),
  ]);
  expect(onLink).toEqual([
    ["Certified", true, true],
    ["Cleartext", false, false],
    ["Miscertified", false, "certificate"],
  ]);
  expect(throughProxy).toEqual(onLink);
  expect(await run(client, "send", "Certified", "Hello", ...far)).toMatchObject({ stdout: "On its way" });
});

test.concurrent("dig gets the zone's own records over UDP and TCP, and refusals for all else", async (context) => {
  const { expect } = context;
  const { shop, gateway, client, run } = await twoLinks(context);
  const reply = async (host, ...words) => (await host.run("dig", [`@${gateway.ipv4}`, ...words])).stdout;
  for (const transport of ["+notcp", "+tcp"]) {
    expect(await dig(client, gateway.ipv4, transport, "SOA", ZONE)).toEqual([
      "h2.example.com. hostmaster.example.com. 0 7200 3600 86400 10",
    ]);
    expect(await reply(client, transport, "A", "example.com")).toContain("status: REFUSED");
    expect(await reply(shop, transport, "SOA", ZONE)).toContain("status: REFUSED");
  }
  expect(await reply(client, "NS", ZONE)).toMatch(/flags: qr aa rd;.*EDNS: version: 0.*NS\s+h2.example.com/s);
  expect(await reply(client, "+edns=1", "+noednsneg", "SOA", ZONE)).toContain("status: BADVERS");
  expect(await reply(client, "+dnssec", "SOA", ZONE)).toContain("flags: do;");
  expect(await run(gateway, "proxy", "--zone", "2.0.192.in-addr.arpa")).toMatchObject({ code: 2 });
  expect(await reply(client, "AXFR", ZONE)).toContain("Transfer failed");
  expect(await run(gateway, "proxy", "--zone", ZONE, "--listen", gateway.ipv4)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("another program has that port"),
  });
});

test.concurrent("through Unbound as the guide sets it up, a type that nobody has is an empty list", async (context) => {
  const { expect } = context;
  const { client, resolver, run } = await twoLinks(context);
  // A resolver that has had quick answers gives up sooner.
  for (let n = 0; n < 20; n++) await dig(client, resolver.ipv4, "A", `_warm${n}._tcp.${ZONE}`);
  for (const question of [`PTR _ssh._tcp.${ZONE}`, `A nobody.${ZONE}`, `PTR _ftp._tcp.${ZONE}`]) {
    const { stdout } = await client.run("dig", [`@${resolver.ipv4}`, "+tries=1", ...question.split(" ")]);
    expect(stdout).toMatch(/status: NOERROR.*ANSWER: 0/s);
  }
  const browsed = await run(client, "browse", "_ipp._tcp", "--dns-domain", ZONE, "--json");
  expect([browsed.stdout, browsed.stderr]).toEqual(["[]", "No services found."]);
});

test.concurrent("a wildcard listener replies from the address that was asked, also one that comes later", async (context) => {
  const { expect } = context;
  const { lan, start } = await stage(context, { hosts: 2 });
  const [gateway, client] = lan.hosts;
  const addAddresses = async (n) => {
    const { ipv4, ipv6 } = lan.link.addresses(n);
    await gateway.ip(`address add ${ipv4}/24 dev eth0`, `address add ${ipv6}/64 dev eth0 nodad`);
    return [ipv4, ipv6];
  };
  const second = await addAddresses(77);
  const open = ["--listen", "0.0.0.0", "--listen", "::", "--allow", "0.0.0.0/0", "--allow", "::/0"];
  const proxy = start(gateway, "proxy", "--zone", ZONE, ...open);
  await proxy.waitForLine("Answering");
  const answersAt = async (address) => {
    const words = [`@${address}`, "+notcp", "+tries=1", "+time=1", "SOA", ZONE];
    return (await client.run("dig", words, { check: false })).stdout.includes("hostmaster");
  };
  for (const address of [
    gateway.ipv4,
    gateway.ipv6,
    "fe80::1%eth0",
    ...second,
    ...(await addAddresses(78)),
  ]) {
    await until(`an answer at ${address}`, () => answersAt(address));
  }
  expect(await proxy.close("SIGINT")).toMatchObject({ code: 0 });
});

test.concurrent("an agent on the proxy's machine, which has 25 bridges, is given at the address that clients reach", async (context) => {
  const { expect } = context;
  const { gateway, client, resolver, start } = await twoLinks(context);
  for (let n = 0; n < 25; n++) {
    await gateway.ip(
      `link add net${n} up type veth peer name net${n}p`,
      `link set net${n}p up`,
      `address add 172.17.${n}.1/24 dev net${n}`,
    );
  }
  await serve(gateway, [
    { port: 4000, pages: { [CARD_PATH]: cardOf("Billing", "http://localhost:4000/a2a") } },
  ]);
  await start(gateway, "advertise", "http://localhost:4000", "--host", "billing").waitForLine("Advertising");
  expect(await dig(client, resolver.ipv4, "PTR", `_a2a._tcp.${ZONE}`)).toHaveLength(1);
  expect(await dig(client, resolver.ipv4, "A", `billing.${ZONE}`)).toEqual([gateway.ipv4]);
});

test.concurrent("ten stray look-ups a second through Unbound leave a browse its answer", async (context) => {
  const { expect } = context;
  const { client, resolver, avahi } = await twoLinks(context);
  await avahi("-s", "Wiki", "_http._tcp", "80");
  const strays = client.script(`
    import { Resolver } from "node:dns/promises";
    const resolver = new Resolver({ tries: 1 });
    resolver.setServers(["${resolver.ipv4}"]);
    for (let n = 0; n < 600; n++) {
      resolver.resolve4("stray" + n + ".${ZONE}").catch(({ code }) => console.log(code));
      await new Promise((resolve) => setTimeout(resolve, 100));
    }`);
  await until("the budget to be spent", () => strays.lines.length > 130, { timeout: 40_000 });
  expect(strays.lines).toContain("ESERVFAIL");
  for (const [type, count] of Object.entries({ _http: 1, _ssh: 0, _ftp: 0 })) {
    const { stdout } = await client.run("dig", [
      `@${resolver.ipv4}`,
      "+tries=1",
      "PTR",
      `${type}._tcp.${ZONE}`,
    ]);
    expect(stdout).toMatch(new RegExp(`status: NOERROR.*ANSWER: ${count}`, "s"));
  }
});
