import { abortable, deferred } from "@earshot/async-primitives";
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import { followAliases } from "./aliases.ts";
import { claimsWholeSet, type QuestionType } from "./core/records.ts";
import type { HeardRecord, RecordEvent } from "./core/watch.ts";
import type { AskOptions, ListenOptions, Mdns } from "./mdns.ts";

const DEFAULT_TIMEOUT = 3000;

/** The rest of a unique answer, from the other family or another link, is close behind the first part. */
const LINGER = 30;

/** Listens until the name's owner has answered or the time is up, and returns what stands then. */
export async function gather(
  mdns: Mdns,
  name: Name,
  types: readonly QuestionType[],
  options: AskOptions,
  { hints, forHost }: Pick<ListenOptions, "hints"> & { forHost?: true } = {},
): Promise<HeardRecord[]> {
  const { timeout = DEFAULT_TIMEOUT, signal, interfaces, anyDomain } = options;
  await mdns.ready({ signal, interfaces });
  const heard = new Map<ResourceRecord, HeardRecord>();
  const done = deferred();
  const stops: (() => void)[] = [];
  let linger = 0;
  try {
    const hear = ({ type: change, ...answer }: RecordEvent): void => {
      const { record } = answer;
      if (change === "removed") return void heard.delete(record);
      heard.set(record, answer);
      // A hint cannot say that it is the whole answer, so hints are asked for only where that goes without saying.
      if (hints || claimsWholeSet(record)) stops.push(mdns.clock.after(linger, done.resolve));
    };
    for (const type of types) {
      const listen = (asked: Name, listener: typeof hear, link?: string | null): (() => void) => {
        const scope = link ? { interfaces: [link], anyDomain: true } : { interfaces, anyDomain };
        return mdns.listen(asked, type, listener, { ...scope, hints, onClose: done.reject });
      };
      stops.push(forHost ? followAliases(listen, name, hear) : listen(name, hear));
    }
    // What the cache holds arrives before any time has passed, and is whole.
    stops.push(mdns.clock.after(0, () => (linger = LINGER)));
    if (timeout < Number.POSITIVE_INFINITY) stops.push(mdns.clock.after(timeout, done.resolve));
    await abortable(done.promise, signal);
    return [...heard.values()];
  } finally {
    for (const stop of stops) stop();
  }
}
