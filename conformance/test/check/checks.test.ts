import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { SCENARIOS } from "../../../packages/cli/src/check/scenarios/index.ts";
import { FAULTS } from "./faults.ts";
import { checkVirtually } from "./virtual-stage.ts";

const CHECKS = SCENARIOS.flatMap(({ checks }) => checks);

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

describe("every check", () => {
  test("has the id and level of a row of the requirements", () => {
    const rows = read("../../data/requirements.tsv")
      .split("\n")
      .map((line) => line.split("\t"));
    const levels = new Map(rows.map(([id, , level]) => [id, level]));
    expect(CHECKS.filter(({ rule, level }) => levels.get(rule) !== level)).toEqual([]);
  });
});

describe("a correct responder", () => {
  test.each([
    { family: "IPv4", seed: 1 },
    { family: "IPv4", seed: 2 },
    { family: "IPv6", seed: 3 },
  ])("passes every check at the first play over $family with seed $seed", async (options) => {
    const { verdicts } = await checkVirtually(options);
    const others = verdicts.filter(({ outcome, plays }) => outcome !== "pass" || plays > 1);
    expect(others.map(({ id, seen }) => `${id}: ${seen}`)).toEqual([]);
    expect(verdicts.map(({ id }) => id)).toEqual(CHECKS.map(({ id }) => id));
  });
});

describe("a responder with one rule broken", () => {
  test("there is one for every check", () => {
    expect(Object.keys(FAULTS)).toEqual(CHECKS.map(({ id }) => id));
  });

  test.each(CHECKS)("fails $id", async ({ id }) => {
    const { verdicts, packets } = await checkVirtually({ fault: FAULTS[id], only: [id] });
    expect(verdicts).toMatchObject([{ id, outcome: "fail" }]);
    expect(packets).toEqual(expect.arrayContaining(verdicts[0].packets));
  });
});
