// Compiles every package in one `tsc` run, into its own `dist` and into the root package's.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

function readTree(folder) {
  if (!fs.existsSync(folder)) return [];
  return fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => [relative(folder, path), fs.readFileSync(path, "utf8")]);
}

/** Touches only what changed, so that a program running from `folder` is not disturbed. */
function syncTree(folder, files) {
  const stale = new Map(readTree(folder));
  for (const [name, text] of files) {
    if (stale.get(name) !== text) {
      fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
      fs.writeFileSync(join(folder, name), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
    }
    stale.delete(name);
  }
  for (const name of stale.keys()) fs.rmSync(join(folder, name), { force: true });
}

/** Inside the root package, Node resolves `earshot/x` by self-reference. */
const selfReferring = (text) => text.replace(/(from |import\()"@earshot\//g, '$1"earshot/');

/** Loaded as over a hundred modules, these would more than double what an idle browser adds to Node's memory. */
const JOINED = ["dns-wire", "mdns", "dnssd"];

/** esbuild renames a class that mentions itself, so a logged `Name` would read `_Name`. Its `keepNames` slows closures. */
function withClassNames(text) {
  const renamed = Array.from(text.matchAll(/ = class _(\w+)/g), ([, name]) => name);
  return renamed.reduce((result, name) => result.replace(new RegExp(`\\b_${name}\\b`, "g"), name), text);
}

/** esbuild turns each top-level `const` and `class` into a `var`, which V8 cannot fold: decoding took a tenth longer. */
const withConstants = (text) => text.replace(/^var /gm, "const ");

/** The package's declarations, and its modules joined into one for each entry point. */
function readJoined(folder) {
  const files = readTree(folder);
  const hasVariables = files.some(([, text]) => /^(export )?(let|var) /m.test(text));
  const restore = (text) => withClassNames(hasVariables ? text : withConstants(text));
  const { outputFiles } = buildSync({
    entryPoints: ["index.js", "testing/index.js"].filter((file) => fs.existsSync(join(folder, file))),
    absWorkingDir: folder,
    outdir: ".",
    write: false,
    bundle: true,
    splitting: true,
    chunkNames: "shared",
    packages: "external",
    platform: "node",
    format: "esm",
  });
  return [
    ...files.filter(([file]) => !file.endsWith(".js")),
    ...outputFiles.map(({ path, text }) => [relative(folder, path), restore(text)]),
  ];
}

const compiled = fs.mkdtempSync(join(fs.realpathSync(tmpdir()), "earshot-build-"));
try {
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "-p", "tsconfig.build.json", "--outDir", compiled], {
    cwd: root,
    stdio: ["ignore", process.stderr, process.stderr],
  });
  for (const name of fs.readdirSync(compiled)) {
    const assets = readTree(join(root, "packages", name, "src")).filter(([file]) => !file.endsWith(".ts"));
    const read = JOINED.includes(name) ? readJoined : readTree;
    const files = [...read(join(compiled, name, "src")), ...assets];
    syncTree(join(root, "packages", name, "dist"), files);
    syncTree(
      join(root, "dist", name),
      files.map(([file, text]) => [file, selfReferring(text)]),
    );
  }
} finally {
  fs.rmSync(compiled, { recursive: true });
}
