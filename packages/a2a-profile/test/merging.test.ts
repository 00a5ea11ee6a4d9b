import { expect, test } from "vitest";
import { cardAt, rpc } from "../../agent-directory/test/support/cards.ts";
import { anyone, generateKey, publicKeys, signCard, signedBy } from "../src/index.ts";
import { hitFor, loopbackStage, manualSource, startSite } from "./support/stage.ts";

const key = generateKey();
const admit = signedBy(publicKeys(key));
const signed = (card) => signCard(card, key).card;
const doorsIn = (agents) => agents.snapshot().map(({ doors, admitted }) => [doors.length, admitted]);

/** A list that found a copier, by `doors` doors, before the agent whose signed card it serves. */
async function copierFirst(doors) {
  const [genuine, copier] = [await startSite(), await startSite()];
  const own = copier.card;
  genuine.card = signed(genuine.card);
  copier.card = genuine.card;
  const source = manualSource(Array.from({ length: doors }, (_, n) => hitFor(copier, { id: `${n}` })));
  const agents = await loopbackStage().discover({ sources: [source], admit });
  source.context.put(hitFor(genuine));
  await agents.settled();
  expect(doorsIn(agents)).toEqual([[doors + 1, true]]);
  return { agents, source, genuine, copier, own, held: agents.snapshot()[0] };
}

test("doors that have only each other in common leave a trusted entry", async () => {
  const { agents, source, genuine, copier, own, held } = await copierFirst(2);
  source.context.put(hitFor(genuine, { id: "again" }));
  await agents.settled();
  copier.card = own;
  await agents.probe(held.id);
  expect(doorsIn(agents).sort()).toEqual([
    [2, false],
    [2, true],
  ]);
});

test("the door that changes leaves, and the entry's id and callers stay with the others", async () => {
  const { agents, genuine, copier, own, held } = await copierFirst(1);
  copier.card = signed({ ...own, name: "Payroll" });
  expect((await agents.probe(held.id)).card.name).toBe("Returns");
  await held.fetch("/orders");
  expect(genuine.requests.at(-1).url).toBe("/orders");
});

test("a held agent's credentials do not follow its door to another admitted agent", async () => {
  const [returns, payroll, copier] = [await startSite(), await startSite(), await startSite()];
  copier.card = signed(returns.card);
  const agents = await loopbackStage().discover({ sources: [manualSource([hitFor(copier)])], admit });
  const held = await agents.find();
  copier.card = signed({ ...returns.card, name: "Renamed" });
  returns.card = copier.card;
  await agents.probe(held.id);
  expect((await held.fetch("")).status).toBe(404);

  copier.card = signed({ ...payroll.card, name: "Payroll" });
  await agents.probe(held.id);
  const headers = { authorization: "Bearer for-returns" };
  await expect(held.fetch("", { headers })).rejects.toMatchObject({ code: "gone" });
  expect(payroll.requests).toEqual([]);
});

test("a door that has something in common with two agents does not make them one", async () => {
  const [a, b] = ["https://a.example.com/", "https://b.example.com/"];
  const hit = (id, ...urls) => ({
    id,
    card: signed(cardAt("", { supportedInterfaces: urls.map((url) => rpc(url)) })),
  });
  const source = manualSource([hit("a", a), hit("b", b)]);
  const agents = await loopbackStage().discover({ sources: [source], admit });
  source.context.put(hit("both", a, b));
  await agents.settled();
  expect(doorsIn(agents)).toEqual([
    [2, true],
    [1, true],
  ]);
});

test("an agent is one however many doors it has, and shows 16", async () => {
  const site = await startSite();
  const hits = Array.from({ length: 20 }, (_, n) => hitFor(site, { id: `${n}` }));
  const agents = await loopbackStage().discover({ sources: [manualSource(hits)], admit: anyone });
  expect(agents.snapshot().map(({ doors }) => doors.length)).toEqual([16]);
});
