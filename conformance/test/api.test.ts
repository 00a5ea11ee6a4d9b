import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { RELEASED, readApi, unannounced, wordsIn } from "../src/api/snapshot.ts";

const root = fileURLToPath(new URL("../../", import.meta.url));
const released = readFileSync(RELEASED, "utf8").match(/.+/g);
const api = {};

beforeAll(async () => {
  execFileSync(process.execPath, ["scripts/build.js"], { cwd: root });
  Object.assign(api, await readApi(root, released.flatMap(wordsIn)));
}, 180_000);

test("each name that the release's manual shows is still there, or CHANGELOG.md has its upgrade step", () => {
  expect(released).toEqual(expect.arrayContaining(["earshot exports discover", "earshot list --json"]));
  expect(unannounced(released, api.lines, readFileSync(`${root}CHANGELOG.md`, "utf8"))).toEqual([]);
});

test.each([
  ["", ["Agent.card", "earshot list --tag", "earshot list --tag-all"]],
  ["## Unreleased\n### Upgrading\n- For `agent.card` and `--tag`, use…", ["earshot list --tag-all"]],
  [
    "## Unreleased\n### Upgrading\n- `Agent` loses its card, `--tag-all`\n### New\n`--tag`",
    ["Agent.card", "earshot list --tag"],
  ],
  [
    "## Unreleased\n## 0.1.0\n### Upgrading\n`card`",
    ["Agent.card", "earshot list --tag", "earshot list --tag-all"],
  ],
])(
  "only an upgrade step of the next release excuses a name, and its members with it (%#)",
  (changelog, left) => {
    const before = ["Agent", "Agent.card", "Agent.card.name", "earshot list --tag", "earshot list --tag-all"];
    expect(unannounced(before, ["Agent", "Agent.added"], changelog)).toEqual(left);
  },
);

test("every export has a summary", () => {
  expect(api.withoutSummary).toEqual([]);
});

test.each([
  ["earshot/agent-directory", false],
  ["earshot/a2a-profile", true],
])("importing %s loads node:dgram: %s", (entry, loads) => {
  const program = `await import("${entry}"); console.log(process.moduleLoadList.includes("NativeModule dgram"))`;
  const said = execFileSync(process.execPath, ["--input-type=module", "--eval", program], { cwd: root });
  expect(JSON.parse(said)).toBe(loads);
});
