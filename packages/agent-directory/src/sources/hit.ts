import type { AgentCard, CardSource } from "@earshot/agent-card";
import { invalid } from "../arguments.ts";
import type { Problem } from "../errors.ts";
import type { ScopedAddress } from "../http/addresses.ts";
import { fieldsOf, listOf, textOf } from "./fields.ts";

/** What a source says of one agent: where its card is. It proves nothing. */
export type Hit<Service = unknown> = HitDetails & HitTarget<Service>;

type HitTarget<Service> =
  | {
      /** The agent's origin, or the URL of its card. */
      readonly url: string;
      /** Dialled in place of the URL's host. With `direct`, calls to that name go to them too. */
      readonly addresses?: readonly ScopedAddress[];
      /** The ports that are open at `addresses`. A call to any other goes to the URL's own. */
      readonly ports?: readonly number[];
      /** Other names by which the card may call the URL's host. One that ends in a dot may be followed by any domain. */
      readonly aliases?: readonly string[];
      readonly origin?: Origin<Service>;
    }
  /** The path of a card file, read again as a URL is fetched again. */
  | { readonly file: string }
  /** An embedded card. */
  | { readonly card: CardSource };

/** What every hit has, whatever it points to. */
export interface HitDetails {
  /** Unique within its source, and the same from run to run. */
  readonly id: string;
  /** Shown until there is a card. */
  readonly name?: string;
  /** The caller chose this place, so it may be on loopback. Leave it out for what a third party says. */
  readonly direct?: boolean;
  /** The place is withdrawn but still serves, so the conversations that live there may go on until the hit is removed. */
  readonly draining?: boolean;
  /** What a catalog says of the agent. It is compared with the card, and never matched against. */
  readonly indexed?: IndexEntry;
  /** Called when the agent stops answering, so that the source can check its hit. */
  reconfirm?(): void;
}

/** The advertisement that a hit was made from. */
export interface Origin<Service = unknown> {
  /** Becomes `agent.service`. */
  readonly service: Service;
  /** The card is fetched again when this changes. */
  readonly revision?: unknown;
  /** The host's name on its own link, for a server or a certificate that knows no other. */
  readonly linkName?: string | undefined;
  /** The URL may be the agent's rather than its card's. */
  readonly guessed?: boolean;
  /** Why there is nothing to fetch. */
  readonly fault?: Problem;
  /** What the advertiser should mend. */
  warnings?(card: AgentCard | null): readonly Problem[];
}

export type UrlHit = Extract<Hit, { url: string }>;

/** What a catalog says of an agent. Only what is present is compared with the card. */
export interface IndexEntry {
  readonly name?: string;
  readonly version?: string;
  readonly skills?: readonly { readonly id: string; readonly tags?: readonly string[] }[];
  /** Each must be on the card, which may have more. */
  readonly interfaces?: readonly {
    readonly url: string;
    readonly protocolBinding?: string;
    readonly protocolVersion?: string;
  }[];
}

/** Each is compared with every interface of the card. */
const MOST_INDEXED_INTERFACES = 32;

/** The addresses that a hit gives for its host. */
export function addressesIn(hit: Hit): readonly ScopedAddress[] | undefined {
  return "url" in hit ? hit.addresses : undefined;
}

/** Whether a hit's addresses are the word of the caller's own source, and so may stand behind a signed name. */
export function isVouched(hit: Hit): boolean {
  return "url" in hit && hit.direct === true && hit.addresses !== undefined && !hit.origin;
}

export function originOf(hit: Hit): Origin | undefined {
  return "url" in hit ? hit.origin : undefined;
}

/** Later steps run where no caller could receive an exception. */
export function checkedHit(hit: Hit): Hit {
  const { id, file, addresses = [] } = fieldsOf(hit);
  const whole =
    typeof id === "string" &&
    ["url", "file", "card"].filter((key) => key in hit).length === 1 &&
    (!("file" in hit) || typeof file === "string") &&
    Array.isArray(addresses) &&
    addresses.every((each) => typeof each?.address === "string");
  if (!whole) throw invalid("A hit needs an id, and just one target, such as url, file or card.");
  return hit.indexed ? { ...hit, indexed: readIndex(hit.indexed) } : hit;
}

/** An adapter may pass on whatever its catalog sent. */
function readIndex(indexed: unknown): IndexEntry {
  const { name, version, skills, interfaces } = fieldsOf(indexed);
  return {
    name: textOf(name),
    version: textOf(version),
    skills: skillsOf(skills),
    interfaces: listOf(interfaces).slice(0, MOST_INDEXED_INTERFACES).flatMap(readInterface),
  };
}

/** Catalogs keep A2A's own shape for skills. */
export function skillsOf(skills: unknown): IndexEntry["skills"] {
  if (!Array.isArray(skills)) return undefined;
  return skills.map(fieldsOf).flatMap(({ id, tags }) => {
    const texts = Array.isArray(tags) ? tags.filter((tag) => typeof tag === "string") : undefined;
    return typeof id === "string" ? [{ id, tags: texts }] : [];
  });
}

function readInterface(entry: unknown): NonNullable<IndexEntry["interfaces"]> {
  const { url, protocolBinding, protocolVersion } = fieldsOf(entry);
  if (typeof url !== "string") return [];
  return [{ url, protocolBinding: textOf(protocolBinding), protocolVersion: textOf(protocolVersion) }];
}
