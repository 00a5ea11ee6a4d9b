// Checks on sources and on what they give. Later steps run where no caller could receive an exception.
import type { Service } from "@earshot/dnssd";
import { invalid, positive } from "../arguments.ts";
import { fieldsOf, listOf, textOf } from "../sources/fields.ts";
import type { Hit, IndexEntry, Source } from "../sources/source.ts";

const TARGETS = ["url", "file", "card", "service"];
/** Each is compared with every interface of the card. */
const MOST_INDEXED_INTERFACES = 32;

export function checkSource(source: Source): Source {
  if (typeof source?.run !== "function" || typeof source.strategy !== "string") {
    throw invalid("A source needs `strategy` and `run`. Call a factory, as in localLink().");
  }
  if (source.refresh !== undefined) positive("A source's refresh", source.refresh);
  if (source.timeout !== undefined) positive("A source's timeout", source.timeout);
  return source;
}

export function isService(value: unknown): value is Service {
  const { name, host, addresses, txt } = fieldsOf(value);
  return (
    typeof name === "string" && typeof host === "string" && Array.isArray(addresses) && txt !== undefined
  );
}

export function checkedHit(hit: Hit): Hit {
  const whole =
    typeof hit?.id === "string" &&
    TARGETS.filter((key) => key in hit).length === 1 &&
    (!("file" in hit) || typeof hit.file === "string") &&
    (!("service" in hit) || isService(hit.service));
  if (!whole) throw invalid("A hit needs an id, and one of url, file, card and service.");
  return hit.indexed ? { ...hit, indexed: readIndex(hit.indexed) } : hit;
}

/** An adapter may pass on whatever its catalog sent. */
function readIndex(indexed: unknown): IndexEntry {
  const { name, version, skills, interfaces } = fieldsOf(indexed);
  return {
    name: textOf(name),
    version: textOf(version),
    skills: Array.isArray(skills) ? skills.flatMap(readSkill) : undefined,
    interfaces: listOf(interfaces).slice(0, MOST_INDEXED_INTERFACES).flatMap(readInterface),
  };
}

function readSkill(skill: unknown): NonNullable<IndexEntry["skills"]> {
  const { id, tags } = fieldsOf(skill);
  if (typeof id !== "string") return [];
  return [{ id, tags: Array.isArray(tags) ? tags.filter((tag) => typeof tag === "string") : undefined }];
}

function readInterface(entry: unknown): NonNullable<IndexEntry["interfaces"]> {
  const { url, protocolBinding, protocolVersion } = fieldsOf(entry);
  if (typeof url !== "string") return [];
  return [{ url, protocolBinding: textOf(protocolBinding), protocolVersion: textOf(protocolVersion) }];
}
