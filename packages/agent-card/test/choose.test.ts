import { describe, expect, test } from "vitest";
import { capabilitiesOf, matchSkills, pickInterface } from "../src/index.ts";
import { card, endpoint } from "./fixtures.ts";

describe("pickInterface", () => {
  const supportedInterfaces = [
    { url: "kiln.example:50051", protocolBinding: "GRPC", protocolVersion: "1.0" },
    { ...endpoint, protocolVersion: "0.2" },
    { ...endpoint, protocolBinding: "HTTP+JSON", tenant: "Studio/2" },
    endpoint,
  ];
  const pick = (query) => pickInterface(card({ supportedInterfaces }), query);

  test("follows the card's order, not the caller's, and keeps the tenant", () => {
    expect(pick()).toEqual(supportedInterfaces[0]);
    expect(pick({ bindings: ["JSONRPC", "HTTP+JSON"], versions: ["1.0"] })).toEqual(supportedInterfaces[2]);
  });

  test("[a2a-3.4-b] matches a binding in any case, and a version by major and minor", () => {
    expect(pick({ bindings: ["jsonrpc"], versions: ["1.0.4"] })).toEqual(endpoint);
  });

  test("lets a 0.3 client take an older agent", () => {
    expect(pick({ versions: ["0.3"] })).toEqual(supportedInterfaces[1]);
  });

  test.each([
    { bindings: [] },
    { bindings: ["urn:ws"] },
    { versions: ["1.1"] },
    { bindings: ["GRPC"], versions: ["0.3"] },
  ])("finds nothing for %j", (query) => expect(pick(query)).toBeUndefined());
});

describe("matchSkills", () => {
  const shop = card({
    defaultInputModes: ["text"],
    skills: [
      {
        id: "track",
        name: "Track",
        description: "Follows parcels and refunds.",
        tags: ["Orders"],
        inputModes: [],
      },
      {
        id: "start_refund",
        name: "Take back",
        description: "Reads a receipt from the café.",
        tags: ["orders", "returns"],
        examples: ["商品を返品したい"],
        inputModes: ["image/*"],
        outputModes: ["Text/Plain; charset=utf-8"],
      },
    ],
  });

  test.each([
    [{}, ["track", "start_refund"]],
    [{ id: "track" }, ["track"]],
    [{ id: "Track" }, []],
    [{ tags: ["ORDERS"] }, ["track", "start_refund"]],
    [{ tags: ["orders", "returns"] }, ["start_refund"]],
    [{ tags: ["order"] }, []],
    [{ text: "refund" }, ["start_refund", "track"]],
    [{ text: "Refund, parcel!" }, ["track"]],
    [{ text: "fund" }, []],
    [{ text: "CAFE\u0301" }, ["start_refund"]],
    [{ text: "返品" }, ["start_refund"]],
    [{ text: ".*" }, []],
    [{ inputMode: "text/plain" }, ["track"]],
    [{ inputMode: "image/png" }, ["start_refund"]],
    [{ inputMode: "*/*" }, ["track", "start_refund"]],
    [{ outputMode: "text/plain" }, ["start_refund"]],
    [{ outputMode: "application/*" }, ["track"]],
    [{ tags: ["returns"], text: "parcels" }, []],
  ])("%j finds %j", (query, ids) => {
    expect(matchSkills(shop, query).map(({ id }) => id)).toEqual(ids);
  });
});

test("capabilitiesOf fills in absent flags and lists the extensions", () => {
  const extensions = [{ uri: "urn:a" }, { uri: "urn:b", required: true }, { description: "nameless" }];
  expect(capabilitiesOf(card({ capabilities: { pushNotifications: true, extensions } }))).toEqual({
    streaming: false,
    pushNotifications: true,
    extendedAgentCard: false,
    extensions: ["urn:a", "urn:b"],
    requiredExtensions: ["urn:b"],
  });
});
