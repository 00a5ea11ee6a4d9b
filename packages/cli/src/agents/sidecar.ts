import {
  type Advertisement,
  type AdvertiseOptions,
  advertise,
  type CheckOptions,
} from "@earshot/a2a-profile";
import { portOf } from "@earshot/async-primitives";
import { Failure } from "../errors.ts";
import { hostAndPort } from "../network.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { causeText } from "./describe.ts";
import type { UsableAgent } from "./locate.ts";
import { addressesServing, inspectVia, isOwn, type Links, type OwnAddress, ownAddresses } from "./reach.ts";
import type { Venue } from "./venue.ts";

type Scope = Pick<AdvertiseOptions, "address" | "interfaces" | "families">;
type Naming = Pick<AdvertiseOptions, "name" | "host" | "port" | "txt" | "publicTxt">;

/** What a server must be listening on, to answer at just these addresses. */
function scopeOf(serving: readonly OwnAddress[], links: Links): Scope {
  const outward = serving.filter(({ loopback }) => !loopback);
  if (outward.length === 0 || serving.length === 1) return { address: serving[0]?.address };
  const families = [...new Set(outward.map(({ family }) => family))];
  const interfaces = [...new Set(serving.map((own) => own.interface))];
  return {
    address: families.includes("IPv6") ? "::" : "0.0.0.0",
    families: families.includes("IPv4") ? undefined : families,
    interfaces: interfaces.length < links.length ? interfaces : undefined,
  };
}

/** Keeps an advertisement true to an agent that runs in another process. */
export class Sidecar {
  readonly #venue: Venue;
  readonly #naming: Naming;
  readonly #checks: CheckOptions;
  readonly #terminal: Terminal;
  #advertisement: Advertisement | undefined;
  #known = { digest: "", addresses: "", scope: "" };

  constructor(venue: Venue, naming: Naming, checks: CheckOptions, terminal: Terminal) {
    this.#venue = venue;
    this.#naming = naming;
    this.#checks = checks;
    this.#terminal = terminal;
  }

  /**
   * Advertises the agent as it is now, or follows a change in its card or in this machine's addresses.
   * Resolves to false, with nothing advertised, if it answers at none of them.
   */
  async present(agent: UsableAgent): Promise<boolean> {
    const links = this.#venue.links(agent);
    const addresses = JSON.stringify(ownAddresses(links));
    if (!this.#advertisement || addresses !== this.#known.addresses) {
      const serving = await this.#addressesServing(agent, links);
      this.#checks.signal?.throwIfAborted();
      const scope = JSON.stringify({ ...scopeOf(serving, links), ...this.#venue.scope });
      if (scope !== this.#known.scope) await this.withdraw();
      if (serving.length === 0) return false;
      this.#advertisement ??= await this.#advertise(agent, serving, links);
      this.#known = { ...this.#known, addresses, scope };
    }
    if (agent.digest !== this.#known.digest) {
      this.#known.digest = agent.digest ?? "";
      this.#advertisement.update({ card: agent.card });
    }
    return true;
  }

  async withdraw(): Promise<void> {
    const advertisement = this.#advertisement;
    this.#advertisement = undefined;
    await advertisement?.close();
  }

  /** Clients come to the advertised port. A mapping may hide that from this side, and then the agent's own must do. */
  async #addressesServing(agent: UsableAgent, links: Links): Promise<OwnAddress[]> {
    const { port } = this.#naming;
    const cardUrl = Object.assign(new URL(agent.cardUrl ?? ""), { port }).href;
    const outer =
      port === undefined ? [] : await addressesServing({ ...agent, cardUrl }, links, this.#checks);
    if (outer.length > 0 || !isOwn(agent.address ?? "", links)) return outer;
    return await addressesServing(agent, links, this.#checks);
  }

  /** Fetches the card as a client will. Throws if the server is there, and turns every client away. */
  async #checkAsClient(
    { host, port }: Advertisement,
    cardUrl: URL,
    serving: readonly OwnAddress[],
  ): Promise<void> {
    const url = Object.assign(new URL(cardUrl), { host: hostAndPort(host, port) });
    const outward = serving.filter(({ loopback }) => !loopback);
    const domain = this.#venue.options.domain?.replace(/\.$/, "");
    const seen = await inspectVia(url, outward.length > 0 ? outward : serving, this.#checks, domain);
    const [{ code, status } = {}] = seen.problems;
    if (seen.card || status === 401) return;
    const fault = `Clients will not get the card. ${causeText(seen)}`;
    if (code === "connection" || code === "timeout" || code === "certificate") this.#terminal.warn(fault);
    else
      throw new Failure(
        `${fault} They send "${host}" as Host: have the server accept that, or give --host a name or address that it accepts.`,
      );
  }

  async #advertise(agent: UsableAgent, serving: readonly OwnAddress[], links: Links): Promise<Advertisement> {
    const url = new URL(agent.cardUrl ?? "");
    const advertisement = await advertise({
      ...this.#naming,
      ...scopeOf(serving, links),
      card: agent.card,
      port: this.#naming.port ?? portOf(url),
      tls: url.protocol === "https:",
      cardPath: url.pathname + url.search,
      ...this.#venue.scope,
      ...this.#venue.options,
      signal: this.#checks.signal,
      onRename: (name) =>
        this.#advertisement && this.#terminal.print([`Renamed to "${name}" after a conflict`]),
    });
    // Only at the start, since a later fault may pass and must not end the command.
    if (this.#known.digest === "")
      await this.#checkAsClient(advertisement, url, serving).catch((error) =>
        advertisement.close().then(() => Promise.reject(error)),
      );
    this.#known.digest = agent.digest ?? "";
    const { name, host, port } = advertisement;
    const interfaces = [...new Set(serving.map((own) => own.interface))].join(", ");
    const { domain } = this.#venue.options;
    const where = domain === undefined ? `on ${interfaces}` : `in ${domain}`;
    this.#terminal.print([`Advertising "${name}" at ${hostAndPort(host, port)} ${where}`]);
    if (serving.every(({ loopback }) => loopback) && links.some(({ loopback }) => !loopback)) {
      this.#terminal.warn(
        "The agent listens on loopback only, so no other machine will find it. Bind it to :: or 0.0.0.0.",
      );
    }
    return advertisement;
  }
}
