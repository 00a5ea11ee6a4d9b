import type { Server } from "node:net";
import { type CardSource, cardDigest } from "@earshot/agent-card";
import { AgentError, CARD_PATH } from "@earshot/agent-directory";
import type { OptionKinds, Referenced } from "@earshot/async-primitives";
import {
  type NetworkOptions,
  type Publication,
  type PublishOptions,
  publish,
  type TxtInput,
} from "@earshot/dnssd";
import { checkEveryOption, invalid } from "../arguments.ts";
import { AGENT_TYPE, agentTxt, extraTxt, instanceName } from "../txt.ts";
import { rememberOwnAgent } from "./own.ts";
import { type Listener, listenerOf, scopeOf } from "./scope.ts";
import { checkAdvertised } from "./self-check.ts";
import { usableCard } from "./usable-card.ts";

/** The agent to advertise, and where it listens. */
export interface AdvertiseOptions
  extends NetworkOptions,
    Pick<PublishOptions, "host" | "onRename" | "domain" | "servers" | "tsig" | "onError"> {
  /** Gives the name and the TXT hints. Serving it is up to the server; see `cardHandler`. */
  readonly card: CardSource;
  /** Gives the port, TLS and scope. The advertisement ends when it closes. */
  readonly server?: Server;
  /** For a server in another process, or for a proxy in front of `server`. */
  readonly port?: number;
  readonly tls?: boolean;
  /** The address on which that port listens. The default is the server's, or else every address. */
  readonly address?: string;
  /** The default is `/.well-known/agent-card.json`. */
  readonly cardPath?: string;
  /** The default is the card's. Either is cut to 63 bytes. */
  readonly name?: string;
  /** Further TXT entries. Those that look like credentials are refused. */
  readonly txt?: TxtInput;
  /** Further TXT entries that you know to be no secret, however they look. */
  readonly publicTxt?: TxtInput;
}

const KINDS: OptionKinds<AdvertiseOptions> = {
  card: "other",
  server: "other",
  port: "other",
  tls: "boolean",
  address: "string",
  cardPath: "string",
  name: "string",
  txt: "object",
  publicTxt: "object",
  host: "other",
  onRename: "other",
  domain: "string",
  servers: "other",
  tsig: "other",
  onError: "other",
  mdns: "other",
  interfaces: "other",
  families: "other",
};

/** An advertised agent. Its fields follow renames and updates. */
export interface Advertisement extends AsyncDisposable, Referenced {
  readonly name: string;
  readonly host: string;
  readonly port: number;
  readonly txt: Publication["txt"];
  /** Call it once the server serves another card, so that listeners fetch it at once. The name stays. */
  update(changes: { readonly card: CardSource }): void;
  /** Resolves once the goodbyes have left. */
  close(): Promise<void>;
}

/**
 * Advertises an agent as `_a2a._tcp`, and resolves once it is announced. `signal` ends only that wait.
 *
 * @example
 * const advertisement = await advertise({ server, card });
 * await advertisement.close();
 */
export async function advertise(options: AdvertiseOptions): Promise<Advertisement> {
  checkEveryOption("advertise", options, KINDS);
  const {
    server,
    cardPath = CARD_PATH,
    host,
    mdns,
    onRename,
    signal,
    domain,
    servers,
    tsig,
    onError,
  } = options;
  const { card } = usableCard(options.card);
  const extra = extraTxt(options);
  const { port, address, tls } = await listenerFrom(options);
  const scope = await scopeOf(address, options);
  const name = instanceName(options.name ?? card.name);
  const txt = { ...agentTxt({ card, cardPath, tls }), ...extra };

  let wonHost = (): string | undefined => undefined;
  const forget = rememberOwnAgent(port, { cardPath, host: () => wonHost() });
  const passedOn = { host, mdns, onRename, signal, domain, servers, tsig, onError };
  const publishing = publish({ name, type: AGENT_TYPE, port, txt, ...passedOn, ...scope });
  publishing.catch(forget);
  const publication = await publishing;
  wonHost = () => publication.host;

  const checking = new AbortController();
  const close = (): Promise<void> => {
    checking.abort();
    server?.off("close", close);
    return publication.close().finally(forget);
  };
  if (server && !server.listening) {
    await close();
    throw new AgentError("closed", "The server closed while it was being advertised.");
  }
  server?.once("close", close);
  // A server that is not up yet is no mistake.
  checkAdvertised(publication.host, { port, address, tls }, cardPath, checking.signal).catch(() => {});
  const advertisement: Advertisement = {
    get name() {
      return publication.name;
    },
    get host() {
      return publication.host;
    },
    get txt() {
      return publication.txt;
    },
    port,
    update(changes) {
      checkEveryOption("update", changes, { card: "other" });
      const next = usableCard(changes.card);
      // Listeners fetch again when TXT changes, and pass over keys that they do not know. Signatures count too.
      const rev = cardDigest({ card: next.original }).slice(-8);
      publication.update({ txt: { ...agentTxt({ card: next.card, cardPath, tls }), rev, ...extra } });
    },
    ref() {
      publication.ref();
      return this;
    },
    unref() {
      publication.unref();
      return this;
    },
    close,
    [Symbol.asyncDispose]: close,
  };
  return advertisement;
}

async function listenerFrom({ server, port, address, tls, signal }: AdvertiseOptions): Promise<Listener> {
  if (server === undefined) {
    if (port === undefined) throw invalid("Give a listening server, or a port.");
    return { port, address, tls: tls ?? false };
  }
  const own = await listenerOf(server, signal);
  return { port: port ?? own.port, address: address ?? own.address, tls: tls ?? own.tls };
}
