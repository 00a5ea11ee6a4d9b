import { isIP } from "node:net";
import type { Agent, Endpoint } from "@earshot/a2a-profile";
import { isThisHost, portOf, withoutZone } from "@earshot/async-primitives";
import { knock } from "@earshot/console";
import type { Link } from "@earshot/mdns";
import { endpointText, problemText, signatureText } from "../agents/describe.ts";
import { isOwn } from "../agents/reach.ts";
import { count } from "../terminal/text.ts";
import { type Check, failed, ok, some, warning } from "./checks.ts";
import type { Examination } from "./examination.ts";

/** A card may list any number, and each costs a connection. */
const MOST_ENDPOINTS = 8;
const SAYS_LOCALHOST = /^(\w+:\/\/)?(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])([:/]|$)/i;
const PORT_MAPPING =
  "Port mapping, as of a container or a proxy, is the likely cause. Put the outer host and port in the card.";

/** The hops that follow a usable card. */
export async function cardChecks(agent: Agent, examination: Examination): Promise<Check[]> {
  const { card, dialect, problems, endpoints } = agent;
  if (card === null) return [];
  return [
    problems[0]
      ? warning("card", "card-deviation", `${count(problems.length, "problem")}. ${problemText(problems[0])}`)
      : ok("card", `"${card.name}", A2A ${dialect}, ${count(card.skills.length, "skill")}`),
    signatureCheck(agent),
    ...(await Promise.all(
      endpoints.slice(0, MOST_ENDPOINTS).map((each) => endpointCheck(each, agent, examination)),
    )),
  ];
}

function signatureCheck({ signature }: Agent): Check {
  const text = signatureText(signature);
  if (signature.status === "invalid") return failed("signature", "invalid-signature", text);
  if (signature.status === "unknown-key") return warning("signature", "unknown-key", text);
  return ok(
    "signature",
    signature.unsigned.length > 0 ? `${text}; not covered: ${some(signature.unsigned)}` : text,
  );
}

async function endpointCheck(endpoint: Endpoint, agent: Agent, examination: Examination): Promise<Check> {
  const [, host = "", port = ""] = /^\[?(.*?)\]?:(\d+)$/.exec(endpoint.target) ?? [];
  const address = endpoint.address ?? sameMachineAddress(host, agent, examination.mdns.links);
  if (address === undefined)
    return ok("endpoint", `${endpointText(endpoint)}; on another host, so not tried`);
  const trouble = await knock(address, Number(port), examination);
  const cardPort = portOf(new URL(agent.cardUrl ?? ""));
  if (trouble !== null && SAYS_LOCALHOST.test(endpoint.url) && Number(port) !== cardPort) {
    const detail = `The card came from port ${cardPort} and says ${endpoint.url}, which cannot be reached at ${endpoint.target} (${trouble}).`;
    return { ...failed("endpoint", "endpoint-down", detail), remedy: PORT_MAPPING };
  }
  if (trouble !== null) {
    return failed(
      "endpoint",
      "endpoint-down",
      `${endpoint.url} cannot be reached at ${endpoint.target} (${trouble}).`,
    );
  }
  const forThisMachineOnly = agent.service?.addresses.every(({ address }) => isThisHost(address));
  if (SAYS_LOCALHOST.test(endpoint.url) && !forThisMachineOnly) {
    return warning("endpoint", "card-says-localhost", `The card says ${endpoint.url}.`);
  }
  return ok("endpoint", endpointText(endpoint));
}

/** A card is a stranger's word, so the doctor knocks only at the machine that served it. */
function sameMachineAddress(
  host: string,
  { address, cardUrl }: Agent,
  links: readonly Link[],
): string | undefined {
  if (address === null || cardUrl === null) return undefined;
  if (host === withoutZone(address) || host === new URL(cardUrl).hostname) return address;
  return isIP(host) && isOwn(host, links) && isOwn(address, links) ? host : undefined;
}
