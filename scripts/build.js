// Compiles every package in one `tsc` run, into its own `dist` and into the root package's.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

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

const compiled = fs.mkdtempSync(join(tmpdir(), "earshot-build-"));
try {
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "-p", "tsconfig.build.json", "--outDir", compiled], {
    cwd: root,
    stdio: ["ignore", process.stderr, process.stderr],
  });
  for (const name of fs.readdirSync(compiled)) {
    const assets = readTree(join(root, "packages", name, "src")).filter(([file]) => !file.endsWith(".ts"));
    const files = [...readTree(join(compiled, name, "src")), ...assets];
    syncTree(join(root, "packages", name, "dist"), files);
    syncTree(
      join(root, "dist", name),
      files.map(([file, text]) => [file, selfReferring(text)]),
    );
  }
} finally {
  fs.rmSync(compiled, { recursive: true });
}
