// All that the zone code takes from outside the process. A simulation stands in for it.
import { createSocket } from "node:dgram";
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { connect, isIPv6 } from "node:net";
import { abortable, type Clock, realSignal, systemClock, withDeadline } from "@earshot/async-primitives";
import { type Machine, thisMachine } from "../outward.ts";
import { sendOnStream } from "../unicast/exchange.ts";
import type { Server } from "../unicast/servers.ts";
import { hasEnded, type Light, light } from "./beacon.ts";
import type { Place } from "./steps.ts";
import { KNOCK_TIMEOUT } from "./timing.ts";

export interface World {
  readonly clock: Clock;
  readonly machine: Machine;
  /** Milliseconds since 1970. */
  date(): number;
  /** Sends a request over TCP, which needs no resending, and resolves to the first message that `isLast`. */
  exchange(
    server: Server,
    request: Uint8Array,
    signal: AbortSignal,
    isLast: (message: Uint8Array) => boolean,
  ): Promise<Uint8Array>;
  light(run: string): Light;
  hasEnded(run: string, beacon: number, signal: AbortSignal | undefined): Promise<boolean>;
  refuses(place: Place, signal: AbortSignal | undefined): Promise<boolean>;
  lookUp(host: string, signal: AbortSignal | undefined): Promise<string[]>;
}

/** Of all the ways to fail, only a refusal says that nothing is there. */
function trueIfRefused(
  signal: AbortSignal | undefined,
  attempt: (signal: AbortSignal) => Promise<boolean>,
): Promise<boolean> {
  const deadline = { clock: systemClock, timeout: KNOCK_TIMEOUT, signal, timedOut: () => undefined };
  return withDeadline(deadline, (own) => attempt(realSignal(own))).catch(
    (error) => error?.code === "ECONNREFUSED",
  );
}

async function knock({ address, port, transport }: Place, signal: AbortSignal): Promise<false> {
  if (transport === "tcp") {
    const stream = connect({ host: address, port });
    await once(stream, "connect", { signal }).finally(() => stream.destroy());
  } else {
    const socket = createSocket(isIPv6(address) ? "udp6" : "udp4");
    socket.on("connect", () => socket.send("")).connect(port, address);
    await once(socket, "message", { signal }).finally(() => socket.close());
  }
  return false;
}

export const realWorld: World = {
  clock: systemClock,
  machine: thisMachine,
  date: () => Date.now(),
  exchange(server, request, signal, isLast) {
    let hangUp = (): void => {};
    const reply = new Promise<Uint8Array>((resolve, failure) => {
      hangUp = sendOnStream(server, request, {
        message: (bytes) => isLast(bytes) && resolve(bytes),
        failure,
      });
    });
    return abortable(reply, signal).finally(hangUp);
  },
  light,
  hasEnded: (run, beacon, signal) => trueIfRefused(signal, (attempt) => hasEnded(run, beacon, attempt)),
  refuses: (place, signal) => trueIfRefused(signal, (attempt) => knock(place, attempt)),
  lookUp: (host, signal) =>
    abortable(lookup(host, { all: true }), signal).then(
      (found) => found.map(({ address }) => address),
      () => [],
    ),
};
