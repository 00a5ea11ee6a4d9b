// Ranks skills by a sentence, with Earshot and with MiniSearch, and prints the figures as JSON.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { anyone, discover } from "@earshot/a2a-profile";
import { type AgentCard, readCard, SkillIndex } from "@earshot/agent-card";
import MiniSearch from "minisearch";
import { stemmer } from "stemmer";
import { cardOf } from "../agent-card.ts";
import { median } from "../figure.ts";
import { heapUsed } from "../heap.ts";

/** Takes the cards, and gives a search: the numbers of the cards that fit a sentence, best first. */
type Ranker = (cards: readonly AgentCard[]) => (sentence: string) => number[];

export interface Ranking {
  /** Undefined without a corpus. */
  readonly real: { cards: number; asked: number; missed: number } | undefined;
  readonly queryMilliseconds: number;
  readonly indexMilliseconds: number;
  readonly bytesPerAgent: number;
}

const AGENTS = 10_000;
/** The first fits every skill of every agent, which is the most work that a query can be. */
const SENTENCES = [
  "Who can look up the orders, returns and refunds of a customer?",
  "what happens next with agent 4711",
];

const earshot: Ranker = (cards) => {
  const index = new SkillIndex<number>();
  for (const [key, card] of cards.entries()) index.set(key, card);
  return (sentence) => index.rank(sentence, { limit: 10 }).map(({ key }) => key);
};

/** With a document for each skill, which has its card's name and description too. */
const miniSearch: Ranker = (cards) => {
  const index = new MiniSearch({
    fields: ["title", "tags", "description", "card"],
    storeFields: ["key"],
    processTerm: (term) => stemmer(term.toLowerCase()),
    searchOptions: { boost: { title: 2, tags: 2 } },
  });
  for (const [key, card] of cards.entries()) {
    for (const [at, { id, name, tags, description }] of card.skills.entries()) {
      const fields = { title: `${id} ${name}`, tags: tags.join(" "), description };
      index.add({ id: `${key} ${at}`, key, ...fields, card: `${card.name} ${card.description}` });
    }
  }
  return (sentence) =>
    index
      .search(sentence)
      .slice(0, 10)
      .map(({ key }) => key);
};

/** Takes the examples out of the published cards, and asks with each. */
function askRealCards(ranker: Ranker, corpus: string): Ranking["real"] {
  const lines = readFileSync(join(corpus, "real-cards.jsonl"), "utf8").trim().split("\n");
  const all = lines.flatMap((line) => readCard(JSON.parse(line).card).card ?? []);
  const cards = all.filter(
    (card, at) => card.skills.length > 0 && all.findIndex(({ name }) => name === card.name) === at,
  );
  const search = ranker(
    cards.map((card) => ({ ...card, skills: card.skills.map((skill) => ({ ...skill, examples: [] })) })),
  );
  const isFirst = cards.flatMap(({ skills }, key) =>
    skills.flatMap(({ examples = [] }) => examples.map((example) => search(example)[0] === key)),
  );
  return { cards: cards.length, asked: isFirst.length, missed: isFirst.filter((is) => !is).length };
}

function timed(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function slowestMedian(search: (sentence: string) => unknown): number {
  return Math.max(
    ...SENTENCES.map((each) => median(Array.from({ length: 21 }, () => timed(() => search(each))))),
  );
}

function measure(ranker: Ranker): Ranking {
  const cards = Array.from({ length: AGENTS }, (_, at) => cardOf(`Agent ${at}`, "http://agent.test/"));
  const [before, start] = [heapUsed(), performance.now()];
  const search = ranker(cards);
  search("orders");
  const indexMilliseconds = performance.now() - start;
  const bytesPerAgent = (heapUsed() - before) / cards.length;
  const corpus = process.env.EARSHOT_CORPUS;
  const real = corpus ? askRealCards(ranker, corpus) : undefined;
  return { real, queryMilliseconds: slowestMedian(search), indexMilliseconds, bytesPerAgent };
}

/** As a caller has it: through a list, which also orders the equals. */
async function selectMilliseconds(): Promise<number> {
  const hits = Array.from({ length: AGENTS }, (_, at) => ({
    id: `${at}`,
    card: cardOf(`Agent ${at}`, `https://${at}.test/`),
  }));
  await using agents = discover({
    admit: anyone,
    sources: [{ strategy: "fixed", run: ({ list }) => list(hits) }],
  });
  await agents.settled();
  return slowestMedian((about) => agents.select({ about }));
}

const [ours, theirs] = [measure(earshot), measure(miniSearch)];
console.log(JSON.stringify([{ ...ours, queryMilliseconds: await selectMilliseconds() }, theirs]));
