// Reads a TSIG key as `tsig-keygen` and `keymgr -t` write it. No message quotes the file, since any word may be the secret.
import { Name } from "@earshot/dns-wire";
import { invalid } from "../names.ts";
import type { TsigSource } from "../publication.ts";
import { ALGORITHMS, type SharedSecret } from "./tsig.ts";

interface Fields {
  name?: string | undefined;
  algorithm?: string | undefined;
  secret?: string | undefined;
}

const LONGEST_FILE = 65_536;
const DEFAULT_ALGORITHM = "hmac-sha256";
const BASE64 = /^(?:[a-z\d+/]{4})*(?:[a-z\d+/]{2}==|[a-z\d+/]{3}=)?$/i;
/** Quoted text comes first, because base64 may hold `//`. */
const BIND_TOKEN = /"([^"]*)"|#.*|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|([{};]|[^\s{};"]+)/g;
const YAML_FIELD = /^[ \t-]*(id|algorithm|secret):[ \t]*["']?([^\s"'#]*)/;
const ONE_LINE = /^(?:([\w-]+):)?([^\s:]+):(\S+)$/;

/** `key "name" { algorithm hmac-sha256; secret "…"; };` */
function bindKeys(text: string): Fields[] {
  const tokens = [...text.matchAll(BIND_TOKEN)].flatMap(([, quoted, bare]) => quoted ?? bare ?? []);
  const keys: Fields[] = [];
  for (const [index, token] of tokens.entries()) {
    const [word, value, after] = [token.toLowerCase(), tokens[index + 1], tokens[index + 2]];
    const key = keys.at(-1);
    if (word === "key" && after === "{") keys.push({ name: value });
    else if (key && after === ";" && (word === "algorithm" || word === "secret")) key[word] = value;
  }
  return keys;
}

/** The `key:` section of Knot's configuration. */
function knotKeys(lines: readonly string[]): Fields[] {
  const keys: Fields[] = [];
  let isInKeys = false;
  for (const line of lines) {
    if (/^\s*[\w-]+:\s*(#.*)?$/.test(line) && !YAML_FIELD.test(line)) isInKeys = /^\s*key:/.test(line);
    const [, field, value] = (isInKeys && YAML_FIELD.exec(line)) || [];
    if (field === "id") keys.push({ name: value });
    else if (field !== undefined) Object.assign(keys.at(-1) ?? {}, { [field]: value });
  }
  return keys;
}

/** `hmac-sha256:name:secret`, which `knsupdate -k` takes. */
function oneLineKeys(lines: readonly string[]): Fields[] {
  return lines.flatMap((line) => {
    const [, algorithm = DEFAULT_ALGORITHM, name, secret] = ONE_LINE.exec(line.trim()) ?? [];
    return name === undefined || name.startsWith("#") ? [] : [{ name, algorithm, secret }];
  });
}

function onlyKeyIn(text: string): Fields {
  if (text.length > LONGEST_FILE) throw invalid("The text is larger than 64 KiB, so it is no TSIG key.");
  const lines = text.split(/\r\n?|\n/);
  const [key, ...more] =
    [bindKeys(text), knotKeys(lines), oneLineKeys(lines)].find(({ length }) => length) ?? [];
  if (key === undefined) {
    throw invalid('The text holds no TSIG key. Give what "tsig-keygen NAME" or "keymgr -t NAME" prints.');
  }
  if (more.length > 0)
    throw invalid(`The text holds ${more.length + 1} TSIG keys. Keep only the one to use.`);
  return key;
}

function fieldsOf(source: TsigSource): Fields {
  if (typeof source === "string") return onlyKeyIn(source);
  if (source instanceof Uint8Array) return onlyKeyIn(new TextDecoder().decode(source));
  const { name, algorithm = DEFAULT_ALGORITHM, secret } = Object(source);
  if ([name, algorithm, secret].every((field) => typeof field === "string"))
    return { name, algorithm, secret };
  throw invalid(
    "A TSIG key is the text of its file, or { name, algorithm, secret } with the secret in base64.",
  );
}

export function readKey(source: TsigSource): SharedSecret {
  const key = fieldsOf(source);
  const algorithm = key.algorithm?.toLowerCase().replace(/(\.sig-alg\.reg\.int)?\.?$/, "") ?? "";
  if (!ALGORITHMS.includes(algorithm))
    throw invalid(`The key's algorithm must be one of ${ALGORITHMS.join(", ")}.`);
  const secret = key.secret?.replace(/\s/g, "");
  if (!secret) throw invalid("The key has no secret, or its line is cut short.");
  if (!BASE64.test(secret)) throw invalid("The key's secret is not whole base64. Copy it again.");
  return { name: keyName(key.name), algorithm, secret: Buffer.from(secret, "base64") };
}

function keyName(text = ""): Name {
  try {
    if (/^[!-~]+$/.test(text)) return Name.parse(text.toLowerCase());
  } catch {}
  throw invalid("The key's name is not a DNS name in plain quotes.");
}
