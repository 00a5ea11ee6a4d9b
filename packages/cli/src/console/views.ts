import { createHash } from "node:crypto";
import type { Agent, AgentCard, RosterEntry, Service, Standing } from "@earshot/a2a-profile";
import { shortUrl, tagsOf } from "../agents/describe.ts";
import { txtEntries } from "../listing/service-view.ts";
import { hostAndPort } from "../network.ts";
import type { AgentDetail, AgentRow, AgentState, EntryRow } from "./protocol.ts";

/** A card may be a megabyte, and every row goes to the page. */
const LONGEST_LABEL = 200;
const LONGEST_SEARCH_TEXT = 8000;

export function agentRow(agent: Agent, standing: Standing | null): AgentRow {
  const { id, name, card, cardUrl, address, service, signature, endpoints, problems } = agent;
  const advertised = service && hostAndPort(address ?? service.host, service.port);
  const place = advertised ?? shortUrl(cardUrl ?? "").replace(/^https?:\/\//, "");
  return {
    id,
    name: name.slice(0, LONGEST_LABEL),
    state: stateOf(agent, standing),
    signature: signature.status,
    partlySigned: signature.unsigned.length > 0,
    bound: endpoints.some(({ bound }) => bound),
    place: place.slice(0, LONGEST_LABEL),
    summary: (card ? tagsOf(card).join(", ") : `failed at ${problems[0]?.code}`).slice(0, LONGEST_LABEL),
    searchText: searchTextOf([name, place], card),
    entryId: standing?.entry?.id ?? null,
  };
}

/** `matches` are the agents that the entry admits, or that resemble it. */
export function entryRow(entry: RosterEntry, matches: readonly AgentRow[]): EntryRow {
  const { id, name, pin, admittedAt, card } = entry;
  const isPresent = matches.some(({ state }) => state === "admitted");
  return {
    id,
    name: name.slice(0, LONGEST_LABEL),
    presence: isPresent ? "present" : matches.length > 0 ? "suspended" : "away",
    pin: pin.kind,
    admittedAt,
    searchText: searchTextOf([id], card),
  };
}

export function agentDetail(agent: Agent, standing: Standing | null): AgentDetail {
  const { service, ...facts } = agent;
  return {
    ...facts,
    revision: revisionOf(agent),
    state: stateOf(agent, standing),
    standing,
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
function searchTextOf(labels: readonly string[], card: AgentCard | null): string {
  const skills = card?.skills ?? [];
  const texts = [
    ...[...labels, card?.name ?? ""].map((label) => label.slice(0, LONGEST_LABEL)),
    ...skills.flatMap(({ id, name, tags }) => [id, name, ...tags]),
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
