import type { AgentCard } from "@earshot/agent-card";
import { CARD_PATH } from "@earshot/agent-directory";
import { quote } from "@earshot/async-primitives";
import type { Txt, TxtInput } from "@earshot/dnssd";
import { invalid } from "./arguments.ts";

/** The service type of A2A agents. */
export const AGENT_TYPE = "_a2a._tcp";

const LONGEST_NAME = 63;
const PROFILE_KEYS = ["card", "proto", "v", "tls", "rev"];
const SECRET_KEY =
  /token|secret|passw|passphrase|credential|bearer|cookie|authorization|(api|access|private).?key/i;
const SECRET_WORD = /(^|[^a-z])(key|pass|pwd?|psk|pin|jwt|session)($|[^a-z])/i;
/** Keys such as `max_tokens` and `token_url` measure or describe a thing, and do not hold it. */
const ABOUT_A_SECRET =
  /^(max|min|public)[^a-z]|^maxtokens$|^tokeni[sz]er$|[^a-z](limit|count|budget|ttl|timeout|url|endpoint|type|required|policy|per[^a-z]+[a-z]+)$/i;
const SECRET_VALUES = [
  /^(bearer|basic) +[\w.~+/=-]{12,}$/i,
  /\beyJ[\w-]{8,}\.[\w-]+\./, // A JSON Web Token.
  /PRIVATE KEY-----/,
  /:\/\/[^/@\s]*:[^/@\s]+@/,
  /[?&][\w-]*(token|secret|key|password)=/i,
  /\b(sk-|gh[pousr]_|xox[abp]-|AKIA|AIza)[\w-]{16,}/,
];

/** The profile's own TXT entries for an agent. */
export function agentTxt(agent: { card: AgentCard; cardPath?: string; tls?: boolean }): Txt {
  const { card, cardPath = CARD_PATH, tls } = agent;
  if (!/^\/(?![/\\])[^\s#]*$/.test(cardPath)) {
    const message = `cardPath must be an absolute path such as ${CARD_PATH}, not ${quote(cardPath)}.`;
    throw invalid(message);
  }
  refuseSecret("card", cardPath);
  const preferred = card.supportedInterfaces[0];
  return {
    card: cardPath,
    ...(preferred && { proto: preferred.protocolBinding.toLowerCase(), v: preferred.protocolVersion }),
    ...(tls && { tls: "1" }),
  };
}

/** The caller's own entries. Everyone on the link can read TXT, so `txt` holds nothing that looks like a credential. */
export function extraTxt({ txt = {}, publicTxt = {} }: { txt?: TxtInput; publicTxt?: TxtInput }): TxtInput {
  for (const [key, value] of Object.entries({ ...txt, ...publicTxt })) {
    if (PROFILE_KEYS.includes(key.toLowerCase())) {
      throw invalid(`The TXT key ${quote(key)} comes from the card and the options. Leave it out of txt.`);
    }
    if (value === true || value === undefined) continue;
    if (typeof value !== "string" && typeof value !== "number" && !(value instanceof Uint8Array)) {
      throw invalid(`The TXT entry ${quote(key)} must be a string, a number, bytes or true.`);
    }
    const text = String(value instanceof Uint8Array ? Buffer.from(value) : value);
    if (!Object.hasOwn(publicTxt, key))
      refuseSecret(key, text, " If it is none, give it as publicTxt (--public-txt).");
  }
  return { ...txt, ...publicTxt };
}

function refuseSecret(key: string, value: string, wayRound = ""): void {
  const words = key.replace(/([a-z])([A-Z])/g, "$1 $2");
  const namesSecret = (SECRET_KEY.test(key) || SECRET_WORD.test(key)) && !ABOUT_A_SECRET.test(words);
  if (!namesSecret && !SECRET_VALUES.some((shape) => shape.test(value))) return;
  throw invalid(
    `The TXT entry ${quote(key)} looks like a credential, and everyone on the link can read TXT. Leave it out.${wayRound}`,
  );
}

/** Fits text into one DNS label (RFC 6763 section 4.1.1), cutting between characters as people see them. */
export function instanceName(text: string): string {
  const clean = text
    .normalize("NFC")
    .replace(/\p{Cc}+/gu, " ")
    .trim();
  if (Buffer.byteLength(clean) <= LONGEST_NAME) return clean || "Agent";
  const characters = Array.from(new Intl.Segmenter().segment(clean.slice(0, 256)), ({ segment }) => segment);
  return fitting(characters) || fitting(clean);
}

function fitting(pieces: Iterable<string>): string {
  let name = "";
  for (const piece of pieces) {
    if (Buffer.byteLength(name + piece) > LONGEST_NAME) break;
    name += piece;
  }
  return name.trimEnd();
}
