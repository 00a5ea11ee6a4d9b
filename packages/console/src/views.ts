import { createHash } from "node:crypto";
import type { Agent, AgentCard, Roster, RosterEntry, Service, Standing } from "@earshot/a2a-profile";
import { hasLeft } from "@earshot/a2a-profile";
import { joinHostPort, txtEntries } from "@earshot/async-primitives";
import { changesSinceApproval } from "./changes.ts";
import { shortUrl, tagsOf } from "./describe.ts";
import type { AgentDetail, AgentRow, AgentState, EntryRow, Row } from "./protocol.ts";
import { placeOf } from "./roster-entries.ts";

/** A card may be a megabyte, and every row goes to the page. */
const LONGEST_LABEL = 200;
const LONGEST_SEARCH_TEXT = 8000;
const MOST_TAGS = 500;

/** The roster compares cards. An agent without one is put with the entry for its place, or else for its name. */
export async function standingOf(roster: Roster, agent: Agent): Promise<Standing> {
  const standing = await roster.standing(agent);
  if (agent.card) return standing;
  const entries = await roster.entries();
  const entry = entries.find((each) => isAt(each, agent)) ?? entries.find(({ name }) => name === agent.name);
  return { ...standing, entry: entry ?? null };
}

function isAt({ cardUrl, pin }: RosterEntry, agent: Agent): boolean {
  const [then, now] = [URL.parse(cardUrl ?? ""), URL.parse(agent.cardUrl ?? "")];
  if (!then || !now || then.port !== now.port || then.pathname !== now.pathname) return false;
  const hosts = [then.hostname, ...pin.addresses];
  return [now.hostname, ...(agent.advertisedAddresses ?? [])].some((host) => hosts.includes(host));
}

export function agentRow(agent: Agent, standing: Standing | null): AgentRow {
  const { card, cardUrl, address, service, signature, endpoints, problems } = agent;
  const advertised = service && joinHostPort(address ?? service.host, service.port);
  return {
    ...rowOf(agent, advertised ?? shortUrl(cardUrl ?? "")),
    state: stateOf(agent, standing),
    signature: signature.status,
    partlySigned: signature.unsigned.length > 0,
    bound: endpoints.some(({ bound }) => bound),
    silent: hasLeft(agent),
    summary: label(card ? tagsOf(card).join(", ") : `failed at ${problems[0]?.code}`),
    entryId: standing?.entry?.id ?? null,
  };
}

/** `matches` are the agents that the entry admits, or that resemble it. */
export function entryRow(entry: RosterEntry, matches: readonly AgentRow[]): EntryRow {
  const { pin, admittedAt } = entry;
  return { ...rowOf(entry, placeOf(entry)), presence: presenceOf(matches), pin: pin.kind, admittedAt };
}

function presenceOf(matches: readonly AgentRow[]): EntryRow["presence"] {
  if (matches.some(({ state }) => state === "admitted")) return "present";
  if (matches.some(({ state }) => state !== "unusable")) return "suspended";
  return matches.some(({ silent }) => !silent) ? "failing" : "away";
}

function rowOf({ id, name, card }: Agent | RosterEntry, place: string): Row {
  return {
    id,
    name: label(name),
    place: label(place.replace(/^https?:\/\//, "")),
    tags: tagsOf(card)
      .slice(0, MOST_TAGS)
      .map((tag) => label(tag).normalize().toLowerCase()),
    searchText: searchTextOf(name, card),
  };
}

function label(text: string): string {
  return text.slice(0, LONGEST_LABEL);
}

export function agentDetail(agent: Agent, standing: Standing | null, byKey: boolean): AgentDetail {
  const { service, ...facts } = agent;
  return {
    ...facts,
    revision: revisionOf(agent),
    state: stateOf(agent, standing),
    standing,
    changes: standing ? changesSinceApproval(standing) : [],
    byKey,
    advertisement: service && advertisementOf(service),
  };
}

/** Differs whenever admitting the agent would approve something else: another card, signer or address. */
export function revisionOf({ digest, signature, cardUrl, address, service, endpoints }: Agent): string {
  // Behind a certificate the address proves nothing and is not pinned, and DNS may give another each time.
  const addressMatters = endpoints.some((endpoint) => endpoint.address !== null || !endpoint.tls);
  const addresses = [address, ...(service?.addresses.map((each) => each.address) ?? [])];
  const places = addressMatters ? [...new Set(addresses)].sort() : [];
  return createHash("sha256")
    .update(JSON.stringify([digest, signature, cardUrl, places]))
    .digest("hex");
}

function stateOf({ card, admitted, signature }: Agent, standing: Standing | null): AgentState {
  if (!card) return "unusable";
  if (standing?.status === "admitted") return "admitted";
  if (admitted && signature.status === "verified") return "trusted";
  return standing?.status === "suspended" ? "suspended" : "unadmitted";
}

/** Descriptions come last, so that they are what a long card loses. */
function searchTextOf(name: string, card: AgentCard | null): string {
  const skills = card?.skills ?? [];
  const names = [name, card?.name ?? "", ...skills.flatMap(({ id, name, tags }) => [id, name, ...tags])].map(
    label,
  );
  const texts = [
    // The page looks for the starts of words, and "checkReturn" has two.
    ...names.flatMap((each) => [each, each.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")]),
    ...skills.map(({ description }) => description),
  ];
  return [...new Set(texts)].join("\n").slice(0, LONGEST_SEARCH_TEXT).normalize().toLowerCase();
}

function advertisementOf({ host, port, addresses, txt }: Service): AgentDetail["advertisement"] {
  return {
    host,
    port,
    addresses: addresses.map(({ address }) => address),
    txt: txtEntries(txt),
  };
}
