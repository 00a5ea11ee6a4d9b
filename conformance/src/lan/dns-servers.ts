// Debian's BIND, Knot and Unbound on hosts of the test LAN. Their files are in the host's private `/run`.
import type { LanProcess, Sandbox } from "@earshot/checker";
import { writeRunFile } from "./daemons.ts";

export interface Key {
  /** As the tool wrote it. */
  readonly text: string;
  readonly secret: string;
}

/** A new key called `agents`. */
export async function makeKey(host: Sandbox, tool: "tsig-keygen" | "keymgr"): Promise<Key> {
  const { stdout } = await host.run(tool, tool === "keymgr" ? ["-t", "agents"] : ["agents"]);
  return { text: `${stdout}\n`, secret: /secret:? "?([^"\s]+)/.exec(stdout)?.[1] ?? "" };
}

export interface ZoneServer {
  readonly zone: string;
  /** Zone-file lines beside the SOA and NS. */
  readonly records?: string;
  /** The address of a secondary, which is told of changes. */
  readonly secondary?: string;
}

const zoneFile = (records = ""): string =>
  `@ 5 SOA ns.invalid. admin.invalid. 1 2 1 3600 5\n@ 5 NS ns.invalid.\n${records}\n`;

/** `statements` are those of named.conf after its options. The zone's file is `agents.zone`. */
export async function startBind(
  host: Sandbox,
  {
    records,
    secondary,
    statements,
    options = "",
  }: Omit<ZoneServer, "zone"> & { statements: string; options?: string },
): Promise<LanProcess> {
  const config = `options {
      directory "/run"; pid-file none; session-keyfile none; recursion no; dnssec-validation no;
      allow-transfer { any; }; notify explicit; notify-delay 0; ${secondary ? `also-notify { ${secondary}; };` : ""}
      ${options}
    };
    controls {};
    ${statements}`;
  await Promise.all([
    writeRunFile(host, "named.conf", config),
    writeRunFile(host, "agents.zone", zoneFile(records)),
  ]);
  const daemon = host.spawn("named", ["-g", "-n", "1", "-c", "/run/named.conf"]);
  await daemon.waitForLine(/ running$/, { stream: "stderr" });
  return daemon;
}

/** `sections` are those of knot.conf after its server and database. */
export async function runKnot(host: Sandbox, sections: string): Promise<LanProcess> {
  const config = `
server:
  rundir: /run
  listen: 0.0.0.0@53
  udp-workers: 1
  tcp-workers: 1
  background-workers: 1
database:
  storage: /run
${sections}`;
  await writeRunFile(host, "knot.conf", config);
  const daemon = host.spawn("knotd", ["--config", "/run/knot.conf"]);
  await daemon.waitForLine("server started");
  return daemon;
}

/** A primary that `key` may update, or the secondary of `primary`. */
export async function startKnotWithKey(
  host: Sandbox,
  { zone, records, secondary, key, primary }: ZoneServer & { key: Key; primary?: string },
): Promise<LanProcess> {
  const peer = primary ?? secondary;
  const config = `
log:
  - target: stdout
    server: info
    any: warning
key:
  - id: agents
    algorithm: hmac-sha256
    secret: ${key.secret}
${peer ? `remote:\n  - id: peer\n    address: ${peer}` : ""}
acl:
  - id: agents
    key: agents
    action: [update, transfer]
  - id: peers
    address: 0.0.0.0/0
    action: [transfer, notify]
zone:
  - domain: ${zone}
    file: /run/${primary ? "copy" : "agents"}.zone
    zonefile-sync: -1
    acl: [agents, peers]
    ${peer ? `${primary ? "master" : "notify"}: peer` : ""}
`;
  await writeRunFile(host, "agents.zone", zoneFile(records));
  return runKnot(host, config);
}

/** A resolver for everyone, which knows only the zones that `clauses` name. */
export async function startUnbound(host: Sandbox, clauses: string): Promise<LanProcess> {
  const settings = [
    "interface: 0.0.0.0",
    "access-control: 0.0.0.0/0 allow",
    "module-config: iterator",
    "verbosity: 1",
  ];
  const asItIs = ['username: ""', 'chroot: ""', 'pidfile: ""', "use-syslog: no"];
  await writeRunFile(host, "unbound.conf", `server:\n${[...settings, ...asItIs].join("\n")}\n${clauses}\n`);
  const daemon = host.spawn("unbound", ["-d", "-c", "/run/unbound.conf"]);
  await daemon.waitForLine("start of service", { stream: "stderr" });
  return daemon;
}

/** The lines that `dig +short` prints, sorted. */
export async function dig(host: Sandbox, server: string, ...words: string[]): Promise<string[]> {
  const { stdout } = await host.run("dig", [`@${server}`, "+short", "+time=10", ...words]);
  return stdout.split("\n").filter(Boolean).sort();
}
