// The matrix has tshark read what Earshot sends to its peers. These are the forms that no peer draws out.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Lan, until } from "../src/lan/index.ts";
import { Traffic } from "../src/matrix/traffic.ts";
import { dissect, tshark } from "../src/matrix/tshark.ts";
import { earshot } from "../src/peers/index.ts";

const FORMS = {
  probe: "dns.flags.response == 0 && dns.count.auth_rr > 0",
  "truncated list of known answers": "dns.flags.response == 0 && dns.flags.truncated == 1",
  NSEC: "dns.resp.type == 47",
  "legacy unicast reply": "udp.dstport != 5353 && dns.id == 7",
  goodbye: "dns.resp.ttl == 0",
};

async function capturedLan() {
  const folder = mkdtempSync(join(tmpdir(), "earshot-tshark-"));
  const lan = await Lan.create({ hosts: 3 });
  onTestFinished(async () => {
    await lan.close();
    rmSync(folder, { recursive: true });
  });
  const { file } = await lan.link.capture(join(folder, "all.pcap"));
  return { lan, traffic: new Traffic(file) };
}

/** Sends one datagram to the group from a port other than 5353. `bytes` is an expression. */
function sendFrom(host, bytes) {
  return host.script(`
    import { createSocket } from "node:dgram";
    import { encode, Name } from "@earshot/dns-wire";
    const socket = createSocket("udp4");
    socket.bind(() => {
      socket.setMulticastTTL(255);
      socket.send(${bytes}, 5353, "224.0.0.251", () => socket.close());
    });`).exited;
}

test("tshark finds nothing malformed in any form of packet that Earshot sends", async () => {
  const { lan, traffic } = await capturedLan();
  const [publisher, browser] = await Promise.all([earshot.start(lan.host(1)), earshot.start(lan.host(2))]);
  const publications = Array.from({ length: 60 }, (_, n) =>
    publisher.publish({
      name: `Café \\ v1.2 🤖 with a long name, number ${n}`,
      type: "_a2a._tcp",
      port: 40_000 + n,
      txt: n % 2 ? [] : ["flag", "empty=", "binary=\x00\xff", `long=${"x".repeat(250)}`],
      subtypes: ["_returns"],
    }),
  );
  const found = browser.browse("_a2a._tcp");
  await until("a truncated query", () =>
    traffic.messagesFrom(lan.host(2)).some(({ truncated }) => truncated),
  );
  await until("every service", () => found.size === 60);

  const [{ name }] = found.values();
  const ask = (type) =>
    `{ name: Name.parse("_a2a._tcp.local").child(${JSON.stringify(name)}), type: "${type}", class: 1 }`;
  await sendFrom(lan.host(3), `encode({ id: 7, questions: [${ask("SRV")}, ${ask("HINFO")}] })`);
  await until("the legacy reply", () => traffic.messagesFrom(lan.host(1)).some(({ id }) => id === 7));
  for (const publication of publications) publication.withdraw();
  await until("the goodbyes", () => found.size === 0);
  await lan.close();

  for (const [form, filter] of Object.entries(FORMS)) {
    expect(await tshark(traffic.file, filter), form).not.toEqual([]);
  }
  expect(await dissect(traffic.file)).toEqual({ packets: traffic.packets.length, complaints: [] });
});

test("tshark does catch a packet that is cut short", async () => {
  const { lan, traffic } = await capturedLan();
  const question = `{ name: Name.parse("cut.local"), type: "A", class: 1 }`;
  await sendFrom(lan.host(3), `encode({ questions: [${question}] }).subarray(0, -3)`);
  await until("the packet", () => traffic.packets.length === 1);
  expect((await dissect(traffic.file)).complaints).toContainEqual(expect.stringContaining("Malformed"));
});
