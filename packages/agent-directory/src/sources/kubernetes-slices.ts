// From the EndpointSlices (discovery.k8s.io/v1) of one Service to a hit for each of its pods. It does no I/O.
import { isIP } from "node:net";
import { quote } from "@earshot/async-primitives";
import { type Fields, fieldsOf, listOf, textOf } from "./fields.ts";
import type { Hit } from "./hit.ts";
import { DNS_LABEL } from "./kubernetes-api.ts";

export interface CardLocation {
  readonly port: string | number | undefined;
  readonly cardPath: string;
  /** A Service's bare name means another Service in each namespace. */
  readonly isOneNamespace: boolean;
}

export interface Slice {
  readonly name: string;
  /** As `namespace/name`. */
  readonly service: string;
  readonly pods: readonly Pod[];
  /** Why its endpoints cannot be used. */
  readonly fault?: string;
}

interface Pod {
  /** The same in the slices of both families. Undefined where a slice does not say which pod it means. */
  readonly reference: string | undefined;
  readonly address: string;
  readonly hit: Omit<Extract<Hit<never>, { url: string }>, "id">;
}

interface Port {
  readonly name: string;
  readonly number: number;
  readonly appProtocol: string | undefined;
}

const SERVICE_LABEL = "kubernetes.io/service-name";
/** In the order of preference. Istio has a port's name begin with its protocol. */
const CARD_PORT_NAMES = [/(^|-)a2a$/, /^https$/, /^http$/];
const TLS_PORTS = [443, 8443];

export function readSlice(
  { metadata, addressType, endpoints, ports }: Fields,
  location: CardLocation,
): Slice {
  const { name: given, namespace: home, labels } = fieldsOf(metadata);
  const [name, namespace] = [textOf(given) ?? "", textOf(home) ?? ""];
  const service = textOf(fieldsOf(labels)[SERVICE_LABEL]) ?? "";
  const slice = { name: `${namespace}/${name}`, service: `${namespace}/${service}`, pods: [] };
  const serving = listOf(endpoints).map(fieldsOf).filter(isServing);
  if (serving.length === 0) return slice;

  const faulty = (why: string): Slice => ({
    ...slice,
    fault: `The EndpointSlice ${quote(slice.name)} ${why}.`,
  });
  if (addressType !== "IPv4" && addressType !== "IPv6") return faulty("holds no IP addresses");
  if (!DNS_LABEL.test(service) || !DNS_LABEL.test(namespace))
    return faulty(`names no Service in its label ${SERVICE_LABEL}`);
  const open = tcpPorts(ports);
  const port = cardPort(open, location.port);
  if (!port) {
    const offered =
      open.map(({ name, number }) => `${number}${name && ` ${quote(name)}`}`).join(", ") || "none";
    const advice =
      location.port === undefined
        ? 'Name the one with the card "a2a", or give `port`'
        : `\`port\` is ${quote(String(location.port))}, and must be a port's name or its number on the pod`;
    return faulty(`has these TCP ports: ${offered}. ${advice}`);
  }

  const url = `${speaksTls(port) ? "https" : "http"}://${service}.${namespace}.svc:${port.number}${location.cardPath}`;
  const numbers = [...new Set([port, ...open].map(({ number }) => number))].sort((a, b) => a - b);
  const aliases = namesOf(service, namespace, location);
  const pods = serving.flatMap(({ addresses, conditions, hostname, targetRef }): Pod[] => {
    // No meaning is defined for an address after the first.
    const address = textOf(listOf(addresses)[0]) ?? "";
    const { uid, name } = fieldsOf(targetRef);
    const own = textOf(hostname) ? namesOf(`${hostname}.${service}`, namespace, location) : undefined;
    const hit = {
      name: `${namespace}/${textOf(name) ?? service}`,
      url,
      ports: numbers,
      aliases: own ? [...aliases, ...own] : aliases,
      direct: true,
      draining: fieldsOf(conditions).terminating === true,
    };
    return isIP(address) ? [{ reference: textOf(uid) ?? textOf(name), address, hit }] : [];
  });
  return { ...slice, pods };
}

/** An absent condition counts in the pod's favour. With publishNotReadyAddresses, `ready` is true whatever the others say. */
function isServing({ conditions }: Fields): boolean {
  const { ready, serving, terminating } = fieldsOf(conditions);
  return terminating === true ? (serving ?? ready) !== false : ready !== false && serving !== false;
}

function tcpPorts(ports: unknown): Port[] {
  return listOf(ports)
    .map(fieldsOf)
    .flatMap(({ name, port, protocol = "TCP", appProtocol }) =>
      protocol === "TCP" && isPort(port)
        ? { name: textOf(name) ?? "", number: port, appProtocol: textOf(appProtocol)?.toLowerCase() }
        : [],
    );
}

export function isPort(value: unknown): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= 1 && value <= 65_535;
}

function cardPort(ports: readonly Port[], wanted: CardLocation["port"]): Port | undefined {
  // A headless Service need not have ports.
  if (typeof wanted === "number" && ports.length === 0)
    return { name: "", number: wanted, appProtocol: undefined };
  if (wanted !== undefined) return ports.find(({ name, number }) => name === wanted || number === wanted);
  if (ports.length === 1) return ports[0];
  return CARD_PORT_NAMES.flatMap((pattern) => ports.filter(({ name }) => pattern.test(name)))[0];
}

function speaksTls({ name, number, appProtocol }: Port): boolean {
  const protocol = /^https?(?=$|-)/.exec(appProtocol ?? "") ?? /^https?(?=$|-)/.exec(name);
  return protocol ? protocol[0] === "https" : TLS_PORTS.includes(number);
}

/** What a cluster's DNS and a pod's search path answer for. The cluster's domain may be any. */
function namesOf(host: string, namespace: string, { isOneNamespace }: CardLocation): string[] {
  const full = `${host}.${namespace}.svc`;
  return [
    `${full}.cluster.local`,
    `${full}.`,
    full,
    `${host}.${namespace}`,
    ...(isOneNamespace ? [host] : []),
  ];
}

/** One hit for each pod, which may be in a slice of each family, and for a moment in two of one. */
export function hitsOf(slices: Iterable<Slice>): Map<string, Hit<never>> {
  const all = [...slices].sort((a, b) => (a.name < b.name ? -1 : 1));
  const isUnpaired = ({ reference }: Pod): boolean => reference === undefined;
  const isIPv6 = ({ address }: Pod): boolean => address.includes(":");
  // Where the two families cannot be paired, only one of them counts.
  const prefersIPv4 = all.some(({ pods }) => pods.some((pod) => isUnpaired(pod) && !isIPv6(pod)));
  const hits = new Map<string, Hit<never> & { addresses: { address: string }[] }>();
  for (const { service, pods } of all) {
    for (const pod of pods) {
      if (prefersIPv4 && isUnpaired(pod) && isIPv6(pod)) continue;
      const id = `${service}/${pod.reference ?? pod.address}`;
      const hit = hits.get(id) ?? { id, ...pod.hit, addresses: [] };
      if (!hit.addresses.some(({ address }) => address === pod.address))
        hit.addresses.push({ address: pod.address });
      hits.set(id, { ...hit, draining: hit.draining && pod.hit.draining });
    }
  }
  return hits;
}
