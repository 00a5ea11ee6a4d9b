// One name holds about 1,700 instances, so a fleet spreads over the domains that another lists (RFC 6763 11).
import { AgentError } from "@earshot/agent-directory";
import { deferred } from "@earshot/async-primitives";
import { browse, type browseDomains } from "@earshot/dnssd";
import type { Hit, SourceContext } from "../agent.ts";
import { AGENT_TYPE } from "../txt.ts";
import { followServices } from "./link.ts";

/** Each has its own queries and memory. Their lists are not followed in turn, so there are no loops. */
const MOST_DOMAINS = 32;

export class ListedDomains {
  readonly #parent: string;
  readonly #servers: readonly string[] | undefined;
  readonly #context: SourceContext;
  readonly #followed = new Map<string, { readonly ready: Promise<void>; stop(): void }>();
  #isOverfull = false;

  constructor(parent: string, servers: readonly string[] | undefined, context: SourceContext) {
    this.#parent = parent;
    this.#servers = servers;
    this.#context = context;
  }

  /** Goes on until the list closes. `onReady` is called once the first domains have been read. */
  async follow(list: ReturnType<typeof browseDomains>, onReady: () => void): Promise<void> {
    await list.ready();
    this.#keepTo(list.snapshot());
    void Promise.all([...this.#followed.values()].map(({ ready }) => ready)).then(onReady);
    try {
      for await (const { type } of list) {
        if (type === "removed" || !this.#isOverfull) this.#keepTo(list.snapshot());
      }
    } finally {
      this.#keepTo([]);
    }
  }

  #keepTo(listed: readonly string[]): void {
    // A zone must not send us to the link.
    const domains = listed
      .map((domain) => domain.toLowerCase())
      .filter((domain) => domain !== this.#parent && !/(^|\.)local$/.test(domain));
    if (domains.length > MOST_DOMAINS && !this.#isOverfull) {
      const message = `It lists ${domains.length} domains, and only ${MOST_DOMAINS} are followed.`;
      this.#context.report(new AgentError("too-large", message));
    }
    this.#isOverfull = domains.length > MOST_DOMAINS;
    const wanted = domains.slice(0, MOST_DOMAINS);
    for (const [domain, { stop }] of this.#followed) {
      if (!wanted.includes(domain) && this.#followed.delete(domain)) stop();
    }
    for (const domain of wanted) if (!this.#followed.has(domain)) this.#open(domain);
  }

  #open(domain: string): void {
    const context = this.#context;
    const [ready, stopped, ids] = [deferred(), new AbortController(), new Set<string>()];
    // A service's id is unique only within its list.
    const put = (hit: Hit): void => {
      if (stopped.signal.aborted) return;
      ids.add(hit.id);
      context.put({ ...hit, id: `${domain} ${hit.id}` });
    };
    const remove: SourceContext["remove"] = (id, reason) => {
      if (ids.delete(id)) context.remove(`${domain} ${id}`, reason);
    };
    const run = async (): Promise<void> => {
      const services = browse(AGENT_TYPE, { domain, servers: this.#servers, onError: context.report });
      const list = (hits: Iterable<Hit>): void => [...hits].forEach(put);
      const part = { signal: stopped.signal, put, remove, list, ready: () => ready.resolve() };
      await followServices(services, { ...context, ...part });
    };
    void run().catch(context.report).finally(ready.resolve);
    this.#followed.set(domain, {
      ready: ready.promise,
      stop() {
        stopped.abort();
        for (const id of ids) remove(id);
      },
    });
  }
}
