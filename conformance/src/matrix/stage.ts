import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { type Host, type Lan, until } from "../lan/index.ts";
import type { Peer, PeerSession } from "../peers/index.ts";
import type { Traffic } from "./traffic.ts";

/** A step of a scenario at which something other than the right thing was seen. */
export class Mismatch extends Error {
  readonly step: string;
  readonly seen: unknown;

  constructor(step: string, wanted: unknown, seen: unknown) {
    super(`${step}: wanted ${JSON.stringify(wanted)}, saw ${JSON.stringify(seen)}`);
    this.step = step;
    this.seen = seen;
  }
}

/** How long a step may take. On a loaded machine some peers need most of it for 200 services. */
const PATIENCE = 90_000;
/** How long a step that is known to go wrong is given to come right after all. */
const SECOND_CHANCE = 5_000;
/** Longer than the gaps between the first three announcements (RFC 6762 §8.3). */
const LULL = 2_200;

/** The two stacks of one cell of the matrix, each with a host of its own. */
export class Stage {
  readonly publisher: Peer;
  readonly browser: Peer;
  readonly publisherHost: Host;
  readonly browserHost: Host;
  readonly traffic: Traffic;
  readonly sessions: { peer: Peer; session: PeerSession }[] = [];
  readonly #knownMismatch: Pick<Mismatch, "step" | "seen"> | undefined;

  constructor(
    lan: Lan,
    traffic: Traffic,
    roles: { publisher: Peer; browser: Peer },
    knownMismatch?: Pick<Mismatch, "step" | "seen">,
  ) {
    this.publisher = roles.publisher;
    this.browser = roles.browser;
    this.publisherHost = lan.host(1);
    this.browserHost = lan.host(2);
    this.traffic = traffic;
    this.#knownMismatch = knownMismatch;
  }

  startPublisher(): Promise<PeerSession> {
    return this.#start(this.publisher, this.publisherHost);
  }

  startBrowser(host: Host = this.browserHost): Promise<PeerSession> {
    return this.#start(this.browser, host);
  }

  /** Waits until `look` gives `wanted`, and throws a `Mismatch` if it does not. */
  async expect<T>(step: string, look: () => T, wanted: T): Promise<void> {
    const known = this.#knownMismatch?.step === step ? this.#knownMismatch : undefined;
    const start = performance.now();
    for (let seen = look(); !isDeepStrictEqual(seen, wanted); seen = look()) {
      const patience = known && isDeepStrictEqual(seen, known.seen) ? SECOND_CHANCE : PATIENCE;
      if (performance.now() - start > patience) throw new Mismatch(step, wanted, seen);
      await sleep(50);
    }
  }

  /** Waits for a lull after the publisher's announcements, so that whoever starts next has to ask. */
  async announced(): Promise<void> {
    await this.expect(
      "announces",
      () => this.traffic.recordsFrom(this.publisherHost, "SRV").length > 0,
      true,
    );
    const lastResponse = (): number =>
      this.traffic.packets.findLast(({ message }) => message.response)?.time ?? 0;
    await until("a lull", () => Date.now() - lastResponse() > LULL, { timeout: PATIENCE });
  }

  /** As `announced`, for a publisher that may fall silent after its probes. */
  async probed(): Promise<void> {
    await this.expect("probes", () => this.traffic.messagesFrom(this.publisherHost).length >= 3, true);
    const lastPacket = (): number => this.traffic.packets.at(-1)?.time ?? 0;
    await until("a lull", () => Date.now() - lastPacket() > LULL, { timeout: PATIENCE });
  }

  async #start(peer: Peer, host: Host): Promise<PeerSession> {
    const session = await peer.start(host);
    this.sessions.push({ peer, session });
    return session;
  }
}
