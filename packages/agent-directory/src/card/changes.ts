import type { AgentCard } from "@earshot/agent-card";
import { redact } from "@earshot/async-primitives";
import type { Change } from "../agent.ts";
import type { IndexEntry } from "../sources/hit.ts";
import { type Difference, differencesBetween } from "./differences.ts";

type IndexedInterface = NonNullable<IndexEntry["interfaces"]>[number];

/** What `describe` tells of an interface, by its names in 1.0 and in 0.3. */
const DESCRIBED = ["url", "protocolBinding", "protocolVersion", "transport", "preferredTransport"];

/** How a card differs from what a catalog says of it. */
export function driftBetween(indexed: IndexEntry, card: AgentCard): Change[] {
  const said = (indexed.interfaces ?? []).map(withPlainUrl);
  const offered = card.supportedInterfaces.map(withPlainUrl);
  const missing = said.filter((one) => !offered.some((other) => fits(one, other)));
  const unlisted = offered.filter((other) => !said.some((one) => fits(one, other)));
  return [
    ...describedChanges(indexed, card),
    ...(missing.length > 0 ? change("interfaces", missing.map(describe), unlisted.map(describe)) : []),
  ];
}

/** A summary of how a card differs from the one that was approved. `served` are the differences as received. */
export function changesBetween(
  approved: AgentCard,
  card: AgentCard,
  served: readonly Difference[],
): Change[] {
  const changes = [
    ...describedChanges(approved, card),
    ...change(
      "interfaces",
      approved.supportedInterfaces.map(describe),
      card.supportedInterfaces.map(describe),
    ),
  ];
  const others = [...differencesBetween(approved, card), ...served]
    .filter((difference) => !changes.some(({ field }) => field === fieldOf(difference)))
    .map(({ path }) => String(path[0]));
  return [...changes, ...change("card", [], others)];
}

/** The field of the change that would tell of a difference. */
function fieldOf({ kind, path: [member, , inner] }: Difference): Change["field"] | undefined {
  if (kind === "order") return undefined;
  if (member === "name" || member === "version") return member;
  if (member === "skills") return inner === undefined ? "skills" : inner === "tags" ? "tags" : undefined;
  const isListed = member === "supportedInterfaces" || member === "additionalInterfaces";
  return DESCRIBED.includes(String(isListed ? (inner ?? "url") : member)) ? "interfaces" : undefined;
}

function describedChanges({ name, version, skills }: IndexEntry, card: AgentCard): Change[] {
  const ids = (list: NonNullable<typeof skills>): string[] => list.map(({ id }) => id);
  const tags = (list: NonNullable<typeof skills>): string[] =>
    list.flatMap((skill) => skill.tags ?? []).map((tag) => tag.toLowerCase());
  return [
    ...(name === undefined ? [] : change("name", [name], [card.name])),
    ...(version === undefined ? [] : change("version", [version], [card.version])),
    ...(skills ? change("skills", ids(skills), ids(card.skills)) : []),
    ...(skills?.every((skill) => skill.tags) ? change("tags", tags(skills), tags(card.skills)) : []),
  ];
}

/** One change, or none when the two hold the same values. */
export function change(
  field: Change["field"],
  before: readonly string[],
  after: readonly string[],
): Change[] {
  const [then, now] = [new Set(before), new Set(after)];
  const removed = [...then].filter((value) => !now.has(value));
  const added = [...now].filter((value) => !then.has(value));
  return removed.length + added.length > 0 ? [{ field, removed, added }] : [];
}

type Comparable<Interface> = Interface & { readonly plainUrl: string };

function withPlainUrl<Interface extends IndexedInterface>(given: Interface): Comparable<Interface> {
  return { ...given, plainUrl: (URL.parse(given.url)?.href ?? given.url).replace(/\/$/, "") };
}

function fits(said: Comparable<IndexedInterface>, is: Comparable<Required<IndexedInterface>>): boolean {
  return (
    said.plainUrl === is.plainUrl &&
    (!said.protocolBinding || said.protocolBinding.toUpperCase() === is.protocolBinding.toUpperCase()) &&
    (!said.protocolVersion || `${said.protocolVersion}.`.startsWith(`${is.protocolVersion}.`))
  );
}

function describe({ protocolBinding, protocolVersion, url }: IndexedInterface): string {
  return [protocolBinding, protocolVersion, redact(url)].filter(Boolean).join(" ");
}

export function summarise(changes: readonly Change[]): string {
  return changes.flatMap(({ field, added }) => (field === "card" ? added : field)).join(", ");
}
