import { isRoot, type Sandbox } from "./sandbox.ts";
import { addressIn, type Subnets } from "./subnets.ts";

export interface Capture {
  /** The pcap file. It grows packet by packet, and outlives the LAN. */
  readonly file: string;
  close(): Promise<void>;
}

/** What a link knows of a host. */
interface Plugged {
  readonly interfaces: readonly { readonly link: Link; readonly port: string }[];
}

function numberedSubnets(link: number): Subnets {
  return {
    IPv4: { network: link === 0 ? "198.51.100.0" : `198.18.${link}.0`, prefixLength: 24 },
    IPv6: { network: `fd00:a2a:${link}::`, prefixLength: 64 },
  };
}

/** One broadcast domain: a bridge that floods multicast to every host plugged into it. */
export class Link {
  readonly number: number;
  readonly bridge: string;
  readonly subnets: Subnets;
  readonly #switch: Sandbox;
  #isolated: readonly Plugged[] = [];
  #loss = 0;

  constructor(networkSwitch: Sandbox, number: number, subnets: Subnets = numberedSubnets(number)) {
    this.subnets = subnets;
    this.#switch = networkSwitch;
    this.number = number;
    this.bridge = `br${number}`;
  }

  /** The addresses of this link's nth host. */
  addresses(n: number): { ipv4: string; ipv6: string } {
    return { ipv4: addressIn(this.subnets.IPv4, n), ipv6: addressIn(this.subnets.IPv6, n) };
  }

  /** Drops this share (0 to 1) of UDP packets, for each receiver on its own. ARP and TCP are spared. */
  setLoss(share: number): Promise<void> {
    if (!(share >= 0 && share <= 1)) throw new RangeError(`Loss is a share from 0 to 1, not ${share}`);
    this.#loss = share;
    return this.#filter();
  }

  /** Cuts `hosts` off from the others. They still hear each other, and no interface goes down. */
  partition(hosts: readonly Plugged[]): Promise<void> {
    this.#isolated = hosts;
    return this.#filter();
  }

  heal(): Promise<void> {
    return this.partition([]);
  }

  /** Records what is sent on this link, before any loss, from when the promise resolves. */
  async capture(file: string, filter = "udp port 5353"): Promise<Capture> {
    if (!isRoot) throw new Error("A capture needs root: tcpdump does not run in a user namespace");
    const options = [
      "--immediate-mode",
      "--packet-buffered",
      "--buffer-size=16384",
      "--snapshot-length=9216",
    ];
    const tcpdump = this.#switch.spawn("tcpdump", [
      ...options,
      "-Zroot",
      "-i",
      this.bridge,
      "-w",
      file,
      filter,
    ]);
    await tcpdump.waitForLine("listening on", { stream: "stderr" });
    return { file, close: async () => void (await tcpdump.close()) };
  }

  async #filter(): Promise<void> {
    const table = `table bridge ${this.bridge}`;
    const onLink = `iifname "${this.bridge}h*"`;
    const rules: string[] = [];
    if (this.#loss > 0) {
      const chance = this.#loss < 1 ? `numgen random mod 10000 < ${Math.floor(this.#loss * 10_000)}` : "";
      rules.push(`${onLink} meta l4proto udp ${chance} drop`);
    }
    const ports = this.#isolated.flatMap((host) => host.interfaces.filter(({ link }) => link === this));
    if (ports.length > 0) {
      const side = `{ ${ports.map(({ port }) => `"${port}"`).join(", ")} }`;
      rules.push(`iifname ${side} oifname != ${side} drop`, `iifname != ${side} oifname ${side} drop`);
    }
    const chain = ["chain forward {", "type filter hook forward priority 0", ...rules, "}"];
    const input = [`add ${table}`, `delete ${table}`, `${table} {`, ...chain, "}", ""].join("\n");
    await this.#switch.run("nft", ["-f", "-"], { input });
  }
}
