// Runs the built command against one agent on a virtual host, and notes every flag and JSON field.
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate as turn } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { SAMPLE_CAPTURES } from "@earshot/capture-fixtures/sample-captures";
import type { Command } from "@earshot/cli";

function fieldsOf(path: string, value: unknown, words: ReadonlySet<string>): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(`${path}[]`, item, words));
  // A card is the specification's, and the declarations cover it.
  if (typeof value !== "object" || value === null || /\.(card|original)$/.test(path)) return [];
  return Object.entries(value)
    .filter(([name]) => words.has(name))
    .flatMap(([name, member]) => [`${path}.${name}`, ...fieldsOf(`${path}.${name}`, member, words)]);
}

/** All of them, since `--help` shows each. */
function flagsOf({ name, options }: Command): string[] {
  return [`earshot ${name}`, ...Object.keys(options).map((flag) => `earshot ${name} --${flag}`)];
}

export async function readCommandLine(root: string, words: ReadonlySet<string>): Promise<string[]> {
  const built = (file: string) => import(pathToFileURL(join(root, "dist", file)).href);
  const [{ dispatch, Terminal, loadCommands }, profile, { VirtualNetwork }] = await Promise.all([
    built("cli/index.js"),
    built("a2a-profile/index.js"),
    built("mdns/testing.js"),
  ]);
  const table = await loadCommands();
  const commands: Command[] = Object.values<Command[]>(table).flat();
  const lines = commands.flatMap(flagsOf);

  const network = new VirtualNetwork();
  const { mdns, platform } = network.addHost({ links: [], loopback: true });
  const home = await mkdtemp(join(tmpdir(), "earshot-api-"));
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const key = profile.generateKey();
  const { card } = profile.signCard(cardAt(url), key);
  const serveCard = profile.cardHandler(card);
  server.on("request", (request, response) => serveCard(request, response) || response.end(REPLY));
  const keys = join(home, "keys.json");
  await writeFile(keys, JSON.stringify(profile.publicKeys(key)));
  const { host } = await network.run(profile.advertise({ server, card, mdns }));

  /** A command that goes on is stopped at its first line. Virtual time stands still while a card is fetched. */
  async function note(label: string, ...operands: string[]): Promise<void> {
    const [name = "", ...flags] = label.split(" ");
    if (!commands.some((command) => command.name === name)) return;
    const stop = new AbortController();
    const said = { output: "", errors: "" };
    const write = (text: string): void => {
      said.output += text;
      if (flags.includes("--watch")) stop.abort();
    };
    const environment = { HOME: home };
    const terminal = new Terminal({ write }, { write: (text: string) => (said.errors += text) }, environment);
    let isRunning = true;
    const context = { terminal, environment, signal: stop.signal, platform };
    const running = dispatch(table, [name, ...operands, ...flags], context).finally(
      () => (isRunning = false),
    );
    while (isRunning) await network.advance(2).then(turn);
    await running;
    if (said.output === "") throw new Error(`earshot ${label} printed nothing. ${said.errors}`);
    lines.push(...fieldsOf(`earshot ${label} $`, JSON.parse(said.output), words));
  }

  try {
    await note("keygen", join(home, "private.jwk"));
    await note("inspect --json", url, "--keys", keys);
    await note("admit --json", url, "--keys", keys);
    for (const flags of ["--json", "--json --watch", "--trace --tag returns"]) await note(`list ${flags}`);
    await note("doctor --json", card.name);
    await note("send --json", url, "Hello");
    await note("roster --json");
    await note("revoke --json", card.name);
    for (const flags of ["--json", "--json --watch"]) await note(`browse ${flags}`, "_a2a._tcp");
    await note("resolve --json", host);
    await note("query --json", host, "A");
    const capture = join(home, "link.pcapng");
    await writeFile(capture, SAMPLE_CAPTURES.get("pcapng-ethernet-little") as Buffer);
    await note("monitor --json", "--read", capture, "--type", "SRV", "--host", "198.51.100.1");
    await note("monitor --json --summary", "--read", capture);
    await note("check --json --list");
    return lines;
  } finally {
    server.close().closeAllConnections();
    await rm(home, { recursive: true });
  }
}

const REPLY = JSON.stringify({ jsonrpc: "2.0", id: 1, result: { message: { parts: [{ text: "Hello" }] } } });

function cardAt(url: string): object {
  return {
    name: "Returns",
    description: "",
    version: "1.0.0",
    supportedInterfaces: [{ url: `${url}/a2a`, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
    capabilities: {},
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [{ id: "refund", name: "Refund", description: "Takes things back", tags: ["returns"] }],
  };
}
