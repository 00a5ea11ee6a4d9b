import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, test } from "vitest";

/** The source files that a program loads at its start, once it is bundled. */
async function filesOf(contents, splitting) {
  const { metafile } = await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL(".", import.meta.url)) },
    bundle: true,
    splitting,
    outdir: "unwritten",
    write: false,
    metafile: true,
    platform: "node",
    format: "esm",
  });
  const loadedBy = ({ inputs, imports }) => [
    ...Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0),
    ...imports
      .filter(({ kind, external }) => kind === "import-statement" && !external)
      .flatMap(({ path }) => loadedBy(metafile.outputs[path])),
  ];
  return loadedBy(Object.values(metafile.outputs).find(({ entryPoint }) => entryPoint === "<stdin>"));
}

test("a publisher's bundle holds nothing that asks", async () => {
  const files = await filesOf('import { publish } from "@earshot/dnssd"; publish({});', false);
  expect(files).toContain("packages/mdns/src/core/responder/responder.ts");
  expect(files.filter((file) => /\/(querier|unicast|assembly)\/|live-list/.test(file))).toEqual([]);
});

test("a browser loads unicast DNS only when it is used", async () => {
  const files = await filesOf('import { browse } from "@earshot/dnssd"; browse("");', true);
  expect(files).toContain("packages/mdns/src/core/querier/querier.ts");
  expect(files.filter((file) => /unicast\/(source|resolver|exchange)/.test(file))).toEqual([]);
});
