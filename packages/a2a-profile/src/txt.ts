import type { AgentCard } from "@earshot/agent-card";
import type { Txt, TxtInput } from "@earshot/dnssd";
import { invalid } from "./arguments.ts";
import { quote } from "./errors.ts";
import { CARD_PATH } from "./location.ts";

export const SERVICE_TYPE = "_a2a._tcp";

const LONGEST_NAME = 63;
const PROFILE_KEYS = ["card", "proto", "v", "tls", "rev"];
const SECRET_KEY =
  /token|secret|passw|passphrase|credential|bearer|cookie|authorization|(api|access|private).?key/i;
const SECRET_WORD = /(^|[^a-z])(key|pass|pwd?|psk|pin|jwt|session)($|[^a-z])/i;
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

/** Everyone on the link can read TXT, so it holds nothing that looks like a credential. */
export function checkExtraTxt(txt: TxtInput): void {
  for (const [key, value] of Object.entries(txt)) {
    if (PROFILE_KEYS.includes(key.toLowerCase())) {
      const message = `The TXT key ${quote(key)} comes from the card and the options. Leave it out of txt.`;
      throw invalid(message);
    }
    if (value === true || value === undefined) continue;
    if (typeof value !== "string" && !(value instanceof Uint8Array)) {
      throw invalid(`The TXT entry ${quote(key)} must be a string, bytes or true.`);
    }
    refuseSecret(key, Buffer.from(value).toString());
  }
}

function refuseSecret(key: string, value: string): void {
  if (SECRET_KEY.test(key) || SECRET_WORD.test(key) || SECRET_VALUES.some((shape) => shape.test(value))) {
    const message = `The TXT entry ${quote(key)} looks like a credential, and everyone on the link can read TXT. Leave it out.`;
    throw invalid(message);
  }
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
