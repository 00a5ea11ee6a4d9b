import { inspect } from "node:util";
import { tsigKey } from "@earshot/dnssd";
import { expect, test } from "vitest";
import { readKey } from "../../src/update/key-file.ts";

const SECRET = "q83v//7dzLuqmYh3ZlVEMyIRAP/u3cy7qpmId2ZVRDM=";
const BIND = `key "agents" {\n\talgorithm hmac-sha256;\n\tsecret "${SECRET}";\n};\n`;
const KNOT = `# hmac-sha256:agents:${SECRET}\nkey:\n  - id: agents\n    algorithm: hmac-sha256\n    secret: ${SECRET}\n`;

test.each([
  ["tsig-keygen's", BIND],
  ["keymgr's", KNOT],
  ["knsupdate's", `agents:${SECRET}`],
  ["with a byte-order mark and CRLF", Buffer.from(`\ufeff${KNOT.replaceAll("\n", "\r\n")}`)],
  ["with comments", `// key "old" { };\n/* key "older" { }; */\n${BIND}# the end`],
  ["within Knot's configuration", `${KNOT}acl:\n  - id: update\n    key: agents\n`],
])("reads a key file: %s", (_, file) => {
  const { name, algorithm, secret } = readKey(file);
  expect([`${name}`, algorithm, secret.toString("base64")]).toEqual(["agents", "hmac-sha256", SECRET]);
});

test.each([
  ["", "holds no TSIG key"],
  [BIND + BIND, "holds 2 TSIG keys"],
  [BIND.replace("sha256", "sha3"), "algorithm must be"],
  [BIND.slice(0, -12), "cut short"],
  [KNOT.slice(0, -4), "not whole base64"],
  [BIND + " ".repeat(65_536), "larger than 64 KiB"],
])("refuses file %#, without quoting it", (file, words) => {
  expect(() => tsigKey(file)).toThrow(words);
  expect(() => tsigKey(file)).not.toThrow(SECRET.slice(0, 8));
});

test("a key that is logged shows its name and algorithm alone", () => {
  expect(JSON.stringify(tsigKey(BIND))).toBe('{"name":"agents","algorithm":"hmac-sha256"}');
  expect(inspect(tsigKey(BIND), { showHidden: true, depth: null })).not.toMatch(/q83v|ab cd ef/);
});
