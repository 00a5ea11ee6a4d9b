import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, vi } from "vitest";
import { until } from "../../src/lan/index.ts";
import { scratch } from "./scratch.ts";

export const TYPE = "_test._tcp";

/** For a name's first holder: if a busy machine holds up its defence, it wins the tie-break that follows. */
export const INCUMBENT = { port: 81 };

/** Linux binds the group. Told that it runs on macOS, Earshot binds the wildcard, as it does on Windows. */
export const PATHS = [
  { path: "group sockets", platform: "linux" },
  { path: "wildcard sockets", platform: "darwin" },
];

// Compiled once, since tsx would take half a second over each of a hundred programs.
const PUPPET = join(scratch, "puppet.mjs");
await build({
  entryPoints: [fileURLToPath(new URL("puppet.mjs", import.meta.url))],
  outfile: PUPPET,
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
});

/** A Node program that uses Earshot on a host of the test LAN, driven from a test. */
export class Program {
  /** Every event of `browse`. */
  changes = [];
  /** Every message on the channel `earshot:trouble`. */
  troubles = [];
  renames = [];
  #listed = new Map();
  #calls = 0;

  constructor(host, { platform = "", subscribed = true } = {}) {
    const env = { PLATFORM: platform, UNSUBSCRIBED: subscribed ? "" : "1" };
    this.process = host.spawn(process.execPath, [PUPPET], { env });
    this.process.onLine((line) => this.#hear(JSON.parse(line)));
  }

  /** Runs `action` in the program. It can use its arguments and Node's globals, but nothing around it. */
  async run(action, ...args) {
    const id = this.#calls++;
    this.process.writeLine(JSON.stringify({ id, source: String(action), args }));
    const { value, error } = await this.process.waitForJson((reply) => reply.id === id, { timeout: 90_000 });
    if (error) throw Object.assign(new Error(error.message), error);
    return value;
  }

  /** Resolves with the name that was won and the host name. */
  publish(name, options = {}) {
    return this.run(
      async ({ publish, handles, emit }, service) => {
        const publication = await publish({ ...service, onRename: (renamed) => emit({ renamed }) });
        handles.push(publication);
        return { name: publication.name, host: publication.host };
      },
      { name, type: TYPE, port: 80, ...options },
    );
  }

  browse(options = {}) {
    return this.run(
      async ({ browse, handles, emit }, type, selection) => {
        const list = browse(type, selection);
        handles.push(list);
        await list.ready();
        void (async () => {
          for await (const change of list) emit({ change });
        })();
      },
      TYPE,
      options,
    );
  }

  /** A property of the stack that the program shares, such as `links` or `counters`. */
  stack(property) {
    return this.run(async ({ sharedMdns }, key) => {
      const mdns = sharedMdns();
      await mdns.ready();
      const value = mdns[key];
      await mdns.close();
      return value;
    }, property);
  }

  /** What `browse` lists now, by name. */
  get found() {
    return new Map([...this.#listed.values()].map((service) => [service.name, service]));
  }

  /** The sorted addresses of a listed service. */
  addressesOf(name) {
    return this.found
      .get(name)
      ?.addresses.map(({ address }) => address)
      .sort();
  }

  /** Waits until a service is listed, with exactly these addresses if any are given. */
  async sees(name, addresses) {
    const expected = addresses?.toSorted() ?? expect.any(Array);
    await vi.waitFor(() => expect(this.addressesOf(name), name).toEqual(expected), { timeout: 30_000 });
    return this.found.get(name);
  }

  loses(name) {
    return until(`${name} to go`, () => !this.found.has(name));
  }

  reports(code) {
    return until(code, () => this.troubles.find((trouble) => trouble.code === code));
  }

  /** The names and reasons of the removals so far. */
  get removals() {
    return this.changes
      .filter(({ type }) => type === "removed")
      .map(({ service, reason }) => `${service.name}: ${reason}`);
  }

  /** Closes all that was opened. The program must then end by itself, with nothing on stderr. */
  async finish() {
    await this.run(async ({ handles }) => void (await Promise.all(handles.map((handle) => handle.close()))));
    this.process.endInput();
    await until("the program to end by itself", () => !this.process.running);
    expect(this.process.errorLines).toEqual([]);
    expect(await this.process.exited).toEqual({ code: 0, signal: null });
  }

  #hear({ change, trouble, renamed }) {
    if (trouble) this.troubles.push(trouble);
    if (renamed) this.renames.push(renamed);
    if (!change) return;
    this.changes.push(change);
    if (change.type === "removed") this.#listed.delete(change.service.id);
    else this.#listed.set(change.service.id, change.service);
  }
}

/** One program on each host. */
export function programsOn(hosts, options) {
  return hosts.map((host) => new Program(host, options));
}

/** The addresses of an interface, as a browser that hears them on `zone` lists them. */
export function addressesOn({ ipv4, ipv6, linkLocal }, zone = "eth0") {
  return [ipv4, ipv6, linkLocal && `${linkLocal}%${zone}`].filter(Boolean);
}
