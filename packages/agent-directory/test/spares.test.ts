import { VirtualNetwork } from "@earshot/mdns/testing";
import { expect, test } from "vitest";
import { Spares } from "../src/http/spares.ts";

const ADDRESS = "192.0.2.1";
const legTo = (url, route = {}) => ({ outgoing: { url: new URL(url) }, route });
const leg = legTo("https://a.example/1");

function setUp() {
  const network = new VirtualNetwork();
  const spares = new Spares(network.clock);
  const given = () => {
    const socket = { writable: true, ref() {}, unref() {}, destroy: () => (socket.writable = false) };
    const connection = { socket, address: ADDRESS };
    spares.give(leg, connection, false);
    return connection;
  };
  return { network, spares, given };
}

test("only a server that is asked for several cards is shared", () => {
  const { spares } = setUp();
  const urls = ["http://a/1", "http://a/1", "http://b/2", "http://a:81/2", "http://a/2"];
  expect(urls.map((url) => spares.isShared(new URL(url)))).toEqual([false, false, false, false, true]);
});

test("a connection goes to one taker, for the same origin, certificate and address", () => {
  const { spares, given } = setUp();
  const connection = given();
  expect(spares.take(legTo("https://b.example/1"), [ADDRESS])).toBeUndefined();
  expect(spares.take(legTo("https://a.example/2", { certificateName: "b" }), [ADDRESS])).toBeUndefined();
  expect(spares.take(leg, ["192.0.2.2"])).toBeUndefined();
  expect([spares.take(leg, [ADDRESS]), spares.take(leg, [ADDRESS])]).toEqual([connection, undefined]);
});

test("a connection ends after a second however busy it is, but not under a request", async () => {
  const { network, spares, given } = setUp();
  const [busy, idle] = [given(), given()];
  spares.take(leg, [ADDRESS]);
  await network.advance(1000);
  expect([busy.socket.writable, idle.socket.writable]).toEqual([true, false]);
  spares.give(leg, busy, true);
  expect(busy.socket.writable).toBe(false);
});

test("32 are kept at most, and none after close", () => {
  const { spares, given } = setUp();
  const connections = Array.from({ length: 40 }, given);
  const open = () => connections.filter(({ socket }) => socket.writable).length;
  expect(open()).toBe(32);
  spares.close();
  expect(open()).toBe(0);
});
