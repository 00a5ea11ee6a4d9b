import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";

const root = fileURLToPath(new URL("../../", import.meta.url));
const inFolder = (folder) =>
  readdirSync(join(root, folder))
    .filter((name) => !name.startsWith("."))
    .map((name) => `${folder}/${name}`);
const pages = [
  "README.md",
  "CHANGELOG.md",
  "CONTRIBUTING.md",
  "SECURITY.md",
  ...inFolder("docs").filter((path) => path.endsWith(".md")),
  ...inFolder("packages").map((folder) => `${folder}/README.md`),
];
const read = (page) => readFileSync(join(root, page), "utf8").replaceAll("\r\n", "\n");

test("every TypeScript block in the manual, and every example, type-checks", () => {
  // Beside the examples, so that the blocks find the SDK.
  const folder = mkdtempSync(join(root, "examples/.docs-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const blocks = pages.flatMap((page) =>
    [...read(page).matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], index) => [`${page}-${index + 1}`, code]),
  );
  for (const [name, code] of blocks) writeFileSync(join(folder, `${name.replaceAll("/", "-")}.ts`), code);
  const compilerOptions = { allowJs: true, checkJs: true, moduleDetection: "force" };
  const config = { extends: "../../tsconfig.json", compilerOptions, include: ["*.ts", "../*.js"] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));

  const tsc = join(root, "node_modules/typescript/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc, "-p", folder], { encoding: "utf8" });
  expect(blocks.length).toBeGreaterThan(20);
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});

test("every link between pages leads to a file, and to a heading in it", () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const links = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
      page,
      target: path === "" ? page : join(dirname(page), path),
      anchor,
    })),
  );
  const leadsSomewhere = ({ target, anchor }) =>
    existsSync(join(root, target)) && (anchor === undefined || anchorsOf(target).includes(anchor));
  expect(links.length).toBeGreaterThan(20);
  expect(links.filter((link) => !leadsSomewhere(link))).toEqual([]);
});
