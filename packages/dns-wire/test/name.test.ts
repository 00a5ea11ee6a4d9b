import { describe, expect, test } from "vitest";
import { decode, encode, MessageReader, Name } from "../src/index.ts";
import { a, errorOf, hex, name, utf8 } from "./support.ts";

const sent = (owner) => encode({ answers: [{ ...a("x"), name: owner }] });
const heard = (owner) => decode(sent(owner)).answers[0].name;

describe("text", () => {
  test.each([
    ["Agent v1.2", "Agent v1\\.2"],
    ["C:\\share\\", "C:\\\\share\\\\"],
    ["\\065", "\\\\065"],
    [".", "\\."],
    ["Küche 🍳", "Küche 🍳"],
    ["\ufffd", "\ufffd"],
    ["\0a\x1b[2J\x7f", "\\000a\\027[2J\\127"],
    ["é\u009b", "é\\194\\155"],
    [Uint8Array.of(0x4b, 0xfc, 0x2e), "K\\252\\."],
    [Uint8Array.of(0xc3, 0xa9, 0xc3), "\\195\\169\\195"],
  ])("[6763-4.3-a] the label %j keeps its boundary as %s", (label, escaped) => {
    const built = name("local").child(label);
    for (const each of [built, heard(built), name(`${escaped}.local`)]) {
      expect(each.toString()).toBe(`${escaped}.local`);
      expect(each.labelCount).toBe(2);
      expect(each.label(0)).toEqual(typeof label === "string" ? utf8(label) : label);
    }
  });

  test("a final dot is optional, and the root is a dot", () => {
    expect(name("host.local.")).toEqual(name("host.local"));
    expect(name("host\\.").labelText(0)).toBe("host.");
    for (const root of [name(""), name("."), Name.fromLabels([]), heard(name("local")).parent()]) {
      expect([`${root}`, root.labelCount, root.byteLength, `${root.parent()}`]).toEqual([".", 0, 1, "."]);
    }
  });

  test("any character may be escaped", () => {
    expect(name("My\\032\\Printer\\é.local").labelText(0)).toBe("My Printeré");
  });

  test("JSON holds the text", () => {
    expect(JSON.stringify([Name.fromLabels(["a.b", "c"])])).toBe('["a\\\\.b.c"]');
  });

  test("[6762-16-a] text is written as UTF-8 with no mark added, and a heard U+FEFF is kept", () => {
    expect(hex(name("é").label(0))).toBe("c3a9");
    const marked = heard(name("\ufeffa.local"));
    expect([`${marked}`, marked.labelText(0)]).toEqual(["\ufeffa.local", "\ufeffa"]);
    expect(marked.equals(name("a.local"))).toBe(false);
  });

  test.each([
    ["a..b", "label"],
    [".a", "label"],
    ["..", "label"],
    ["\ud83d.local", "label"],
    ["a\\", "name"],
    ["a\\25", "name"],
    ["a\\256", "name"],
    ["a.".repeat(1_000_000), "name"],
  ])("bad text %# is refused", (text, field) => {
    expect(errorOf(() => name(text))).toMatchObject({ code: "invalid-field", field });
  });
});

describe("limits", () => {
  test("a label is measured in bytes", () => {
    expect(name("é".repeat(31)).byteLength).toBe(64);
    expect(errorOf(() => name("é".repeat(32))).message).toBe("label must take 1 to 63 bytes, not 64");
    expect(errorOf(() => Name.fromLabels([new Uint8Array(64)])).field).toBe("label");
    expect(errorOf(() => name("local").child("")).field).toBe("label");
  });

  test.each(["a", ".", "\0"])("[6762-C-a] a name of %j may take 255 bytes and the final zero", (filler) => {
    const three = Name.fromLabels(Array(3).fill(filler.repeat(63)));
    const longest = three.child(filler.repeat(62));
    expect(longest.byteLength).toBe(256);
    expect(heard(longest)).toEqual(longest);
    expect(name(`${longest}.`)).toEqual(longest);
    expect(errorOf(() => three.child(filler.repeat(63))).field).toBe("name");
  });

  test.each([-1, 2, 0.5])("there is no label %d", (index) => {
    expect(errorOf(() => name("a.b").label(index)).field).toBe("index");
  });
});

describe("comparison", () => {
  test.each([
    ["Host.LOCAL", "host.local", true],
    ["É.Local", "É.local", true],
    ["A\\255", "a\\255", true],
    ["É.local", "é.local", false],
    ["\\192", "\\224", false],
    ["\u212a", "k", false],
    ["[@", "{`", false],
    ["a\\.b", "a.b", false],
    ["a.b", "a.b.c", false],
    ["a.b.c", "a.b", false],
    ["a.b.c", "a.b.d", false],
  ])("[6762-16-b] %s equals %s: %s", (left, right, same) => {
    const reader = new MessageReader(sent(name(left)));
    reader.next();
    expect(reader.nameEquals(name(right))).toBe(same);
    expect(name(left).equals(name(right))).toBe(same);
    expect(name(left).key === name(right).key).toBe(same);
    if (same) expect(reader.nameHash()).toBe(name(right).hash);
  });

  test("endsWith goes by whole labels", () => {
    const suffixes = ["A.b\\.c.LOCAL", "local", ".", "c.local", "cal", "x.a.b\\.c.local"];
    const found = suffixes.map((suffix) => name("a.b\\.c.local").endsWith(name(suffix)));
    expect(found).toEqual([true, true, true, false, false, false]);
  });

  test("numbered instances of one service almost never share a hash", () => {
    const service = name("_a2a._tcp.local");
    const hashes = new Set(
      Array.from({ length: 10_000 }, (_, index) => service.child(`Agent ${index}`).hash),
    );
    expect(hashes.size).toBeGreaterThan(9990);
  });

  test("a deep comparison sees the bytes, whatever has been cached", () => {
    const used = heard(name("a.local"));
    expect([used.key, used.hash, used.parent()]).not.toContain(undefined);
    expect(used).toEqual(name("a.local"));
    expect(used).not.toEqual(name("A.local"));
  });
});
