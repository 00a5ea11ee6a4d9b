import { AGENT, BINARY_TXT, DOTTED_NAME } from "./scenarios.ts";
import type { Stage } from "./stage.ts";
import type { SentPacket } from "./traffic.ts";

/** A cell that fails through the peer's own fault. */
export interface PeerFault {
  readonly publisher: string;
  readonly browser: string;
  readonly scenario: string;
  /** The step that goes wrong, and what is seen there. */
  readonly step: string;
  readonly seen: unknown;
  readonly cause: string;
  /** Whether it depends on timing, so that the cell may also pass. */
  readonly intermittent?: boolean;
  /** Whether the cell's own packets show that the fault is the peer's and not ours. */
  evidence(stage: Stage): boolean;
}

/** The different instance labels, or TXT strings, that the publisher put on the wire. */
function sent({ traffic, publisherHost }: Stage): { instances: Set<string>; txt: Set<string> } {
  const instances = traffic.recordsFrom(publisherHost, "SRV").map(({ name }) => name.labelText(0));
  const strings = traffic.recordsFrom(publisherHost, "TXT").flatMap((record) => record.strings);
  return {
    instances: new Set(instances),
    txt: new Set(strings.map((string) => Buffer.from(string).toString("latin1"))),
  };
}

/** The browsing queries that came from the publisher's own host with no known answer. */
function ownQueries({ traffic, publisherHost }: Stage): SentPacket[] {
  return traffic.packets.filter(
    ({ sender, message: { questions, answers } }) =>
      sender === publisherHost.number && answers.length === 0 && questions.some(({ type }) => type === "PTR"),
  );
}

function isAnswered({ traffic, publisherHost }: Stage, query: SentPacket): boolean {
  return traffic.packets.some(
    ({ sender, time, message }) =>
      sender === publisherHost.number && message.response && time > query.time && time < query.time + 1000,
  );
}

/** The challenger's probes before it took the name, if all came within a second of the holder multicasting its SRV. */
function earlyProbes({ traffic, publisherHost, browserHost }: Stage): SentPacket[] {
  const challenger = traffic.packets.filter(({ sender }) => sender === browserHost.number);
  const tookItAt =
    challenger.find(({ message }) => message.answers.some(({ type }) => type === "SRV"))?.time ?? 0;
  const probes = challenger.filter(
    ({ time, message }) =>
      time < tookItAt &&
      message.questions.some(({ type, name }) => type === "ANY" && name.labelText(0) === AGENT.name),
  );
  const lastSentAt =
    traffic.packets.findLast(
      ({ sender, time, message: { answers, additionals } }) =>
        sender === publisherHost.number &&
        time < (probes.at(-1)?.time ?? 0) &&
        [...answers, ...additionals].some(({ type }) => type === "SRV"),
    )?.time ?? Number.NaN;
  return probes.every(({ time }) => time > lastSentAt && time < lastSentAt + 1000) ? probes : [];
}

const proposesRecords = ({ message }: SentPacket): boolean => message.authorities.length > 0;

const GARBLED_TXT = Buffer.from(Buffer.from(BINARY_TXT, "latin1").toString()).toString("latin1");

export const PEER_FAULTS: readonly PeerFault[] = [
  {
    scenario: "conflict after a lookup",
    publisher: "Earshot",
    browser: "bonjour-service",
    step: "the second stack",
    seen: "takes the name",
    cause:
      "bonjour-service's probes propose no records, so they are plain queries and wait out the one-second limit",
    intermittent: true,
    evidence: (stage) => earlyProbes(stage).length >= 3 && !earlyProbes(stage).some(proposesRecords),
  },
  {
    scenario: "dotted name",
    publisher: "Earshot",
    browser: "bonjour-service",
    step: "lists the name",
    seen: ["Agent v1"],
    cause: "bonjour-service cuts a name it hears at the first dot",
    evidence: (stage) => sent(stage).instances.has(DOTTED_NAME),
  },
  {
    scenario: "dotted name",
    publisher: "bonjour-service",
    browser: "Earshot",
    step: "lists the name",
    seen: ["Agent v1-2"],
    cause: "bonjour-service publishes a hyphen for each dot",
    evidence: (stage) => sent(stage).instances.has("Agent v1-2") && !sent(stage).instances.has(DOTTED_NAME),
  },
  {
    scenario: "binary TXT",
    publisher: "bonjour-service",
    browser: "Earshot",
    step: "reads the TXT",
    seen: [GARBLED_TXT],
    cause: "bonjour-service publishes U+FFFD for bytes that are not UTF-8",
    evidence: (stage) => sent(stage).txt.has(GARBLED_TXT) && !sent(stage).txt.has(BINARY_TXT),
  },
  {
    scenario: "TXT update",
    publisher: "Earshot",
    browser: "bonjour-service",
    step: "reads the new TXT",
    seen: AGENT.txt,
    cause: "bonjour-service reads a TXT record only from a packet that also holds the PTR and the SRV",
    evidence: ({ traffic, publisherHost }) =>
      traffic
        .recordsFrom(publisherHost, "TXT")
        .some(({ strings, cacheFlush }) => cacheFlush && Buffer.concat(strings).toString() === "v=2.0"),
  },
  {
    scenario: "sharing a host",
    publisher: "Earshot",
    browser: "systemd-resolved",
    step: "lists the name on the same host",
    seen: [],
    cause: "systemd-resolved drops responses from its own host's addresses",
    evidence: (stage) => ownQueries(stage).some((query) => isAnswered(stage, query)),
  },
  {
    scenario: "sharing a host",
    publisher: "systemd-resolved",
    browser: "Earshot",
    step: "lists the name on the same host",
    seen: [],
    cause: "systemd-resolved drops queries from its own host's addresses",
    evidence: (stage) => ownQueries(stage).some((query) => !isAnswered(stage, query)),
  },
];
