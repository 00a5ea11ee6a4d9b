// The checker's LAN, with hosts that can also run this project's source.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import type { LanProcess, SpawnOptions } from "@earshot/checker";
import { type LanOptions, Host as PlainHost, Lan as PlainLan } from "@earshot/checker";

const CONFORMANCE = fileURLToPath(new URL("../..", import.meta.url));
const TSCONFIG = fileURLToPath(new URL("../../../tsconfig.json", import.meta.url));
const TSX = createRequire(import.meta.url).resolve("tsx");

export class Host extends PlainHost {
  /** Runs a TypeScript or JavaScript file, in which `@earshot/*` is the source: no build is needed. */
  node(file: string | URL, args: readonly string[] = [], options?: SpawnOptions): LanProcess {
    return this.#node([file instanceof URL ? fileURLToPath(file) : file, ...args], options);
  }

  /**
   * Runs the text of a JavaScript module. It can import `@earshot/*` and this package's dependencies.
   *
   * @example
   * host.script(`import { publish } from "@earshot/dnssd"; await publish(${JSON.stringify(service)});`);
   */
  script(source: string, options?: SpawnOptions): LanProcess {
    return this.#node(["--input-type=module", "--eval", source], { cwd: CONFORMANCE, ...options });
  }

  #node(args: readonly string[], options: SpawnOptions = {}): LanProcess {
    const env = { TSX_TSCONFIG_PATH: TSCONFIG, ...options.env };
    return this.spawn(process.execPath, ["--import", TSX, ...args], { ...options, env });
  }
}

export type Lan = PlainLan<Host>;

export const Lan = {
  /**
   * Builds a LAN. It ends on `close()` or with this process, however that ends.
   *
   * @example
   * await using lan = await Lan.create({ hosts: 2 });
   * await lan.host(1).run("ip", ["route", "get", lan.host(2).ipv4]);
   */
  create: (options?: LanOptions): Promise<Lan> => PlainLan.create(Host, options),
};
