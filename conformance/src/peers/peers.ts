import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Host } from "@earshot/checker";
import { build } from "esbuild";
import { findTool, type LanProcess, startAvahi, startSystemBus, writeRunFile } from "../lan/index.ts";
import { PeerSession } from "./session.ts";

/** What not every stack offers. All of them publish. */
export type Feature = "browse" | "update" | "subtypes";

export interface Peer {
  readonly name: string;
  readonly lacks: readonly Feature[];
  /** Whether one process probes for one name at a time, which takes it about a second for each. */
  readonly probesInTurn?: boolean;
  /** With hundreds of services, it sometimes probes and then never announces. It still answers. */
  readonly mayNotAnnounceMany?: boolean;
  /** Why it cannot be run on this machine, if it cannot. */
  readonly missing?: string | undefined;
  /** Starts it on a host, with its daemon if it has one. It ends with the LAN. */
  start(host: Host): Promise<PeerSession>;
}

/** Where `.ci/install-peers` puts what it downloads. */
export const DOWNLOADS = fileURLToPath(new URL("../../.peers", import.meta.url));

const HERE = fileURLToPath(new URL(".", import.meta.url));
const DEBIAN_PYTHON = "/usr/bin/python3";
const CONDA_PYTHON = join(DOWNLOADS, "python-zeroconf/bin/python");
const RESOLVED = join(DOWNLOADS, "systemd-resolved");

function nodePeer(name: string, file: string, lacks: readonly Feature[] = []): Peer {
  let program: Promise<string> | undefined;
  return {
    name,
    lacks,
    async start(host) {
      program ??= bundle(file);
      return new PeerSession(host, host.spawn(process.execPath, [await program])).ready();
    },
  };
}

/** Compiles an adapter once, because the matrix starts hundreds and tsx would take half a second over each. */
async function bundle(file: string): Promise<string> {
  const program = join(DOWNLOADS, "adapters", file.replace(/\.ts$/, ".mjs"));
  const unfinished = `${program}.${randomUUID()}`;
  await build({
    entryPoints: [join(HERE, "adapters", file)],
    outfile: unfinished,
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20",
    external: ["bonjour-service", "@homebridge/ciao"],
  });
  await rename(unfinished, program);
  return program;
}

function startPython(
  host: Host,
  file: string,
  daemon?: LanProcess,
  python = DEBIAN_PYTHON,
): Promise<PeerSession> {
  const adapter = host.spawn(python, ["-B", join(HERE, "adapters", file)], { env: { PYTHONPATH: HERE } });
  return new PeerSession(host, adapter, daemon).ready();
}

/** Covers a file of the machine's, for this host alone. */
async function coverFile(host: Host, path: string, text: string): Promise<void> {
  await writeRunFile(host, `covers${path}`, text);
  if ((await host.run("test", ["-e", path], { check: false })).code === 0) {
    await host.run("mount", ["--bind", `/run/covers${path}`, path]);
  }
}

export const earshot = nodePeer("Earshot", "earshot.ts");
export const bonjourService = nodePeer("bonjour-service", "bonjour-service.ts", ["update"]);
export const ciao: Peer = { ...nodePeer("ciao", "ciao.ts", ["browse"]), probesInTurn: true };

export const avahi: Peer = {
  name: "Avahi",
  lacks: [],
  async start(host) {
    // By default one client may hold 1,024 services and resolvers in all.
    const daemon = await startAvahi(host, { config: "[server]\nobjects-per-client-max=65536" });
    return startPython(host, "avahi.py", daemon);
  },
};

export const pythonZeroconf: Peer = {
  name: "python-zeroconf",
  lacks: [],
  start: (host) =>
    startPython(
      host,
      "python_zeroconf.py",
      undefined,
      existsSync(CONDA_PYTHON) ? CONDA_PYTHON : DEBIAN_PYTHON,
    ),
};

export const systemdResolved: Peer = {
  name: "systemd-resolved",
  mayNotAnnounceMany: true,
  lacks: ["update", "subtypes"],
  missing: existsSync(RESOLVED) ? undefined : "run .ci/install-peers",
  async start(host) {
    const config = "[Resolve]\nMulticastDNS=yes\nLLMNR=no\nDNSSEC=no\nDNSStubListener=no\nFallbackDNS=\n";
    await Promise.all([
      startSystemBus(host),
      writeRunFile(host, "systemd/resolved.conf.d/mdns.conf", config),
      coverFile(host, "/etc/passwd", "root:x:0:0::/:/bin/sh\nsystemd-resolve:x:0:0::/:/bin/false\n"),
      coverFile(host, "/etc/resolv.conf", ""),
    ]);
    const libraries = `echo "$0"/usr/lib/*/systemd`;
    const command = `LD_LIBRARY_PATH=$(${libraries}) exec "$0/lib/systemd/systemd-resolved"`;
    const daemon = host.spawn("sh", ["-c", command, RESOLVED], { env: { SYSTEMD_LOG_TARGET: "console" } });
    return startPython(host, "resolved.py", daemon);
  },
};

export const apple: Peer = {
  name: "mDNSResponder",
  lacks: [],
  missing: findTool("mdnsd") && findTool("dns-sd") ? undefined : "mdnsd and dns-sd are not on the PATH",
  async start(host) {
    await coverFile(host, "/etc/resolv.conf", "");
    return startPython(host, "apple.py", host.spawn("mdnsd", ["-foreground"]));
  },
};

/** npm's `dnssd`. It is on the scoreboard, and not in the matrix. */
export const npmDnssd = nodePeer("dnssd", "dnssd.ts", ["update", "subtypes"]);

/** The matrix's stacks, but for Earshot. */
export const PEERS: readonly Peer[] = [avahi, apple, pythonZeroconf, systemdResolved, bonjourService, ciao];
