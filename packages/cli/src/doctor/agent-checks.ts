import { AGENT_TYPE, type Agent, inspect, type Service } from "@earshot/a2a-profile";
import { isThisHost, portOf } from "@earshot/async-primitives";
import { resolve, type UnresolvedService } from "@earshot/dnssd";
import { addressesServing, isOwn } from "../agents/reach.ts";
import { codeOf } from "../errors.ts";
import { txtText } from "../listing/service-view.ts";
import { hostAndPort } from "../network.ts";
import { cardChecks } from "./card-checks.ts";
import { type Check, failed, ok, some, warning } from "./checks.ts";
import type { Examination } from "./examination.ts";
import { connectionChecks, fetchChecks } from "./fetch-checks.ts";

/** Walks from an instance's PTR record to its endpoint, and stops at the first hop that fails. */
export async function checkInstance(name: string, examination: Examination): Promise<Check[]> {
  const pointer = ok("PTR", `Listed under ${examination.type}.local`);
  const service = await serviceOf(name, examination);
  if (!service?.host || service.port === null)
    return [pointer, failed("SRV", "no-service-record", "Nobody answers with its host and port.")];
  const { host, port, txt } = service;
  const passed = [pointer, ok("SRV", `${hostAndPort(host, port)} ${txtText(txt)}`.trim())];
  if ("lacks" in service)
    return [...passed, failed("address", "no-address", `Nobody answers with an address for ${host}.`)];
  const addresses = service.addresses.map(({ address }) => address);
  return [
    ...passed,
    addresses.every((address) => isThisHost(address))
      ? loopbackCheck("It is advertised on loopback only", examination)
      : ok("address", some(addresses)),
    ...(examination.type === AGENT_TYPE
      ? await remainingChecks(await inspect(service, examination.options), examination)
      : await connectionChecks(service, examination)),
  ];
}

/** Walks from a URL to its endpoint. For an agent on this machine, also checks that others could find it. */
export async function checkUrl(
  url: URL,
  instances: readonly string[],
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
      service?.port === portOf(url) &&
      "addresses" in service &&
      service.addresses.some(({ address }) => isOwn(address, mdns.links)),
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
  const checks = await fetchChecks(agent, examination);
  const isTurnedAway = checks.at(-1)?.cause === "virtual-host";
  return isTurnedAway ? checks : [...checks, ...(await cardChecks(agent, examination))];
}

async function serviceOf(
  name: string,
  { mdns, type, timeout, signal }: Examination,
): Promise<Service | UnresolvedService | undefined> {
  try {
    return await resolve(name, type, { mdns, timeout, signal });
  } catch (error) {
    // The name came from the network, and may be one that cannot be asked for.
    if (codeOf(error) !== "not-found" && codeOf(error) !== "invalid-argument") throw error;
    return (error as { unresolved?: UnresolvedService }).unresolved;
  }
}
