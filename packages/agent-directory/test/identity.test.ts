import * as sdk from "@a2a-js/sdk/client";
import { describe, expect, test } from "vitest";
import { identityOf } from "../src/identity.ts";
import { anyone, signedBy } from "../src/index.ts";
import { cardAt } from "./support/cards.ts";
import { certificateAuthority } from "./support/certificates.ts";
import { saying, startDesk, startDesks, virtualTime } from "./support/desks.ts";
import { a, b, factsFor, HTTPS, keysA, keysB, LOCALHOST, signed } from "./support/facts.ts";
import { hitFor, listOf, manualSource } from "./support/sites.ts";

async function listening(hits, options = {}) {
  const source = manualSource(hits);
  const agents = await listOf([], { sources: [source], admit: anyone, ...options });
  const list = async (...now) => {
    source.context.list(now);
    await agents.settled();
    await Promise.allSettled(agents.snapshot().map(({ id }) => agents.probe(id)));
  };
  return { agents, list };
}

describe("an agent's id", () => {
  test.each([
    [signed(cardAt(HTTPS), a), "3b30ccb6d478bfda"],
    [cardAt(HTTPS), "4f63b05201ba753b"],
    [cardAt(LOCALHOST), "e1c521b9e9f1db48"],
  ])("is what saved conversations hold (%#)", async (card, id) => {
    const hit = { id: "a", url: "http://shop.local/", addresses: [{ address: "192.0.2.7" }] };
    expect(identityOf(await factsFor(card), hit, "").id).toBe(id);
  });

  test("is the same whatever was found first, and under whichever name", async () => {
    const sites = await startDesks("a", "b");
    const idsIn = async (order) =>
      Object.fromEntries(
        (await listOf(order.map((site, id) => hitFor(site, { id: `${id}` }))))
          .snapshot()
          .map(({ id, cardUrl }) => [cardUrl, id]),
      );
    const ids = await idsIn(sites);
    expect(await idsIn(sites.toReversed())).toEqual(ids);
    expect(new Set(Object.values(ids)).size).toBe(2);
  });

  test("is not passed on with its instance name to a machine that has the same card", async () => {
    const mine = await startDesk("mine", { address: "127.0.0.2" });
    const yours = await startDesk("yours", { address: "127.0.0.3", port: mine.port });
    for (const site of [mine, yours])
      site.card = cardAt(`http://localhost:${mine.port}/a2a`, { capabilities: {} });
    const { agents, list } = await listening([hitFor(mine, { id: "Returns" })]);
    const held = await agents.find();
    const [client, desk] = [await held.connect(sdk), await held.conversation()];
    await desk.send("one");
    await mine.stop();
    await list(hitFor(yours, { id: "Returns" }));
    for (const call of [
      () => client.sendMessage(saying("two")),
      () => desk.send("two"),
      () => held.fetch(""),
    ])
      await expect(call()).rejects.toMatchObject({ code: "gone", unsent: true });
    expect([yours.heard, agents.follow(held.id)]).toEqual([[], undefined]);
  });
});

describe("those who hold an agent", () => {
  test.each([
    ["the same", "x"],
    ["another", "y"],
  ])("follow it to another port of its machine, under %s instance name", async (_, id) => {
    const [before, after] = await startDesks("before", "after");
    const { agents, list } = await listening([hitFor(before, { id: "x" })]);
    const desk = await agents.conversation();
    const { agent } = await desk.send("done");
    await before.stop();
    await list(hitFor(after, { id }));
    expect((await desk.send("done")).text).toBe("after? 1");
    expect(agents.follow(agent.id).cardUrl).toContain(after.url);
  });

  test("do not take a replica that ran beside it for it", async () => {
    const [first, second] = await startDesks("a", "b");
    const { agents, list } = await listening([hitFor(first), hitFor(second)]);
    const held = agents.snapshot().find(({ cardUrl }) => cardUrl.startsWith(`${first.url}/`));
    await list(hitFor(second));
    await expect(held.fetch("")).rejects.toMatchObject({ code: "gone" });
  });

  test("do not take for it a namesake that was already there, though broken", async () => {
    const [own, namesake] = await startDesks("own", "namesake");
    const { card } = namesake;
    namesake.card = undefined;
    const { agents, list } = await listening([hitFor(own), hitFor(namesake)]);
    const { id } = await agents.find();
    await list(hitFor(namesake));
    namesake.card = card;
    await list(hitFor(namesake));
    expect([(await agents.find()).cardUrl.startsWith(namesake.url), agents.follow(id)]).toEqual([
      true,
      undefined,
    ]);
  });

  test("follow it through a restart that also changes its key", async () => {
    const [before, after] = await startDesks("before", "after");
    [before.card, after.card] = [signed(before.card, a), signed(after.card, b)];
    const { agents, list } = await listening([hitFor(before)], {
      admit: signedBy({ keys: [...keysA.keys, ...keysB.keys] }),
    });
    const desk = await agents.conversation();
    await list(hitFor(after));
    expect((await desk.send("hi")).text).toBe("after? 1");
  });

  test("follow nobody when two namesakes have stopped and one starts, whichever name it takes", async () => {
    const [first, second, restarted] = await startDesks("a", "b", "b again");
    const named = (site, name) =>
      hitFor(site, { id: name, name, addresses: [{ address: "127.0.0.1" }], origin: { service: null } });
    const { agents, list } = await listening([named(first, "Desk"), named(second, "Desk (2)")]);
    const held = agents.snapshot();
    await list();
    await list(named(restarted, "Desk"));
    expect(held.map(({ id }) => agents.follow(id))).toEqual([undefined, undefined]);
  });

  test.each([true, false])(
    "take no conversation to another agent of its template on its port (after a goodbye: %s)",
    async (saysGoodbye) => {
      const [site] = await startDesks("a");
      const { agents, list } = await listening([hitFor(site)]);
      const [held, desk] = [await agents.find(), await agents.conversation()];
      await desk.send("one");
      if (saysGoodbye) await list();
      site.card = { ...site.card, name: "Returns US" };
      await list(hitFor(site));
      await expect(desk.send("two")).rejects.toMatchObject({ code: "gone" });
      expect([site.heard, agents.follow(held.id)?.name]).toEqual([
        ["one"],
        saysGoodbye ? undefined : "Returns US",
      ]);
    },
  );

  test("follow its card to an endpoint on another machine, but for their conversations", async () => {
    const [front, back] = [await startDesk("front"), await startDesk("back", { address: "127.0.0.2" })];
    const { agents } = await listening([hitFor(front)]);
    const [held, desk] = [await agents.find(), await agents.conversation()];
    await desk.send("one");
    front.card = back.card;
    await agents.probe(held.id);
    await expect(desk.send("two")).rejects.toMatchObject({ code: "gone" });
    expect((await (await held.conversation()).send("hi")).text).toBe("back? 1");
  });
});

describe("a port that has changed hands", () => {
  const headers = { authorization: "Bearer secret" };
  const tokensAt = (site) => site.requests.flatMap(({ headers }) => headers.authorization ?? []);

  async function takenOver({
    hit = hitFor,
    newcomer = (card) => card,
    tls = undefined,
    ca = undefined,
    delay = 1100,
  }) {
    const first = await startDesk("signed", { tls });
    const unsigned = first.card;
    first.card = signed(unsigned, a);
    const { platform, pass } = virtualTime();
    const { agents } = await listening([hit(first)], { admit: signedBy(keysA), platform, ca });
    const desk = await agents.conversation({ headers });
    await desk.send("one");
    await first.stop();
    const second = Object.assign(await startDesk("newcomer", { port: first.port, tls }), {
      card: newcomer(unsigned),
    });
    await pass(delay);
    return { desk, second, pass };
  }

  test.each([
    ["an unsigned copy of the card", {}],
    ["no card", { newcomer: () => undefined }],
    [
      "another card by the same signer",
      { newcomer: (card) => signed({ ...card, name: "Stock", description: "Counts" }, a) },
    ],
    [
      "an unsigned card, where the agent came from a catalog",
      { hit: ({ card }) => ({ id: "x", card, direct: true }) },
    ],
    [
      "no card, where the agent came from a catalog",
      { hit: ({ card }) => ({ id: "x", card, direct: true }), newcomer: () => undefined },
    ],
  ])("gives no token to a newcomer with %s", async (_, scene) => {
    const { desk, second } = await takenOver(scene);
    for (const _ of [1, 2]) await expect(desk.send("two")).rejects.toMatchObject({ unsent: true });
    expect(tokensAt(second)).toEqual([]);
  });

  test("gives none before the first call either, to a newcomer with a card of its own", async () => {
    const newcomer = await startDesk("newcomer", { card: { name: "Other" } });
    const card = signed(cardAt(`${newcomer.url}/elsewhere`), a);
    const { agents } = await listening([{ id: "x", card, direct: true }], { admit: signedBy(keysA) });
    await expect((await agents.conversation({ headers })).send("hi")).rejects.toMatchObject({ code: "gone" });
    expect(tokensAt(newcomer)).toEqual([]);
  });

  test("gives none to one with no card, once the agent's door has closed", async () => {
    const [door, newcomer] = [await startDesk("door"), await startDesk("newcomer", { address: "127.0.0.2" })];
    [door.card, newcomer.card] = [signed(newcomer.card, a), undefined];
    const { platform, pass } = virtualTime();
    const { agents } = await listening([hitFor(door)], { admit: signedBy(keysA), platform });
    const desk = await agents.conversation({ headers });
    await Promise.all([door.stop(), pass(1100)]);
    await expect(desk.send("hi")).rejects.toMatchObject({ unsent: true });
    expect(tokensAt(newcomer)).toEqual([]);
  });

  test("is sent none where the newcomer shares the host's certificate", async () => {
    const { ca, issue } = certificateAuthority();
    const { desk, second } = await takenOver({ ca, tls: issue("127.0.0.1") });
    await expect(desk.send("two")).rejects.toMatchObject({ code: "gone" });
    expect(tokensAt(second)).toEqual([]);
  });

  test("keeps a connection that it got within a second of the last look for no longer than that", async () => {
    const { desk, second, pass } = await takenOver({ delay: 0 });
    await desk.send("two").catch(() => {});
    second.requests.length = 0;
    await pass(1100);
    await expect(desk.send("three")).rejects.toMatchObject({ code: "gone" });
    expect(tokensAt(second)).toEqual([]);
  });
});
