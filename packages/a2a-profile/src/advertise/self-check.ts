// An advertisement can succeed and still lead nobody to the card. The server may not be ready yet, so these only warn.

import { inspect } from "@earshot/agent-directory";
import { isAddress, isThisHost, joinHostPort, systemScopes, withoutZone } from "@earshot/async-primitives";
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
  const outward = addresses.find((each) => !isThisHost(each)) ?? addresses[0];
  if (outward === undefined) return;
  const hit = { id: host, url: url.href, addresses: [{ address: outward }], direct: true };
  const status = (await inspect(hit, { signal })).problems.find((problem) => problem.status)?.status;
  // A 401 only asks for credentials, and a 5xx is no matter of names.
  if (status === undefined || status === 401 || status >= 500) return;
  const message = `Clients will ask for ${url}, and that is answered with ${status}. If the server goes by the Host header, have it accept this name, or give \`host\`.`;
  warn("EARSHOT_CARD_NOT_SERVED", message);
}
