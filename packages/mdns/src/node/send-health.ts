import type { Link } from "../core/link.ts";
import type { MdnsError } from "../errors.ts";
import { codeOf, type Route } from "./sockets.ts";
import { routeError, sendDenied } from "./trouble.ts";

/** macOS refuses with the first, a firewall or a sandbox with the others. */
const DENIALS: readonly unknown[] = ["EHOSTUNREACH", "EPERM", "EACCES"];
const REMEMBERED_UNREACHABLE = 256;

interface Outcome extends Route {
  readonly error: Error | null;
}

export interface Review {
  readonly problems: readonly MdnsError[];
  /** Whether a route that was failing at the review before works again. */
  readonly hasRecovered: boolean;
}

const keyOf = ({ link, family }: Route): string => `${family} ${link}`;
const isDenial = (outcome: Outcome): boolean => DENIALS.includes(codeOf(outcome.error));

/** Remembers how the last multicast on each route went, to tell one bad interface from a general ban. */
export class SendHealth {
  readonly #outcomes = new Map<string, Outcome>();
  readonly #unreachable = new Set<string>();
  #failingAtReview = new Set<string>();

  /** Returns whether the route has just begun to fail. */
  record({ link, family }: Route, error: Error | null): boolean {
    const wasFailing = this.#isFailing({ link, family });
    this.#outcomes.set(keyOf({ link, family }), { link, family, error });
    return Boolean(error) && !wasFailing;
  }

  /** Returns whether a unicast has failed that neither the last one there nor a failing route explains. */
  recordUnicast(route: Route, address: string, error: Error | null): boolean {
    const key = `${route.link} ${address}`;
    if (!error) this.#unreachable.delete(key);
    if (!error || this.#isFailing(route) || this.#unreachable.has(key)) return false;
    if (this.#unreachable.size >= REMEMBERED_UNREACHABLE) this.#unreachable.clear();
    this.#unreachable.add(key);
    return true;
  }

  /** The routes to try before a review: those that fail, or all if a new refusal may be a general ban. */
  inDoubt(links: readonly Link[]): Route[] {
    const mayBeBan = [...this.#outcomes].some(
      ([key, last]) => isDenial(last) && !this.#failingAtReview.has(key),
    );
    return routesOf(links).filter((route) => mayBeBan || this.#isFailing(route));
  }

  /** What is wrong with the routes that still exist. A send on one that has vanished is bound to fail. */
  review(links: readonly Link[]): Review {
    const existing = new Set(routesOf(links).map(keyOf));
    for (const key of this.#outcomes.keys()) if (!existing.has(key)) this.#outcomes.delete(key);
    const tried = [...this.#outcomes.values()];
    const failing = tried.filter(({ error }) => error);
    const hasRecovered = tried.some((last) => !last.error && this.#failingAtReview.has(keyOf(last)));
    this.#failingAtReview = new Set(failing.map(keyOf));

    // A ban may spare loopback.
    const outward = tried.filter(({ link }) =>
      links.some(({ name, loopback }) => name === link && !loopback),
    );
    const telling = outward.length > 0 ? outward : tried;
    const denial = telling.every(({ error }) => error) && telling.find(isDenial);
    const problems = denial
      ? [sendDenied(denial.error)]
      : failing.map((last) => routeError("send-failed", last));
    return { problems, hasRecovered };
  }

  #isFailing(route: Route): boolean {
    return Boolean(this.#outcomes.get(keyOf(route))?.error);
  }
}

function routesOf(links: readonly Link[]): Route[] {
  return links.flatMap(({ name, families }) => families.map((family) => ({ link: name, family })));
}
