import { publish } from "@earshot/dnssd";
import { MdnsError } from "@earshot/mdns";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { describe, expect, test } from "vitest";
import { networkChecks } from "../src/doctor/network-checks.ts";
import { paced, start } from "./harness.ts";

// What takes real sockets, firewalls and servers is in conformance/test/doctor.lan.test.ts.

describe("on the virtual network", () => {
  test.each([1, 2, 3, 4, 5, 6])(
    "hears a neighbour whose only type this machine has too (seed %i)",
    async (seed) => {
      const network = new VirtualNetwork({ seed });
      const hosts = [network.addHost({ families: ["IPv4"] }), network.addHost({ families: ["IPv4"] })];
      for (const { name, mdns } of hosts)
        await network.run(publish({ name, type: "_ssh._tcp", port: 22, mdns }));
      await network.advance(60_000);
      const { status, stdout } = await paced(network).finish(start(["doctor"], { host: hosts[0] }).done);
      expect(status).toBe(0);
      expect(stdout).toMatch(/^ +ok +neighbours +Heard from 198\.51\.100\.2$/m);
      expect(stdout).toMatch(/\nNothing failed\. No agent is advertised here\.\n$/);
    },
  );

  test("a name that nobody advertises fails at the first hop, with the remedy", async () => {
    const network = new VirtualNetwork();
    const { status, json } = await paced(network).finish(
      start(["doctor", "Returns", "--json"], { host: network.addHost() }).done,
    );
    expect([status, json.healthy]).toEqual([1, false]);
    expect(json.agents).toEqual([
      {
        name: "Returns",
        checks: [
          {
            hop: "PTR",
            status: "failed",
            detail: "Nobody lists this name under _a2a._tcp.local.",
            cause: "not-advertised",
            remedy: expect.stringContaining("earshot advertise"),
          },
        ],
      },
    ]);
  });
});

describe("from what was seen", () => {
  const link = (name, address) => ({
    name,
    loopback: name === "lo",
    families: ["IPv4"],
    addresses: [{ address, family: "IPv4", prefixLength: 16 }],
  });
  function causes(links, { trouble = [], echoed = links.map(({ name }) => name), ...machine }) {
    const sightings = { links, trouble, echoed: new Set(echoed), neighbours: new Set(["192.0.2.9"]) };
    return networkChecks(sightings, { system: "linux", ...machine }).flatMap(({ cause }) => cause ?? []);
  }

  test("a ban that spares loopback is the Local Network permission on macOS, and a firewall elsewhere", () => {
    const links = [link("lo", "127.0.0.1"), link("en0", "192.0.2.1")];
    const banned = { echoed: ["lo"], trouble: [new MdnsError("send-denied", "Refused.")] };
    expect(causes(links, { ...banned, system: "darwin" })).toEqual(["local-network-permission"]);
    expect(causes(links, banned)).toEqual(["firewall"]);
  });

  test("a bridge address is a warning only in a container that has no other", () => {
    const bridge = link("docker0", "172.17.0.1");
    expect(causes([bridge], { inContainer: true })).toEqual(["container-bridge"]);
    expect(causes([bridge], { inContainer: false })).toEqual([]);
    expect(causes([bridge, link("eth0", "192.0.2.1")], { inContainer: true })).toEqual([]);
  });
});
