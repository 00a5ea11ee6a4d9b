import { browse, type Publication, publish, type ServiceList } from "@earshot/dnssd";
import { type VirtualHost, VirtualNetwork } from "@earshot/mdns/testing";
import { CheapDevice } from "./cheap-device.ts";
import { Device } from "./device.ts";
import type { Scenario, Step } from "./scenario.ts";

const TYPE = "_sim._tcp";

interface Owned<Thing> {
  readonly host: VirtualHost;
  readonly thing: Thing;
}

/** A virtual network, and the truth about what runs on it. */
export class World {
  readonly network: VirtualNetwork;
  hosts: readonly VirtualHost[];
  services: readonly Owned<Publication>[] = [];
  browsers: readonly Owned<ServiceList>[] = [];
  device: Device | undefined;
  readonly cheapDevices: CheapDevice[] = [];
  /** Moments at which a host rightly starts its sending afresh. */
  readonly freshStarts: { readonly host: VirtualHost; readonly time: number }[] = [];
  readonly #publishing = new Set<{ readonly host: VirtualHost }>();
  readonly #failures: unknown[] = [];
  #ports = 0;

  constructor({ seed, hosts, loss, duplication, longestDelay }: Scenario) {
    const network = new VirtualNetwork({ seed, loss, duplication, delay: [0, longestDelay] });
    const { link } = network;
    this.network = network;
    this.hosts = hosts.map((kind) => network.addHost({ links: kind === "doubled" ? [link, link] : [link] }));
  }

  get isPublishing(): boolean {
    if (this.#failures.length > 0) throw this.#failures[0];
    return [...this.#publishing].some(({ host }) => this.hosts.includes(host));
  }

  async take(step: Step): Promise<void> {
    await this.network.advance(step.pause);
    const pick = <Item>(items: readonly Item[]): Item | undefined => items[step.target % items.length];
    const { link } = this.network;
    const [host, service, browser] = [pick(this.hosts), pick(this.services), pick(this.browsers)];
    if (host === undefined) return;
    const actions: Record<Step["kind"], () => unknown> = {
      publish: () => step.kind === "publish" && this.#publish(host, step.name, step.host),
      update: () => service?.thing.update({ port: ++this.#ports, txt: { edition: String(this.#ports) } }),
      withdraw: () => {
        this.services = this.services.filter((each) => each !== service);
        return service?.thing.close();
      },
      browse: () => this.browseOn(host),
      "stop-browsing": () => {
        this.browsers = this.browsers.filter((each) => each !== browser);
        return browser?.thing.close();
      },
      partition: () => step.kind === "partition" && link.partition([host, ...this.hosts.slice(0, step.size)]),
      heal: () => link.heal(),
      unplug: () => host.disconnect(link),
      plug: () => this.#plug(host),
      renumber: () => host.renumber(link),
      sleep: () => host.sleep(),
      wake: () => host.wake(),
      crash: () => this.#crash(host),
      device: () => {
        if (step.kind === "device") this.device ??= new Device(this.network.addHost(), TYPE, step.ttl);
      },
      "careless-goodbye": () => this.device?.sayGoodbye(),
      "cheap-device": () =>
        step.kind === "cheap-device" &&
        this.cheapDevices.push(
          new CheapDevice(this.network.addHost({ families: ["IPv4"] }), TYPE, step.fault),
        ),
      "cheap-change": () => pick(this.cheapDevices)?.change(link),
    };
    actions[step.kind]();
  }

  browseOn(host: VirtualHost): void {
    this.freshStarts.push({ host, time: this.network.now });
    this.browsers = [...this.browsers, { host, thing: browse(TYPE, { mdns: host.mdns }) }];
  }

  /** Ends all faults. Delay stays, since no link is without it. */
  mend(): void {
    const { link } = this.network;
    link.heal();
    link.loss = 0;
    link.duplication = 0;
    for (const host of this.hosts) {
      host.wake();
      this.#plug(host);
    }
  }

  #plug(host: VirtualHost): void {
    if (host.links.length === 0) this.freshStarts.push({ host, time: this.network.now });
    host.connect(this.network.link);
  }

  #publish(host: VirtualHost, name: string, hostName: string | undefined): void {
    const attempt = { host };
    this.#publishing.add(attempt);
    publish({ name, type: TYPE, port: ++this.#ports, host: hostName, mdns: host.mdns }).then(
      (thing) => {
        this.#publishing.delete(attempt);
        if (this.hosts.includes(host)) this.services = [...this.services, { host, thing }];
      },
      (error) => this.#failures.push(error),
    );
  }

  #crash(host: VirtualHost): void {
    host.crash();
    this.hosts = this.hosts.filter((each) => each !== host);
    this.services = this.services.filter((service) => service.host !== host);
    this.browsers = this.browsers.filter((browser) => browser.host !== host);
  }
}
