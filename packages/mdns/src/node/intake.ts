import type { IncomingDatagram } from "../core/link.ts";
import type { TransportListener } from "../platform.ts";

/** Milliseconds of one turn of the event loop that may go on datagrams. */
const LONGEST_STRETCH = 5;
/** Timing a turn costs more than most datagrams do, so it begins only at every so many. */
const TIMED_EVERY = 8;
/** Past this, datagrams are dropped, as they would be from a full socket. */
const MOST_WAITING_BYTES = 8 * 2 ** 20;
const LEAST_COUNTED_BYTES = 512;

interface Loop {
  now(): number;
  nextTurn(callback: () => void): void;
}

const weightOf = ({ bytes }: IncomingDatagram): number => Math.max(bytes.length, LEAST_COUNTED_BYTES);

/**
 * Spreads a burst over several turns of the event loop. Node reads up to 32 datagrams from each socket in one turn,
 * so with many links a crowd's answers would hold the application up for a second.
 */
export function paced(listener: TransportListener, loop: Loop): TransportListener {
  const waiting: IncomingDatagram[] = [];
  let [waitingBytes, count] = [0, 0];
  let stretchEnd: number | undefined;

  const beginStretch = (): void => {
    stretchEnd = loop.now() + LONGEST_STRETCH;
    loop.nextTurn(() => {
      stretchEnd = undefined;
      if (waiting.length > 0) beginStretch();
      passOn(stretchEnd ?? 0);
    });
  };
  const passOn = (until: number): void => {
    while (waiting.length > 0 && loop.now() < until) {
      const datagram = waiting.shift() as IncomingDatagram;
      waitingBytes -= weightOf(datagram);
      listener.datagram(datagram);
    }
  };
  return {
    woke: () => listener.woke(),
    trouble: (error) => listener.trouble(error),
    links(links) {
      // What waits was heard on the links as they were.
      passOn(Number.POSITIVE_INFINITY);
      listener.links(links);
    },
    datagram(datagram) {
      if (stretchEnd === undefined && ++count % TIMED_EVERY === 0) beginStretch();
      if (stretchEnd === undefined || (waiting.length === 0 && loop.now() < stretchEnd))
        listener.datagram(datagram);
      else if (waitingBytes < MOST_WAITING_BYTES) {
        waitingBytes += weightOf(datagram);
        waiting.push(datagram);
      }
    },
  };
}
