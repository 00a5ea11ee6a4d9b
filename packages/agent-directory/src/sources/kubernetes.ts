import { abortable, backOff, deferred } from "@earshot/async-primitives";
import { checkEveryOption, invalid } from "../arguments.ts";
import { AgentError } from "../errors.ts";
import { CARD_PATH } from "../location.ts";
import { fieldsOf, textOf } from "./fields.ts";
import type { Hit } from "./hit.ts";
import { type ClusterOptions, EVERY_NAMESPACE, SliceApi } from "./kubernetes-api.ts";
import { type CardLocation, hitsOf, isPort, readSlice, type Slice } from "./kubernetes-slices.ts";
import type { Source, SourceContext } from "./source.ts";

/** Which Services are agents, and where their pods serve the card. */
export interface KubernetesOptions extends ClusterOptions {
  /** As for `kubectl get endpointslices -l`. A slice has the labels of its Service. */
  readonly labelSelector: string;
  /** The card's port: its name in the Service, or its number on the pod. The default is the only one, or `a2a`, `https` or `http`. */
  readonly port?: string | number;
  /** Default `/.well-known/agent-card.json`. */
  readonly cardPath?: string;
}

const KINDS = {
  labelSelector: "string",
  namespace: "string",
  port: "other",
  cardPath: "string",
  server: "location",
  token: "other",
  ca: "other",
} as const;
/** The least time from one list or watch to the next, so that a server which ends each at once is not flooded. */
const SPACING = 500;
/** A watch lasts from this to twice this, so that callers which started together drift apart. */
const WATCH_SECONDS = 120;
/** A deploy goes on as soon as the API server is back, so waits stop growing here, at 4 to 8 s. */
const MOST_DOUBLINGS = 3;
const EXPIRED = 410;
const FORBIDDEN = 403;

/**
 * The ready pods of the Services that have a label. Those with one card are one agent, over which calls are spread.
 *
 * @example
 * discover({ sources: [kubernetes({ labelSelector: "a2a=true" })], admit: signedBy(keys) });
 */
export function kubernetes(options: KubernetesOptions): Source {
  checkEveryOption("kubernetes", options, KINDS, () => "refuse");
  const { labelSelector, port, cardPath = CARD_PATH } = options;
  if (!labelSelector?.trim())
    throw invalid(
      'kubernetes() needs a labelSelector, such as "a2a=true". Every pod that it selects is asked for a card.',
    );
  if (port !== undefined && !isPort(port) && !textOf(port))
    throw invalid("port must be a port's name, or a number from 1 to 65535.");
  if (!cardPath.startsWith("/")) throw invalid('cardPath must begin with "/".');
  const api = new SliceApi(labelSelector, options);
  const location = {
    // A name has a letter, so digits are a number from the environment.
    port: typeof port === "string" && /^\d+$/.test(port) ? Number(port) : port,
    cardPath,
    isOneNamespace: api.namespace !== EVERY_NAMESPACE,
  };
  return {
    strategy: "kubernetes",
    name: `kubernetes ${api.server} ${api.namespace} ${labelSelector}`,
    refresh: SPACING,
    async run(context) {
      const services = new Services(context);
      const slices: Slice[] = [];
      const version = await api.list((slice) => slices.push(readSlice(slice, location)), context.signal);
      services.list(slices);
      context.ready();
      await follow(api, version, services, location, context);
    },
  };
}

/** Watches from a version on. Returns when the slices should be listed again. */
async function follow(
  api: SliceApi,
  listed: string,
  services: Services,
  location: CardLocation,
  { clock, signal, report }: SourceContext,
): Promise<void> {
  for (let version = listed, failures = 0; ; ) {
    let notBefore = clock.now() + SPACING;
    try {
      const events = await api.watch(version, Math.round(WATCH_SECONDS * (1 + clock.random())), signal);
      // The server may have come back from a backup.
      if (failures > 0) return;
      for await (const { type, object } of events) {
        if (type === "ADDED" || type === "MODIFIED") services.put(readSlice(object, location));
        else if (type === "DELETED") services.remove(readSlice(object, location));
        // That is all that a bookmark has.
        version = textOf(fieldsOf(object.metadata).resourceVersion) ?? version;
      }
    } catch (error) {
      const { status, retryAfter = 0 } = Object(error);
      if (status === EXPIRED) return;
      // Whoever may list and not watch still gets a list with each new run.
      if (status === FORBIDDEN || signal.aborted) throw error;
      report(error);
      notBefore =
        clock.now() + Math.max(backOff(Math.min(++failures, MOST_DOUBLINGS), clock.random(), 1), retryAfter);
    }
    const { promise, resolve } = deferred();
    await abortable(promise, signal).finally(clock.after(notBefore - clock.now(), resolve));
  }
}

/** The slices of one run by their Service, and the hits that were given for each. */
class Services {
  readonly #context: SourceContext;
  readonly #slices = new Map<string, Slice>();
  readonly #services = new Map<string, { readonly slices: Set<Slice>; given: Map<string, string> }>();

  constructor(context: SourceContext) {
    this.#context = context;
  }

  list(slices: readonly Slice[]): void {
    for (const slice of slices) this.#replace(slice.name, slice);
    this.#context.list([...this.#services.keys()].flatMap((name) => this.#changes(name).changed));
  }

  put(slice: Slice): void {
    this.#update(this.#replace(slice.name, slice));
  }

  remove({ name }: Slice): void {
    this.#update(this.#replace(name, undefined));
  }

  /** Returns the Services that it touches: two, if its label has changed. */
  #replace(name: string, slice: Slice | undefined): Set<string> {
    const before = this.#slices.get(name);
    if (before) this.#services.get(before.service)?.slices.delete(before);
    this.#slices.delete(name);
    if (slice) {
      const service = this.#services.get(slice.service) ?? { slices: new Set(), given: new Map() };
      service.slices.add(slice);
      this.#services.set(slice.service, service);
      this.#slices.set(name, slice);
      if (slice.fault && slice.fault !== before?.fault)
        this.#context.report(new AgentError("bad-advertisement", slice.fault));
    }
    return new Set([before, slice].flatMap((each) => each?.service ?? []));
  }

  #update(names: Iterable<string>): void {
    for (const name of names) {
      const { changed, withdrawn } = this.#changes(name);
      for (const id of withdrawn) this.#context.remove(id);
      for (const hit of changed) this.#context.put(hit);
    }
  }

  #changes(name: string): { changed: Hit<never>[]; withdrawn: string[] } {
    const service = this.#services.get(name);
    if (!service) return { changed: [], withdrawn: [] };
    const [hits, before] = [hitsOf(service.slices), service.given];
    const given = new Map(Array.from(hits, ([id, hit]) => [id, JSON.stringify(hit)]));
    service.given = given;
    if (service.slices.size === 0) this.#services.delete(name);
    return {
      changed: [...hits.values()].filter(({ id }) => given.get(id) !== before.get(id)),
      withdrawn: [...before.keys()].filter((id) => !hits.has(id)),
    };
  }
}
