import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parseArguments } from "../src/arguments.ts";
import { loadCommands } from "../src/commands/index.ts";
import { commandsFor } from "../src/dispatch.ts";
import { earshot, start } from "./harness.ts";

const COMMANDS = await loadCommands();
const commands = Object.values(COMMANDS).flat();
const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const wordsOf = (line) =>
  [...line.replace(/ [>|].*/, "").matchAll(/"([^"]*)"|\S+/g)].map(([all, quoted]) => quoted ?? all);

describe("help", () => {
  test.each([[[]], [["--help"]], [["-h"]], [["help"]]])("%j lists every command", async (words) => {
    const { status, stdout, stderr } = await earshot(...words);
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    for (const { name, summary } of commands) expect(stdout).toMatch(new RegExp(`  ${name} +${summary}\n`));
  });

  describe.each(commands)("of $name", (command) => {
    test("has each option, and fits a narrow terminal but for whole command lines", async () => {
      const surroundings = { screen: { columns: 60 }, environment: { NO_COLOR: "1" } };
      const { status, stdout } = await start([command.name, "--help"], surroundings).done;
      expect(status).toBe(0);
      expect((await start(["help", command.name], surroundings).done).stdout).toBe(stdout);
      for (const option of Object.keys(command.options)) expect(stdout).toContain(`  --${option} `);
      expect(stdout.split("\n").filter((line) => line.length > 60 && !line.startsWith("  earshot "))).toEqual(
        [],
      );
    });

    test("has examples that it accepts", () => {
      expect(command.examples.length).toBeGreaterThan(0);
      for (const [line] of command.examples) {
        const [program, name, ...rest] = wordsOf(line);
        expect([program, name]).toEqual(["earshot", command.name]);
        expect(() => parseArguments(command, rest)).not.toThrow();
      }
    });
  });

  test("--version is that of both packages that install the command", async () => {
    const { stdout } = await earshot("--version");
    for (const path of ["../package.json", "../../../package.json"]) {
      expect(stdout).toBe(`${JSON.parse(read(path)).version}\n`);
    }
  });
});

describe("misuse exits 2 with the cause, before the network is opened", () => {
  test.each([
    ["lsit", 'Unknown command "lsit". Did you mean "list"?'],
    ["adv", 'Did you mean "advertise"?'],
    ["advertise https://localhost:8443 --host shop/1", 'No certificate can be for "shop/1"'],
    ["discover", 'Did you mean "list"?'],
    ["constructor", 'Unknown command "constructor".\n'],
    ["help brwose", 'Did you mean "browse"?'],
    ["--json list", "Name a command first"],
    ["list --wacth", "Unknown option --wacth. Did you mean --watch?"],
    ["list -json", "Unknown option -json. Did you mean --json?"],
    ["list -w", "Did you mean --watch?"],
    ["list --toString", "Unknown option --toString."],
    ["list --json=yes", "--json takes no value."],
    ["list --tag", "--tag needs a value"],
    ["list --tag --json", "--tag needs a value"],
    ["list --keys a --keys b", "--keys can be given only once."],
    ["list --timeout 5s", 'such as 5 or 0.5; not "5s"'],
    ["list --timeout 0", "--timeout takes seconds"],
    ["list --timeout -1", "--timeout takes seconds"],
    ["list --timeout 99999999", "--timeout takes seconds"],
    ["list --watch --trace", "leave out --watch"],
    ["list --no-link", "leaves no source"],
    ["list --dns-server 127.0.0.1", "--dns-server needs --dns-domain"],
    ["list --namespace shop", "need --kubernetes"],
    ["list --kubernetes a2a --api-server api.example", "starts with https://"],
    ["list --catalog ai-catalog=ai-catalog.json", "starts with https://"],
    ["list --catalog https://registry.example", "--catalog takes KIND=URL"],
    [
      "list --catalog other=https://registry.example",
      "must be one of ai-catalog, a2a-registry, google-agent-registry",
    ],
    ["list --catalog google-agent-registry=projects/p/locations/l", "EARSHOT_GOOGLE_TOKEN"],
    ["list --url localhost:8080", "as in http://localhost:8080"],
    ["list returns", 'Unexpected argument "returns".'],
    ["advertise ftp://localhost", "is not an http or https URL"],
    ["publish Printer", "Missing TYPE and PORT."],
    ["publish Printer _ipp._tcp 65536", "PORT must be a whole number from 0 to 65535"],
    ["publish Printer _ipp._tcp 631 a=1 a=2", 'The TXT key "a" is given twice.'],
    ["publish Printer _ipp._tcp 631 --address 192.0.2.7", "--address needs --host"],
    ["resolve example.com", "names that end in .local"],
    ["sign card.json", "Missing --key PRIVATE_FILE."],
    ["keygen key.jwk --algorithm HS256", "--algorithm must be one of"],
  ])("earshot %s", async (line, message) => {
    const { status, stdout, stderr } = await earshot(...wordsOf(line));
    expect(stderr).toContain(message);
    expect(stderr).toMatch(/--help/);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  });
});

test("after --, a word with dashes is an operand", () => {
  const publish = commands.find(({ name }) => name === "publish");
  const { operands, options } = parseArguments(publish, [
    "--no-rename",
    "--",
    "--help",
    "_a._tcp",
    "1",
    "k=v",
  ]);
  expect(operands).toEqual(["--help", "_a._tcp", "1", ["k=v"]]);
  expect(options).toMatchObject({ "no-rename": true, host: undefined, interface: [] });
});

test("a line loads its own command alone, and any other word loads them all", async () => {
  for (const command of Object.values(COMMANDS).flat())
    expect(Object.values(await commandsFor(command.name)).flat()).toEqual([command]);
  for (const word of ["help", "index", "brows", "../bin", undefined])
    expect(await commandsFor(word)).toEqual(COMMANDS);
  expect(await commandsFor("--version")).toEqual({});
});
