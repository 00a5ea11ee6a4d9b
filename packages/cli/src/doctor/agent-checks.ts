import { AGENT_TYPE, type Agent, inspect, type Service } from "@earshot/a2a-profile";
import { isThisHost, portOf } from "@earshot/async-primitives";
import type { Name } from "@earshot/dns-wire";
import { resolve } from "@earshot/dnssd";
import { addressesServing, isOwn } from "../agents/reach.ts";
import { codeOf } from "../errors.ts";
import { txtText } from "../listing/service-view.ts";
import { hostAndPort } from "../network.ts";
import { cardChecks } from "./card-checks.ts";
import { type Check, failed, ok, some, warning } from "./checks.ts";
import type { Examination } from "./examination.ts";
import { fetchChecks } from "./fetch-checks.ts";

/** Walks from an instance's PTR record to its endpoint, and stops at the first hop that fails. */
export async function checkInstance(instance: Name, examination: Examination): Promise<Check[]> {
  const pointer = ok("PTR", `Listed under ${AGENT_TYPE}.local`);
  const service = await serviceOf(instance, examination);
  if (service === undefined) return [pointer, ...(await missingRecord(instance, examination))];
  const { host, port, txt, addresses } = service;
  const agent = await inspect(service, examination.options);
  return [
    pointer,
    ok("SRV", `${hostAndPort(host, port)} ${txtText(txt)}`.trim()),
    addresses.every(({ address }) => isThisHost(address))
      ? loopbackCheck("It is advertised on loopback only", examination)
      : ok("address", some(addresses.map(({ address }) => address))),
    ...(await remainingChecks(agent, examination)),
  ];
}

/** Walks from a URL to its endpoint. For an agent on this machine, also checks that others could find it. */
export async function checkUrl(
  url: URL,
  instances: readonly Name[],
  examination: Examination,
): Promise<Check[]> {
  const { mdns, options } = examination;
  const agent = await inspect(url, options);
  const checks = await remainingChecks(agent, examination);
  if (agent.card === null || agent.address === null || !isOwn(agent.address, mdns.links)) return checks;

  const serving = await addressesServing(agent, mdns.links, options);
  const services = await Promise.all(instances.map((instance) => serviceOf(instance, examination)));
  const advertised = services.find(
    (service) =>
      service?.port === portOf(url) && service.addresses.some(({ address }) => isOwn(address, mdns.links)),
  );
  return [
    advertised
      ? ok("PTR", `Advertised as "${advertised.name}"`)
      : warning("PTR", "not-advertised", `Nothing advertises port ${portOf(url)} of this machine.`),
    serving.every(({ loopback }) => loopback)
      ? loopbackCheck("It answers on loopback only", examination)
      : ok("address", `Answers at ${some(serving.map(({ address }) => address))}`),
    ...checks,
  ];
}

function loopbackCheck(fact: string, { mdns }: Examination): Check {
  if (mdns.links.every(({ loopback }) => loopback)) return ok("address", fact);
  return warning("address", "bound-to-loopback", `${fact}, so no other machine can reach it.`);
}

async function remainingChecks(agent: Agent, examination: Examination): Promise<Check[]> {
  return [...(await fetchChecks(agent, examination)), ...(await cardChecks(agent, examination))];
}

async function serviceOf(
  instance: Name,
  { mdns, timeout, signal }: Examination,
): Promise<Service | undefined> {
  try {
    return await resolve(instance.labelText(0), AGENT_TYPE, { mdns, timeout, signal });
  } catch (error) {
    // The name came from the network, and may be one that cannot be asked for.
    if (codeOf(error) === "not-found" || codeOf(error) === "invalid-argument") return undefined;
    throw error;
  }
}

/** Resolving has asked for everything already, so what exists is in the cache. */
async function missingRecord(instance: Name, { mdns, signal }: Examination): Promise<Check[]> {
  const [heard] = await mdns.ask(instance, "SRV", { timeout: 1, signal, anyDomain: true });
  if (heard?.record.type !== "SRV")
    return [failed("SRV", "no-service-record", "Nobody answers with its host and port.")];
  const { target, port } = heard.record;
  return [
    ok("SRV", hostAndPort(target.toString(), port)),
    failed("address", "no-address", `Nobody answers with an address for ${target}.`),
  ];
}
