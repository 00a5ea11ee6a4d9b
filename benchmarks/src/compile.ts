import { execFile } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Host } from "@earshot/checker";
import type { LanProcess } from "@earshot/conformance/lan";
import { build } from "esbuild";

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
const adapter = (name: string): string => path(import.meta.resolve(`@earshot/conformance/adapters/${name}`));
export const BIN = path("../../dist/cli/bin.js");
const COMPILED = path("../dist/");

/** What is measured runs in plain Node, where `@earshot/*` is the built package and no loader is resident. */
export async function compilePrograms(): Promise<void> {
  await build({
    entryPoints: [path("programs/*.ts"), adapter("earshot"), adapter("bonjour-service")],
    entryNames: "[name]",
    outdir: COMPILED,
    bundle: true,
    packages: "external",
    // The project's own settings would lead the packages' names to their source.
    tsconfigRaw: {},
    platform: "node",
    format: "esm",
    target: "node20",
  });
}

export function startProgram(host: Host, name: string, ...args: (string | number)[]): LanProcess {
  return host.spawn(process.execPath, [join(COMPILED, `${name}.js`), ...args.map(String)]);
}

/** Runs a program that opens no socket, and parses the JSON that it prints. */
export async function runProgram<Result>(name: string): Promise<Result> {
  const { stdout } = await promisify(execFile)(process.execPath, [join(COMPILED, `${name}.js`)]);
  return JSON.parse(stdout);
}
