import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadCommands } from "../src/commands/index.ts";
import { REMEDIES } from "../src/doctor/checks.ts";

const page = (name) =>
  readFileSync(new URL(`../../../docs/${name}`, import.meta.url), "utf8").replaceAll("\r\n", "\n");

test.each(Object.values(await loadCommands()).flat())(
  "the manual has $name and its options",
  ({ name, options }) => {
    const sections = page("command-line.md").split(/^#+ /m);
    const own = sections.find((section) => section.split("\n", 1)[0].split(", ").includes(name));
    const shared = sections.find((section) => section.startsWith("Shared options"));
    expect(own).toContain(`earshot ${name}`);
    for (const option of Object.keys(options)) expect(own + shared).toMatch(new RegExp(`--${option}[^\\w-]`));
  },
);

test("the troubleshooting page has exactly the doctor's causes", () => {
  const listed = [...page("troubleshooting.md").matchAll(/^\|[^|]+\| `([a-z-]+)` \|/gm)].map(
    ([, cause]) => cause,
  );
  expect(listed.sort()).toEqual(Object.keys(REMEDIES).sort());
});
