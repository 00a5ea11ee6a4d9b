import * as sdk from "@a2a-js/sdk/client";
import { describe, expect, test } from "vitest";
import { anyone, discover, signedBy } from "../src/index.ts";
import { cardAt } from "./support/cards.ts";
import { saying, startDesk } from "./support/desks.ts";
import { a, keysA, signed } from "./support/facts.ts";
import { hitFor, listOf, manualSource } from "./support/sites.ts";

const offering = (name, id, description) => ({
  name,
  description: name,
  skills: [{ id, name: id, description, tags: ["shop"] }],
});
const REFUNDS = offering("A refunder", "refund", "Pays back. It does not classify the returns that come in.");
const CLASSIFIER = offering("Sorter", "classify returns", "Sorts what comes back");
const WEATHER = offering("Weather", "forecast", "Tells of rain");
const hitsOf = (...cards) =>
  cards.map((card, n) => ({ id: `${n}`, card: cardAt(`https://${n}.example/`, card) }));
const listWith = (options = {}) =>
  listOf(hitsOf(REFUNDS, CLASSIFIER, WEATHER), { admit: anyone, ...options });
const codeOf = (choose) => {
  try {
    return choose().agent.name;
  } catch ({ code }) {
    return code;
  }
};

describe("a query", () => {
  test.each([
    [{ about: "find someone who classifies returns" }, "Sorter"],
    [{ text: "classify returns" }, "Sorter"],
    [{ about: "who is there for me?" }, "no-matching-skill"],
    [{ about: "classifying returns", skillId: "refund" }, "A refunder"],
    [{ about: "classifying returns", where: ({ name }) => name !== "Sorter" }, "A refunder"],
    [{ name: "weather" }, "Weather"],
    [{ name: "Wether" }, "not-found"],
    [{ name: "Weather", about: "returns" }, "no-matching-skill"],
    [{ where: () => "yes" }, "not-found"],
    [{ where: async () => true }, "invalid-argument"],
  ])("%j gives %s", async (query, outcome) => {
    const agents = await listWith();
    expect(codeOf(() => agents.select(query))).toBe(outcome);
  });

  test("ranks only those that are admitted, and says so when the only fit is not", async () => {
    const agents = await listWith({ admit: ({ name }) => name !== "Weather" });
    const ranked = agents.rank({ about: "classifying returns, or rain" });
    expect(ranked.map(({ agent, skill }) => [agent.name, skill.id])).toEqual([
      ["Sorter", "classify returns"],
      ["A refunder", "refund"],
    ]);
    expect(agents.trace({ about: "classifying returns, or rain" }).hits.map(({ score }) => score)).toEqual([
      ranked[1].score,
      ranked[0].score,
      null,
    ]);
    expect(codeOf(() => agents.select({ about: "rain" }))).toBe("not-admitted");
  });

  test("does not know a signed agent by the name under which a copy is advertised", async () => {
    const site = await startDesk("a");
    site.card = signed(site.card, a);
    const copy = hitFor(site, {
      name: "Payroll",
      addresses: [{ address: "127.0.0.1" }],
      origin: { service: null },
    });
    const agents = await listOf([copy], { admit: signedBy(keysA) });
    expect(["Payroll", "Returns"].map((name) => codeOf(() => agents.select({ name })))).toEqual([
      "not-found",
      "Payroll",
    ]);
  });

  test("in plain words waits for the list to settle, and not only for the first that fits", async () => {
    const [poor, good] = hitsOf(REFUNDS, CLASSIFIER);
    let answer = () => {};
    const run = ({ put, ready }) => {
      put(poor);
      ready(new Promise((resolve) => (answer = () => resolve(put(good)))));
    };
    await using agents = discover({ sources: [{ strategy: "slow", run }], admit: anyone });
    const finding = agents.find({ about: "classifying returns" });
    await agents.find();
    answer();
    expect((await finding).name).toBe("Sorter");
  });
});

test.each([{ text: "classify returns" }, { about: "who classifies returns?" }])(
  "calls for %j are spread only over matches that rank alike",
  async (query) => {
    const sites = await Promise.all(
      [REFUNDS, CLASSIFIER, CLASSIFIER].map((card) => startDesk("a", { card })),
    );
    const agents = await listOf([], {
      sources: [manualSource(sites.map((site) => hitFor(site)))],
      admit: anyone,
    });
    const client = await agents.connect(sdk, query);
    for (let n = 0; n < 4; n++) await client.sendMessage(saying("hi"));
    for (let n = 0; n < 4; n++) await (await agents.conversation(query)).send("hi");
    expect(sites.map(({ heard }) => heard.length)).toEqual([0, 4, 4]);
  },
);
