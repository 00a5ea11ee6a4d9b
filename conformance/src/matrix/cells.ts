import { isDeepStrictEqual } from "node:util";
import { Lan } from "../lan/index.ts";
import { earshot, PEERS, type Peer } from "../peers/index.ts";
import { PEER_FAULTS, type PeerFault } from "./faults.ts";
import { SCENARIOS, type Scenario } from "./scenarios.ts";
import { Mismatch, Stage } from "./stage.ts";
import { Traffic } from "./traffic.ts";

/** One scenario between Earshot and one peer, in one direction. */
export interface Cell {
  readonly scenario: Scenario;
  readonly peer: Peer;
  readonly publisher: Peer;
  readonly browser: Peer;
  /** False when a stack has no such feature. */
  readonly applies: boolean;
  readonly fault: PeerFault | undefined;
}

export interface Outcome {
  readonly verdict: "pass" | "peer's fault";
  readonly peerVersion: string;
}

function cellOf(scenario: Scenario, peer: Peer, publisher: Peer, browser: Peer): Cell {
  const { title, publisherNeeds = [], browserNeeds = ["browse"] } = scenario;
  const applies =
    !publisherNeeds.some((feature) => publisher.lacks.includes(feature)) &&
    !browserNeeds.some((feature) => browser.lacks.includes(feature));
  const fault = PEER_FAULTS.find(
    (known) =>
      known.scenario === title && known.publisher === publisher.name && known.browser === browser.name,
  );
  return { scenario, peer, publisher, browser, applies, fault };
}

/** In the order of peers, so that the heavy scenario is not played against all of them at once. */
export const CELLS: readonly Cell[] = PEERS.flatMap((peer) =>
  SCENARIOS.flatMap((scenario) => [
    cellOf(scenario, peer, earshot, peer),
    cellOf(scenario, peer, peer, earshot),
  ]),
);

/** Plays a cell on a LAN of its own. It throws on any failure but the recorded fault with its evidence. */
export async function playCell(cell: Cell, captureFile: string): Promise<Outcome> {
  const lan = await Lan.create({ families: cell.scenario.families });
  try {
    await lan.link.capture(captureFile);
    const stage = new Stage(lan, new Traffic(captureFile), cell, cell.fault);
    const verdict = await judge(cell, stage).catch((error: Error) => {
      throw new Error([error.message, `Packets: ${captureFile}`, ...lastWords(stage)].join("\n"), {
        cause: error,
      });
    });
    return {
      verdict,
      peerVersion: stage.sessions.find(({ peer }) => peer === cell.peer)?.session.version ?? "",
    };
  } finally {
    await lan.close();
  }
}

async function judge({ scenario, fault }: Cell, stage: Stage): Promise<Outcome["verdict"]> {
  try {
    await scenario.play(stage);
  } catch (error) {
    const isRecorded =
      error instanceof Mismatch && error.step === fault?.step && isDeepStrictEqual(error.seen, fault.seen);
    if (!isRecorded) throw error;
    if (!fault.evidence(stage))
      throw new Error(`${error.message}, and the packets do not show that ${fault.cause}`);
    return "peer's fault";
  }
  if (fault && !fault.intermittent)
    throw new Error(`The cell passed, so it is no longer true that ${fault.cause}`);
  return "pass";
}

function lastWords({ sessions }: Stage): string[] {
  return sessions.flatMap(({ peer, session: { host, adapter, daemon } }) =>
    [
      ...adapter.lines.slice(-3),
      ...adapter.errorLines.slice(-10),
      ...(daemon?.errorLines.slice(-3) ?? []),
    ].map((line) => `${peer.name} on ${host.name}: ${line.slice(0, 300)}`),
  );
}
