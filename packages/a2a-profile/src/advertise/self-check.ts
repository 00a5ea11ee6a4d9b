// An advertisement can succeed and still lead nobody to the card. Released programs run on, so these only warn.
import {
  download,
  isAddress,
  isThisHost,
  joinHostPort,
  systemScopes,
  UNKNOWN_HOST_STATUSES,
  withoutZone,
} from "@earshot/agent-directory/internal";
import type { Listener } from "./scope.ts";

const warn = (code: string, message: string): void =>
  process.emitWarning(message, { type: "EarshotWarning", code });

/** Asks for the card as a client will: at an address of this machine, under the advertised host name. */
export async function checkAdvertised(
  host: string,
  { port, address, tls }: Listener,
  cardPath: string,
  signal: AbortSignal,
): Promise<void> {
  if (isAddress(host)) {
    warn(
      "EARSHOT_HOST_IS_ADDRESS",
      `The host ${host} is an address. Earshot lists such an agent, but Avahi and Bonjour do not. Give it as \`address\`, or leave both out.`,
    );
  }
  const url = URL.parse(`http://${joinHostPort(host, port)}${cardPath}`);
  // Without the clients' CA, nothing could be learnt over https.
  if (tls || !url) return;
  const own = systemScopes().flatMap(({ addresses }) => addresses.map((each) => each.address));
  const isAnywhere = address === undefined || address === "::" || address === "0.0.0.0";
  const addresses = isAnywhere
    ? own.filter((each) => !each.includes(":"))
    : own.filter((each) => each === withoutZone(address));
  // A virtual host may be set up for the outward address alone.
  addresses.sort((a, b) => Number(isThisHost(a)) - Number(isThisHost(b)));
  const route = { addresses: async () => addresses, secureContext: undefined };
  const { status } = await download(url, { route, signal });
  if (!UNKNOWN_HOST_STATUSES.includes(status)) return;
  const message = `Clients will ask for ${url}, and that is answered with ${status}. If the server goes by the Host header, have it accept this name, or give \`host\`.`;
  warn("EARSHOT_CARD_NOT_SERVED", message);
}
