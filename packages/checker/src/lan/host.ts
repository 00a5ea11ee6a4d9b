import { familyOf } from "@earshot/capture";
import type { Family } from "@earshot/mdns";
import type { Link } from "./link.ts";
import { Sandbox } from "./sandbox.ts";
import { until } from "./until.ts";

/** A host's interface on one link. An address is `""` where its family is off. */
export interface HostInterface {
  readonly name: string;
  readonly link: Link;
  /** The other end of the cable, in the switch. */
  readonly port: string;
  ipv4: string;
  ipv6: string;
  readonly linkLocal: string;
}

/** A machine on the test LAN, with its own interfaces, host name, `/run` and processes. */
export class Host extends Sandbox {
  readonly number: number;
  readonly interfaces: HostInterface[] = [];
  readonly #switch: Sandbox;
  readonly #families: readonly Family[];
  #cables = 0;

  constructor(networkSwitch: Sandbox, number: number, name: string, families: readonly Family[]) {
    super(name, networkSwitch);
    this.#switch = networkSwitch;
    this.#families = families;
    this.number = number;
  }

  /** The IPv4 address of the first interface. */
  get ipv4(): string {
    return this.interfaces[0]?.ipv4 ?? "";
  }

  /** The routable IPv6 address of the first interface. */
  get ipv6(): string {
    return this.interfaces[0]?.ipv6 ?? "";
  }

  /** Plugs a new interface (eth0, eth1…) into `link`. Twice on one link is allowed; `renumber` the second. */
  async connect(link: Link, { families = this.#families } = {}): Promise<HostInterface> {
    const cable = this.#cables++;
    const name = `eth${cable}`;
    const port = `${link.bridge}h${this.number}e${cable}`;
    const { ipv4, ipv6 } = link.addresses(this.number);
    const hasIpv6 = families.includes("IPv6");
    const added: HostInterface = {
      name,
      link,
      port,
      ipv4: families.includes("IPv4") ? ipv4 : "",
      ipv6: hasIpv6 ? ipv6 : "",
      linkLocal: hasIpv6 ? `fe80::${cable ? `${cable}:` : ""}${this.number}` : "",
    };
    await this.#switch.ip(
      `link add name ${port} type veth peer name ${name} netns ${this.netns}`,
      `link set dev ${port} master ${link.bridge} up`,
    );
    if (hasIpv6) {
      const settings = ["addr_gen_mode=1", "keep_addr_on_down=1", "disable_ipv6=0"];
      await this.run("sysctl", ["-qw", ...settings.map((setting) => `net.ipv6.conf.${name}.${setting}`)]);
    }
    await this.ip(
      ...addressCommands("add", added, [added.ipv4, added.ipv6, added.linkLocal]),
      `link set dev ${name} up`,
      ...this.#defaultRoute(added),
    );
    this.interfaces.push(added);
    await until(`${name} of ${this.name} to come up`, () => this.#carries(added));
    return added;
  }

  /** Removes the interface on `link`, as pulling out a USB adapter would. */
  async disconnect(link: Link): Promise<void> {
    const removed = this.interfaceOn(link);
    this.interfaces.splice(this.interfaces.indexOf(removed), 1);
    await this.ip(`link delete dev ${removed.name}`);
  }

  /** Pulls the cable out or plugs it back in: the interface stays, and loses or regains its carrier. */
  async setCarrier(link: Link, carrier: boolean): Promise<void> {
    const changed = this.interfaceOn(link);
    await this.#switch.ip(`link set dev ${changed.port} ${carrier ? "up" : "down"}`);
    await until(`the carrier of ${this.name}`, async () => (await this.#carries(changed)) === carrier);
  }

  /** Replaces the routable addresses on `link` with those of its nth host. */
  async renumber(link: Link, n: number): Promise<HostInterface> {
    const changed = this.interfaceOn(link);
    const removals = addressCommands("delete", changed, [changed.ipv4, changed.ipv6]);
    changed.ipv4 &&= link.addresses(n).ipv4;
    changed.ipv6 &&= link.addresses(n).ipv6;
    const additions = addressCommands("add", changed, [changed.ipv4, changed.ipv6]);
    await this.ip(...removals, ...additions, ...this.#defaultRoute(changed));
    return changed;
  }

  /** The newest interface on `link`. */
  interfaceOn(link: Link): HostInterface {
    const found = this.interfaces.findLast((candidate) => candidate.link === link);
    if (!found) throw new Error(`${this.name} is not on link ${link.number}`);
    return found;
  }

  /** Some peers join the group on whichever interface the default route names. It has no gateway. */
  #defaultRoute({ name, ipv4 }: HostInterface): string[] {
    return name === "eth0" && ipv4 ? ["route replace default dev eth0"] : [];
  }

  /** The kernel reports a carrier up to a second late, and at each end of the cable on its own. */
  async #carries({ name, port }: HostInterface): Promise<boolean> {
    const ends = await Promise.all([
      this.run("ip", ["link", "show", "dev", name]),
      this.#switch.run("ip", ["link", "show", "dev", port]),
    ]);
    return ends.every(({ stdout }) => stdout.includes("state UP"));
  }
}

function addressCommands(verb: "add" | "delete", on: HostInterface, addresses: readonly string[]): string[] {
  const lengthOf = (address: string): number =>
    address === on.linkLocal ? 64 : on.link.subnets[familyOf(address)].prefixLength;
  return addresses
    .filter(Boolean)
    .map((address) => `address ${verb} ${address}/${lengthOf(address)} dev ${on.name}`);
}
