// A zone, and the machines and processes that use it, on virtual time. They run the real code, down to its bytes.
import { abortable } from "@earshot/async-primitives";
import { Name } from "@earshot/dns-wire";
import { pruneZone, publish, serviceRecords } from "@earshot/dnssd";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { readKey } from "../../src/update/key-file.ts";
import { hmac } from "../../src/update/tsig.ts";
import { ZoneKey } from "../../src/update/tsig-key.ts";
import { macOf, signReply, ZoneServer } from "./zone-server.ts";

export const domain = "example.com";
export const servers = ["192.0.2.53"];
export const KEY = readKey({ name: "agents", secret: "c2VjcmV0" });

export const silence = () => new Promise(() => {});
export const failure = (code) => Promise.reject(Object.assign(new Error(code), { code }));
const header = { class: 1, cacheFlush: false, ttl: 60 };
export const record = (name, type, fields) => ({
  name: Name.parse(`${name}.${domain}`),
  type,
  ...header,
  ...fields,
});

export class VirtualZone extends ZoneServer {
  errors = [];
  requests = 0;
  /** Milliseconds by which reads lag, and seconds by which the server's clock is ahead. */
  lag = 0;
  skew = 0;
  /** Stands between a process and the server. `serve(key, time)` applies the request, and gives the signed reply. */
  carry = (serve, _trip) => serve();
  /** Told of each change, with the records before it. */
  onChange = (_before, _process) => {};
  /** Each `address:port` that says that nothing listens there. All others are silent. */
  refusing = new Set();
  #history = [{ at: Number.NEGATIVE_INFINITY, records: [] }];

  constructor(seed = 1) {
    super();
    this.network = new VirtualNetwork({ seed });
  }

  get seconds() {
    return Math.floor(this.network.now / 1000) + 1e9;
  }

  data(type, field) {
    return this.records.filter((each) => each.type === type).map((each) => `${each[field]}`);
  }

  add(...records) {
    this.records = [...this.records, ...records];
    this.#history.push({ at: this.network.now, records: this.records });
  }

  /** Every machine is called `shop`. The first interface has the default route. */
  machine(number, interfaces = { eth0: [`192.0.2.${number}`] }) {
    const machine = {
      number,
      interfaces,
      skew: 0,
      runs: new Set(),
      name: () => "shop",
      started: { id: `boot ${number}`, at: -1e6 },
      boot: () => ({ id: machine.started.id, uptime: this.network.now / 1000 - machine.started.at }),
      addresses: () =>
        Object.entries(interfaces).flatMap(([name, all]) =>
          all.map((address) => ({
            name,
            address,
            mac: name === "docker0" ? "02:42" : `02:${number}:${name}`,
          })),
        ),
      sourceFor: async () => Object.values(interfaces)[0]?.[0],
      spawn: () => this.#spawn(machine),
    };
    return machine;
  }

  /** The records of a service as format 1 has them. */
  addReleased(machine, { name = "Wiki", port = 80, host = "old" } = {}) {
    const instance = `${name}._http._tcp`;
    const marks = machine.addresses().map(({ mac }) => hmac(KEY, `owner shop ${mac}`).toString("hex", 0, 6));
    const owner = ["run=0123456789ab", `machine=${marks}`, "pid=1", `port=${port}`, `host=${host}.${domain}`];
    this.add(
      ...serviceRecords({ name, type: "_http._tcp", port, host: `${host}.${domain}`, domain }).map(
        (each) => ({ ...each, ...header }),
      ),
      ...machine.addresses().map(({ address }) => record(host, "A", { address })),
      record(`_owner.${instance}`, "TXT", { strings: owner.map((entry) => Buffer.from(entry)) }),
      record(`_owner.${host}`, "PTR", { target: Name.parse(`${instance}.${domain}`) }),
      record("_services._dns-sd._udp", "PTR", { target: Name.parse(`_http._tcp.${domain}`) }),
    );
  }

  #serve(request, process, key = KEY, time = this.seconds + this.skew) {
    const before = this.records;
    const { now } = this.network;
    const reply = this.answer(
      request,
      this.lag ? this.#history.findLast(({ at }) => at <= now - this.lag).records : before,
    );
    if (this.records !== before) {
      this.#history.push({ at: now, records: this.records });
      this.onChange(before, process);
    }
    return signReply(reply, macOf(request), key, time);
  }

  #spawn(machine) {
    const { clock } = this.network;
    const process = { machine, runs: [], isAlive: true };
    const world = {
      clock: { ...clock, after: (wait, callback) => clock.after(wait, () => process.isAlive && callback()) },
      machine,
      date: () => 1000 * (this.seconds + machine.skew),
      exchange: async (server, request, signal, isLast) => {
        if (!process.isAlive) return silence();
        this.requests++;
        const serve = (key, time) => this.#serve(request, process, key, time);
        const reply = await abortable(
          Promise.resolve(this.carry(serve, { server, request, process })),
          signal,
        );
        return process.isAlive && isLast(reply) ? reply : silence();
      },
      light(run) {
        process.runs.push(run);
        machine.runs.add(run);
        return { port: Promise.resolve(40_000), putOut: () => machine.runs.delete(run) };
      },
      hasEnded: async (run) => !machine.runs.has(run),
      refuses: async ({ address, port }) => this.refusing.has(`${address}:${port}`),
      lookUp: async () => [],
    };
    const place = { domain, servers, tsig: new ZoneKey(KEY, world) };
    const onError = (error) => this.errors.push(error);
    return Object.assign(process, {
      place,
      start: (options) =>
        publish({ name: "Wiki", type: "_http._tcp", port: 80, ...place, onError, ...options }),
      publish: (options) => this.network.run(process.start(options)),
      prune: (options) => pruneZone({ ...place, ...options }),
      crash() {
        process.isAlive = false;
        for (const run of process.runs) machine.runs.delete(run);
      },
    });
  }
}
