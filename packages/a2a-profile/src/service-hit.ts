import type { AgentCard } from "@earshot/agent-card";
import { AgentError, CARD_PATH, type Hit as DirectoryHit, type Problem } from "@earshot/agent-directory";
import { hostOf, joinHostPort, portOf, quote, redact, withoutZone } from "@earshot/async-primitives";
import { machineNameOf, type Service } from "@earshot/dnssd";
import type { Hit } from "./agent.ts";
import { invalid } from "./arguments.ts";

/** Where an advertisement says that its card is. It is always on the advertised host and port. */
interface CardPlace {
  readonly url: URL;
  /** It came from another dialect's key, which may name the agent rather than its card. */
  readonly guessed: boolean;
  readonly warnings: readonly Problem[];
}

export function isService(value: unknown): value is Service {
  const { name, host, addresses, txt } = Object(value);
  return (
    typeof name === "string" && typeof host === "string" && Array.isArray(addresses) && txt !== undefined
  );
}

/** A hit in the directory's terms, in which a service is a URL with addresses to dial. */
export function directoryHit(given: Hit): DirectoryHit<Service> {
  if (!("service" in given))
    return "url" in given
      ? { ...given, aliases: [...(given.aliases ?? []), ...aliasesOf(URL.parse(given.url))] }
      : given;
  if (!isService(given.service) || ["url", "file", "card"].some((key) => key in given))
    throw invalid("A hit needs an id, and one of url, file, card and service.");
  const { id, direct, indexed, service } = given;
  return { id, direct, indexed, reconfirm: () => given.reconfirm?.(), ...serviceTarget(service) };
}

function serviceTarget(service: Service): Omit<Extract<DirectoryHit<Service>, { url: string }>, "id"> {
  const { name, txt: revision } = service;
  const addresses = service.addresses.map(({ address, interface: scope }) => ({ address, scope }));
  try {
    const { url, guessed, warnings: ofPlace } = cardPlaceOf(service);
    const warnings = (card: AgentCard | null): Problem[] => [
      ...ofPlace,
      ...(card ? disagreements(service, card) : []),
    ];
    const linkName = linkNameOf(service);
    const aliases = linkName ? [linkName, machineNameOf(linkName)] : aliasesOf(url);
    return {
      name,
      addresses,
      url: url.href,
      aliases,
      origin: { service, revision, linkName, guessed, warnings },
    };
  } catch (error) {
    const fault = {
      severity: "error",
      code: "bad-advertisement",
      message: (error as Error).message,
    } as const;
    return { name, addresses, url: "", origin: { service, fault } };
  }
}

/** A card may name the machine, where its SRV target is a name that Earshot has made from that. */
function aliasesOf(url: URL | null): string[] {
  return url ? [machineNameOf(hostOf(url))] : [];
}

/** A Discovery Proxy shows `shop.local` as `shop` in its zone (RFC 8766 5.5), and so does registering there. */
function linkNameOf({ host, domain }: Service): string | undefined {
  const [, label, rest] = /^([\w-]+)\.(.+)$/.exec(host.toLowerCase()) ?? [];
  return rest !== undefined && rest !== "local" && rest === domain?.toLowerCase()
    ? `${label}.local`
    : undefined;
}

function cardPlaceOf(service: Service): CardPlace {
  const origin = originOf(service);
  const key = ["card", "path", "url"].find((name) => service.txt[name] !== undefined);
  const value = key && service.txt[key];
  const atDefault = (...warnings: Problem[]): CardPlace => ({
    url: new URL(CARD_PATH, origin),
    guessed: false,
    warnings,
  });
  if (key === undefined || (key === "card" && value === CARD_PATH)) return atDefault();
  if (typeof value !== "string" || value === "") {
    return atDefault(dialectWarning(`TXT ${key} holds no path, so ${CARD_PATH} is used.`));
  }

  const url = onAdvertisedHost(value, origin, service);
  if (!url) {
    const fault = `TXT ${key} is ${quote(redact(value))}, which is not on the advertised host and port`;
    if (key !== "card") return atDefault(dialectWarning(`${fault}, so ${CARD_PATH} is used.`));
    throw new AgentError("bad-advertisement", `${fault}. It must be an absolute path.`);
  }
  if (key === "card" && /^\/(?![/\\])/.test(value)) return { url, guessed: false, warnings: [] };
  const warning = dialectWarning(
    `The card is named by TXT ${key}=${quote(redact(value))}. Use card=/its/path.`,
  );
  return { url, guessed: key !== "card", warnings: [warning] };
}

function originOf({ host, port, addresses, txt }: Service): URL {
  const scheme = txt.tls === "1" ? "https" : "http";
  // A DNS label may hold anything, such as the "/" or "@" that would end a URL's host.
  const fitsUrl = /^[\w.-]+$/.test(host) && URL.canParse(`${scheme}://${host}`);
  const name = fitsUrl ? host : withoutZone(addresses[0]?.address ?? "");
  const origin = `${scheme}://${joinHostPort(name, port)}`;
  if (port > 0 && URL.canParse(origin)) return new URL(origin);
  throw new AgentError("bad-advertisement", `${quote(host)} and port ${port} do not make a URL.`);
}

function onAdvertisedHost(reference: string, origin: URL, service: Service): URL | undefined {
  const named = URL.parse(reference, origin.href);
  if (!named) return undefined;
  const hosts = [
    hostOf(origin),
    linkNameOf(service),
    ...service.addresses.map(({ address }) => withoutZone(address)),
  ];
  if (!/^https?:$/.test(named.protocol) || !hosts.includes(hostOf(named))) return undefined;
  if (portOf(named) !== service.port) return undefined;
  // A URL may raise http to https, and never the reverse.
  const scheme = named.protocol === "https:" ? named.protocol : origin.protocol;
  return new URL(`${scheme}//${origin.hostname}:${service.port}${named.pathname}${named.search}`);
}

/** TXT `proto` and `v` are hints. The card is believed, and a hint that it contradicts is worth a warning. */
function disagreements({ txt }: Service, { supportedInterfaces }: AgentCard): Problem[] {
  const offered = {
    proto: supportedInterfaces.map(({ protocolBinding }) => protocolBinding.toLowerCase()),
    v: supportedInterfaces.map(({ protocolVersion }) => protocolVersion),
  };
  return Object.entries(offered).flatMap(([key, values]) => {
    const hint = txt[key];
    if (typeof hint !== "string") return [];
    if (values.some((value) => `${hint.toLowerCase()}.`.startsWith(`${value}.`))) return [];
    return dialectWarning(
      `TXT ${key} is ${quote(hint)}, which the card does not offer. The card is believed.`,
    );
  });
}

function dialectWarning(message: string): Problem {
  return { severity: "warning", code: "advertisement-dialect", message };
}
