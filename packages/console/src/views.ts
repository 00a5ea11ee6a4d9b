import { createHash } from "node:crypto";
import type { Agent, AgentCard, RosterEntry, Service } from "@earshot/a2a-profile";
import { sharesHome } from "@earshot/a2a-profile";
import { joinHostPort, txtEntries } from "@earshot/async-primitives";
import { changesSinceApproval } from "./changes.ts";
import { shortUrl, tagsOf } from "./describe.ts";
import type { Look } from "./look.ts";
import type { AgentDetail, AgentRow, AgentState, EntryRow, Row } from "./protocol.ts";
import { placeOf } from "./roster-entries.ts";

/** A card may be a megabyte, and every row goes to the page. */
const LONGEST_LABEL = 200;
const LONGEST_SEARCH_TEXT = 8000;
const MOST_TAGS = 500;

export function agentRow(look: Look): AgentRow {
  const { agent, name, standing, absence } = look;
  const { id, card, cardUrl, address, service, signature, endpoints, problems, admitted } = agent;
  const advertised = service && joinHostPort(address ?? service.host, service.port);
  return {
    ...rowOf({ id, name, card }, advertised ?? shortUrl(cardUrl ?? "")),
    state: absence ? "away" : stateOf(look, admitted && signature.status === "verified"),
    signature: card && signature.status,
    partlySigned: signature.unsigned.length > 0,
    bound: endpoints.some(({ bound }) => bound),
    summary: label(card ? tagsOf(card).join(", ") : `failed at ${problems[0]?.code}`),
    entryId: standing?.entry?.id ?? null,
    claim: claimOf(look),
  };
}

function claimOf({ agent, standing, absence }: Look): AgentRow["claim"] {
  if (!standing?.entry || absence) return 0;
  if (standing.status === "admitted") return 2;
  return !agent.card || sharesHome(standing.entry, agent) ? 1 : 0;
}

/** `matches` are the agents that the entry admits, or that resemble it. */
export function entryRow(entry: RosterEntry, matches: readonly AgentRow[]): EntryRow {
  const { pin, card, admittedAt } = entry;
  const approved = pin.kind === "key" ? "verified" : card.signatures?.length ? "unknown-key" : "unsigned";
  return {
    ...rowOf(entry, placeOf(entry)),
    presence: presenceOf(matches),
    signature: matches.find(({ state }) => state === "admitted")?.signature ?? approved,
    pin: pin.kind,
    admittedAt,
  };
}

/** An entry is as its own agent is. A lookalike speaks for it only while that is away. */
function presenceOf(matches: readonly AgentRow[]): EntryRow["presence"] {
  const [closest] = matches.filter(({ state }) => state !== "away").sort((a, b) => b.claim - a.claim);
  if (!closest) return "away";
  if (closest.state === "admitted") return "present";
  if (closest.state === "unusable") return "failing";
  return closest.state === "checking" ? "checking" : "suspended";
}

function rowOf(
  { id, name, card }: Pick<Agent, "id" | "name" | "card">,
  place: string,
): Omit<Row, "signature"> {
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

export function agentDetail(look: Look, byKey: boolean): AgentDetail {
  const { agent, name, standing, absence, doubt } = look;
  const { service, ...facts } = agent;
  return {
    ...facts,
    name,
    revision: revisionOf(agent),
    state: stateOf(look, byKey),
    standing,
    claim: claimOf(look),
    absence,
    changes: standing && doubt !== "checking" ? changesSinceApproval(standing) : [],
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

function stateOf({ agent, standing, doubt }: Look, byKey: boolean): AgentState {
  if (agent.card && standing?.status === "admitted") return "admitted";
  if (doubt === "checking") return "checking";
  if (!agent.card) return "unusable";
  if (byKey) return "trusted";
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
