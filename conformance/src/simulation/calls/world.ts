// The machines, the advertisements and the operator, and the truth about who may be called.
import type { Socket } from "node:net";
import { type Jwk, publicKeys } from "@earshot/agent-card";
import {
  type Admission,
  type AgentList,
  allOf,
  anyone,
  discover,
  type Hit,
  openRoster,
  type Policy,
  type Roster,
  type SourceContext,
  signedBy,
} from "@earshot/agent-directory";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { AgentProcess, BACKEND, keyPairs, SERVICE } from "./process.ts";
import { KEYS, MACHINES, type Plan, PORTS, type Scenario, type Step } from "./scenario.ts";
import { Wires } from "./wires.ts";

const PUBLIC_KEYS = keyPairs.map((key) => publicKeys(key).keys[0] as Jwk);

export interface Delivery {
  readonly process: AgentProcess;
  readonly method: string;
  readonly text: string | undefined;
  readonly at: number;
  /** Another run had that port before. */
  readonly hadPredecessor: boolean;
}

export class World {
  readonly network: VirtualNetwork;
  readonly wires = new Wires();
  readonly processes: AgentProcess[] = [];
  /** Every request but those for a card. */
  readonly deliveries: Delivery[] = [];
  /** By instance name, who was last heard to claim it. */
  readonly advertised = new Map<string, AgentProcess>();
  /** When each was last one that the policy admits, and those that have always been. */
  readonly admittedAt = new Map<AgentProcess, number>();
  readonly everRefused = new Set<AgentProcess>();
  readonly admission: Scenario["admission"];
  readonly #listeners = new Set<SourceContext>();
  readonly #banned = new Set<string>();
  /** By the id of a roster entry, the name and the place that it was approved for. */
  readonly #approved = new Map<string, string>();
  #roster: Roster | undefined;
  #trusted: readonly number[] = KEYS;
  #backend = MACHINES[0] as string;

  constructor({ seed, admission }: Scenario) {
    this.network = new VirtualNetwork({ seed });
    this.admission = admission;
  }

  get now(): number {
    return this.network.clock.now();
  }

  get living(): AgentProcess[] {
    return this.processes.filter(({ isAlive }) => isAlive);
  }

  async openRoster(path: string): Promise<void> {
    this.#roster = await openRoster(path);
  }

  /** A caller's list. `order` turns the advertisements round, as each run finds them in another order. */
  discover(order: number): AgentList {
    const run = (context: SourceContext): void => {
      const hits = [...this.advertised].map(([instance, process]) => hitOf(instance, process.plan));
      context.list(order % 2 === 0 ? hits : hits.reverse());
      this.#listeners.add(context);
    };
    return discover({
      sources: [{ strategy: "simulation", run }],
      admit: this.#policy(),
      resolver: async (host) =>
        host === BACKEND ? [{ address: this.#backend }] : Promise.reject(new Error("No such name.")),
      platform: { clock: this.network.clock, connect: (to, ready) => this.#connect(to, ready) },
    });
  }

  async pass(milliseconds: number): Promise<void> {
    await this.wires.quiet();
    for (let part = 0; part < 3 && milliseconds > 0; part++) {
      await this.network.advance(milliseconds / 3);
      await this.wires.quiet();
    }
    this.noteAdmission();
  }

  noteAdmission(): void {
    for (const process of this.living) {
      const { name, machine, port, keys } = process.plan;
      const isTrusted = (signers: Iterable<number>): boolean =>
        process.isSigned &&
        !this.#banned.has(name) &&
        [...signers].some((key) => this.#trusted.includes(key));
      const [may, must] = {
        anyone: [true, true],
        keys: [isTrusted(process.everSigned), isTrusted(keys)],
        roster: [[...this.#approved.values()].includes(`${name} ${machine}:${port}`), false],
      }[this.admission];
      if (may) this.admittedAt.set(process, this.now);
      if (!must) this.everRefused.add(process);
    }
  }

  /** Takes a step that is not a caller's. */
  async take(step: Step, agents: AgentList): Promise<void> {
    const { living } = this;
    const [target, next] = [0, 1].map((offset) => living[(step.target + offset) % living.length]);
    if (step.kind === "start") this.#start(step.plan, step.isAdvertised);
    else if (step.kind === "trust") this.#trusted = step.keys;
    else if (step.kind === "point-name") this.#backend = step.machine;
    else if (step.kind === "approve") await this.#approve(agents, step.target);
    else if (step.kind === "revoke") await this.#revoke(step.target);
    else if (step.kind === "outage") for (const each of living) this.#kill(each);
    else if (step.kind === "heal") for (const each of living) each.isCutOff = false;
    else if (target && next) this.#befall(target, next, step);
    this.noteAdmission();
  }

  #befall(target: AgentProcess, next: AgentProcess, step: Step): void {
    const { plan } = target;
    const instance = this.instanceOf(target) ?? plan.instance;
    if (step.kind === "ban") this.#banned.add(plan.name);
    else if (step.kind === "sign") target.sign(step.keys);
    else if (step.kind === "lose-reply") target.losesReply = true;
    else if (step.kind === "cut-off") Object.assign(target, { isCutOff: true }).hangUp();
    else if (step.kind === "swap-names") {
      const other = this.instanceOf(next);
      if (other === undefined || this.instanceOf(target) === undefined) return;
      this.#advertise(other, target);
      this.#advertise(instance, next);
    } else {
      this.#kill(target);
      if (step.kind === "stop") this.#advertise(instance, undefined);
      else if (step.kind === "restart") this.#start({ ...plan, instance });
      else if (step.kind === "move")
        this.#start({ ...plan, instance, port: PORTS.find((port) => port !== plan.port) as number });
      else if (step.kind === "usurp" && step.takes === "instance") this.#start({ ...step.plan, instance });
      else if (step.kind === "usurp") this.#start({ ...step.plan, machine: plan.machine, port: plan.port });
      else if (step.kind === "swap-ports") {
        const other = this.instanceOf(next) ?? next.plan.instance;
        this.#kill(next);
        this.#start({ ...plan, instance, machine: next.plan.machine, port: next.plan.port });
        if (next !== target)
          this.#start({ ...next.plan, instance: other, machine: plan.machine, port: plan.port });
      }
    }
  }

  instanceOf(process: AgentProcess): string | undefined {
    return [...this.advertised].find(([, each]) => each === process)?.[0];
  }

  #start(plan: Plan, isAdvertised = true): void {
    const holder = this.#at(plan.machine, plan.port);
    if (holder) this.#kill(holder);
    const predecessors = this.processes.filter(
      (each) => each.plan.machine === plan.machine && each.plan.port === plan.port,
    );
    const hadPredecessor = predecessors.length > 0;
    const process = new AgentProcess(plan, this.processes.length + 1, this.now, (process, method, text) => {
      this.noteAdmission();
      this.deliveries.push({ process, method, text, at: this.now, hadPredecessor });
    });
    // A verdict is on the agent, and outlives a restart that changes nothing.
    const before = predecessors.findLast(({ card }) => card === process.card);
    const admittedAt = before && this.admittedAt.get(before);
    if (admittedAt !== undefined) this.admittedAt.set(process, admittedAt);
    this.processes.push(process);
    // A name that a living agent defends is not to be had.
    let { instance } = plan;
    while (this.advertised.get(instance)?.isAlive) instance += "+";
    if (isAdvertised) this.#advertise(instance, process);
  }

  #kill(process: AgentProcess): void {
    process.isAlive = false;
    process.hangUp();
  }

  #advertise(instance: string, process: AgentProcess | undefined): void {
    if (process) this.advertised.set(instance, process);
    else this.advertised.delete(instance);
    for (const { put, remove } of this.#listeners) {
      if (process) put(hitOf(instance, process.plan));
      else remove(instance, "goodbye");
    }
  }

  #at(machine: string, port: number): AgentProcess | undefined {
    return this.living.find(({ plan }) => plan.machine === machine && plan.port === port);
  }

  #connect({ host, port, tls }: { host: string; port: number; tls: boolean }, ready: () => void): Socket {
    const [near, far] = this.wires.pair(host, port);
    this.wires.later(() => {
      const process = this.#at(host, port);
      if (near.destroyed) return;
      if (!process || process.isCutOff || tls !== (process.plan.kind === "tls")) {
        const code = process?.isCutOff ? "EHOSTUNREACH" : "ECONNREFUSED";
        return void near.destroy(Object.assign(new Error(code), { code }));
      }
      process.accept(far);
      ready();
    });
    return near as unknown as Socket;
  }

  #policy(): Admission {
    if (this.admission === "anyone") return anyone;
    const keys = (): { keys: Jwk[] } => ({ keys: this.#trusted.map((index) => PUBLIC_KEYS[index] as Jwk) });
    if (!this.#roster) return allOf(signedBy(keys), ({ card }) => !this.#banned.has(card.name));
    // Without its `watch`, so that only the age of a verdict brings a revocation to light.
    const { policy } = this.#roster;
    const asked: Policy = (agent, review) => this.wires.during(policy(agent, review));
    return asked;
  }

  async #approve(agents: AgentList, target: number): Promise<void> {
    const usable = agents.snapshot().filter(({ endpoint }) => endpoint);
    const agent = usable[target % usable.length];
    if (!agent || !this.#roster) return;
    const { id } = await this.#roster.admit(agent, { replaces: null });
    this.#approved.set(id, `${agent.card?.name} ${agent.endpoint?.target}`);
    for (const { id } of agents.snapshot()) void agents.probe(id).catch(() => {});
  }

  async #revoke(target: number): Promise<void> {
    const id = [...this.#approved.keys()][target % this.#approved.size];
    if (id === undefined) return;
    await this.#roster?.revoke(id);
    this.#approved.delete(id);
  }
}

function hitOf(id: string, { kind, machine: address, port }: Plan): Hit<never> {
  const addresses = [{ address }];
  if (kind === "pod") return { id, url: `http://${SERVICE}:${port}`, addresses, ports: [port], direct: true };
  return { id, name: id, url: `${kind === "tls" ? "https" : "http"}://host.local:${port}`, addresses };
}
