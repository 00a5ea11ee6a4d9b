import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import type { Figure } from "../figure.ts";

const PUBLISHERS = {
  earshot: `
    import { publish } from "@earshot/dnssd";
    const service = await publish({ name: "Wiki", type: "_http._tcp", port: 8080 });
    process.once("SIGINT", () => service.close());`,
  peer: `
    import { Bonjour } from "bonjour-service";
    const bonjour = new Bonjour();
    bonjour.publish({ name: "Wiki", type: "http", port: 8080 });
    process.once("SIGINT", () => bonjour.unpublishAll(() => bonjour.destroy()));`,
};

/** Of one minified file that holds the program and all that it can load, made from the built packages. */
async function kilobytes(contents: string): Promise<number> {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL(".", import.meta.url)) },
    bundle: true,
    minify: true,
    write: false,
    // The project's own settings would lead the packages' names to their source.
    tsconfigRaw: {},
    platform: "node",
    format: "esm",
  });
  return outputFiles.reduce((sum, { contents }) => sum + contents.length, 0) / 1000;
}

export async function bundle(): Promise<Figure[]> {
  const peer = { name: "bonjour-service", value: await kilobytes(PUBLISHERS.peer) };
  const earshot = { name: "Earshot", value: await kilobytes(PUBLISHERS.earshot) };
  return [{ work: "A publisher, bundled and minified by esbuild", unit: "kB", earshot, peers: [peer] }];
}
