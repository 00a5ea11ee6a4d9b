// Every request of a call leaves through here, so this is where "admitted now, and known to be there" is enforced.
import { channel } from "node:diagnostics_channel";
import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import { abortable, hostOf, joinHostPort, onAbort, withoutZone } from "@earshot/async-primitives";
import { isLinkName } from "../card/endpoints.ts";
import { AgentError, markedUnsent } from "../errors.ts";
import { dial } from "../http/dial.ts";
import { cutOff, exchange, type Outgoing } from "../http/exchange.ts";
import { type Leg, throughRedirects } from "../http/redirects.ts";
import type { Route } from "../http/route.ts";
import type { Settings } from "../settings.ts";
import { withTimeout } from "../timeouts.ts";
import { admittedIn, gone } from "./callee.ts";
import { confirm, isCardServer, isInDoubt, needsConfirming, noteConnection } from "./confirm.ts";
import { portIn, routeTo } from "./endpoint-route.ts";
import { type Place, targetOf } from "./places.ts";

/** What a proxy says when the agent behind it is gone. It may have passed the request on first. */
const GATEWAY_ERRORS = [502, 503, 504];
const calls = channel("earshot:call");

/** What `earshot:call` publishes of each request, when its answer begins or it fails. */
export interface CallEvent {
  /** The agent's id, and its name. */
  readonly agent: string;
  readonly name: string;
  /** As `address:port`. */
  readonly place: string;
  readonly tls: boolean;
  /** 1, and one more for each place that could not be sent the same request. */
  readonly attempt: number;
  readonly method: string;
  /** `answered`, `aborted` or an error's code. */
  readonly outcome: string;
  readonly status: number | null;
  /** Whether any of it left. */
  readonly sent: boolean;
  /** In milliseconds. */
  readonly duration: number;
}

export interface Answer {
  readonly response: IncomingMessage;
  readonly url: URL;
  readonly redirected: boolean;
  /** Hears of a body that breaks off, and gives the error for its reader. */
  failed(error: unknown): unknown;
}

/** One attempt at a call, at one place. */
export class Line {
  readonly place: Place;
  readonly attempt: number;
  /** Something has left on it, so the call cannot be made again elsewhere. */
  hasSent = false;
  /** Called when a request is about to leave. */
  onSent = (): void => {};
  readonly #settings: Settings;

  constructor(place: Place, attempt = 1) {
    this.place = place;
    this.attempt = attempt;
    this.#settings = place.door.context.settings;
  }

  /** Rejects as `unsent` if this request did not leave. */
  async request(
    outgoing: Outgoing,
    signal: AbortSignal | undefined,
    redirect: Request["redirect"] = "follow",
  ): Promise<Answer> {
    const { place } = this;
    const { door, endpoint, addresses } = place;
    const { wireClock } = this.#settings;
    const began = wireClock.now();
    let address: string | undefined;
    const publish = (outcome: string, status: number | null): void => {
      if (!calls.hasSubscribers) return;
      calls.publish({
        agent: place.listing.id,
        name: door.finding.facts.name,
        place: address ? joinHostPort(address, portIn(endpoint)) : targetOf(place),
        tls: endpoint.tls,
        attempt: this.attempt,
        method: outgoing.method,
        outcome,
        status,
        sent: address !== undefined,
        duration: wireClock.now() - began,
      } satisfies CallEvent);
    };
    const leaves = (socket: Socket): void => {
      address = socket.remoteAddress ?? "";
      this.hasSent = true;
      this.onSent();
    };
    try {
      const { facts, hit } = door.finding;
      const route = routeTo(endpoint, facts, hit.direct === true, this.#settings, addresses);
      const first = { ...outgoing, host: hostFor(place), hasWorked: isCardServer(place) };
      const following = redirect === "follow" ? "server" : redirect;
      const { response, failed, leg } = await throughRedirects(first, route, following, (leg) =>
        this.#exchange(leg, signal, leaves),
      );
      publish("answered", response.statusCode ?? null);
      return { response, failed, url: leg.outgoing.url, redirected: leg.redirects > 0 };
    } catch (error) {
      publish(error instanceof AgentError && !signal?.aborted ? error.code : "aborted", null);
      throw signal?.aborted ? error : markedUnsent(error, address === undefined);
    }
  }

  async #exchange(
    { outgoing, route, redirects }: Leg,
    signal: AbortSignal | undefined,
    leaves: (socket: Socket) => void,
  ) {
    const { listing, door } = this.place;
    const { peers, wireClock } = this.#settings;
    const began = wireClock.now();
    let hasLeft = false;
    const { url } = outgoing;
    const target = targetOf(this.place);
    const ending = new AbortController();
    const end = (reason: unknown): void => ending.abort(reason);
    const blame = (): void => {
      peers.note(target, false, hasLeft ? 0 : wireClock.now() - began);
      door.send({ type: "call-failed" });
    };
    const failed = (error: unknown): unknown => {
      if (signal?.aborted) return signal.reason;
      blame();
      return ending.signal.aborted ? ending.signal.reason : cutOff(url, error);
    };
    // A connection is another agent's to nobody, and outlives no address.
    const pool = [
      listing.id,
      url.origin,
      target,
      route.certificateName,
      route.acceptsAddress,
      door.finding.facts.address,
    ].join(" ");
    if (isInDoubt(this.place))
      await abortable(confirm(this.place, route), signal).catch((error) => Promise.reject(failed(error)));
    const connection = await peers.connection(url, pool, () => this.#connect(url, route, ending.signal));
    await this.#admit(signal);
    const response = await exchange(
      { ...outgoing, hasWorked: outgoing.hasWorked || redirects > 0 },
      connection,
      ending.signal,
      (request) => {
        listing.busy++;
        const stopListening = onAbort(signal, () => end(signal?.reason));
        request.once("close", () => {
          listing.busy--;
          door.calls.delete(end);
          stopListening();
        });
        // One that is still connecting fails by itself, and can then go elsewhere.
        request.once("socket", (socket) => {
          door.calls.add(end);
          hasLeft = true;
          leaves(socket);
        });
        peers.watch(request, end);
      },
    ).catch((error) => Promise.reject(failed(error)));
    if (GATEWAY_ERRORS.includes(response.statusCode ?? 0)) blame();
    else peers.note(target, true);
    return { response, failed, address: response.socket?.remoteAddress };
  }

  async #connect(url: URL, route: Route, signal: AbortSignal): Promise<Socket> {
    // A redirect to another origin takes no credential along, and leads only to the address that has just answered.
    const isDoubted = url.origin === new URL(this.place.endpoint.url).origin && needsConfirming(url);
    const confirmed = (): Promise<string> => abortable(confirm(this.place, route), signal);
    // The look comes first, because a server that takes one connection at a time would be stuck on ours.
    const address = isDoubted ? await confirmed() : undefined;
    const narrowed = address === undefined ? route : { ...route, addresses: async () => [address] };
    const { socket } = await withTimeout(this.#settings.limits.fetchTimeout, url.host, signal, (deadline) =>
      dial(url, narrowed, deadline),
    );
    try {
      // Connecting may have taken longer than either answer holds.
      if (isDoubted) await confirmed().then(() => noteConnection(this.place));
      await this.#admit(signal);
      if (!socket.destroyed && !socket.readableEnded) return socket;
      throw new AgentError(
        "connection",
        `${targetOf(this.place)} closed the connection before anything was sent.`,
      );
    } catch (error) {
      socket.destroy();
      throw error;
    }
  }

  /** A place may have been withdrawn by now: what it has begun, it finishes. But it must still be admitted. */
  async #admit(signal: AbortSignal | undefined): Promise<void> {
    const { listing, door, endpoint } = this.place;
    const finding = await door.present(signal);
    if (finding.facts.card && door.identity.id !== listing.id) throw gone(listing.facts.name);
    const isAllowed = admittedIn(finding).endpoints.some(
      ({ url, target }) => url === endpoint.url && target === endpoint.target,
    );
    if (!isAllowed)
      throw new AgentError("gone", `${endpoint.target} is no longer an admitted endpoint of its agent.`);
  }
}

/** A server that turned its .local name away is called by its address, as its card was fetched. */
function hostFor(place: Place): string | undefined {
  const { served } = place.door.finding.fetched ?? {};
  const wasByAddress = served && hostOf(served.url) === withoutZone(served.address);
  return wasByAddress && isLinkName(hostOf(new URL(place.endpoint.url))) && isCardServer(place)
    ? served.url.host
    : undefined;
}
