import { readFileSync, statSync } from "node:fs";
import { rootCertificates } from "node:tls";
import { describe, expect, test } from "vitest";
import { readCertificates } from "../src/files.ts";
import { CARD_PATH, cardOf, serve, serveCard } from "./agents.ts";
import { earshot, scratch } from "./harness.ts";

async function signedFiles(algorithm = "ES256") {
  const files = scratch();
  const key = files.path("private.jwk");
  const keys = files.write(
    "keys.json",
    (await earshot("keygen", key, "--algorithm", algorithm, "--key-id", "k1")).stdout,
  );
  const card = files.write("card.json", cardOf("Returns"));
  const signed = files.write("signed.json", (await earshot("sign", card, "--key", key)).stdout);
  return { files, key, keys, card, signed };
}

describe("keygen, sign and inspect", () => {
  test.each(["ES256", "ES384", "RS256", "PS256", "EdDSA"])("go round with %s", async (algorithm) => {
    const { keys, signed } = await signedFiles(algorithm);
    const { status, json } = await earshot("inspect", signed, "--keys", keys, "--json");
    expect(status).toBe(0);
    expect(json).toEqual({
      dialect: "1.0",
      card: expect.objectContaining(cardOf("Returns")),
      signature: { status: "verified", keyId: "k1", unsigned: [] },
      problems: [],
    });
  });

  test("the private key is for its owner alone, is not printed, and is never overwritten", async () => {
    const { key, keys } = await signedFiles();
    const before = readFileSync(key, "utf8");
    if (process.platform !== "win32") expect(statSync(key).mode & 0o777).toBe(0o600);
    expect(readFileSync(keys, "utf8")).not.toContain(JSON.parse(before).d);
    expect(await earshot("keygen", key)).toMatchObject({
      status: 1,
      stdout: "",
      stderr: `error: Cannot write the private key to ${key}: it exists already.\n`,
    });
    expect(readFileSync(key, "utf8")).toBe(before);
  });

  test("a changed card exits 1 with its report; an unknown key exits 0", async () => {
    const { files, keys, signed } = await signedFiles();
    const changed = files.write(
      "changed.json",
      readFileSync(signed, "utf8").replace("agents.example", "other.example"),
    );
    const { status, stdout } = await earshot("inspect", changed, "--keys", keys);
    expect(status).toBe(1);
    expect(stdout).toMatch(/^Signature +invalid/m);
    expect(await earshot("inspect", changed, "--keys", keys, "--json")).toMatchObject({
      status: 1,
      json: { signature: { status: "invalid" } },
      stderr: expect.stringMatching(/^error: The signature is invalid/),
    });
    expect(await earshot("inspect", signed, "--json")).toMatchObject({
      status: 0,
      json: { signature: { status: "unknown-key" } },
    });
  });

  test("the report names what the signature leaves out", async () => {
    const { files, keys, signed } = await signedFiles();
    const extended = files.write("more.json", {
      ...JSON.parse(readFileSync(signed, "utf8")),
      note: "added later",
    });
    expect((await earshot("inspect", extended, "--keys", keys)).stdout).toMatch(/^Not signed +\/note$/m);
  });
});

describe("inspect", () => {
  test("takes an origin or the card's own URL", async () => {
    const { url } = await serve({ [CARD_PATH]: cardOf("Returns"), "/other.json": cardOf("Other") });
    expect((await earshot("inspect", url, "--json")).json.card.name).toBe("Returns");
    const { stdout } = await earshot("inspect", `${url}/other.json`);
    expect(stdout).toMatch(/^Name +Other$/m);
    expect(stdout).toMatch(/^Skills +do-other: Do it \[other\]$/m);
  });

  test.each([
    [404, "http-status"],
    [{ name: "Half a card" }, "invalid-card"],
    [null, "timeout"],
  ])("reports %j as %s and exits 1", async (page, code) => {
    const { url } = await serveCard(page);
    const { status, json } = await earshot("inspect", url, "--json", "--timeout", page === null ? "1" : "30");
    expect([status, json.card, json.problems[0].code]).toEqual([1, null, code]);
  });

  test("shows a card's control characters as text", async () => {
    const { url } = await serveCard(cardOf("A\x1b[2J", { description: "one\r\ntwo\u202e\x07" }));
    const { stdout } = await earshot("inspect", url);
    expect(stdout).toMatch(/^Description +one two\\u202e\\u0007$/m);
    expect(stdout).toMatch(/^[ -~\n]+$/);
  });
});

describe("files as people save them", () => {
  const asNotepad = (text) => `\ufeff${text.replaceAll("  ", "\t").replaceAll("\n", "\r\n")}\r\n`;

  test("a byte-order mark, CRLF and tabs change nothing", async () => {
    const { files, key, keys, card } = await signedFiles("EdDSA");
    const saved = (path) =>
      files.write(`saved-${path.split("/").at(-1)}`, asNotepad(readFileSync(path, "utf8")));
    const { stdout } = await earshot("sign", saved(card), "--key", saved(key));
    expect(stdout).toBe((await earshot("sign", card, "--key", key)).stdout);
    const { json } = await earshot(
      "inspect",
      saved(files.write("again.json", stdout)),
      "--keys",
      saved(keys),
      "--json",
    );
    expect(json.signature.status).toBe("verified");
  });

  test("certificates may be indented, with CRLF and comments between them", async () => {
    const [first, second] = rootCertificates;
    const files = scratch();
    const messy = asNotepad(`# one\n${first.replace(/^/gm, "    ")}\nsubject=two\n${second}`);
    const clean = await readCertificates(files.write("clean.pem", `${first}\n${second}\n`));
    expect(clean.match(/BEGIN/g)).toHaveLength(2);
    expect(await readCertificates(files.write("messy.pem", messy))).toBe(clean);
  });

  test.each([
    ["--keys", undefined, "there is no such file"],
    ["--keys", '{\n  "keys": [],\n}', "it is not JSON (line 3)"],
    ["--keys", "\r\n", "it is empty"],
    ["--keys", Buffer.from('\ufeff{"keys":[]}', "utf16le"), "Save it as UTF-8"],
    ["--keys", " ".repeat(2 ** 20 + 1), "larger than 1 MiB"],
    ["--ca", "{}", "no PEM certificate"],
    ["--ca", rootCertificates[0].slice(0, 200), "certificate 1 is damaged"],
  ])("a bad file for %s is named with the cause (%#)", async (option, content, cause) => {
    const files = scratch();
    const path = content === undefined ? files.path("missing") : files.write("bad", content);
    const { status, stderr } = await earshot("inspect", files.write("card.json", cardOf("A")), option, path);
    expect(status).toBe(1);
    expect(stderr.split("\n")).toEqual([expect.stringContaining(path), ""]);
    expect(stderr).toContain(cause);
  });

  test("sign names the file that is at fault", async () => {
    const { files, key, keys, card } = await signedFiles();
    expect((await earshot("sign", card, "--key", keys)).stderr).toMatch(/keys\.json: .*private/);
    expect((await earshot("sign", files.write("half.json", { name: "A" }), "--key", key)).stderr).toMatch(
      /half\.json: /,
    );
  });
});

describe("zone", () => {
  test("prints the records for a running agent, or for its card file", async () => {
    const { url, port } = await serveCard(cardOf("Returns v1.2"));
    const words = ["shop.example", "--host", "returns.shop.example", "--ttl", "60"];
    const { status, stdout } = await earshot("zone", url, ...words);
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /^_a2a\._tcp\.shop\.example\. +60 +IN +PTR +Returns\\032v1\\0462\._a2a\._tcp\.shop\.example\.$/m,
    );
    expect(stdout).toMatch(new RegExp(`SRV +0 0 ${port} returns\\.shop\\.example\\.$`, "m"));
    const card = scratch().write("card.json", cardOf("Returns v1.2"));
    expect((await earshot("zone", url, ...words, "--card", card)).stdout).toBe(stdout);
  });
});
