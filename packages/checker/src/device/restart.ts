// Finds the moment at which a device starts again, among the last packets of its former life.
import { CheckError } from "../check-error.ts";
import { assertedIn, isOneShot } from "../records.ts";
import type { Tester } from "../tester.ts";
import { REPLY_TIME, START_TIME } from "../timing.ts";
import type { Packet } from "../wire.ts";

/**
 * Sets a restart going. It resolves once that is known to be done, with what went wrong if anything did, and never
 * if nobody can tell. `ssh printer reboot` may fail and still work, so only the link shows that a restart did not.
 */
export type Restart = () => Promise<string | undefined>;

/** For a person to get to the device, and for it to boot. */
const RESTART_TIME = 600_000;
/** Without a probe, before the device is asked whether it is up. */
const LOOK_TIME = 15_000;
/** How far a start's first packets lie apart, at most. */
const START_GAP = 1100;

const saysGoodbye = ({ message }: Packet): boolean =>
  message.response && message.answers.some(({ ttl }) => ttl === 0);

/** Restarts the device, and resolves with its first packet as soon as it probes. `isUp` asks it. */
export async function awaitStart(
  tester: Tester,
  restart: Restart,
  isUp: () => Promise<boolean>,
): Promise<Packet> {
  const askedAt = tester.wire.now();
  let ended: { readonly time: number; readonly failure: string | undefined } | undefined;
  void restart().then((failure) => (ended = { time: tester.wire.now(), failure }));

  const isProbe = (packet: Packet): boolean => {
    const { response, questions, authorities } = packet.message;
    return (
      !response &&
      !isOneShot(packet) &&
      questions.some(({ name, type }) => tester.owns(name) && (type === "ANY" || authorities.length > 0))
    );
  };
  const isAnnouncement = (packet: Packet): boolean =>
    assertedIn(packet).some(({ name }) => tester.owns(name)) && !tester.mayBeReply(packet);

  /** When it was last known to be down. */
  let downAt: number | undefined;
  let advice = "It has to start within 10 minutes, on the same link.";
  while (tester.wire.now() < askedAt + RESTART_TIME) {
    const probe = await tester.next(isProbe, askedAt, LOOK_TIME);
    const isBefore = ({ time }: Packet): boolean => time < (probe?.time ?? Infinity);
    const goodbye = tester.heard(saysGoodbye, askedAt).findLast(isBefore);
    if (goodbye) downAt = Math.max(downAt ?? askedAt, goodbye.time + 1);
    // A device that announces before it probes is at fault, so those packets have to be kept.
    if (probe) return tester.heard(isAnnouncement, downAt ?? probe.time - START_GAP).find(isBefore) ?? probe;

    const [first, second] = tester.heard(isAnnouncement, downAt ?? askedAt);
    // Once it is down, a question could only disturb its start.
    if (downAt !== undefined && first === undefined) continue;
    const lookedAt = tester.wire.now();
    // A look may take seconds, and the first probe must not wait for it.
    const look = isUp();
    let isAnswering: boolean | undefined;
    look.then((answer) => (isAnswering = answer)).catch(() => {});
    await tester.until(() => tester.heard(isProbe, askedAt)[0] ?? isAnswering, 2 * REPLY_TIME);
    if (tester.heard(isProbe, askedAt).length > 0) continue;
    if (!isAnswering) {
      downAt = lookedAt;
    } else if (first) {
      // It never probes, unless this is its former life, which announces ever more rarely.
      const isBurst = second !== undefined && second.time - first.time < 5 * START_GAP;
      if (downAt !== undefined || (ended ? !ended.failure : isBurst)) return first;
    }
    if (isAnswering && ended && lookedAt - ended.time > (ended.failure ? 2 * LOOK_TIME : START_TIME)) {
      advice = "It went on answering, a minute after the command of --restart had ended.";
      break;
    }
  }
  const cause = ended?.failure ?? advice;
  throw new CheckError(
    "no-restart",
    `The device neither probed nor announced as if it had restarted.\n${cause}`,
  );
}
