// `pnpm api [FOLDER]` takes this checkout, or the built one in FOLDER, as the release.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { namesShownIn, RELEASED, readApi } from "./snapshot.ts";

const root = resolve(process.argv[2] ?? ".");
const pages = [
  "README.md",
  ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`),
  ...readdirSync(join(root, "packages")).map((name) => `packages/${name}/README.md`),
].filter((page) => page.endsWith(".md") && page !== "docs/architecture.md");
const names = pages.flatMap((page) => namesShownIn(readFileSync(join(root, page), "utf8")));
writeFileSync(RELEASED, `${(await readApi(root, names, { once: true })).lines.join("\n")}\n`);
