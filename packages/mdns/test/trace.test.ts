import { execFileSync } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { expect, onTestFinished, test } from "vitest";
import { VirtualNetwork } from "../src/testing/index.ts";

test("earshot:packet tells of every packet that a stack sends and receives", async () => {
  const seen = [];
  const listener = (packet) => seen.push(packet);
  subscribe("earshot:packet", listener);
  onTestFinished(() => unsubscribe("earshot:packet", listener));
  const network = new VirtualNetwork();
  const [host, stranger] = [1, 2].map(() => network.addHost({ families: ["IPv4"] }));
  host.mdns.watch("printer.local", "A");
  await network.advance(200);
  stranger.send(Uint8Array.of(1, 2, 3), { port: 4000 });
  await network.advance(1);

  const sent = seen.filter(({ direction }) => direction === "sent");
  expect(sent.map(({ bytes }) => bytes)).toEqual(
    network.packets.slice(0, -1).map(({ bytes }) => new Uint8Array(bytes)),
  );
  expect(sent[0]).toMatchObject({ interface: "eth0", family: "IPv4", address: "224.0.0.251", port: 5353 });
  expect(String(sent[0].message.questions[0].name)).toBe("printer.local");
  const { address } = stranger.links[0].addresses[0];
  expect(seen.at(-1)).toMatchObject({ direction: "received", address, port: 4000, message: null });
});

test("NODE_DEBUG=earshot prints them, as text", () => {
  const source = `import { VirtualNetwork } from "${new URL("../src/testing/index.ts", import.meta.url)}";
    process.stderr.write = (text) => process.stdout.write(text);
    const network = new VirtualNetwork();
    network.addHost().mdns.watch("a\\u202e%s.local", "A");
    await network.advance(200);`;
  const args = ["--import", "tsx", "--input-type=module", "--eval", source];
  const output = execFileSync(process.execPath, args, { env: { NODE_DEBUG: "earshot" }, encoding: "utf8" });
  expect(output).toMatch(
    /^EARSHOT \d+: sent \d+ bytes on eth0 to 224.0.0.251 port 5353; questions: a[!-~]+%s.local A$/m,
  );
});
