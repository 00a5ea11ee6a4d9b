import { isDialable, majorMinor, standardBinding } from "../binding.ts";
import type { AgentInterface, Dialect } from "../card.ts";
import { isAbsent, isObject, type Json, type JsonObject, quote } from "../json.ts";
import { type CardProblemCode, Report } from "../problems.ts";
import { list, string, struct } from "../shape.ts";
import { wrongType } from "./conform.ts";

/** A usable interface, with the places in the received card that it was made from. */
export interface LocatedInterface {
  value: AgentInterface;
  pointers: string[];
}

interface Member {
  pointer: string;
  value: Json | undefined;
}

/** The members that describe one interface, wherever the dialect keeps them. */
interface Candidate {
  url: Member;
  binding: Member;
  version: Member;
  tenant?: Member;
}

const RELATIVE_URL = /^(?!\/\/)[\w.~%/-]+$/;

/** The usable interfaces. An unusable one is a warning while another remains, and an error otherwise. */
export function readInterfaces(json: JsonObject, dialect: Dialect, report: Report): LocatedInterface[] {
  const faults = new Report();
  const candidates = dialect === "1.0" ? currentCandidates(json, faults) : legacyCandidates(json, faults);
  const legacyVersion = dialect === "0.3" ? readLegacyVersion(json, report) : undefined;
  const usable = candidates.flatMap((candidate) => locate(candidate, legacyVersion, faults, report) ?? []);

  if (usable.length === 0) {
    const hint = dialect === "1.0" && !isAbsent(json.url) ? ' In A2A 1.0 a top-level "url" is not one.' : "";
    const pointer = dialect === "1.0" ? "/supportedInterfaces" : "/url";
    report.error("no-endpoint", pointer, `The card has no usable endpoint.${hint}`);
  }
  for (const fault of faults.problems()) {
    report.add(usable.length === 0 ? fault : { ...fault, severity: "warning" });
  }
  return usable;
}

export function interfaceKey({ url, protocolBinding, protocolVersion, tenant }: AgentInterface): string {
  return JSON.stringify([url, protocolBinding, protocolVersion, tenant ?? ""]);
}

function memberOf(parent: JsonObject, pointer: string, name: string): Member {
  return { pointer: `${pointer}/${name}`, value: parent[name] };
}

function currentCandidates(json: JsonObject, faults: Report): Candidate[] {
  if (isAbsent(json.supportedInterfaces)) {
    faults.error("missing", "/supportedInterfaces", 'The required "supportedInterfaces" is missing.');
  }
  return entriesOf(json, "supportedInterfaces", faults).map(([entry, pointer]) => ({
    url: memberOf(entry, pointer, "url"),
    binding: memberOf(entry, pointer, "protocolBinding"),
    version: memberOf(entry, pointer, "protocolVersion"),
    tenant: memberOf(entry, pointer, "tenant"),
  }));
}

function legacyCandidates(json: JsonObject, faults: Report): Candidate[] {
  const version = memberOf(json, "", "protocolVersion");
  const preferred = { pointer: "/preferredTransport", value: json.preferredTransport || "JSONRPC" };
  const additional = entriesOf(json, "additionalInterfaces", faults).map(([entry, pointer]) => ({
    url: memberOf(entry, pointer, "url"),
    binding: memberOf(entry, pointer, "transport"),
    version,
  }));
  return [{ url: memberOf(json, "", "url"), binding: preferred, version }, ...additional];
}

function entriesOf(json: JsonObject, name: string, faults: Report): [entry: JsonObject, pointer: string][] {
  const entries = json[name] ?? [];
  if (!Array.isArray(entries)) {
    faults.error("wrong-type", `/${name}`, wrongType(entries, list(struct)));
    return [];
  }
  return entries.flatMap((entry, index): [JsonObject, string][] => {
    if (isObject(entry)) return [[entry, `/${name}/${index}`]];
    faults.error("wrong-type", `/${name}/${index}`, wrongType(entry, struct));
    return [];
  });
}

function locate(
  candidate: Candidate,
  legacyVersion: string | undefined,
  faults: Report,
  report: Report,
): LocatedInterface | undefined {
  const refuse = (code: CardProblemCode, { pointer }: Member, message: string): undefined => {
    faults.error(code, pointer, `${message} The interface cannot be used.`);
  };
  const text = (member: Member, what: string): string | undefined => {
    if (isAbsent(member.value) || member.value === "")
      return refuse("missing", member, `The ${what} is missing.`);
    if (typeof member.value === "string") return member.value;
    return refuse("wrong-type", member, wrongType(member.value, string));
  };

  const url = text(candidate.url, "URL");
  const binding = text(candidate.binding, "protocol binding");
  const protocolVersion = legacyVersion ?? readVersion(candidate.version, "1.0", report);
  const tenant = candidate.tenant?.value ?? "";
  if (typeof tenant !== "string")
    return refuse("wrong-type", candidate.tenant as Member, wrongType(tenant, string));
  if (url === undefined || binding === undefined) return undefined;

  const protocolBinding = readBinding(binding, candidate.binding.pointer, report);
  if (!isDialable(url, protocolBinding)) {
    const message = `${quote(url)} is not an absolute URL for the binding ${quote(protocolBinding)}.`;
    // Only 1.0 demands an absolute URL, so an older card with a relative one is still a valid card.
    if (legacyVersion === undefined || !RELATIVE_URL.test(url))
      return refuse("bad-value", candidate.url, message);
    report.warn(
      "bad-value",
      candidate.url.pointer,
      `${message} It is taken from the card's own URL, where there is one.`,
    );
  }
  return {
    value: { url, protocolBinding, protocolVersion, ...(tenant && { tenant }) },
    pointers: Object.values(candidate).map((member: Member) => member.pointer),
  };
}

function readBinding(name: string, pointer: string, report: Report): string {
  const standard = standardBinding(name);
  if (standard !== undefined && standard !== name) {
    report.warn("bad-value", pointer, `${quote(name)} is read as "${standard}".`);
  } else if (standard === undefined && !URL.canParse(name)) {
    const message = `${quote(name)} is not JSONRPC, HTTP+JSON or GRPC, so it is taken as a custom binding.`;
    report.warn("bad-value", pointer, message);
  }
  return standard ?? name;
}

function readVersion({ pointer, value }: Member, assumed: string, report: Report): string {
  const version = typeof value === "string" ? majorMinor(value) : undefined;
  if (version !== undefined) return version;
  if (isAbsent(value) || value === "") {
    report.warn("missing", pointer, `The protocol version is missing; ${assumed} is assumed.`);
  } else if (typeof value === "string") {
    report.warn("bad-value", pointer, `${quote(value)} is not a protocol version; ${assumed} is assumed.`);
  } else {
    report.warn("wrong-type", pointer, `${wrongType(value, string)} Version ${assumed} is assumed.`);
  }
  return assumed;
}

function readLegacyVersion(json: JsonObject, report: Report): string {
  // Cards had no version before 0.2.5.
  if (isAbsent(json.protocolVersion)) return "0.3";
  const version = readVersion(memberOf(json, "", "protocolVersion"), "0.3", report);
  if (version.startsWith("0.")) return version;
  report.warn(
    "bad-value",
    "/protocolVersion",
    `The card claims A2A ${version} but has the shape of 0.3, so it is read as 0.3.`,
  );
  return "0.3";
}
