import { readdirSync, readFileSync } from "node:fs";
import { QUERIER_SCENARIOS, SCENARIOS } from "@earshot/checker";
import { describe, expect, test } from "vitest";

const root = new URL("../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8");
const ID = String.raw`(?:676[23]|a2a)-[\dA-Z.]+-[a-z]`;

const rows = read("conformance/data/requirements.tsv")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split("\t"))
  .map(([id, , level]) => ({ id, level }));

const packages = readdirSync(new URL("packages", root)).filter((name) => !name.startsWith("."));

/** The checker's own tests name rules too, but they test the checker. */
const testFiles = [...packages.map((name) => `packages/${name}`), "conformance"]
  .flatMap((folder) =>
    readdirSync(new URL(`${folder}/test`, root), { recursive: true }).map((file) => `${folder}/test/${file}`),
  )
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => path.endsWith(".test.ts") && !/\/(checker\/|check\.test|requirements\.test)/.test(path));

/** A title is the string that opens the call of a test or group, which for `each` is its second call. */
function idsInTitles(source) {
  const titles = source.matchAll(
    /(?:\b(?:test|it|describe)(?:\.concurrent)?|\))\(\s*(["'`])((?:\\.|(?!\1).)*)\1/g,
  );
  return [...titles].flatMap(([, , title]) => title.match(new RegExp(`(?<=\\[)${ID}(?=\\])`, "g")) ?? []);
}

function departuresIn(page) {
  const table = page.split(/^## /m).find((section) => section.startsWith("Departures")) ?? "";
  return table.split("\n").flatMap((line) => line.split("|")[1]?.match(new RegExp(ID, "g")) ?? []);
}

describe("the list of requirements", () => {
  const tested = testFiles.flatMap((path) => idsInTitles(read(path)));
  const departed = departuresIn(read("docs/conformance.md"));

  test("has a test or a documented departure for every MUST and SHOULD", () => {
    const binding = rows.filter(({ level }) => level !== "MAY").map(({ id }) => id);
    expect(binding.length).toBeGreaterThan(150);
    expect(binding.filter((id) => !tested.includes(id) && !departed.includes(id))).toEqual([]);
  });

  test("has every row that a test or a departure names", () => {
    expect([...tested, ...departed].filter((id) => !rows.some((row) => row.id === id))).toEqual([]);
  });

  test("has a row with the id and level of each of the checker's checks", () => {
    const checks = [...SCENARIOS, ...QUERIER_SCENARIOS].flatMap(({ checks }) => checks);
    const levels = new Map(rows.map(({ id, level }) => [id, level]));
    expect(checks.filter(({ rule, level }) => levels.get(rule) !== level)).toEqual([]);
  });

  test("is not met by a comment or a skipped test", () => {
    const source = `// [6762-6-a]\ntest.skip("[6762-6-b] x", f);\ntest("[6762-6-c] y", f);\ntest.each([1])("[6762-6-d]", f);`;
    expect(idsInTitles(source)).toEqual(["6762-6-c", "6762-6-d"]);
  });
});
