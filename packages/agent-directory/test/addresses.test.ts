import { networkInterfaces } from "node:os";
import { hostOf, isAddress, systemScopes } from "@earshot/async-primitives";
import { describe, expect, test, vi } from "vitest";
import { endpointOf, relativeEndpoint } from "../src/card/endpoints.ts";
import { dialable, objectionTo } from "../src/http/addresses.ts";
import { rpc } from "./support/cards.ts";

vi.mock("node:os");

const link = (name, ...blocks) => ({
  name,
  loopback: name === "lo",
  addresses: blocks.map((block) => ({
    address: block.split("/")[0],
    prefixLength: Number(block.split("/")[1]),
  })),
});
const LINKS = [
  link("lo", "127.0.0.1/8", "::1/128"),
  link("eth0", "198.51.100.1/24", "fd00:a2a::1/64", "fe80::1/64"),
  link("eth1", "100.100.100.1/24"),
  ...["br_lan", "Wi-Fi 2", "以太网"].map((name) => link(name, "fe80::1/64")),
];
function objection(address, scope) {
  try {
    dialable([{ address, scope }], () => LINKS, false);
  } catch (error) {
    return error.message;
  }
}

describe("an advertised address", () => {
  test.each([
    ["198.51.100.7", "eth0"],
    ["fd00:a2a::7", "eth0"],
    ["fe80::7%eth0", "eth0"],
    ["fe80::2%br_lan", "br_lan"],
    ["fe80::2%12", "Wi-Fi 2"],
    ["fe80::2%以太网", "以太网"],
    ["169.254.3.4", "eth0"],
    ["127.0.0.1", "lo"],
    ["::1", "lo"],
    ["198.51.100.1", "lo"],
    ["203.0.113.9", null],
  ])("%s heard on %s may be dialled", (address, heardOn) => {
    expect(objection(address, heardOn)).toBeUndefined();
  });

  test.each([
    ["203.0.113.9", "eth0", "is not on eth0"],
    ["100.100.100.7", "eth0", "is not on eth0"],
    ["2001:db8::1", "eth0", "is not on eth0"],
    ["203.0.113.9", "lo", "is not on lo"],
    ["198.51.100.7", "eth9", "is down"],
    ["127.0.0.1", "eth0", "this host"],
    ["127.8.8.8", "eth0", "this host"],
    ["::1", "eth0", "this host"],
    ["::ffff:127.0.0.1", "eth0", "this host"],
    ["0.0.0.0", "eth0", "this host"],
    ["::", "eth0", "this host"],
    ["127.0.0.1", null, "this host"],
    ["224.0.0.251", "eth0", "one host"],
    ["255.255.255.255", "eth0", "one host"],
    ["ff02::fb", "eth0", "one host"],
    ["169.254.169.254", "eth0", "metadata"],
    ["100.100.100.200", "eth1", "metadata"],
    ["fe80::a9fe:a9fe%eth0", "eth0", "metadata"],
    ["fe80::a9fe:a9fe%br_lan", null, "metadata"],
    ["localhost.example", null, "not an IP address"],
  ])("%s heard on %s is refused", (address, heardOn, why) => {
    expect(objection(address, heardOn)).toContain(why);
  });

  test.each([
    "169.254.169.254",
    "::ffff:a9fe:a9fe",
    "64:ff9b::169.254.169.254",
    "fd00:ec2::254",
    "169.254.170.2",
    "fd20:ce::254",
    "168.63.129.16",
    "169.254.0.23",
    "192.0.0.192",
    "fd00:c1::a9fe:a9fe",
  ])("%s is refused even where the caller chose it", (address) =>
    expect(objectionTo(address, true)).toContain("metadata"),
  );

  test("with a link is judged by it, beside one without", () => {
    const candidates = [{ address: "198.51.100.7", scope: "eth0" }, { address: "203.0.113.9" }];
    expect(dialable(candidates, () => LINKS, false)).toEqual(["198.51.100.7", "203.0.113.9"]);
    expect(dialable(candidates, undefined, false)).toEqual(["203.0.113.9"]);
  });

  test("is named in the refusal, with three others at most", () => {
    const candidates = [1, 2, 3, 4, 5].map((n) => ({ address: `224.0.0.${n}` }));
    const message = expect.stringMatching(/: (224\.0\.0\.\d[^;]+; ){3}224\.0\.0\.4[^;]+$/);
    expect(() => dialable(candidates, undefined, false)).toThrow(
      expect.objectContaining({ code: "forbidden-address", message }),
    );
  });

  test("has a zone only if it is IPv6, and goes after a routable one", () => {
    expect([isAddress("192.0.2.7%eth0"), isAddress("fe80::7%Wi-Fi 2")]).toEqual([false, true]);
    const candidates = [{ address: "169.254.3.4" }, { address: "10.0.0.1" }];
    expect(dialable(candidates, undefined, false)).toEqual(["10.0.0.1", "169.254.3.4"]);
  });

  test("is tried by scope, with the families in turn", () => {
    const addresses = ["fe80::1%eth0", "fd00::1", "fd00::2", "10.0.0.1", "10.0.0.2", "127.0.0.1", "10.0.0.1"];
    expect(
      dialable(
        addresses.map((address) => ({ address })),
        undefined,
        true,
      ),
    ).toEqual(["127.0.0.1", "10.0.0.1", "fd00::1", "10.0.0.2", "fd00::2", "fe80::1%eth0"]);
  });
});

test("the scopes are the system's interfaces, and none if it will not list them", () => {
  const own = (cidr, internal = false) => ({ address: cidr.split("/")[0], cidr, internal });
  vi.mocked(networkInterfaces).mockReturnValueOnce({
    lo: [own("127.0.0.1/8", true), own("10.0.0.1/32")],
    eth0: [own("198.51.100.1/24"), { address: "192.0.2.1", cidr: null }],
    eth1: undefined,
  });
  expect(systemScopes()).toEqual([
    link("lo", "127.0.0.1/8", "10.0.0.1/32"),
    link("eth0", "198.51.100.1/24", "192.0.2.1/32"),
    link("eth1"),
  ]);
  vi.mocked(networkInterfaces).mockThrowOnce(new Error("EACCES"));
  expect(systemScopes()).toEqual([]);
});

describe("a relative URL", () => {
  const from = (base, offered) =>
    relativeEndpoint(offered, { base: new URL(base), address: "192.0.2.7" }, true);

  test.each([
    ["https://shop.example/team/card.json", "https://shop.example/team/rpc", "192.0.2.7:443", true],
    ["http://me:secret@shop.example:81/card.json", "http://shop.example:81/rpc", "192.0.2.7:81", false],
  ])("under %s leads to the card's server, and is never bound", (base, url, target, tls) => {
    const reason = expect.stringContaining("relative");
    expect(from(base, rpc("rpc"))).toMatchObject({ url, target, tls, bound: false, reason });
  });

  test.each([rpc("//other.example/rpc"), rpc("//"), rpc("/rpc", { protocolBinding: "GRPC" })])(
    "is left out as %j",
    (offered) => expect(from("https://shop.example/", offered)).toBeUndefined(),
  );
});

describe("a signed endpoint", () => {
  const server = { names: ["shop-0a1b2c.local", "shop.local"], address: "198.51.100.7" };

  test.each([
    ["http://localhost:9000/", "198.51.100.7:9000", false],
    ["https://LOCALHOST.:9000/", "198.51.100.7:9000", false],
    ["http://app.localhost/", "198.51.100.7:80", false],
    ["http://127.1:9000/", "198.51.100.7:9000", false],
    ["http://0x7f000001:9000/", "198.51.100.7:9000", false],
    ["http://[::1]:9000/", "198.51.100.7:9000", false],
    ["http://0.0.0.0:9000/", "198.51.100.7:9000", false],
    ["http://[::]:9000/", "198.51.100.7:9000", false],
    ["localhost:50051", "198.51.100.7:50051", false],
    ["grpc://127.1:50051", "198.51.100.7:50051", false],
    ["http://Shop-0a1b2c.local:9000/", "198.51.100.7:9000", false],
    ["http://shop.local:9000/", "198.51.100.7:9000", false],
    ["http://other.local:9000/", "other.local:9000", false],
    ["https://shop.local/", "198.51.100.7:443", true],
    ["http://198.51.100.9:9000/", "198.51.100.9:9000", true],
    ["https://agent.example.com/", "agent.example.com:443", true],
    ["agent.example.com:50051", "agent.example.com:50051", true],
    ["grpcs://shop.local", "198.51.100.7:443", true],
    ["nothttps://shop.local", "198.51.100.7:80", false],
    ["httpsish://shop.local", "198.51.100.7:80", false],
    ["dns:///localhost:50051", "198.51.100.7:50051", false],
    ["h2c://localhost:50051", "198.51.100.7:50051", false],
    ["http://[fe80::7]/", "198.51.100.7:80", false],
  ])("%s is dialled at %s; bound: %s", (url, target, bound) => {
    expect(endpointOf(rpc(url), server, true)).toMatchObject({ url, target, bound });
  });

  test("takes the zone of a link-local address from the card's server", () => {
    const endpoint = endpointOf(rpc("http://[fe80::7]:9000/"), { ...server, address: "fe80::8%eth0" }, true);
    expect(endpoint).toMatchObject({ target: "[fe80::7%eth0]:9000", bound: false });
  });

  test("on 127.0.0.1 is bound only when this host served the card, and on localhost never", () => {
    const here = { ...server, address: "127.0.0.1" };
    expect(endpointOf(rpc("http://127.0.0.1:9000/"), here, true)).toMatchObject({
      address: null,
      bound: true,
    });
    expect(endpointOf(rpc("http://localhost:9000/"), here, true).bound).toBe(false);
  });

  test("under the server's own DNS name is dialled by that name", () => {
    expect(
      endpointOf(rpc("http://shop.example/"), { ...server, names: ["shop.example"] }, true).address,
    ).toBeNull();
  });

  test.each(["http://127.10.20.30/", "http://[::1]/"])("%s from this host is dialled as written", (url) => {
    expect(endpointOf(rpc(url), { ...server, address: "127.0.0.1" }, true).address).toBeNull();
  });

  test.each(["http://127.0.0.1.localhost/", "http://[fe80::1]/"])("%s only looks like loopback", (url) => {
    expect(endpointOf(rpc(url), undefined, true).bound).toBe(false);
  });

  test("without a host is not bound", () => {
    const reason = "Its URL has no host.";
    expect(endpointOf(rpc("unix://"), server, true)).toMatchObject({
      address: null,
      tls: false,
      bound: false,
      reason,
    });
  });

  test("is not bound without its signature", () => {
    expect(endpointOf(rpc("https://agent.example.com/"), server, false).bound).toBe(false);
  });
});

// Only the check that precedes every connection is run here: nothing may dial these.
test.each(["169.254.169.254", "0xa9fea9fe", "[::ffff:169.254.169.254]", "[fd00:ec2::254]"])(
  "a URL cannot point at a metadata address as %s",
  (host) => {
    expect(objectionTo(hostOf(new URL(`http://${host}/`)), false)).toContain("metadata");
  },
);
