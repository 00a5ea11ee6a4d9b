import type { Link } from "../core/link.ts";
import type { MdnsError } from "../errors.ts";
import type { Route } from "./socket-set.ts";
import { codeOf } from "./sockets.ts";
import { routeError, sendDenied } from "./trouble.ts";

/** macOS refuses with the first, a firewall or a sandbox with the others. */
const DENIALS: readonly unknown[] = ["EHOSTUNREACH", "EPERM", "EACCES"];

interface Outcome extends Route {
  readonly error: Error | null;
}

/** Remembers how the last multicast on each route went, to tell one bad interface from a general ban. */
export class SendHealth {
  readonly #outcomes = new Map<string, Outcome>();

  /** Returns whether the route has just begun to fail. */
  record({ link, family }: Route, error: Error | null): boolean {
    const key = `${family} ${link}`;
    const wasFailing = Boolean(this.#outcomes.get(key)?.error);
    this.#outcomes.set(key, { link, family, error });
    return Boolean(error) && !wasFailing;
  }

  /** What is wrong with the routes that still exist. A send on one that has vanished is bound to fail. */
  review(links: readonly Link[]): MdnsError[] {
    const exists = ({ link, family }: Route): boolean =>
      links.some(({ name, families }) => name === link && families.includes(family));
    for (const [key, outcome] of this.#outcomes) if (!exists(outcome)) this.#outcomes.delete(key);
    const tried = [...this.#outcomes.values()];
    // A ban may spare loopback.
    const outward = tried.filter(({ link }) =>
      links.some(({ name, loopback }) => name === link && !loopback),
    );
    const telling = outward.length > 0 ? outward : tried;
    const denial = telling.find(({ error }) => DENIALS.includes(codeOf(error)));
    if (denial && telling.every(({ error }) => error)) return [sendDenied(denial.error)];
    return tried.filter(({ error }) => error).map((failure) => routeError("send-failed", failure));
  }
}
