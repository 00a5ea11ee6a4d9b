// Seeded histories of owners and pruners that start, change, crash and are cut off, on a zone whose server lags,
// loses replies, freezes, goes down and has its clock set. A failure prints its history.
import assert from "node:assert/strict";
import { Name } from "@earshot/dns-wire";
import { LAST_CALL, LEASE } from "../../src/update/timing.ts";
import { domain, failure, record, silence, VirtualZone } from "./virtual-zone.ts";
import { find } from "./zone-server.ts";

const ACTIONS = 40;
const BY_HAND = [
  record("Manual._http._tcp", "SRV", {
    priority: 0,
    weight: 0,
    port: 80,
    target: Name.parse(`fixed.${domain}`),
  }),
  record("fixed", "A", { address: "192.0.2.200" }),
];

const textOf = ({ name, type, address, target, port }) =>
  `${name} ${type} ${address ?? target ?? ""} ${port ?? ""}`.trim();
const runIn = ({ type, strings }) =>
  type === "TXT" ? /^run=(.*)/.exec(Buffer.from(strings[1] ?? ""))?.[1] : undefined;
const instancesOf = (records, run) =>
  records.filter((each) => runIn(each) === run).map(({ name }) => name.parent());

class Simulation {
  history = [];
  tally = { published: 0, renamed: 0, takenBack: 0, closed: 0, leftBehind: 0, pruned: 0, cutOffAndPruned: 0 };
  #zone;
  #machines;
  #owners = [];
  #server = "up";
  #backlog = [];
  #loss = 0;
  #fault;

  constructor(seed) {
    this.#zone = new VirtualZone(seed);
    this.#machines = [1, 2, 3].map((n) =>
      this.#zone.machine(n, { eth0: [`192.0.2.${n}`], docker0: ["172.17.0.1"] }),
    );
    for (const machine of this.#machines) machine.skew = this.#pick([-140, 0, 140]);
    this.#zone.add(...BY_HAND);
    this.#zone.carry = (serve, { process }) => this.#carry(serve, process);
    this.#zone.onChange = (before, process) => this.#watch(() => this.#checkChange(before, process));
  }

  get #now() {
    return this.#zone.network.now;
  }

  #pick(items) {
    return items[Math.floor(this.#zone.network.clock.random() * items.length)];
  }

  #note(...words) {
    this.history.push(
      `${(this.#now / 1000).toFixed(2)} ${words.map((each) => (typeof each === "object" ? JSON.stringify(each) : each)).join(" ")}`,
    );
  }

  /** A check that fails within the product's own call must not pass for a network's failure. */
  #watch(check) {
    try {
      check();
    } catch (error) {
      this.#fault ??= error;
    }
  }

  async #advance(milliseconds) {
    await this.#zone.network.advance(milliseconds);
    if (this.#fault) throw this.#fault;
  }

  async #carry(serve, process) {
    const { clock } = this.#zone.network;
    const travel = () => new Promise((resolve) => clock.after(this.#pick([1, 5, 300]), resolve));
    const isLost = () => {
      if (!process.machine.isCutOff && clock.random() >= this.#loss) return false;
      process.cutOffAt = this.#now;
      return true;
    };
    const lose = () => this.#pick([silence, () => failure("ECONNRESET")])();
    await travel();
    if (isLost()) return lose();
    if (this.#server === "down") return failure("ECONNREFUSED");
    // A frozen server applies its backlog when it thaws, though those who sent it have long given up.
    const reply =
      this.#server === "frozen"
        ? await new Promise((resolve) => this.#backlog.push(() => resolve(serve())))
        : serve();
    await travel();
    return isLost() ? lose() : reply;
  }

  #setServer(state) {
    this.#server = state;
    if (state !== "frozen") for (const serve of this.#backlog.splice(0)) if (state === "up") serve();
  }

  get #live() {
    return this.#owners.filter(({ state }) => state === "live");
  }

  #publish(machine, options) {
    const process = this.#pick([
      ...this.#live.map((each) => each.process).filter((each) => each.machine === machine),
      machine.spawn(),
    ]);
    const owner = { number: this.#owners.length, process, options, state: "starting", errors: [], rivals: 0 };
    owner.wanted = Name.parse(`${options.name}.${options.type}.${domain}`);
    this.#note("publish", owner.number, "on", machine.number, options);
    const end = (error) => {
      assert.equal(error.code, "name-conflict");
      this.#note("conflict", owner.number);
      owner.state = "ended";
    };
    const starting = process.start({ ...options, onError: (error) => owner.errors.push(error), onLost: end });
    owner.run = process.runs.at(-1);
    this.#owners.push(owner);
    this.#countRivals(owner);
    const onStarted = (handle) => {
      this.#note("published", owner.number, handle.name, handle.host);
      Object.assign(owner, { handle, state: "live" });
      this.tally.published++;
      if (handle.name === options.name) return;
      this.tally.renamed++;
      assert.ok(owner.rivals > 0, `${owner.number} gave way to itself, or to its crashed forerunner`);
    };
    starting.then(onStarted, end).catch((error) => this.#watch(() => assert.ifError(error)));
  }

  /** Whoever may rightly keep a starting owner from its name. */
  #countRivals(owner) {
    const { records } = this.#zone;
    const holds = ({ run }) => instancesOf(records, run).some((instance) => instance.equals(owner.wanted));
    const { machine } = owner.process;
    const isRival = (other) =>
      other !== owner && (other.process.machine !== machine || machine.runs.has(other.run));
    if (owner.options.name === "Manual" || this.#owners.some((other) => isRival(other) && holds(other)))
      owner.rivals++;
  }

  #close(owner) {
    this.#note("close", owner.number);
    owner.state = "closing";
    const since = this.#now;
    owner.errors = [];
    void owner.handle.close().then(() =>
      this.#watch(() => {
        owner.state = owner.errors.some(({ message }) => message.includes("stay")) ? "ended" : "closed";
        this.#note(owner.state, owner.number);
        this.tally[owner.state === "closed" ? "closed" : "leftBehind"]++;
        assert.ok(this.#now - since < 30_000, `close() of ${owner.number} took ${this.#now - since} ms`);
        if (owner.state === "closed") assert.deepEqual(instancesOf(this.#zone.records, owner.run), []);
        if (owner.state === "closed" && owner.options.host === undefined) {
          const host = Name.parse(owner.handle.host);
          const isShared = find(this.#zone.records, { name: host.child("_owner"), type: "ANY" }).length > 0;
          assert.ok(
            isShared || find(this.#zone.records, { name: host, type: "A" }).length === 0,
            `${host} stays`,
          );
        }
      }),
    );
  }

  #checkChange(before, author) {
    const { records } = this.#zone;
    for (const each of BY_HAND) assert.ok(records.includes(each), `${each.name} was made by hand`);
    for (const owner of this.#owners) {
      const { number, run, process, state } = owner;
      if (state === "starting") this.#countRivals(owner);
      const [instance, another] = instancesOf(records, run);
      assert.ok(another === undefined, `${number} holds two names`);
      assert.ok(state !== "closed" || instance === undefined, `${number} is back after its close()`);
      if (instance !== undefined) this.#checkWhole(instance, owner);
      else if (instancesOf(before, run).length > 0 && author !== process) {
        this.#note("removed", number, author.isPruner ? "by a pruner" : "by an owner");
        if (state !== "live" && state !== "starting") this.tally[author.isPruner ? "pruned" : "takenBack"]++;
        else {
          const wasCutOff = this.#now - process.cutOffAt < this.#now - author.startedAt + LAST_CALL;
          assert.ok(author.isPruner && wasCutOff, `${number} is alive, and lost its records`);
          this.tally.cutOffAndPruned++;
        }
      }
    }
  }

  #checkWhole(instance, { number, process }) {
    const set = (name, type) => find(this.#zone.records, { name, type });
    const lists = (name, target) => set(name, "PTR").some((each) => each.target.equals(target));
    const [srv, ...more] = set(instance, "SRV");
    assert.ok(
      srv && more.length === 0 && set(instance, "TXT").length === 1,
      `${number} lacks its SRV or TXT`,
    );
    assert.ok(lists(instance.parent(), instance), `${number} is not listed`);
    assert.ok(
      lists(Name.parse(`_services._dns-sd._udp.${domain}`), instance.parent()),
      `nor is the type of ${number}`,
    );
    const last = srv.target.labelText(0) === "fixed" ? 200 : process.machine.number;
    const machines = set(srv.target, "A").map(({ address }) => Number(address.split(".")[3]));
    assert.deepEqual(machines, [last], `${number} points at ${srv.target}`);
  }

  #prune(machine) {
    this.#note("prune from", machine.number);
    const pruner = Object.assign(machine.spawn(), { isPruner: true, startedAt: this.#now });
    return { pruner, done: pruner.prune() };
  }

  #crash(process) {
    process.crash();
    const victims = this.#owners.filter((each) => each.process === process && each.state !== "closed");
    this.#note(
      "crash",
      victims.map(({ number }) => number),
    );
    for (const victim of victims) victim.state = "crashed";
  }

  #act() {
    const zone = this.#zone;
    const machine = this.#pick(this.#machines);
    const owner = this.#pick(this.#live);
    const set = (what, choices, apply) => {
      const choice = this.#pick(choices);
      this.#note(what, choice);
      apply(choice);
    };
    const publish = () =>
      this.#publish(machine, {
        name: this.#pick(["Wiki", "Wiki", "Blog", "Manual"]),
        type: this.#pick(["_http._tcp", "_http._tcp", "_ipp._tcp"]),
        port: 8000 + this.#owners.length,
        host: this.#pick([undefined, undefined, "www", "fixed"]),
        onConflict: this.#pick(["rename", "rename", "rename", "fail"]),
      });
    const prune = () => {
      const { pruner, done } = this.#prune(machine);
      done.catch((error) => this.#watch(() => assert.equal(error.code, "dns-failed", error)));
      if (this.#pick([true, false, false]))
        zone.network.clock.after(this.#pick([500, LAST_CALL + 3000]), pruner.crash);
    };
    const update = () => {
      if (!owner) return;
      set(`update ${owner.number}`, ["_a", "_b", "_c"], (subtype) =>
        owner.handle.update({ port: owner.handle.port + 100, subtypes: [subtype] }),
      );
    };
    const close = () => owner && this.#close(owner);
    const crash = () => {
      const victim = this.#pick(this.#owners.filter(({ process }) => process.isAlive));
      if (victim) this.#crash(victim.process);
      if (victim && this.#pick([true, false]))
        this.#publish(victim.process.machine, { ...victim.options, port: 7000 });
    };
    // The pruner comes just as an outage ends, or a partition ends about when the pruner strikes.
    const pruneAfterBreak = async () => {
      const victim = this.#pick([owner?.process.machine, undefined]);
      this.#note("for a lease, break", victim?.number ?? "the server");
      this.#setServer(victim ? "up" : "down");
      if (victim) victim.isCutOff = true;
      await this.#advance(1000 * LEASE);
      this.#setServer("up");
      prune();
      await this.#advance(LAST_CALL + this.#pick([-20_000, 3000, 15_000]));
      if (victim) victim.isCutOff = false;
    };
    const faults = [
      () => set("server", ["up", "up", "down", "frozen"], (state) => this.#setServer(state)),
      () => set("server", ["up"], (state) => this.#setServer(state)),
      () => set("loss", [0, 0, 0.1, 0.3], (loss) => (this.#loss = loss)),
      () => set("lag", [0, 300, 3000, 20_000], (lag) => (zone.lag = lag)),
      () => set("clock", [-150, 0, 150], (skew) => (zone.skew = skew)),
      pruneAfterBreak,
      () => set(`cut off ${machine.number}`, [true, false, false], (is) => (machine.isCutOff = is)),
      () =>
        set(
          `address ${machine.number}`,
          [2, 3],
          (net) => (machine.interfaces.eth0[0] = `192.0.${net}.${machine.number}`),
        ),
      () => set("transfer", [true, false], (is) => (zone.allowsTransfer = is)),
    ];
    return this.#pick([
      publish,
      publish,
      publish,
      prune,
      prune,
      update,
      update,
      close,
      close,
      crash,
      ...faults,
    ])();
  }

  /** All that the live owners should have in the zone, and nothing else. */
  #checkExactly() {
    const wanted = this.#live.flatMap(({ handle: { name, type, host, port, subtypes }, process }) => {
      const instance = `${name}.${type}.${domain}`;
      const [address] = process.machine.interfaces.eth0;
      return [
        `${instance} SRV ${host} ${port}`,
        ...["", "_owner.", "_lease."].map((prefix) => `${prefix}${instance} TXT`),
        ...[type, ...subtypes.map((each) => `${each}._sub.${type}`)].map(
          (list) => `${list}.${domain} PTR ${instance}`,
        ),
        `_services._dns-sd._udp.${domain} PTR ${type}.${domain}`,
        ...(host === `fixed.${domain}` ? [] : [`${host} A ${address}`, `_owner.${host} PTR ${instance}`]),
      ];
    });
    // A host that is still shared may bear the mark of a service that has left it.
    const marks = this.#live.map(({ handle }) => `_owner.${handle.host} TXT`);
    const found = this.#zone.records.map(textOf).filter((text) => !marks.includes(text));
    assert.deepEqual(found.sort(), [...new Set([...wanted, ...BY_HAND.map(textOf)])].sort());
  }

  async run() {
    const zone = this.#zone;
    for (let count = 0; count < ACTIONS; count++) {
      await this.#act();
      await this.#advance(this.#pick([0, 0, 3, 200, 700, 2000, 10_000, 40_000, 200_000]));
    }
    this.#note("heal");
    this.#setServer("up");
    this.#loss = zone.lag = 0;
    zone.allowsTransfer = true;
    for (const machine of this.#machines) machine.isCutOff = false;
    // The server's clock may have been set back by 300 s.
    await this.#advance(1000 * (LEASE + 300) + 10_000);
    await zone.network.run(this.#prune(this.#machines[0]).done);
    assert.deepEqual(
      this.#owners.filter(({ state }) => state === "starting" || state === "closing"),
      [],
    );
    this.#checkExactly();
    for (const owner of this.#live) this.#close(owner);
    await this.#advance(30_000);
    this.#checkExactly();
    assert.equal(zone.network.pendingTimers, 0);
  }
}

/** Throws at the first fault. The tally shows how much the histories came to. */
export async function simulateZones(firstSeed, runs) {
  const tally = {};
  for (let seed = firstSeed; seed < firstSeed + runs; seed++) {
    const simulation = new Simulation(seed);
    await simulation.run().catch((cause) => {
      throw new Error(`Seed ${seed}: ${cause.message}\n${simulation.history.join("\n")}`, { cause });
    });
    for (const [name, count] of Object.entries(simulation.tally)) tally[name] = (tally[name] ?? 0) + count;
  }
  return tally;
}
