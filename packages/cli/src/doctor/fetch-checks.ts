import { type Agent, inspect, type Problem, type Service } from "@earshot/a2a-profile";
import { CARD_PATH, dialable } from "@earshot/agent-directory";
import { hostOf, portOf, withoutZone } from "@earshot/async-primitives";
import { knock } from "@earshot/console";
import { problemText } from "../agents/describe.ts";
import { isOwn, txtLeadingTo } from "../agents/reach.ts";
import { messageOf } from "../errors.ts";
import { hostAndPort } from "../network.ts";
import { type Check, failed, ok, some } from "./checks.ts";
import type { Examination } from "./examination.ts";

const USUAL_PATHS = [CARD_PATH, "/.well-known/agent.json"];
const MOST_KNOCKS = 8;
/** What the system says when a connection gets no answer at all. */
const UNREACHED = /^E(TIMEDOUT|HOSTUNREACH|NETUNREACH|HOSTDOWN|NETDOWN|ADDRNOTAVAIL|ACCES|PERM)$/;

const addressesOf = ({ service }: Agent): string =>
  service ? ` at ${some(service.addresses.map(({ address }) => address))}` : "";

/** The hops from the address to the card: those that were passed, and the one that failed. */
export async function fetchChecks(agent: Agent, examination: Examination): Promise<Check[]> {
  // A server that answers only to its address is a warning to Earshot, and the end for other clients.
  const problem = agent.problems.find(({ code }) => agent.card === null || code === "http-status");
  if (agent.cardUrl === null) return problem ? [failed("card", "wrong-card-path", problem.message)] : [];
  const url = new URL(agent.cardUrl);
  const place = agent.address === null ? url.host : hostAndPort(agent.address, portOf(url));
  const connected = ok("connection", place);
  const trusted = ok("TLS", "The certificate is trusted, and is for this host");
  const passed = url.protocol === "https:" ? [connected, trusted] : [connected];
  if (problem === undefined) return passed;
  const failure = await explain(problem, agent, url, examination);
  if (failure.hop === "card") return [...passed, failure];
  return failure.hop === "TLS" ? [connected, failure] : [failure];
}

/** Whether a service of any type takes a connection. Port 0 only holds a name, and UDP has nothing to knock on. */
export async function connectionChecks(service: Service, examination: Examination): Promise<Check[]> {
  const { type, port } = service;
  if (port === 0 || !/_tcp$/i.test(type)) return [];
  const heard = service.addresses.map(({ address, interface: scope }) => ({ address, scope }));
  let addresses: string[];
  try {
    addresses = dialable(heard, () => examination.mdns.links, false).slice(0, MOST_KNOCKS);
  } catch (error) {
    return [failed("connection", "forbidden-address", messageOf(error))];
  }
  const errors = await Promise.all(addresses.map((address) => knock(address, port, examination)));
  const open = addresses[errors.indexOf(null)];
  if (open !== undefined) return [ok("connection", hostAndPort(open, port))];
  const message = `Could not connect to port ${port} at ${some(addresses)} (${some(errors.map(String))}).`;
  if (errors.includes("ECONNREFUSED")) return [await refusal(message, addresses, port, examination)];
  return [failed("connection", "connection-blocked", message)];
}

async function explain(problem: Problem, agent: Agent, url: URL, examination: Examination): Promise<Check> {
  const { code, errno = "", message } = problem;
  if (code === "name-resolution") return failed("address", "unknown-host", message);
  if (code === "forbidden-address") return failed("connection", "forbidden-address", message);
  if (code === "bad-advertisement") return failed("SRV", "wrong-card-path", message);
  if (code === "timeout") return failed("card", "no-reply", message);
  const unreached = `Could not connect to ${url.host}${addressesOf(agent)} (${errno}).`;
  const addresses = agent.service?.addresses.map(({ address }) => address) ?? [hostOf(url)];
  if (errno === "ECONNREFUSED") return refusal(unreached, addresses, portOf(url), examination);
  if (UNREACHED.test(errno)) return failed("connection", "connection-blocked", unreached);
  if (errno === "ERR_TLS_CERT_ALTNAME_INVALID") return failed("TLS", "certificate-name", message);
  if (code === "certificate" && errno.includes("_ALERT_"))
    return failed("TLS", "client-certificate", message);
  if (code === "certificate" || code === "connection") {
    const scheme = url.protocol === "https:" ? "http" : "https";
    if (await speaks(scheme, agent, url, examination)) {
      return failed("TLS", "wrong-scheme", `The server speaks ${scheme} on this port.`);
    }
    return code === "certificate"
      ? failed("TLS", "certificate-untrusted", message)
      : failed("card", "no-reply", message);
  }
  return badReply(problem, agent, url, examination);
}

async function speaks(
  scheme: "http" | "https",
  agent: Agent,
  url: URL,
  examination: Examination,
): Promise<boolean> {
  const other = new URL(url);
  other.protocol = scheme;
  other.port = String(portOf(url));
  const { card, problems } = await inspectAt(other, agent, examination);
  return card !== null || (scheme === "https" && problems[0]?.code === "certificate");
}

/** From another machine, a server on loopback looks like no server. On its own machine they can be told apart. */
async function refusal(
  message: string,
  addresses: readonly string[],
  port: number,
  examination: Examination,
): Promise<Check> {
  if (addresses.some((address) => isOwn(address, examination.mdns.links))) {
    for (const loopback of ["127.0.0.1", "::1"]) {
      if ((await knock(loopback, port, examination)) !== null) continue;
      return failed("connection", "bound-to-loopback", `Port ${port} is open on ${loopback} only.`);
    }
  }
  return failed("connection", "connection-refused", message);
}

async function badReply(problem: Problem, agent: Agent, url: URL, examination: Examination): Promise<Check> {
  const { code, message, status = 0 } = problem;
  const { service, advertisedAddresses } = agent;
  const host = withoutZone(advertisedAddresses?.[0] ?? "");
  if (service && host !== service.host && (await inspect({ ...service, host }, examination.options)).card) {
    return failed("card", "virtual-host", `The card is served for ${host}, but not for ${service.host}.`);
  }
  for (const path of USUAL_PATHS.filter((usual) => usual !== url.pathname)) {
    if ((await inspectAt(new URL(path, url), agent, examination)).card === null) continue;
    return failed(
      "card",
      "wrong-card-path",
      `There is no card at ${url.pathname}, but there is one at ${path}.`,
    );
  }
  if (code === "invalid-card" || code === "too-large")
    return failed("card", "invalid-card", problemText(problem));
  if (status === 401 || status === 403) return failed("card", "card-protected", message);
  return failed("card", status >= 500 ? "server-error" : "wrong-card-path", message);
}

/** Asks the same server, at the same addresses, with the scheme and path of `url`. */
function inspectAt(url: URL, { service }: Agent, { options }: Examination): Promise<Agent> {
  return inspect(service ? { ...service, txt: txtLeadingTo(url) } : url, options);
}
