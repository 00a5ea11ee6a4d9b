import { BlockList, SocketAddress } from "node:net";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isInAny, isOnLink, subnetOf } from "../../src/core/subnet.ts";
import { eth0, nic } from "./machine.ts";

test.each([
  ["10.0.0.255", true],
  ["10.0.1.0", false],
  ["169.254.7.7", true],
  ["169.255.0.0", false],
  ["fd00::ffff:0:0:9", true],
  ["fd00:0:0:1::9", false],
  ["febf::9", true],
  ["fec0::9", false],
  ["::10.0.0.2", false],
  ["::", false],
])("%s on-link: %s", (address, expected) => {
  expect(isOnLink({ ...eth0, families: ["IPv4"] }, address)).toBe(expected);
});

test("subnetOf is equal within a subnet, and only there", () => {
  const [first, second, ...others] = nic(
    "eth0",
    "10.0.0.1/23",
    "10.0.1.200/23",
    "10.0.2.1/23",
    "10.0.0.1/24",
    "0.0.0.1/23",
    "::1/23",
  ).addresses.map(subnetOf);
  expect(first).toBe(second);
  expect(new Set([first, ...others]).size).toBe(5);
});

test.each([
  ["IPv4", 32],
  ["IPv6", 128],
])("agrees with node:net on %s addresses that differ in one bit", (family, width) => {
  const type = family.toLowerCase();
  const text = (bytes) =>
    width === 32
      ? bytes.join(".")
      : new SocketAddress({
          address: Buffer.from(bytes).toString("hex").match(/..../g).join(":"),
          family: type,
        }).address;
  // Runs of zeros bring out every place of `::`.
  const byte = fc.oneof({ arbitrary: fc.constant(0), weight: 3 }, { arbitrary: fc.nat(255), weight: 1 });
  const bytes = fc.array(byte, { minLength: width / 8, maxLength: width / 8 });
  const property = fc.property(bytes, fc.nat(width - 1), fc.nat(width), (own, bit, prefixLength) => {
    const other = text(own.with(bit >> 3, own[bit >> 3] ^ (0x80 >> (bit & 7))));
    const subnet = new BlockList();
    subnet.addSubnet(text(own), prefixLength, type);
    expect(isInAny([{ address: text(own), family, prefixLength }], other)).toBe(subnet.check(other, type));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
