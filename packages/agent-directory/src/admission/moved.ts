import { once } from "node:events";
import { connect } from "node:net";
import { connectWithZone, hostOf, portOf } from "@earshot/async-primitives";
import type { AgentFacts } from "../agent.ts";
import { asHttpUrl } from "../card/endpoints.ts";
import { errnoOf } from "../errors.ts";
import type { RosterEntry } from "./pin.ts";

const PATIENCE = 3000;

/** An agent that has restarted on another port looks like a second one on that machine, but for the closed port. */
export async function hasMovedFrom(
  entry: RosterEntry,
  { card, address, cardUrl }: AgentFacts,
): Promise<boolean> {
  const [then, now] = [entry.cardUrl, cardUrl].map((url) => url?.startsWith("http") && URL.parse(url));
  if (!then || !now || !address || portOf(then) === portOf(now) || entry.card.name !== card?.name)
    return false;
  const urls = [then, ...entry.card.supportedInterfaces.flatMap(({ url }) => asHttpUrl(url) ?? [])];
  const isThere = [...entry.pin.addresses, ...urls.map(hostOf)].includes(address);
  if (!isThere && hostOf(then) !== hostOf(now)) return false;
  const signal = AbortSignal.timeout(PATIENCE);
  const socket = connectWithZone(address, (host) => connect({ host, port: portOf(then), signal }));
  const failure = await once(socket, "connect").catch(errnoOf);
  socket.destroy();
  return failure === "ECONNREFUSED";
}
