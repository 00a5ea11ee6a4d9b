import { describe, expect, test, vi } from "vitest";
import { allOf, anyone, inspect, openRoster, signedBy } from "../src/index.ts";
import { cardAt } from "./support/cards.ts";
import { startDesk, virtualTime } from "./support/desks.ts";
import { a, b, cardWith, HTTP, HTTPS, keysA, keysB, signed, urlsOf } from "./support/facts.ts";
import { eventually, hitFor, listOf, temporaryPath } from "./support/sites.ts";

async function talking(options, ...keys) {
  const site = await startDesk("desk");
  const unsigned = site.card;
  const sign = (...keys) => Object.assign(site, { card: signed(unsigned, ...keys) });
  sign(...keys);
  const { platform, pass } = virtualTime();
  const agents = await listOf([hitFor(site)], {
    ...(typeof options === "function" ? await options(site) : options),
    platform,
  });
  const desk = await agents.conversation({ timeout: 0 });
  const outcome = () =>
    desk.send("hi").then(
      () => "sent",
      ({ code }) => code,
    );
  return { site, sign, agents, pass, outcome };
}

describe("a verdict", () => {
  test("that is 5 s old is not used, and an agent that is enrolled again is called again", async () => {
    let isEnrolled = true;
    const { pass, outcome, site, agents } = await talking({ admit: async () => isEnrolled });
    expect(await outcome()).toBe("sent");
    isEnrolled = false;
    await pass(5000);
    expect([await outcome(), site.heard]).toEqual(["not-admitted", ["hi"]]);
    isEnrolled = true;
    await pass(5000);
    expect((await agents.find({ timeout: 0 })).admitted).toBe(true);
    expect(await outcome()).toBe("sent");
  });

  test("is asked for again after questions that were never answered", async () => {
    let hangs = false;
    const { pass, agents, outcome } = await talking({ admit: () => !hangs || new Promise(() => {}) });
    const { id } = await agents.find();
    hangs = true;
    await pass(5000);
    const refused = outcome();
    await eventually(async () => {
      await pass(1000);
      expect(await Promise.race([refused, undefined])).toBe("not-admitted");
    });
    hangs = false;
    await pass(6000);
    expect([await outcome(), (await agents.probe(id)).admitted]).toEqual(["sent", true]);
  });

  test("is not renewed for an agent that nobody calls, and only once for many calls", async () => {
    const admit = vi.fn(() => true);
    const { pass, agents } = await talking({ admit });
    await pass(50_000);
    expect(admit).toHaveBeenCalledOnce();
    const agent = await agents.find();
    await Promise.all(Array.from({ length: 20 }, () => agent.fetch("")));
    expect(admit).toHaveBeenCalledTimes(2);
  });

  test("does not outlast a dropped key, however long the agent lets its card be kept", async () => {
    let keys = keysA;
    const { pass, outcome } = await talking({ admit: signedBy(() => keys) }, a);
    keys = keysB;
    await pass(5000);
    expect(await outcome()).toBe("not-admitted");
  });

  test("that refused is on a new card as soon as the agent has one", async () => {
    let keys = keysA;
    const { pass, outcome, sign } = await talking({ admit: signedBy(() => keys) }, a);
    keys = keysB;
    await pass(5000);
    expect(await outcome()).toBe("not-admitted");
    sign(b);
    await pass(5000);
    expect(await outcome()).toBe("sent");
  });

  test("is renewed for an agent that was inspected, or whose list has closed", async () => {
    let isEnrolled = true;
    const { agents, site, pass, outcome } = await talking({ admit: () => isEnrolled });
    const time = virtualTime();
    const inspected = await inspect(site.url, { admit: () => isEnrolled, platform: time.platform });
    await agents.close();
    expect(await outcome()).toBe("sent");
    isEnrolled = false;
    await Promise.all([pass(5000), time.pass(5000)]);
    expect(await outcome()).toBe("not-admitted");
    await expect(inspected.fetch("")).rejects.toMatchObject({ code: "not-admitted" });
  });
});

describe("a key rotation with an overlap drops no call", () => {
  test("under signedBy, though the card that is kept has only the old signature", async () => {
    let keys = keysA;
    const { sign, pass, outcome } = await talking({ admit: signedBy(() => keys) }, a);
    const steps = [
      () => (keys = { keys: [...keysA.keys, ...keysB.keys] }),
      () => sign(a, b),
      () => sign(b),
      () => (keys = keysB),
    ];
    for (const step of steps) {
      step();
      await pass(5000);
      expect(await outcome()).toBe("sent");
    }
  });

  test("under a roster, which pins both keys of a card that it trusts twice", async () => {
    const approved = async (site) => {
      const roster = await openRoster(await temporaryPath("roster.json"));
      await roster.admit(await inspect(site.url, { keys: { keys: [...keysA.keys, ...keysB.keys] } }));
      return { admit: await openRoster(roster.path) };
    };
    const { sign, agents, outcome } = await talking(approved, a, b);
    for (const key of [b, a]) {
      sign(key);
      await agents.probe(agents.snapshot()[0].id);
      expect(await outcome()).toBe("sent");
    }
  });
});

describe("allOf", () => {
  const judged = async (card, admit) => (await listOf([{ id: "a", card }], { admit })).snapshot()[0];

  test("strikes one agent off a signed fleet, and keeps its policies' keys", async () => {
    const admit = allOf(signedBy(keysA), ({ card }) => card.name !== "Struck");
    const cards = [signed(cardAt(HTTPS), a), signed(cardAt(HTTPS, { name: "Struck" }), a), cardAt(HTTPS)];
    const agents = await Promise.all(cards.map((card) => judged(card, admit)));
    expect(agents.map(({ refusal }) => refusal)).toEqual([
      null,
      "The policy said no.",
      "Its card is not signed.",
    ]);
  });

  test("allows only what all allow, and nobody if it is given nothing", async () => {
    const card = signed(cardWith(HTTP, HTTPS), a);
    for (const admit of [
      allOf(anyone, signedBy(keysA, { tls: true })),
      allOf(signedBy(keysA, { tls: true }), anyone),
    ])
      expect(urlsOf((await judged(card, admit)).endpoints)).toEqual([HTTPS]);
    expect((await judged(card, allOf())).refusal).toBe("No policy was given.");
  });

  test("hears from the watch of each of its policies", async () => {
    let isIn = true;
    const stop = vi.fn();
    const watch = vi.fn(() => stop);
    const agents = await listOf([{ id: "a", card: cardAt(HTTPS) }], {
      admit: allOf(
        anyone,
        Object.assign(() => isIn, { watch }),
      ),
    });
    isIn = false;
    watch.mock.calls[0][0]();
    await eventually(() => expect(agents.snapshot()[0].admitted).toBe(false));
    await agents.close();
    expect(stop).toHaveBeenCalledOnce();
  });
});

test("a roster holds a .local name to the machine that answered for it at approval", async () => {
  const backend = await startDesk("backend", { address: "127.0.0.2" });
  const stranger = await startDesk("stranger", { address: "127.0.0.3", port: backend.port });
  const front = await startDesk("front");
  for (const site of [front, backend, stranger])
    site.card = cardAt(`http://backend.local:${backend.port}/a2a`, { capabilities: {} });
  let address = "127.0.0.2";
  const resolver = async () => [{ address }];
  const roster = await openRoster(await temporaryPath("roster.json"));
  await roster.admit(await inspect(front.url, { resolver }));
  const send = async () =>
    (await (await inspect(front.url, { resolver, admit: roster })).conversation()).send("hi");
  const early = await (await inspect(front.url, { resolver, admit: roster })).conversation();
  expect((await send()).text).toBe("backend? 1");
  address = "127.0.0.3";
  await expect(send()).rejects.toMatchObject({ code: "not-admitted" });
  expect([(await early.send("hi")).text, stranger.heard]).toEqual(["backend? 2", []]);
});
