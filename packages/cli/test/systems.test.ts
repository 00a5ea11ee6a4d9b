// What the command does differently on macOS and Windows, and on a system that will not list its interfaces.
import { MdnsError } from "@earshot/mdns";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { failed } from "../src/doctor/checks.ts";
import { networkChecks } from "../src/doctor/network-checks.ts";
import { dieBy } from "../src/signals.ts";
import { earshot, paced, scratch, start } from "./harness.ts";

function pretend(platform) {
  const real = process.platform;
  Object.defineProperty(process, "platform", { value: platform });
  onTestFinished(() => void Object.defineProperty(process, "platform", { value: real }));
}

test.each([
  ["win32", true],
  ["darwin", false],
])("keygen on %s warns that others may read the key: %s", async (platform, warns) => {
  pretend(platform);
  const key = scratch().path("my key.jwk");
  const { status, stderr } = await earshot("keygen", key);
  expect([status, stderr.includes(`icacls "${key}" /inheritance:r`)]).toEqual([0, warns]);
});

test("a signal is raised again, but on Windows, which cannot raise SIGHUP, it becomes a status", () => {
  const [kill, exit] = [vi.fn(), vi.fn()];
  for (const platform of ["darwin", "win32"])
    dieBy("SIGHUP", { platform, pid: 7, exit, removeAllListeners: () => ({ kill }) });
  expect([kill.mock.calls, exit.mock.calls]).toEqual([[[7, "SIGHUP"]], [[129]]]);
});

test.each([
  ["darwin", ["no-interface", "port-in-use"]],
  ["win32", ["no-interface", "port-in-use", "firewall"]],
])("the doctor's remedies on %s name no tool of Linux", (platform, causes) => {
  pretend(platform);
  for (const cause of causes) expect(failed("port", cause, "").remedy).not.toMatch(/systemd|avahi|ufw/i);
});

test("the doctor fails where the interfaces cannot be listed, though loopback works", () => {
  const links = [{ name: "lo", loopback: true, families: ["IPv4"], addresses: [] }];
  const trouble = [new MdnsError("no-interface", "Refused.", { cause: new Error() })];
  const sightings = { links, trouble, echoed: new Set(["lo"]), neighbours: new Set() };
  expect(networkChecks(sightings, {})).toMatchObject([{ status: "failed", cause: "no-interface" }]);
});

test("doctor --json says which system it ran on, and takes an interface by its address", async () => {
  const network = new VirtualNetwork();
  const words = ["doctor", "--json", "--interface", "198.51.100.1"];
  const { json } = await paced(network).finish(start(words, { host: network.addHost() }).done);
  expect(json.healthy).toBe(true);
  expect(json.system).toMatch(new RegExp(`^${process.platform} .*, Node ${process.version}$`));
});
