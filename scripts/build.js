// Builds every package twice over: into its own `dist`, and into the root package's, which holds them all.
//
// A library is a package whose manifest has a `require` condition. It gets ES modules, and CommonJS with the
// declarations under `cjs/`. Any other package is a program. It keeps the layout of its source,
// except for the command, which starts sooner from a few files.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";
import { parseSync, Visitor } from "rolldown/utils";

const root = fileURLToPath(new URL("..", import.meta.url));
const SCOPE = "@earshot/";

const within = (folder, path) => relative(folder, path).replaceAll(sep, "/");

/** The files under `folder` as `[name, bytes]`, without hidden ones such as `.DS_Store`. */
function readTree(folder) {
  if (!fs.existsSync(folder)) return [];
  return fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith("."))
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => [within(folder, path), fs.readFileSync(path)]);
}

/** Touches only what changed, so that a program running from `folder` is not disturbed. */
function syncTree(folder, files) {
  const stale = new Map(readTree(folder));
  for (const [name, content] of files) {
    const bytes = Buffer.from(content);
    if (!stale.get(name)?.equals(bytes)) {
      fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
      fs.writeFileSync(join(folder, name), bytes, { mode: bytes.indexOf("#!") === 0 ? 0o755 : 0o644 });
    }
    stale.delete(name);
  }
  for (const name of stale.keys()) fs.rmSync(join(folder, name), { force: true });
}

/** In its own package, a file imports another package by name. */
const byName = (specifier) => specifier;

/** In the root package it goes by path, so a package needs no entry point there to be used inside. */
function byPath(specifier, importer) {
  const [name, entry = "index"] = specifier.slice(SCOPE.length).split("/");
  const target = posix.join(name, importer.startsWith("cjs/") ? "cjs" : "", `${entry}.js`);
  return posix.join(posix.relative(posix.dirname(`/package/${importer}`), "/"), target);
}

/**
 * Node 20 gives each `{ ...old, added }` a hidden class of its own, which is 25 times slower to make and stays on the
 * heap. It does so only when the spread comes first, so an empty one is put before it.
 */
function withSharedHiddenClasses(file, code) {
  const starts = [];
  const ObjectExpression = ({ start, properties: [first, second] }) =>
    first?.type === "SpreadElement" && second && starts.unshift(start + 1);
  new Visitor({ ObjectExpression }).visit(parseSync(file, code).program);
  return starts.reduce((text, at) => `${text.slice(0, at)} ...null,${text.slice(at)}`, code);
}

async function compile({ source, entries, isBundled }, format, link) {
  const folder = format === "cjs" ? "cjs/" : "";
  const linker = {
    name: "link",
    resolveId(id, importer) {
      if (!id.startsWith(SCOPE)) return null;
      return { id: link(id, isBundled ? `${folder}index.js` : within(source, importer)), external: true };
    },
  };
  const { output } = await build({
    cwd: source,
    input: entries,
    platform: "node",
    transform: { target: "node20" },
    plugins: [linker],
    makeAbsoluteExternalsRelative: false,
    preserveEntrySignatures: "strict",
    experimental: { attachDebugInfo: "none" },
    onLog: (level, log, handle) =>
      handle(level === "warn" && log.code !== "PLUGIN_TIMINGS" ? "error" : level, log),
    write: false,
    output: {
      format,
      dir: join(source, "../dist", folder),
      // Loaded as over a hundred modules, the libraries would more than double an idle browser's memory.
      preserveModules: !isBundled,
      preserveModulesRoot: source,
      chunkFileNames: "[name].js",
      minifyInternalExports: false,
      comments: { jsdoc: false },
      exports: "named",
      strict: true,
      esModule: true,
      // Jest refuses `import()` by default.
      dynamicImportInCjs: false,
      sourcemap: true,
    },
  });
  return output.map(({ fileName, code, source }) => [
    folder + fileName,
    code === undefined ? source : withSharedHiddenClasses(fileName, code),
  ]);
}

/** The declarations in `file`, with other packages named as `link` has them. */
function linkDeclarations(file, text, link) {
  const specifiers = [];
  const note = ({ source }) => source?.value.startsWith(SCOPE) && specifiers.unshift(source);
  const kinds = ["ImportDeclaration", "ExportNamedDeclaration", "ExportAllDeclaration", "TSImportType"];
  new Visitor(Object.fromEntries(kinds.map((kind) => [kind, note]))).visit(parseSync(file, text).program);
  return specifiers.reduce(
    (result, { value, start, end }) => `${result.slice(0, start)}"${link(value, file)}"${result.slice(end)}`,
    text,
  );
}

/** Both formats share one set of declarations, so that a class from one is accepted by the other. */
function declare({ entries, declarations }, link) {
  const reexport = (path) => `export * from "./${path}.js";\n`;
  return [
    ["cjs/package.json", '{ "type": "commonjs", "sideEffects": false }\n'],
    ...declarations.map(([file, text]) => [`cjs/${file}`, linkDeclarations(`cjs/${file}`, `${text}`, link)]),
    ...Object.keys(entries).flatMap((entry) => [
      [`${entry}.d.ts`, reexport(`cjs/${entry}`)],
      ...(entry === "index" ? [] : [[`cjs/${entry}.d.ts`, reexport(`${entry}/index`)]]),
    ]),
  ];
}

function readPackage(name, declared) {
  const source = join(root, "packages", name, "src");
  const { exports = {}, bin } = JSON.parse(fs.readFileSync(join(source, "../package.json"), "utf8"));
  const files = readTree(source);
  const isLibrary = exports["."]?.require !== undefined;
  const programs = bin
    ? ["bin.ts", "index.ts"]
    : files.map(([file]) => file).filter((file) => file.endsWith(".ts"));
  const entries = isLibrary
    ? Object.keys(exports)
        .filter((path) => exports[path].require)
        .map((path) => [path.slice(2) || "index", `${path}/index.ts`])
    : programs.map((file) => [file.slice(0, -3), `./${file}`]);
  return {
    source,
    isLibrary,
    isBundled: isLibrary || bin !== undefined,
    entries: Object.fromEntries(entries),
    assets: files.filter(([file]) => !file.endsWith(".ts")),
    declarations: readTree(join(declared, name, "src")),
  };
}

async function filesOf(each, link) {
  const modules = [...(await compile(each, "esm", link)), ...each.assets];
  return each.isLibrary
    ? [...modules, ...(await compile(each, "cjs", link)), ...declare(each, link)]
    : modules;
}

const declared = fs.mkdtempSync(join(fs.realpathSync(tmpdir()), "earshot-build-"));
try {
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "-p", "tsconfig.build.json", "--outDir", declared], {
    cwd: root,
    stdio: ["ignore", process.stderr, process.stderr],
  });
  const together = [];
  for (const name of fs.readdirSync(declared)) {
    const each = readPackage(name, declared);
    syncTree(join(root, "packages", name, "dist"), await filesOf(each, byName));
    for (const [file, content] of await filesOf(each, byPath)) together.push([`${name}/${file}`, content]);
  }
  syncTree(join(root, "dist"), together);
} finally {
  fs.rmSync(declared, { recursive: true });
}
