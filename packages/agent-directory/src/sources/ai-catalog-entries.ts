// What the entries of one AI Catalog say. It does no I/O.
import { quote } from "@earshot/async-primitives";
import { AgentError } from "../errors.ts";
import type { CatalogHit } from "./catalog.ts";
import { type Fields, fieldsOf, textOf } from "./fields.ts";

export const CARD_TYPE = "application/a2a-agent-card+json";
const CATALOG_TYPE = "application/ai-catalog+json";
const MAJOR_VERSION = 1;

export type Entry =
  | { readonly hit: CatalogHit }
  | { readonly id: string; readonly name: string; readonly catalog: URL | Fields; readonly base: URL }
  | { readonly fault: string };

/** Throws unless it is a catalog that we can read. */
export function entriesOf({ specVersion, entries }: Fields): Fields[] {
  if (Number.parseInt(textOf(specVersion) ?? "", 10) > MAJOR_VERSION) {
    const message = `The catalog has specVersion ${quote(String(specVersion))}, and only ${MAJOR_VERSION}.x can be read.`;
    throw new AgentError("source-failed", message);
  }
  if (Array.isArray(entries)) return entries.map(fieldsOf);
  throw new AgentError("not-json", "The document has no `entries`. Is it an ai-catalog.json?");
}

/**
 * The cards and catalogs among them, each in its latest version. An id begins with that of the catalog, so that
 * no nested catalog can take the place of another's entry.
 */
export function readEntries(entries: readonly Fields[], base: URL, parent: string): Entry[] {
  const latest = new Map<string, Fields>();
  for (const [index, entry] of entries.entries()) {
    const type = typeOf(entry);
    if (type !== CARD_TYPE && type !== CATALOG_TYPE) continue;
    const identifier = textOf(entry.identifier) ?? textOf(entry.url) ?? index;
    // Only versions make two entries one artifact.
    const id = parent + JSON.stringify([identifier, type === CARD_TYPE, !entry.version && textOf(entry.url)]);
    const other = latest.get(id);
    if (!other || isLater(entry, other)) latest.set(id, entry);
  }
  return Array.from(latest, ([id, entry]) => readEntry(id, entry, base));
}

/** ARD calls it `type`, and AI Catalog `mediaType`. */
function typeOf({ type, mediaType }: Fields): string | undefined {
  return (textOf(mediaType) ?? textOf(type))?.split(";")[0]?.trim().toLowerCase();
}

function readEntry(id: string, entry: Fields, base: URL): Entry {
  const name = textOf(entry.displayName) ?? textOf(entry.identifier) ?? "An entry without a name";
  const [link, data] = [
    textOf(entry.url),
    fieldsOf(entry.data) === entry.data ? fieldsOf(entry.data) : undefined,
  ];
  const url = link === undefined ? null : URL.parse(link, base.href);
  const target =
    data ?? (url && /^https?:$/.test(url.protocol) ? Object.assign(url, { hash: "" }) : undefined);
  if (!target || (data && link))
    return {
      fault: `The catalog's entry ${quote(name)} must have either an http or https \`url\`, or an object as \`data\`.`,
    };
  if (typeOf(entry) === CATALOG_TYPE) return { id, name, catalog: target, base };
  // A display name is the catalog's own, and need not be the card's.
  const details = { id, name, indexed: { version: textOf(entry.version) } };
  return { hit: target instanceof URL ? { ...details, url: target.href } : { ...details, card: target } };
}

/** By semantic version where both have one, and else by `updatedAt`. */
function isLater(a: Fields, b: Fields): boolean {
  const [ours, theirs] = [a, b].map(({ version }) =>
    /^v?(\d+(?:\.\d+)*)(?:-([^+]+))?/.exec(textOf(version) ?? ""),
  );
  const compare = (x = "", y = ""): number => x.localeCompare(y, "en", { numeric: true });
  // A release comes after its pre-releases.
  const order =
    ours &&
    theirs &&
    (compare(ours[1], theirs[1]) || Number(!ours[2]) - Number(!theirs[2]) || compare(ours[2], theirs[2]));
  return order ? order > 0 : Date.parse(textOf(a.updatedAt) ?? "") > Date.parse(textOf(b.updatedAt) ?? "");
}
