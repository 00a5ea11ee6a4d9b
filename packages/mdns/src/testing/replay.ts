// Plays what was captured on a real link on a virtual one.
import { invalid } from "../arguments.ts";
import { type Endpoint, MDNS_PORT } from "../core/link.ts";
import { isOnLink } from "../core/subnet.ts";
import type { VirtualHost, VirtualLink } from "./host.ts";

/** What `replay` needs of a datagram. Those of `readCapture` have it. */
export interface RecordedDatagram {
  /** In milliseconds, from any origin. */
  readonly time: number;
  readonly from: Endpoint;
  /** Absent for the mDNS group. */
  readonly to?: Endpoint | undefined;
  readonly bytes: Uint8Array;
}

/** The options of `replay`. */
export interface ReplayOptions {
  /** The default is the network's first link. */
  readonly link?: VirtualLink;
  /** Plays unicast to port 5353 as multicast. Otherwise it reaches no host, since it was meant for another. */
  readonly overhear?: boolean;
}

const GROUPS = ["224.0.0.251", "ff02::fb"];
/** A longer step back in time is the start of another capture. A shorter one is two frames out of order. */
const DISORDER = 1000;
/** A longer silence is a device that has set its clock, from 1970. Playing it would take years of refreshes. */
const LONGEST_SILENCE = 86_400_000;
/** Those of 169.254.1.0 to 169.254.254.255 (RFC 3927). */
const STAND_INS = 254 * 256;

/** `player` is on `link` for this alone. */
export async function replay(
  datagrams: Iterable<RecordedDatagram> | AsyncIterable<RecordedDatagram>,
  player: VirtualHost,
  { link, overhear }: Required<ReplayOptions>,
  advance: (milliseconds: number) => Promise<void>,
): Promise<void> {
  const localized = localizer(player, link);
  let latest: number | undefined;
  try {
    for await (const datagram of datagrams) {
      const { time, from, to, bytes } = datagram ?? {};
      if (!Number.isFinite(time) || typeof from?.address !== "string" || !ArrayBuffer.isView(bytes))
        throw invalid("replay takes datagrams, as readCapture gives them: { time, from, to, bytes }.");
      if (latest === undefined || time < latest - DISORDER) latest = time;
      await advance(Math.min(Math.max(time - latest, 0), LONGEST_SILENCE));
      latest = Math.max(latest, time);
      const isToGroup =
        to === undefined || ((overhear || GROUPS.includes(to.address)) && to.port === MDNS_PORT);
      player.send(new Uint8Array(bytes), {
        source: localized(from.address),
        port: from.port,
        to: isToGroup ? undefined : { address: localized(to.address), port: to.port },
      });
    }
    await advance(link.delay[1]);
  } finally {
    link.hosts.delete(player);
  }
}

/**
 * A stack answers only its neighbours by unicast, and takes its own address for its own echo. So an address that is
 * off the link, or a virtual host's, gets a link-local one to stand in for it.
 */
function localizer(player: VirtualHost, link: VirtualLink): (address: string) => string {
  const given = new Map<string, string>();
  const taken = new Set<string>();
  let standIns = 0;
  const isFree = (address: string): boolean =>
    !taken.has(address) &&
    ![...link.hosts]
      .flatMap((host) => host.links.flatMap(({ addresses }) => addresses))
      .some((own) => own.address === address);
  const standIn = (isIpv6: boolean): string => {
    const n = standIns++;
    if (n >= STAND_INS) throw invalid(`A replay has room for ${STAND_INS} addresses from other links.`);
    return isIpv6 ? `fe80::ca:${(n + 1).toString(16)}` : `169.254.${1 + (n >> 8)}.${n & 0xff}`;
  };
  return (address) => {
    let local = given.get(address);
    if (local !== undefined) return local;
    local = address;
    while (!player.links.some((own) => isOnLink(own, local as string)) || !isFree(local))
      local = standIn(address.includes(":"));
    given.set(address, local);
    taken.add(local);
    return local;
  };
}
