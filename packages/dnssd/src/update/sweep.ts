// What a pruner removes, and on what evidence. See `steps.ts` for the form.
import type { Name, ResourceRecord, SrvRecord } from "@earshot/dns-wire";
import { isTypeName, typeListName, typeText } from "../names.ts";
import { nameIsFree, removeSet, setHolds } from "./changes.ts";
import {
  erase,
  type Holding,
  hostRemovals,
  isRefused,
  readHolding,
  readSrv,
  targetsIn,
  tidyAfter,
  typeRelease,
  vacancyOf,
} from "./entries.ts";
import { isOn, ownerName } from "./owner.ts";
import { all, ask, commit, type Steps } from "./steps.ts";
import { BETWEEN_KNOCKS, LAST_CALL, WATCH_EVERY } from "./timing.ts";

/** What became of one service, host or type. */
export interface PruneFinding {
  readonly kind: "service" | "host" | "type";
  /** Such as `Wiki`, `www.example.com` or `_http._tcp`. */
  readonly name: string;
  /** A service's type. */
  readonly type?: string;
  /** Where a service that came under suspicion pointed. */
  readonly host?: string;
  readonly port?: number;
  /** In a dry run: it would have been. */
  readonly removed: boolean;
  /** Removed as `lapsed`, `refused` or `unused`. Kept as `leased`, `no-evidence` or `by-hand`. */
  readonly reason: "lapsed" | "refused" | "unused" | "leased" | "no-evidence" | "by-hand";
}

export interface SweepSettings {
  readonly domain: Name;
  readonly dryRun: boolean;
  /** The pruner's own machine. */
  readonly marks: readonly string[];
  readonly addresses: readonly string[];
}

type Suspect = Holding & { readonly srv: SrvRecord | undefined };

const isChild = (name: Name, parent: Name, depth: number): boolean =>
  name.labelCount === parent.labelCount + depth && name.endsWith(parent);
const distinct = (names: readonly Name[]): Name[] => [
  ...new Map(names.map((name) => [name.key, name])).values(),
];

export function* instancesOf(type: Name): Steps<Name[]> {
  return targetsIn(yield* ask("read", type, "PTR")).filter((target) => isChild(target, type, 1));
}

export class Sweep {
  /** Grows as the sweep goes on. */
  readonly findings: PruneFinding[] = [];
  /** How many owners are being given their last call. */
  awaited = 0;
  /** Whether the server gave the whole zone. Without that, a host that no service names cannot be found. */
  sawWholeZone = false;
  readonly #settings: SweepSettings;

  constructor(settings: SweepSettings) {
    this.#settings = settings;
  }

  *run(): Steps {
    const { domain } = this.#settings;
    const isType = (name: Name): boolean => isChild(name, domain, 2) && isTypeName(name);
    const isInstance = (name: Name): boolean => name.labelCount > 0 && isType(name.parent());
    const time = yield* primaryTime();
    const zone = yield* ask("transfer");
    this.sawWholeZone = zone !== undefined;
    const types = targetsIn(yield* ask("read", typeListName(domain), "PTR")).filter(isType);
    const papers = (zone ?? []).filter(
      ({ name }) => name.labelCount > 0 && name.equals(ownerName(name.parent())),
    );
    const owned = distinct(papers.map(({ name }) => name.parent())).filter((name) => name.endsWith(domain));
    const listed = zone
      ? targetsIn(zone.filter(({ name }) => isType(name)))
      : (yield* all(types.map(instancesOf))).flat();
    const instances = distinct([...listed, ...owned]).filter(isInstance);

    const suspects = (yield* all(instances.map((instance) => this.#examine(instance, time)))).flat();
    yield* this.#removeRefused(suspects.filter(({ owner }) => owner.expires === undefined));
    yield* this.#removeLapsed(suspects.filter(({ owner }) => owner.expires !== undefined));

    const known = new Set(owned.map(({ key }) => key));
    const inUse = new Set(
      papers.filter((each) => each.type === "PTR" && known.has(each.target.key)).map(({ name }) => name.key),
    );
    // Under a service label stand the instances of other domains.
    const strays = owned.filter(
      (name) => !inUse.has(ownerName(name).key) && !/\._(tcp|udp)\./.test(name.key),
    );
    yield* all(strays.map((host) => this.#removeIfStray(host)));
    const populated = new Set(instances.map((instance) => instance.parent().key));
    for (const type of types.filter(({ key }) => !populated.has(key))) {
      yield* this.#removeUnused("type", typeText(type), ...typeRelease(type));
    }
  }

  *#examine(instance: Name, time: number): Steps<Suspect[]> {
    const read = yield* readHolding(instance);
    if (read.owner !== undefined && (read.owner.expires ?? 0) <= time) {
      const suspect = { ...read, srv: yield* readSrv(instance) };
      if (read.owner.expires !== undefined || (yield* this.#isRefused(suspect))) return [suspect];
      this.#note(suspect, "no-evidence");
    } else this.#note({ instance }, read.owner ? "leased" : "by-hand");
    return [];
  }

  *#isRefused({ owner, srv }: Suspect): Steps<boolean> {
    const { marks, addresses } = this.#settings;
    // Docker gives every machine the same addresses.
    return srv !== undefined && (yield* isRefused(srv, isOn(owner, { marks }) ? [] : addresses));
  }

  *#removeRefused(suspects: readonly Suspect[]): Steps {
    if (suspects.length === 0) return;
    yield* ask("wait", BETWEEN_KNOCKS);
    const verdicts = yield* all(suspects.map((suspect) => this.#isRefused(suspect)));
    yield* all(
      suspects.map((each, index) => this.#settle(each, verdicts[index] && "refused", "no-evidence")),
    );
  }

  *#removeLapsed(suspects: readonly Suspect[]): Steps {
    if (suspects.length === 0) return;
    this.awaited = suspects.length;
    let time = 0;
    for (let waited = 0; waited < LAST_CALL; waited += WATCH_EVERY) {
      yield* ask("wait", WATCH_EVERY);
      time = yield* primaryTime();
    }
    this.awaited = 0;
    yield* all(
      suspects.map((each) => this.#settle(each, (each.owner.expires ?? 0) <= time && "lapsed", "leased")),
    );
  }

  /** The lease that was read is a prerequisite, so a renewal wins however late it comes. */
  *#settle(
    suspect: Suspect,
    charge: "lapsed" | "refused" | false | undefined,
    otherwise: "leased" | "no-evidence",
  ): Steps {
    const { dryRun } = this.#settings;
    const isRemoved = charge && (yield* dryRun ? commit(suspect.terms) : erase(suspect));
    this.#note(suspect, isRemoved ? charge : otherwise);
    if (charge && !dryRun) yield* tidyAfter(suspect);
  }

  /** Its last service has left it, or was deleted by hand. */
  *#removeIfStray(host: Name): Steps {
    const users = yield* ask("read", ownerName(host), "PTR");
    const terms =
      users.length > 0 ? [...users.map(setHolds), ...targetsIn(users).map(nameIsFree)] : vacancyOf(host);
    yield* this.#removeUnused("host", `${host}`, terms, [
      ...hostRemovals(host),
      removeSet(ownerName(host), "PTR"),
    ]);
  }

  *#removeUnused(
    kind: "host" | "type",
    name: string,
    terms: ResourceRecord[],
    changes: ResourceRecord[],
  ): Steps {
    if (yield* commit(terms, this.#settings.dryRun ? [] : changes)) {
      this.findings.push({ kind, name, removed: true, reason: "unused" });
    }
  }

  #note(
    { instance, srv }: { instance: Name; srv?: SrvRecord | undefined },
    reason: PruneFinding["reason"],
  ): void {
    this.findings.push({
      kind: "service",
      name: instance.labelText(0),
      type: typeText(instance.parent()),
      ...(srv && { host: `${srv.target}`, port: srv.port }),
      removed: reason === "lapsed" || reason === "refused",
      reason,
    });
  }
}

/** An empty update shows that the primary takes updates, and its reply tells the time. */
function* primaryTime(): Steps<number> {
  yield* commit([]);
  return yield* ask("time");
}
