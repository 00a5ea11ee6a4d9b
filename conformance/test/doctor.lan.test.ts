import { readFileSync, writeFileSync } from "node:fs";
import { generateKey, publicKeys, signCard } from "@earshot/agent-card";
import { describe, expect, test } from "vitest";
import { startAvahi } from "../src/lan/index.ts";
import { CARD_PATH, cardOf, serve, stage } from "./cli/stage.ts";
import { DOMAIN, startKnot, useDnsServer } from "./doors/stage.ts";

/** Each hop that is not ok, as "status hop cause". */
const findings = (checks) =>
  checks.filter(({ status }) => status !== "ok").map(({ status, hop, cause }) => `${status} ${hop} ${cause}`);

async function clinic(context, options?) {
  const scene = await stage(context, options);
  const doctor = async (host, ...words) => {
    const { code, stdout, stderr } = await scene.run(host, "doctor", "--json", ...words);
    expect(stderr).toBe("");
    const diagnosis = JSON.parse(stdout);
    expect(code).toBe(diagnosis.healthy ? 0 : 1);
    const byAgent = Object.fromEntries(diagnosis.agents.map(({ name, checks }) => [name, findings(checks)]));
    return { ...diagnosis, byAgent, found: findings(diagnosis.network) };
  };
  return { ...scene, doctor };
}

function firewall(host, hook, rule) {
  const input = `table inet wall {\nchain ${hook} {\ntype filter hook ${hook} priority 0\n${rule}\n}\n}\n`;
  return host.run("nft", ["-f", "-"], { input });
}

describe.concurrent("the network", () => {
  test("a healthy one with no agents exits 0, and names who shares the port", async (context) => {
    const { lan, doctor } = await clinic(context);
    const publishWiki = async (host) => {
      await startAvahi(host);
      const publishing = host.spawn("avahi-publish", ["-s", `Wiki of ${host.name}`, "_http._tcp", "80"]);
      await publishing.waitForLine("Established", { stream: "stderr" });
    };
    await Promise.all(lan.hosts.map(publishWiki));
    const { healthy, found, network, agents } = await doctor(lan.host(1));
    expect({ healthy, found, agents }).toEqual({ healthy: true, found: [], agents: [] });
    expect(network).toMatchObject([
      { hop: "interfaces", detail: expect.stringContaining("eth0 198.51.100.1") },
      { hop: "port", detail: expect.stringContaining("avahi-daemon (pid") },
      { hop: "multicast" },
      { hop: "neighbours", detail: expect.stringContaining("198.51.100.2") },
    ]);
  });

  test("loopback alone is a warning, and no interface a failure", async (context) => {
    const { lan, doctor } = await clinic(context, { hosts: 0 });
    const host = await lan.addHost({ links: [] });
    expect(await doctor(host)).toMatchObject({ healthy: true, found: ["warning interfaces loopback-only"] });
    await host.ip("link set dev lo down");
    expect((await doctor(host, "--timeout", "0.5")).found).toEqual(["failed interfaces no-interface"]);
  });

  test("a program that does not share port 5353", async (context) => {
    const { lan, doctor } = await clinic(context, { hosts: 1 });
    await startAvahi(lan.host(1), { config: "[server]\ndisallow-other-stacks=yes\n" });
    const { found, network } = await doctor(lan.host(1));
    expect(found).toEqual(["failed port port-in-use"]);
    expect(network[0].detail).toContain("avahi-daemon");
  });

  test.for([
    ["output", 'oifname "eth0" udp dport 5353 drop', "failed multicast firewall"],
    ["input", 'iifname "eth0" udp dport 5353 drop', "failed multicast firewall"],
    ["input", "fib saddr type != local udp dport 5353 drop", "warning neighbours nobody-heard"],
  ])("a firewall on %s: %s", async ([hook, rule, finding], context) => {
    const { lan, doctor, start } = await clinic(context);
    await firewall(lan.host(1), hook, rule);
    await start(lan.host(2), "publish", "Wiki", "_http._tcp", "80").waitForLine("Published");
    expect((await doctor(lan.host(1))).found).toEqual([finding]);
  });

  test("one of two interfaces carries no multicast", async (context) => {
    const { lan, doctor } = await clinic(context, { hosts: 1 });
    await lan.host(1).connect(await lan.addLink());
    await firewall(lan.host(1), "input", 'iifname "eth1" udp dport 5353 drop');
    const { healthy, network } = await doctor(lan.host(1));
    expect(healthy).toBe(true);
    expect(network[2]).toMatchObject({ cause: "no-multicast", detail: expect.stringContaining("on eth1.") });
  });

  test("a container's bridge network", async (context) => {
    const { lan, doctor } = await clinic(context, { hosts: 1, families: ["IPv4"] });
    const host = lan.host(1);
    await host.run("touch", ["/run/.containerenv"]);
    expect((await doctor(host)).found).toEqual(["warning neighbours nobody-heard"]);
    await host.ip("address flush dev eth0", "address add 172.17.0.2/16 dev eth0");
    expect((await doctor(host)).found).toContain("warning interfaces container-bridge");
  });
});

async function certificate(host, path, name) {
  const [key, cert] = [path(`${name}.key`), path(`${name}.pem`)];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1".split(" ");
  const naming = ["-subj", `/CN=${name}`, "-addext", `subjectAltName=DNS:${name}`];
  await host.run("openssl", [...request, ...naming, "-keyout", key, "-out", cert]);
  return { key: readFileSync(key, "utf8"), cert: readFileSync(cert, "utf8") };
}

/** Publishes `services` as they are, right or wrong, and one PTR record with nothing behind it. */
async function publishAll(host, services) {
  const publishing = host.script(`
    import { publish, serviceRecords, sharedMdns } from "@earshot/dnssd";
    const common = { type: "_a2a._tcp", host: "shop.local" };
    const pointer = serviceRecords({ ...common, name: "Only a pointer", port: 1 }).filter(({ type }) => type === "PTR");
    sharedMdns().claim(pointer);
    await Promise.all(${JSON.stringify(services)}.map((service) => publish({ ...common, ...service })));
    console.log("published");`);
  await publishing.waitForLine("published");
}

describe.concurrent("agents", () => {
  test("each fault is found at its hop, with its cause", async (context) => {
    const { lan, doctor, path } = await clinic(context);
    const [ours, shop] = lan.hosts;
    const names = ["shop.local", "other.local", "stranger.local"];
    const [right, other, stranger] = await Promise.all(names.map((name) => certificate(shop, path, name)));
    const [key, unknownKey] = [generateKey(), generateKey()];
    writeFileSync(path("ca.pem"), right.cert + other.cert);
    writeFileSync(path("keys.json"), JSON.stringify(publicKeys(key)));

    const https = { tls: "1" };
    const signed = (card) => signCard(card, key).card;
    const serving = (page) => ({ pages: { [CARD_PATH]: page } });
    /** Name: what is found, and how it is staged from a sound card. */
    const cases = {
      Healthy: [[], (card) => serving(signed(card))],
      "Healthy TLS": [[], () => ({ tls: right, txt: https })],
      "No address": [
        ["failed address no-address"],
        () => ({ service: { host: "gone.local", addresses: [] } }),
      ],
      "Off the link": [
        ["failed connection forbidden-address"],
        () => ({ service: { host: "far.local", addresses: ["198.18.9.9"] } }),
      ],
      "On loopback": [["failed connection connection-refused"], () => ({ address: "127.0.0.1" })],
      Firewalled: [["failed connection connection-blocked"], () => ({ port: 9000 })],
      "Other name": [["failed TLS certificate-name"], () => ({ tls: other, txt: https })],
      Untrusted: [["failed TLS certificate-untrusted"], () => ({ tls: stranger, txt: https })],
      "TLS unsaid": [["failed TLS wrong-scheme"], () => ({ tls: right })],
      "TLS missing": [["failed TLS wrong-scheme"], () => ({ txt: https })],
      "Wrong path": [["failed card wrong-card-path"], () => ({ txt: { card: "/card.json" } })],
      Protected: [["failed card card-protected"], () => serving(401)],
      Crashing: [["failed card server-error"], () => serving(500)],
      Silent: [["failed card no-reply"], () => serving(null)],
      "Half a card": [["failed card invalid-card"], () => serving({ name: "Half" })],
      "Wrong hint": [["warning card card-deviation"], () => ({ txt: { proto: "grpc" } })],
      Tampered: [
        ["failed signature invalid-signature"],
        (card) => serving({ ...signed(card), version: "2" }),
      ],
      "Other key": [["warning signature unknown-key"], (card) => serving(signCard(card, unknownKey).card)],
      Localhost: [
        ["warning endpoint card-says-localhost"],
        (_, port) => serving(cardOf("A", `http://localhost:${port}/`)),
      ],
      "Dead endpoint": [["failed endpoint endpoint-down"], () => serving(cardOf("A", "http://localhost:9/"))],
    };
    const staged = Object.entries(cases).map(([name, [, arrange]], index) => {
      const port = 8000 + index;
      const card = cardOf(name, `http://${shop.ipv4}:${port}/a2a`);
      return { name, port, ...serving(card), ...arrange(card, port) };
    });
    await firewall(shop, "input", "tcp dport 9000 drop");
    await serve(shop, staged);
    await publishAll(
      shop,
      staged.map(({ name, port, txt, service }) => ({ name, port, txt, ...service })),
    );

    const { byAgent, agents } = await doctor(
      ours,
      "--ca",
      path("ca.pem"),
      "--keys",
      path("keys.json"),
      "--timeout",
      "4",
    );
    const expected = Object.fromEntries(Object.entries(cases).map(([name, [found]]) => [name, found]));
    expect(byAgent).toEqual({ ...expected, "Only a pointer": ["failed SRV no-service-record"] });
    const checksOf = (wanted) => agents.find(({ name }) => name === wanted).checks;
    expect(
      checksOf("Healthy TLS")
        .map(({ hop }) => hop)
        .join(" "),
    ).toBe("PTR SRV address connection TLS card signature endpoint");
    expect(checksOf("Wrong path").at(-1).detail).toContain(`there is one at ${CARD_PATH}`);
  });

  test("a URL whose host does not resolve", async (context) => {
    const { lan, doctor } = await clinic(context);
    await Promise.all([startKnot(lan.host(2), ""), useDnsServer(lan.host(1), lan.host(2))]);
    const url = `https://mistyped.${DOMAIN}/`;
    expect((await doctor(lan.host(1), url)).byAgent).toEqual({ [url]: ["failed address unknown-host"] });
  });

  test("on the agent's own machine, a server on loopback is named as such", async (context) => {
    const { lan, doctor, start, run } = await clinic(context, { hosts: 1 });
    const host = lan.host(1);
    const pages = { [CARD_PATH]: cardOf("Returns", `http://${host.ipv4}:8080/`) };
    await serve(host, [{ port: 8080, address: "127.0.0.1", pages }]);
    const [byLocalhost, byAddress] = await Promise.all(
      ["localhost", host.ipv4].map(async (name) =>
        findings((await doctor(host, `http://${name}:8080`)).agents[0].checks),
      ),
    );
    expect(byLocalhost).toEqual([
      "warning PTR not-advertised",
      "warning address bound-to-loopback",
      "failed endpoint endpoint-down",
    ]);
    expect(byAddress).toEqual(["failed connection bound-to-loopback"]);

    await start(host, "publish", "Returns", "_a2a._tcp", "8080", "--interface", "eth0").waitForLine(
      "Published",
    );
    const [named, mistyped] = await Promise.all([run(host, "doctor", "returns"), doctor(host, "Retruns")]);
    expect(named.code).toBe(1);
    expect(named.stdout).toMatch(
      /^ +FAIL +connection +Port 8080 is open on 127\.0\.0\.1 only\.\n +Have the server listen on/m,
    );
    expect(mistyped.byAgent).toEqual({ Retruns: ["failed PTR not-advertised"] });
    expect(mistyped.agents[0].checks[0].detail).toContain('Did you mean "Returns"?');
  });
});
