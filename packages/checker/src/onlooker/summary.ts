// What a link's packets add up to, in bounded memory.

import type { NumberedPacket } from "@earshot/capture";
import type { CheckSummary } from "../check.ts";
import { entriesOf, isInstanceName, namesIn, serviceTypeOf } from "../names.ts";
import { Breaches } from "./breaches.ts";
import type { Conflict } from "./conflicts.ts";

/** Of each list. Packets that would add to a full one still count in the totals. */
export const MOST_ROWS = 10_000;
const MOST_NUMBERS = 20;
const MOST_TEXTS = 8;

interface Load {
  packets: number;
  bytes: number;
}

/** How many packets show something, and the first few by number. */
export interface Evidence {
  count: number;
  packets: number[];
}

export interface Report extends Load {
  /** The times of the earliest and the latest packet. */
  readonly start: number | null;
  readonly end: number | null;
  readonly services: {
    name: string;
    type: string;
    host: string | null;
    port: number | null;
    withdrawn: boolean;
  }[];
  readonly hosts: (Load & { address: string; name: string | null; queries: number })[];
  readonly types: (Load & { type: string })[];
  readonly fights: (Evidence & { name: string; hosts: string[] })[];
  readonly broken: (Evidence & CheckSummary & { host: string; seen: string[] })[];
  /** Whether a list was full. */
  readonly partial: boolean;
}

type Rows<List extends "services" | "hosts" | "types" | "fights" | "broken"> = Map<
  string,
  Report[List][number]
>;

export class Summary {
  readonly #breaches = new Breaches();
  readonly #total: Load = { packets: 0, bytes: 0 };
  readonly #services: Rows<"services"> = new Map();
  readonly #hosts: Rows<"hosts"> = new Map();
  readonly #types: Rows<"types"> = new Map();
  readonly #fights: Rows<"fights"> = new Map();
  readonly #broken: Rows<"broken"> = new Map();
  #start: number | null = null;
  #end: number | null = null;
  #isPartial = false;

  add(packet: NumberedPacket, conflicts: readonly Conflict[]): void {
    const { address } = packet.from;
    this.#start = Math.min(this.#start ?? packet.time, packet.time);
    this.#end = Math.max(this.#end ?? packet.time, packet.time);
    this.#addLoad(packet);
    if (packet.message.response) this.#addServices(packet);
    for (const { name, rival, number } of conflicts) {
      const fight = this.#row(this.#fights, name.key, () => ({
        name: name.toString(),
        hosts: [],
        count: 0,
        packets: [],
      }));
      addTexts(fight.hosts, [rival, address]);
      addEvidence(fight, [number, packet.number]);
    }
    for (const { rule: check, seen, numbers } of this.#breaches.in(packet)) {
      const { id, rule, level, expected } = check;
      const breach = this.#row(this.#broken, `${address} ${id}`, () => ({
        host: address,
        id,
        rule,
        level,
        expected,
        seen: [],
        count: 0,
        packets: [],
      }));
      addTexts(breach.seen, seen);
      addEvidence(breach, numbers);
    }
  }

  /** Hosts and types come noisiest first, and broken rules MUST first. */
  report(): Report {
    const noisiest = <Row extends Load>(rows: Map<string, Row>): Row[] =>
      [...rows.values()].sort((a, b) => b.packets - a.packets || b.bytes - a.bytes);
    return {
      ...this.#total,
      start: this.#start,
      end: this.#end,
      services: [...this.#services.values()].sort(
        (a, b) => a.type.localeCompare(b.type) || a.name.localeCompare(b.name),
      ),
      hosts: noisiest(this.#hosts),
      types: noisiest(this.#types),
      fights: [...this.#fights.values()],
      broken: [...this.#broken.values()].sort(
        (a, b) => a.level.localeCompare(b.level) || a.host.localeCompare(b.host),
      ),
      partial: this.#isPartial,
    };
  }

  #addLoad({ from: { address }, message, bytes, missing }: NumberedPacket): void {
    const host = this.#row(this.#hosts, address, () => ({
      address,
      name: null,
      packets: 0,
      bytes: 0,
      queries: 0,
    }));
    if (!message.response) host.queries++;
    const loads = new Set<Load>([this.#total, host]);
    for (const entry of entriesOf(message)) {
      if (message.response && "address" in entry && entry.address === address)
        host.name = entry.name.toString();
      const type = namesIn(entry).map(serviceTypeOf).findLast(Boolean);
      if (type) loads.add(this.#row(this.#types, type, () => ({ type, packets: 0, bytes: 0 })));
    }
    for (const load of loads) {
      load.packets++;
      load.bytes += bytes.length + missing;
    }
  }

  #addServices({ message }: NumberedPacket): void {
    for (const record of [...message.answers, ...message.additionals]) {
      const instance =
        record.type === "PTR" ? record.target : record.type === "SRV" ? record.name : undefined;
      if (instance === undefined || !isInstanceName(instance)) continue;
      const service = this.#row(this.#services, instance.key, () => ({
        name: instance.labelText(0),
        type: serviceTypeOf(instance) as string,
        host: null,
        port: null,
        withdrawn: false,
      }));
      // A subtype's goodbye leaves the service standing.
      if (record.ttl > 0 || record.name.labelCount <= instance.labelCount)
        service.withdrawn = record.ttl === 0;
      if (record.type === "SRV") [service.host, service.port] = [record.target.toString(), record.port];
    }
  }

  /** A row for which there is no room is made all the same, and forgotten. */
  #row<Row>(rows: Map<string, Row>, key: string, make: () => NoInfer<Row>): Row {
    const known = rows.get(key);
    if (known) return known;
    const row = make();
    if (rows.size < MOST_ROWS) rows.set(key, row);
    else this.#isPartial = true;
    return row;
  }
}

function addTexts(kept: string[], texts: readonly string[]): void {
  for (const text of texts) if (kept.length < MOST_TEXTS && !kept.includes(text)) kept.push(text);
}

function addEvidence(evidence: Evidence, numbers: readonly number[]): void {
  evidence.count++;
  if (evidence.packets.length >= MOST_NUMBERS) return;
  evidence.packets = [...new Set([...evidence.packets, ...numbers])]
    .sort((a, b) => a - b)
    .slice(0, MOST_NUMBERS);
}
