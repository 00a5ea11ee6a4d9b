import { describe, expect, test } from "vitest";
import { coveredEndpoints, entryFor, standingAmong, supersedes } from "../src/admission/pin.ts";
import { openRoster } from "../src/index.ts";
import { cardAt, inOldShape, rpc } from "./support/cards.ts";
import {
  a,
  b,
  cardWith,
  copyOf,
  factsFor,
  HTTP,
  HTTPS,
  keysA,
  keysB,
  LOCALHOST,
  signed,
  urlsOf,
  withUnsignedUrl,
} from "./support/facts.ts";
import { listOf, temporaryPath } from "./support/sites.ts";

const approve = async (card, place) =>
  entryFor(await factsFor(card, { keys: [keysA], ...place }), new Date(0));
const covered = async (entry, card, place) =>
  urlsOf(coveredEndpoints(entry, await factsFor(card, { keys: [keysA], ...place })));

describe("a pin", () => {
  test("of a copy is the key, as of the agent itself", async () => {
    const agent = (
      await listOf([{ id: "a", card: signed(cardWith(HTTPS), a) }], { keys: keysA })
    ).snapshot()[0];
    const roster = await openRoster(await temporaryPath("roster.json"));
    for (const copy of [copyOf(agent), structuredClone(agent)]) {
      expect((await roster.admit(copy)).pin).toEqual({
        kind: "key",
        key: keysA.keys[0],
        thumbprint: a.kid,
        addresses: [],
      });
    }
  });

  test.each([
    ["card", (copy) => (copy.card.name = "Payroll")],
    ["digest", (copy) => (copy.digest = "sha256:0")],
    ["signature", (copy) => (copy.original.signatures = signed(cardWith(HTTP), a).signatures)],
    ["key", (copy) => (copy.signers[0].key = { ...keysB.keys[0], kid: a.kid })],
    ["original", (copy) => (copy.original = null)],
  ])("is refused to a copy whose %s was changed", async (_, change) => {
    const copy = copyOf(await factsFor(signed(cardWith(HTTPS), a), { keys: [keysA] }));
    change(copy);
    await expect(entryFor(copy, new Date())).rejects.toMatchObject({
      code: "not-admitted",
      message: expect.stringContaining("not the card that was verified"),
    });
  });

  test.each([
    [{}, "it has no usable card. This is not"],
    [{ ...signed(cardWith(HTTPS), a), version: "2" }, "its signature is invalid"],
    [cardWith("http://169.254.169.254/"), "none of its interfaces"],
  ])("is refused to an unfit card (%#)", async (card, words) => {
    await expect(approve(card)).rejects.toThrow(words);
  });

  test("is the key that verified, whichever source had it, and the card if the key leaves an endpoint out", async () => {
    expect((await approve(signed(cardWith(HTTPS), a), { keys: [keysB, keysA] })).pin.thumbprint).toBe(a.kid);
    expect((await approve(withUnsignedUrl(a))).pin.kind).toBe("card");
  });

  test("has an id for each key and name, card and place, and no query in its URL", async () => {
    const cards = [
      cardWith(HTTPS),
      cardWith(HTTP),
      signed(cardWith(HTTPS), a),
      signed(cardAt(HTTPS, { name: "Other" }), a),
      cardWith(LOCALHOST),
    ];
    const entries = await Promise.all([
      ...cards.map((card) => approve(card)),
      approve(cardWith(LOCALHOST), { address: "192.0.2.8" }),
    ]);
    expect(new Set(entries.map(({ id }) => id)).size).toBe(6);
    expect((await approve(signed(cardWith(HTTP), a))).id).toBe(entries[2].id);
    expect(entries[0]).toMatchObject({
      id: expect.stringMatching(/^[\da-f]{12}$/),
      cardUrl: "http://shop.local/.well-known/agent-card.json",
    });
  });

  test("on a key holds beside another signer, and only for what that key signs", async () => {
    const entry = await approve(signed(cardWith(HTTPS), a));
    expect(await covered(entry, signed(cardWith(HTTPS), b, a), { keys: [keysB, keysA] })).toEqual([HTTPS]);
    expect(await covered(entry, signed(cardWith(HTTPS), b), { keys: [keysB, keysA] })).toEqual([]);
    expect(await covered(entry, signed(withUnsignedUrl(a), b), { keys: [keysB, keysA] })).toEqual([]);
  });

  test("on a key covers a renamed agent only at an endpoint and tenant that were approved", async () => {
    const entry = await approve(signed(cardWith(HTTPS, HTTP), a));
    const renamed = (...supportedInterfaces) =>
      covered(entry, signed(cardAt("", { name: "New", supportedInterfaces }), a));
    expect(await renamed(rpc("https://new.example/"), rpc(HTTP))).toEqual(["https://new.example/", HTTP]);
    expect([
      await renamed(rpc(HTTPS, { tenant: "other" })),
      await renamed(rpc("https://new.example/")),
    ]).toEqual([[], []]);
  });

  test("on a card does not cover it under a bad signature", async () => {
    const card = cardWith(HTTPS);
    expect(
      await covered(await approve(card), { ...card, signatures: signed(cardWith(HTTP), a).signatures }),
    ).toEqual([]);
  });

  test("holds an endpoint that anyone could answer to the advertised addresses, and no other endpoint", async () => {
    const card = cardWith(LOCALHOST, HTTPS);
    const entry = await approve(card, { advertised: ["192.0.2.9", "192.0.2.7", "192.0.2.1"] });
    expect(entry.pin.addresses).toEqual(["192.0.2.1", "192.0.2.7", "192.0.2.9"]);
    expect([
      await covered(entry, card, { address: "192.0.2.9" }),
      await covered(entry, card, { address: "192.0.2.8" }),
    ]).toEqual([[LOCALHOST, HTTPS], [HTTPS]]);
    expect((await approve(card, { advertised: null })).pin.addresses).toEqual(["192.0.2.7"]);
  });

  test("of an embedded card holds such an endpoint to having no server", async () => {
    const card = cardWith("http://shop.local/");
    const resolver = () => Promise.reject(new Error("Nobody has that name."));
    const embedded = (await listOf([{ id: "a", card }], { resolver })).snapshot()[0];
    const [bare, served] = [await entryFor(embedded, new Date()), await approve(card)];
    expect([
      bare.pin.addresses,
      coveredEndpoints(bare, embedded).length,
      coveredEndpoints(served, embedded),
      await covered(bare, card),
    ]).toEqual([[], 1, [], []]);
  });

  test.each(["shop.local", "desk.local"])(
    "on a card that says shop.local, served as %s, is held to where that name led",
    async (host) => {
      const card = cardWith("http://shop.local/");
      const leadingTo = (...addresses) => ({
        host: "desk.local",
        onLink: new Map([["shop.local", addresses]]),
      });
      const entry = await approve(card, { ...leadingTo("192.0.2.7"), host });
      expect(entry.pin.addresses).toEqual(["192.0.2.7"]);
      expect(await covered(entry, card, { ...leadingTo("192.0.2.7"), address: "192.0.2.99" })).toHaveLength(
        1,
      );
      expect(await covered(entry, card, { host: "shop-ffffff.local", aliases: ["shop.local"] })).toHaveLength(
        1,
      );
      for (const place of [
        leadingTo("192.0.2.66"),
        leadingTo("192.0.2.66", "192.0.2.7"),
        { ...leadingTo(), address: "192.0.2.66" },
      ])
        expect(await covered(entry, card, place)).toEqual([]);
      expect((await approve(card, leadingTo())).pin.addresses).toEqual(["192.0.2.7"]);
    },
  );

  test("on a card with a relative URL holds it to the server's address", async () => {
    const card = {
      ...inOldShape(cardWith(HTTPS)),
      url: "/rpc",
      additionalInterfaces: [{ url: HTTPS, transport: "GRPC" }],
    };
    const entry = await approve(card, { host: "shop.example" });
    expect(await covered(entry, card, { host: "shop.example" })).toEqual([`${HTTP}rpc`, HTTPS]);
    expect(await covered(entry, card, { host: "shop.example", address: "192.0.2.8" })).toEqual([HTTPS]);
  });

  test("has no addresses when no endpoint needs them, and keeps the card as it came", async () => {
    const card = { ...cardWith(HTTPS), payee: "us" };
    expect(await approve(card)).toMatchObject({ pin: { addresses: [] }, original: card });
  });

  test("is the card if the key covers only some endpoints", async () => {
    const facts = await factsFor({ ...signed(cardWith(HTTPS), a), payee: "us" }, { keys: [keysA] });
    const kindWith = async (...more) =>
      (await entryFor({ ...facts, endpoints: [...facts.endpoints, ...more] }, new Date())).pin.kind;
    expect([await kindWith(), await kindWith({ ...facts.endpoint, url: HTTP })]).toEqual(["key", "card"]);
  });
});

describe("an agent's standing", () => {
  const standing = async (entries, card, place) =>
    standingAmong(entries, await factsFor(card, { keys: [keysA, keysB], ...place }));
  const named = (name, url) => cardAt(url, { name });

  test.each([
    ["Returns", HTTPS, "shop.local", true],
    ["Returns", HTTPS, "other.local", true],
    ["Renamed", HTTPS, "shop.local", true],
    ["Returns", HTTP, "shop.local", true],
    ["Renamed", HTTPS, "other.local", false],
    ["Returns", HTTP, "other.local", false],
    ["Renamed", HTTP, "shop.local", false],
  ])("%s at %s, served by %s, supersedes the entry: %s", async (name, url, host, expected) => {
    const agent = await factsFor(named(name, url), { host });
    expect(supersedes(agent, await approve(cardWith(HTTPS)))).toBe(expected);
  });

  test("two embedded cards are not in the same place", async () => {
    const embedded = async (url) => ({ ...(await factsFor(cardWith(url))), cardUrl: null });
    expect(supersedes(await embedded(HTTP), await entryFor(await embedded(HTTPS), new Date()))).toBe(false);
  });

  test("is against the entry that it replaces, else one in its place, with its endpoint, or with its name", async () => {
    const elsewhere = { host: "other.local", address: "192.0.2.8" };
    const entries = [
      await approve(named("Returns", HTTP), elsewhere),
      await approve(named("Stock", HTTPS), elsewhere),
      await approve(named("Returns", `${HTTPS}old`), { host: "shop-0a1b2c.local" }),
      await approve(named("Returns", "https://old.example/")),
    ];
    for (const count of [4, 3, 2, 1]) {
      expect((await standing(entries.slice(0, count), cardWith(HTTPS))).entry).toBe(entries[count - 1]);
    }
    const unknown = { status: "unknown", entry: null, changes: [], differences: [] };
    const stranger = { ...named("New", LOCALHOST), description: "Pays" };
    expect([await standing(entries, stranger), await standing(entries, "{")]).toEqual([unknown, unknown]);
  });

  test("under a key tells of the card's changes, of any member, and of no others", async () => {
    const card = { ...cardWith(HTTPS), payee: "us" };
    const entry = await approve(signed(card, a));
    expect(await standing([entry], signed(card, b, a), { keys: [keysB, keysA] })).toMatchObject({
      status: "admitted",
      changes: [],
    });
    expect(await standing([entry], signed({ ...card, payee: "them" }, a))).toMatchObject({
      status: "admitted",
      changes: [{ field: "card", added: ["payee"] }],
      differences: [{ path: ["payee"], before: "us", after: "them" }],
    });
    const older = { ...entry, original: undefined };
    expect((await standing([older], signed({ ...card, version: "2" }, a))).changes).toMatchObject([
      { field: "version" },
    ]);
  });

  test.each([
    ["another key", (card) => signed(card, b), b.kid],
    ["no key", (card) => card, "unsigned"],
  ])("names %s in place of the pinned one", async (_, sign, added) => {
    const { changes } = await standing([await approve(signed(cardWith(HTTPS), a))], sign(cardWith(HTTPS)));
    expect(changes).toEqual([{ field: "key", removed: [a.kid], added: [added] }]);
  });

  test("names a bad signature on an approved card, and a new address", async () => {
    const card = cardWith(LOCALHOST);
    const entries = [await approve(card)];
    const { signatures } = signed(cardWith(HTTP), a);
    expect((await standing(entries, card)).changes).toEqual([]);
    expect((await standing(entries, { ...card, signatures })).changes).toEqual([
      { field: "key", removed: [], added: ["invalid"] },
    ]);
    expect((await standing(entries, card, { address: "192.0.2.8" })).changes).toEqual([
      { field: "address", removed: ["192.0.2.7"], added: ["192.0.2.8"] },
    ]);
  });

  test("never leaves a suspension without a change to show", async () => {
    const entry = await approve(signed(inOldShape(cardWith(HTTPS)), a));
    expect(await standing([entry], withUnsignedUrl(a))).toMatchObject({
      status: "suspended",
      changes: [{ field: "card", removed: [], added: ["other members"] }],
    });
  });
});
