import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SkillIndex, scoreSkills } from "../src/index.ts";
import { stem } from "../src/rank/stem.ts";

const skill = (name, description = "", more = {}) => ({ id: "x0", name, description, tags: [], ...more });
const card = (...skills) => ({
  name: "",
  description: "",
  skills,
  defaultInputModes: [],
  defaultOutputModes: [],
});
const indexOf = (cards) =>
  Object.entries(cards).reduce((index, [key, each]) => index.set(key, each), new SkillIndex());
const keysFor = (cards, sentence, options) =>
  indexOf(cards)
    .rank(sentence, options)
    .map(({ key }) => key);

test.each([
  "classify classifying classifies classified classification classifier",
  "translate translation translator translating",
  "analyze analyse analysis analyses analyzing analyzer",
  "summarize summary summaries summarising summarization",
  "ship ships shipping shipped shipment",
  "invoice invoices invoicing",
  "process processes processing processor",
  "cancel cancelled canceling cancellation",
  "deliver delivery deliveries",
  "apply applied application",
  "add adding added",
  "movie movies",
  "status statuses",
  "api apis",
])("the forms %s meet", (forms) => {
  expect(new Set(forms.split(" ").map(stem)).size).toBe(1);
});

test.each(["news new", "story store", "general generate", "string str", "feed fee"])(
  "%s stay apart",
  (words) => {
    expect(new Set(words.split(" ").map(stem)).size).toBe(2);
  },
);

describe("a sentence", () => {
  const cards = {
    refunds: card(skill("Refund", "Pays back an order once others classify its returns")),
    classifier: card(skill("Classify returns", "Says why an order came back")),
    tracker: card(skill("", "Finds out for you where it is that an order is", { id: "trackParcel" })),
    helpdesk: card(skill("Repair", "", { tags: ["it", "C++", "GitHub"] })),
    german: card(skill("Rechnungen prüfen")),
    chinese: card(skill("天气预报", "查询你的城市的天气")),
    japanese: card(skill("返品の分類", "商品を分類します")),
    korean: card(skill("날씨 예보")),
    thai: card(skill("พยากรณ์อากาศ")),
    bare: { ...card(), name: "Sommelier" },
  };

  test.each([
    ["find someone who is good at classifying returns", ["classifier", "refunds"]],
    ["tracking my parcels", ["tracker"]],
    ["WHO TRACKS IT", ["tracker"]],
    ["someone from IT", ["helpdesk"]],
    ["c++", ["helpdesk"]],
    ["github", ["helpdesk"]],
    ["Wer kann die Rechnung ansehen?", ["german"]],
    ["prufen", ["german"]],
    ["请问明天的天气怎么样", ["chinese"]],
    ["返品を分類してください", ["japanese"]],
    ["오늘 날씨를 알려줘", ["korean"]],
    ["วันนี้อากาศเป็นอย่างไร", ["thai"]],
    ["a sommelier", ["bare"]],
    ["can you find someone who is able to do it for me?", []],
    ["find an astronomer", []],
    ["你的", []],
    ["をします", []],
    ["", []],
    [".* __proto__ constructor", []],
  ])("%j finds %j", (sentence, keys) => {
    expect(keysFor(cards, sentence)).toEqual(keys);
  });

  test("counts a rare word for more than a common one", () => {
    const some = { a: card(skill("order")), b: card(skill("order")), c: card(skill("kettle")) };
    expect(keysFor(some, "order a kettle")).toEqual(["c", "a", "b"]);
  });

  test("gives the same skill the same score, whatever is beside it", () => {
    const tea = skill("Brew tea");
    const some = { a: card(tea), b: { ...card(skill("Pour tea"), tea), name: "Tea room" } };
    const [a, b, other] = indexOf(some).rank("brew tea");
    expect([a.skill, b.skill, b.score]).toEqual([tea, tea, a.score]);
    expect(other.score).toBeLessThan(a.score);
  });

  test("is cut to a limit after its filter", () => {
    expect(
      keysFor(cards, "classify the order's returns", { limit: 1, where: (key) => key !== "classifier" }),
    ).toEqual(["refunds"]);
  });

  test.each([[1], ["tea", { limit: -1 }], ["tea", { top: 1 }], ["tea", { where: "a" }]])(
    "refuses %j, %j",
    (...given) => {
      expect(() => new SkillIndex().rank(...given)).toThrow(
        expect.objectContaining({ code: "invalid-argument" }),
      );
    },
  );
});

test("an index ranks as a new one would, whatever was set and deleted before", () => {
  const text = fc
    .array(fc.constantFrom("tea", "kettle", "kettles", "rechnung", "rechnungen", "天气", "the"), {
      maxLength: 4,
    })
    .map((words) => words.join(" "));
  const cards = fc
    .tuple(text, fc.array(fc.tuple(text, text), { maxLength: 3 }))
    .map(([name, skills]) => ({ ...card(...skills.map((each) => skill(...each))), name }));
  const steps = fc.array(fc.tuple(fc.nat(5), fc.option(cards, { freq: 2 }), fc.option(text)), {
    maxLength: 40,
    size: "max",
  });
  const holds = (steps) => {
    const [index, held] = [new SkillIndex(), new Map()];
    for (const [key, card, sentence] of steps) {
      if (card) index.set(key, card);
      else expect(index.delete(key)).toBe(held.has(key));
      held.delete(key);
      if (card) held.set(key, card);
      if (sentence === null) continue;
      expect(index.rank(sentence)).toEqual(
        [...held].reduce((fresh, each) => fresh.set(...each), new SkillIndex()).rank(sentence),
      );
    }
  };
  fc.assert(fc.property(steps, holds), { seed: 24, numRuns: 100 });
});

test("the score of a text query compares across cards", () => {
  const skills = [
    skill("Classify returns"),
    skill("Classify returns and refunds"),
    skill("Refund", "", { tags: ["classify", "returns"] }),
    skill("Refund", "Will classify returns"),
  ];
  expect(skills.map((each) => scoreSkills(card(each), { text: "classify returns" })[0].score)).toEqual([
    4, 3, 2, 1,
  ]);
});
