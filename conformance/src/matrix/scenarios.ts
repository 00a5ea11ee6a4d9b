import type { HostInterface } from "@earshot/checker";
import type { Family } from "@earshot/mdns";
import type { Host } from "../lan/index.ts";
import type { Feature, PeerPublication, PeerSession, PublishOptions } from "../peers/index.ts";
import type { Stage } from "./stage.ts";

export interface Scenario {
  readonly title: string;
  readonly publisherNeeds?: readonly Feature[];
  /** The default is `browse`. */
  readonly browserNeeds?: readonly Feature[];
  readonly families?: readonly Family[];
  /** Whether both stacks send from one address, so that a capture cannot tell them apart. */
  readonly sharesHost?: boolean;
  play(stage: Stage): Promise<void>;
}

/** A service that the browser has found. */
interface Meeting {
  readonly publication: PeerPublication;
  readonly browser: PeerSession;
}

const TYPE = "_a2a._tcp";
export const AGENT = {
  name: "Returns Agent",
  type: TYPE,
  port: 41241,
  txt: ["card=/.well-known/agent-card.json", "v=1.0"],
} as const satisfies PublishOptions;

export const DOTTED_NAME = "Agent v1.2";
/** A NUL, bytes that are not UTF-8, and the separator itself. */
export const BINARY_TXT = "key=\x00\x01\x7f\x80\xc3\xff=";

/** Expects the browser to list exactly this service, with its port, its TXT and only the publisher's addresses. */
async function expectResolved(
  stage: Stage,
  browser: PeerSession,
  { name, port, txt = [] }: PublishOptions,
): Promise<void> {
  const { found, host } = browser;
  const isLocal = host === stage.publisherHost;
  const expect = <T>(step: string, look: () => T, wanted: T): Promise<void> =>
    stage.expect(isLocal ? `${step} on the same host` : step, look, wanted);
  await expect("lists the name", () => [...found.keys()], [name]);
  await expect("resolves the port", () => found.get(name)?.port, port);
  await expect("reads the TXT", () => found.get(name)?.txt.toSorted(), txt.toSorted());
  const { ipv4, ipv6, linkLocal } = stage.publisherHost.interfaces[0] as HostInterface;
  const own = [ipv4, ipv6, linkLocal, ...(isLocal ? ["127.0.0.1", "::1"] : [])];
  const owners = (): Set<string> =>
    new Set(found.get(name)?.addresses.map((one) => (own.includes(one) ? "own" : one)));
  await expect("resolves the addresses", () => [...owners()], ["own"]);
}

async function startBrowsing(
  stage: Stage,
  { host, subtype }: { host?: Host; subtype?: string } = {},
): Promise<PeerSession> {
  const browser = await stage.startBrowser(host);
  browser.browse(TYPE, subtype);
  return browser;
}

/** The browser starts once the announcements are over, so it finds the service by asking. */
async function publishThenBrowse(stage: Stage, service: PublishOptions): Promise<Meeting> {
  const publication = (await stage.startPublisher()).publish(service);
  await stage.announced();
  const browser = await startBrowsing(stage);
  await expectResolved(stage, browser, service);
  return { publication, browser };
}

/** The browser is there first, so it finds the service by its announcements. */
async function browseThenPublish(stage: Stage, service: PublishOptions): Promise<Meeting> {
  const [publisher, browser] = await Promise.all([stage.startPublisher(), startBrowsing(stage)]);
  const publication = publisher.publish(service);
  await expectResolved(stage, browser, service);
  return { publication, browser };
}

/** The challenger asks for the name that `holder` has, and must rename or give up. */
async function expectNameDefended(
  stage: Stage,
  holder: PeerPublication,
  challenger: PeerSession,
): Promise<void> {
  const second = challenger.publish({ ...AGENT, port: AGENT.port + 1 });
  const stance = (): string => {
    if (second.name === AGENT.name) return "takes the name";
    return second.name || second.refusal ? "gives way" : "probes";
  };
  await stage.expect("the second stack", stance, "gives way");
  await stage.announced();
  await stage.expect("the first keeps the name", () => holder.name, AGENT.name);
}

export const SCENARIOS: readonly Scenario[] = [
  {
    title: "200 services",
    async play(stage) {
      const processes = stage.publisher.probesInTurn ? 10 : 1;
      const publishers = await Promise.all(Array.from({ length: processes }, () => stage.startPublisher()));
      const services = Array.from({ length: 200 }, (_, n) => ({
        ...AGENT,
        name: `Agent ${n}`,
        port: 40_000 + n,
      }));
      const publications = publishers.flatMap((publisher, turn) =>
        services.filter((_, n) => n % processes === turn).map((service) => publisher.publish(service)),
      );
      await stage.expect("holds every name", () => publications.filter(({ name }) => name).length, 200);
      await (stage.publisher.mayNotAnnounceMany ? stage.probed() : stage.announced());
      const { found } = await startBrowsing(stage);
      const resolved = (): number =>
        services.filter(({ name, port }) => found.get(name)?.port === port).length;
      await stage.expect("resolves them all", resolved, 200);
      await stage.expect("lists no others", () => found.size, 200);
    },
  },
  {
    title: "discover and resolve",
    play: async (stage) => void (await publishThenBrowse(stage, AGENT)),
  },
  {
    title: "dotted name",
    play: async (stage) => void (await browseThenPublish(stage, { ...AGENT, name: DOTTED_NAME })),
  },
  {
    title: "non-ASCII name",
    play: async (stage) => void (await browseThenPublish(stage, { ...AGENT, name: "Café 返品 🤖" })),
  },
  {
    title: "binary TXT",
    play: async (stage) => void (await browseThenPublish(stage, { ...AGENT, txt: [BINARY_TXT] })),
  },
  {
    title: "subtypes",
    publisherNeeds: ["subtypes"],
    browserNeeds: ["browse", "subtypes"],
    async play(stage) {
      const publisher = await stage.startPublisher();
      await publisher.publish({ ...AGENT, name: "Plain Agent" }).settled();
      await publisher.publish({ ...AGENT, subtypes: ["_returns"] }).settled();
      await stage.announced();
      await expectResolved(stage, await startBrowsing(stage, { subtype: "_returns" }), AGENT);
    },
  },
  {
    title: "TXT update",
    publisherNeeds: ["update"],
    async play(stage) {
      const { publication, browser } = await browseThenPublish(stage, AGENT);
      await stage.announced();
      publication.update(["v=2.0"]);
      await stage.expect("reads the new TXT", () => browser.found.get(AGENT.name)?.txt, ["v=2.0"]);
    },
  },
  {
    title: "goodbye",
    async play(stage) {
      const { publication, browser } = await publishThenBrowse(stage, AGENT);
      // python-zeroconf and ciao send an answer that is still queued even after their goodbye, which undoes it.
      await stage.announced();
      publication.withdraw();
      await stage.expect("drops the name", () => [...browser.found.keys()], []);
    },
  },
  {
    // The publisher holds the name, and the other stack then asks for the same one.
    title: "name conflict",
    browserNeeds: [],
    async play(stage) {
      const [publisher, challenger] = await Promise.all([stage.startPublisher(), stage.startBrowser()]);
      const holder = publisher.publish(AGENT);
      await stage.announced();
      await expectNameDefended(stage, holder, challenger);
    },
  },
  {
    // The holder has only just multicast its records, and must answer the probes all the same (RFC 6762 §6).
    title: "conflict after a lookup",
    async play(stage) {
      const { publication, browser } = await publishThenBrowse(stage, AGENT);
      await expectNameDefended(stage, publication, browser);
    },
  },
  {
    title: "IPv6 only",
    families: ["IPv6"],
    play: async (stage) => void (await publishThenBrowse(stage, AGENT)),
  },
  {
    // The browser's stack binds port 5353 beside the publisher's, which must still be heard from outside.
    title: "sharing a host",
    sharesHost: true,
    async play(stage) {
      const publication = (await stage.startPublisher()).publish(AGENT);
      await stage.announced();
      const beside = await startBrowsing(stage, { host: stage.publisherHost });
      // It must find the service by itself, before there are answers to another host to overhear.
      await expectResolved(stage, beside, AGENT).finally(async () =>
        expectResolved(stage, await startBrowsing(stage), AGENT),
      );
      await stage.expect("keeps the name", () => publication.name, AGENT.name);
    },
  },
];
