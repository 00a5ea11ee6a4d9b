import type { Name, SrvRecord } from "@earshot/dns-wire";
import type { RecordEvent, RemovalReason } from "@earshot/mdns";
import type { RecordSource } from "../record-source.ts";
import { type HostFollower, type HostWatch, type HostWatches, onLink } from "./host-watches.ts";
import { type Strings, TxtSet } from "./txt-set.ts";

export interface Target {
  readonly srv: SrvRecord;
  readonly host: HostWatch;
  /** Drawn once, so that the choice by weight stands while the records do. */
  readonly lot: number;
}

export interface Resolved {
  readonly sighting: Sighting;
  readonly target: Target;
  readonly txts: readonly Strings[];
}

/** RFC 2782: the lowest priority, then by weight. Among equals the newest, which is replacing the others. */
function isPreferred(newer: Target, older: Target): boolean {
  if (newer.srv.priority !== older.srv.priority) return newer.srv.priority < older.srv.priority;
  return newer.lot >= older.lot;
}

/** What one link says about one instance. Its parts arrive in any order, and each that is missing is asked for. */
export class Sighting implements HostFollower {
  readonly link: string | null;
  /** The last heard is last. */
  targets: readonly Target[] = [];
  /** When an SRV or TXT record last arrived. */
  newsAt = 0;
  readonly changed: (reason?: RemovalReason) => void;
  readonly #source: RecordSource;
  readonly #hosts: HostWatches;
  readonly #stops: (() => void)[];
  readonly #txts: TxtSet;

  constructor(
    name: Name,
    link: string | null,
    source: RecordSource,
    hosts: HostWatches,
    changed: (reason?: RemovalReason) => void,
  ) {
    this.link = link;
    this.changed = changed;
    this.#source = source;
    this.#hosts = hosts;
    this.#txts = new TxtSet(source, changed);
    const hear = (event: RecordEvent): void => this.#hear(event);
    const scope = { ...onLink(link), onReorder: () => this.#reorder(name) };
    this.#stops = [source.listen(name, "SRV", hear, scope), source.listen(name, "TXT", hear, scope)];
  }

  /** What a client would use, once there is enough to connect. */
  resolve(): Resolved | undefined {
    let target: Target | undefined;
    for (const each of this.targets) {
      if (each.host.addresses.length > 0 && (target === undefined || isPreferred(each, target)))
        target = each;
    }
    if (target === undefined) return undefined;
    const txts = this.#txts.current();
    return txts && { sighting: this, target, txts };
  }

  get txts(): readonly Strings[] {
    return this.#txts.choose();
  }

  stop(): void {
    for (const stop of this.#stops) stop();
    for (const { host } of this.targets) this.#hosts.unfollow(host, this);
    this.#txts.stop();
  }

  #hear(event: RecordEvent): void {
    const { record } = event;
    if (event.type === "added") {
      this.newsAt = this.#source.clock.now();
      if (record.type === "TXT") this.#txts.add(record, this.newsAt);
      if (record.type === "SRV") this.#addTarget(record);
      // The cache gives what it holds in the order of first hearing.
      if (this.targets.length > 1) this.#reorder(record.name);
      this.changed();
      return;
    }
    if (record.type === "TXT") this.#txts.remove(record);
    for (const { srv, host } of this.targets) if (srv === record) this.#hosts.unfollow(host, this);
    this.targets = this.targets.filter(({ srv }) => srv !== record);
    this.changed(event.reason);
  }

  #reorder(name: Name): void {
    const heardAt = new Map(
      this.#source.recall(name, onLink(this.link)).map((each) => [each.record, each.heardAt]),
    );
    const timeOf = ({ srv }: Target): number => heardAt.get(srv) ?? 0;
    this.targets = this.targets.toSorted((a, b) => timeOf(a) - timeOf(b));
    this.#txts.reconsider();
    this.changed();
  }

  #addTarget(srv: SrvRecord): void {
    // RFC 2782: the root as target says that there is no such service.
    if (srv.target.labelCount === 0) return;
    // The largest of these lots falls to each record in proportion to its weight.
    const lot = srv.weight === 0 ? 0 : this.#source.clock.random() ** (1 / srv.weight);
    this.targets = this.targets.concat({ srv, host: this.#hosts.follow(srv.target, this.link, this), lot });
  }
}
