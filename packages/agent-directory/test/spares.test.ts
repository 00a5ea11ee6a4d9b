import { VirtualNetwork } from "@earshot/mdns/testing";
import { expect, test } from "vitest";
import { Spares } from "../src/http/spares.ts";

const ADDRESS = "192.0.2.1";
const legTo = (url, route = {}) => ({ outgoing: { url: new URL(url) }, route });
const leg = legTo("https://a.example/1");

function setUp() {
  const network = new VirtualNetwork();
  const spares = new Spares(network.clock);
  const socket = { writable: true, destroy: () => (socket.writable = false) };
  const connection = { socket, address: ADDRESS };
  spares.give(leg, connection);
  return { network, spares, connection, socket };
}

test("only a server that is asked for several things may have many cards", () => {
  const { spares } = setUp();
  const urls = ["http://a/1", "http://a/1", "http://b/2", "http://a:81/2", "http://a/2"];
  expect(urls.map((url) => spares.noteRequest(new URL(url)))).toEqual([false, false, false, false, true]);
});

test("a connection goes to one taker, for the same origin, certificate and address", () => {
  const { spares, connection } = setUp();
  expect(spares.take(legTo("https://b.example/1"), ADDRESS)).toBeUndefined();
  expect(spares.take(legTo("https://a.example/2", { certificateName: "b" }), ADDRESS)).toBeUndefined();
  expect(spares.take(leg, "192.0.2.2")).toBeUndefined();
  expect([spares.take(leg, ADDRESS), spares.take(leg, ADDRESS)]).toEqual([connection, undefined]);
});

test("an idle connection ends after 10 ms", async () => {
  const { network, socket } = setUp();
  await network.advance(10);
  expect(socket.writable).toBe(false);
});

test("a busy one ends after a second, but not under a request", async () => {
  const { network, spares, connection, socket } = setUp();
  spares.take(leg, ADDRESS);
  await network.advance(1000);
  expect(socket.writable).toBe(true);
  spares.give(leg, connection);
  expect(socket.writable).toBe(false);
});
