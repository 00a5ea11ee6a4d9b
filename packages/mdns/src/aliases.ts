import type { Name, ResourceRecord } from "@earshot/dns-wire";
import type { RecordEvent } from "./core/watch.ts";

/** Starts a question on one link, or on all that the caller uses, and returns the way to stop. */
type Listen = (name: Name, listener: (event: RecordEvent) => void, link?: string | null) => () => void;

/** The most CNAME records that one question follows, which also ends a loop. */
const MOST_ALIASES = 8;

/**
 * Listens for `name`, and in place of each CNAME passes on the answers for its target, from the link that it came on.
 *
 * @example
 * followAliases((name, listener) => mdns.listen(name, "A", listener), Name.parse("git.local"), console.log);
 */
export function followAliases(
  listen: Listen,
  name: Name,
  listener: (event: RecordEvent) => void,
): () => void {
  // Made only for an alias, since a browser comes here twice for each host.
  let followed: Map<ResourceRecord, Followed> | undefined;

  const unfollow = (alias: ResourceRecord, removal: RecordEvent): void => {
    const { stop, answers } = followed?.get(alias) ?? {};
    followed?.delete(alias);
    stop?.();
    for (const answer of answers?.values() ?? []) hear({ ...removal, record: answer });
  };
  const hear = (event: RecordEvent): void => {
    const { record } = event;
    if (record.type !== "CNAME") listener(event);
    else if (event.type === "added") follow(record, event.interface);
    else unfollow(record, event);
  };
  const follow = (record: ResourceRecord & { target: Name }, link: string | null): void => {
    followed ??= new Map();
    if (followed.has(record) || followed.size >= MOST_ALIASES) return;
    const answers = new Set<ResourceRecord>();
    const note = (answer: RecordEvent): void => {
      if (answer.type === "added") answers.add(answer.record);
      else answers.delete(answer.record);
      hear(answer);
    };
    followed.set(record, { answers, stop: listen(record.target, note, link) });
  };
  const stop = listen(name, hear);
  return () => {
    stop();
    for (const each of followed?.values() ?? []) each.stop();
  };
}

interface Followed {
  readonly answers: ReadonlySet<ResourceRecord>;
  readonly stop: () => void;
}
