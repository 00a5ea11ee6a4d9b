import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { compareApi, readSnapshot } from "../src/api/snapshot.ts";

const root = fileURLToPath(new URL("../../", import.meta.url));
const NEVER_THERE = "earshot exports somethingElse";
const api = {};

beforeAll(async () => {
  execFileSync(process.execPath, ["scripts/build.js"], { cwd: root });
  Object.assign(api, await compareApi(root, [...readSnapshot("released"), NEVER_THERE]));
}, 180_000);

test("the built package has every released declaration, flag, route and JSON field", () => {
  expect(api.removed).toEqual([NEVER_THERE]);
});

test("what it adds is on record: `pnpm api` writes that", () => {
  expect(api.added).toEqual(readSnapshot("added"));
});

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
