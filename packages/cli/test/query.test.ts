import { publish } from "@earshot/dnssd";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { expect, test } from "vitest";
import { questionOf } from "../src/query/question.ts";
import { earshot, paced, start } from "./harness.ts";

async function query(words, delay = 5000) {
  const network = new VirtualNetwork();
  const [first, second, host] = [1, 2, 3].map(() => network.addHost({ families: ["IPv4"] }));
  const printer = { type: "_ipp._tcp", port: 631, txt: { rp: "queue" } };
  await network.run(publish({ ...printer, name: "One", mdns: first.mdns }));
  await network.run(publish({ ...printer, name: "Two", mdns: second.mdns }));
  await network.advance(delay);
  const result = await paced(network).finish(start(["query", ...words], { host }).done);
  const sent = network.packets.filter(({ sender }) => sender === host);
  return Object.assign(result, {
    sent,
    addresses: [first, second].map(({ links }) => links[0].addresses[0].address),
  });
}

test("every responder's answer comes once, with its sender, link, delay and TTL", async () => {
  const { status, json, addresses, sent } = await query(["_ipp._tcp", "ptr", "--json"]);
  expect(json.toSorted((a, b) => a.record.target.localeCompare(b.record.target))).toEqual(
    ["One", "Two"].map((name, index) => ({
      record: {
        name: "_ipp._tcp.local",
        type: "PTR",
        class: 1,
        cacheFlush: false,
        ttl: 4500,
        target: `${name}._ipp._tcp.local`,
      },
      source: { address: addresses[index], port: 5353 },
      interface: "eth0",
      after: expect.toSatisfy((after) => after >= 20 && after <= 120),
    })),
  );
  expect(sent.map(({ message }) => message.answers.length)).toEqual([0, 2]);
  expect(status).toBe(0);
});

test("it ends soon after a name's owner has answered", async () => {
  const { stdout, sent } = await query(["One._ipp._tcp", "TXT"]);
  expect(stdout).toMatch(/^"rp=queue" +TXT +4500 s +[\d.]+ +eth0 +0 ms$/m);
  expect(sent).toHaveLength(1);
});

test("a record that was multicast just before is still heard", async () => {
  const { json } = await query(["Two._ipp._tcp", "33", "--json"], 1100);
  expect(json).toMatchObject([{ record: { type: "SRV", port: 631 } }]);
});

test.each([
  [["nobody"], /Nobody answered for nobody.local ANY/],
  [
    ["One._ipp._tcp", "HINFO"],
    /There is no One._ipp._tcp.local HINFO: [\d.]+ says that the name has only TXT, SRV/,
  ],
])("%j exits 1 and says why", async (words, cause) => {
  expect(await query([...words, "--json"])).toMatchObject({
    status: 1,
    json: [],
    stderr: expect.stringMatching(cause),
  });
});

test.each([
  ["printer", "printer.local"],
  ["printer.local.", "printer.local"],
  ["_services._dns-sd._udp", "_services._dns-sd._udp.local"],
  ["example.com", "example.com"],
  ["169.254.1.2", "2.1.254.169.in-addr.arpa"],
  ["fe80::1%eth0", `1.${"0.".repeat(28)}8.e.f.ip6.arpa`],
])("%s stands for %s", (text, name) => {
  expect(String(questionOf(text).name)).toBe(name);
});

test.each([[["a..b"]], [[""]], [["x".repeat(64)]], [["a", "SVR"]], [["a", "65536"]]])(
  "%j is refused",
  async (words) => {
    expect((await earshot("query", ...words)).status).toBe(2);
  },
);
