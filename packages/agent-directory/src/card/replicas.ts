// One bad replica behind a name must not decide for the others.
import type { Route } from "../http/route.ts";

const MOST_ASKED = 4;

/** Asks a name's addresses, `last` first, until one gives something sound. Failing that, what the first gave stands. */
export async function fromAnyReplica<Found>(
  route: Route,
  last: string | undefined,
  fetchBy: (route: Route, onAnswer: (address: string) => void) => Promise<Found>,
  isSound: (found: Found) => Promise<boolean>,
): Promise<Found> {
  let left: readonly string[] | undefined;
  const narrowed: Route = {
    ...route,
    async addresses(host, signal) {
      left ??= (await route.addresses(host, signal)).toSorted(
        (a, b) => Number(b === last) - Number(a === last),
      );
      return left;
    },
  };
  let first: Promise<Found> | undefined;
  for (let asked = 0; asked < MOST_ASKED; asked++) {
    const answered = new Set<string>();
    const fetching = fetchBy(narrowed, (address) => answered.add(address));
    first ??= fetching;
    const [outcome] = await Promise.allSettled([fetching]);
    left = left?.filter((address) => !answered.has(address));
    const hasOthers = answered.size > 0 && left !== undefined && left.length > 0;
    if (outcome.status === "fulfilled" && (asked > 0 || hasOthers) && (await isSound(outcome.value)))
      return outcome.value;
    if (!hasOthers) break;
  }
  return await (first as Promise<Found>);
}
