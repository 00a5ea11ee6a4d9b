import { writeFileSync } from "node:fs";
import { SAMPLE_CAPTURES } from "@earshot/capture-fixtures/sample-captures";
import { typeCode } from "@earshot/dns-wire";
import { describe, test } from "vitest";
import { startAvahi, until } from "../src/lan/index.ts";
import { dissect, mergeCaptures, tshark } from "../src/matrix/tshark.ts";
import { avahi, bonjourService, earshot, PEERS } from "../src/peers/index.ts";
import { BIN, stage } from "./cli/stage.ts";

const SERVICE = { name: "Printer", type: "_ipp._tcp", port: 631, txt: ["rp=queue"] };

const packetsIn = ({ stdout }) => stdout.split("\n").map((line) => JSON.parse(line));

/** tshark leaves the name out of an SRV's fields, and gives its labels. It adds an NSEC's bitmap to the types. */
function outline({ source, message: { questions, answers, authorities, additionals } }) {
  const records = [...answers, ...authorities, ...additionals];
  return [
    source.address,
    questions.map(({ name }) => name),
    questions.map(({ type }) => typeCode(type)),
    records.filter(({ type }) => type !== "SRV").map(({ name }) => (name === "." ? "<Root>" : name)),
    records.filter(({ type }) => type === "SRV").map(({ name }) => name),
    records.flatMap(({ type, types = [] }) => [type, ...types].map(typeCode)),
  ].map((field) => [field].flat().join("|"));
}

async function outlinesByTshark(file) {
  const fields = [
    "ip.src",
    "ipv6.src",
    "dns.qry.name",
    "dns.qry.type",
    "dns.resp.name",
    "dns.srv.service",
    "dns.srv.proto",
    "dns.srv.name",
    "dns.resp.type",
  ];
  return (await tshark(file, "mdns", fields)).map(([ipv4, ipv6, asked, askedTypes, names, ...rest]) => {
    const [first, second, others] = rest.slice(0, 3).map((field) => field.split("|").filter(Boolean));
    const srvs = first.map((label, index) => `${label}.${second[index]}.${others[index]}`);
    return [ipv4 || ipv6, asked, askedTypes, names, srvs.join("|"), rest[3]];
  });
}

describe.concurrent("earshot monitor", () => {
  test("shows Avahi and Earshot fight over a name, sends nothing, and writes what tshark reads", async (context) => {
    const { expect } = context;
    const { lan, path, start, run } = await stage(context, { hosts: 3 });
    const wire = await lan.link.capture(path("wire.pcap"));
    const monitor = start(lan.host(3), "monitor", "--interface", "eth0", "--pcap", path("seen.pcapng"));
    await monitor.waitForLine("Listening on eth0", { stream: "stderr" });
    await (await avahi.start(lan.host(1))).publish(SERVICE).settled();
    const publisher = start(lan.host(2), "publish", "Printer", "_ipp._tcp", "631");
    await monitor.waitForLine(/^ {2}conflict +Printer._ipp._tcp.local is also claimed by \S+2 in #/);
    await monitor.waitForLine(/^ {2}answers +Printer \(2\)._ipp._tcp.local SRV h2/);
    await publisher.close();
    await monitor.waitForLine(/^ {2}goodbye +_ipp._tcp.local PTR Printer \(2\)/);
    expect((await monitor.close("SIGINT")).code).toBe(0);
    await wire.close();

    expect(await tshark(wire.file, "ip.src == 198.51.100.3 || ipv6.src in {fe80::3, fd00:a2a::3}")).toEqual(
      [],
    );
    const shown = monitor.lines.filter((line) => / #\d+ \S+ on eth0$/.test(line));
    expect(await dissect(path("seen.pcapng"))).toEqual({ packets: shown.length, complaints: [] });
    const { stdout } = await run(lan.host(3), "monitor", "--read", path("seen.pcapng"), "--summary");
    expect(stdout).toMatch(/^Printer._ipp._tcp.local is claimed by /m);
  });

  test("leaves unicast to a responder that starts after it, which earshot query then hears", async (context) => {
    const { expect } = context;
    const { lan, start, run } = await stage(context);
    await start(lan.host(1), "monitor").waitForLine("Listening on", { stream: "stderr" });
    await startAvahi(lan.host(1));
    const sockets = await lan.host(1).run("ss", ["-Huln", "sport = 5353"]);
    expect(sockets.stdout).toContain("224.0.0.251:5353");
    expect(sockets.stdout).not.toContain(lan.host(1).ipv4);
    const { stdout } = await run(lan.host(2), "query", "h1", "A", "--json");
    expect(JSON.parse(stdout)).toContainEqual({
      record: expect.objectContaining({ name: "h1.local", address: "198.51.100.1", ttl: 120 }),
      source: { address: "198.51.100.1", port: 5353 },
      interface: "eth0",
      after: expect.any(Number),
    });
  });

  test("reads every peer's packets as tshark does, and finds bonjour-service's fault and none of Earshot's", async (context) => {
    const { expect } = context;
    const peers = [earshot, ...PEERS.filter(({ missing }) => !missing)];
    const { lan, path, run } = await stage(context, { hosts: peers.length });
    const wire = await lan.link.capture(path("peers.pcap"), "udp or ip6[6] == 44");
    const sessions = await Promise.all(peers.map((peer, index) => peer.start(lan.host(index + 1))));
    const publications = sessions.map((session, index) =>
      session.publish({ ...SERVICE, name: `Printer ${index}` }),
    );
    for (const [index, session] of sessions.entries())
      if (!peers[index].lacks.includes("browse")) session.browse(SERVICE.type);
    await until("Earshot to find them all", () => sessions[0].found.size === peers.length, {
      timeout: 60_000,
    });
    publications[0].withdraw();
    await until("its goodbye", () => !sessions[0].found.has("Printer 0"));
    await wire.close();

    const read = (...options) => run(lan.host(1), "monitor", "--json", "--read", wire.file, ...options);
    const packets = packetsIn(await read());
    expect(new Set(packets.map(({ source }) => source.address.at(-1))).size).toBe(peers.length);
    expect(packets.map(outline)).toEqual(await outlinesByTshark(wire.file));

    const { services, broken, fights } = JSON.parse((await read("--summary")).stdout);
    expect(services.filter(({ type }) => type === SERVICE.type)).toHaveLength(peers.length);
    expect(fights).toEqual([]);
    expect(broken.filter(({ host }) => /[.:]1$/.test(host))).toEqual([]);
    const { ipv4 } = lan.host(peers.indexOf(bonjourService) + 1);
    const { packets: numbers } = broken.find(({ host, id }) => host === ipv4 && id === "flush-on-unique");
    const unflushed = await tshark(
      wire.file,
      `ip.src == ${ipv4} && dns.flags.response == 1 && dns.srv.port && !(dns.resp.cache_flush == 1)`,
    );
    expect(unflushed.flat().map(Number)).toEqual(expect.arrayContaining(numbers));
  });

  test("reads what mergecap makes of every link type, as tshark does", async (context) => {
    const { lan, path } = await stage(context, { hosts: 1 });
    // tshark believes the label of pktmon's frames, and the Protected bit of decrypted ones.
    const forms = [...SAMPLE_CAPTURES.keys()].filter((form) =>
      /^pcap-(?!pktmon|wifi-decrypted).*-big$/.test(form),
    );
    for (const form of forms) writeFileSync(path(form), SAMPLE_CAPTURES.get(form));
    await mergeCaptures(forms.map(path), path("all.pcapng"));
    const command = `"$0" "$1" monitor --json --read - <"$2"`;
    const packets = packetsIn(
      await lan.host(1).run("sh", ["-c", command, process.execPath, BIN, path("all.pcapng")]),
    );
    context.expect(packets).toHaveLength(4 * forms.length);
    context.expect(packets.map(outline)).toEqual(await outlinesByTshark(path("all.pcapng")));
  });
});
