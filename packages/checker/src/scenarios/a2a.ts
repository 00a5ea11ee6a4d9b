// The A2A draft: what the TXT says, and the Agent Card that it leads to.
import { type AgentCard, type CardReading, readCard } from "@earshot/agent-card";
import { Name } from "@earshot/dns-wire";
import { failed, faultless, judged, passed, type Scenario, Skip } from "../check.ts";
import { asserts, named, quoted } from "../records.ts";
import { type Service, settle } from "../service.ts";
import type { HttpReply, Packet } from "../wire.ts";

const A2A = Name.parse("_a2a._tcp.local");
const DEFAULT_PATH = "/.well-known/agent-card.json";
const ABSOLUTE_PATH = /^\/(?!\/)[!-~]*$/;

const SECRET_KEY = /token|secret|passw|credential|api.?key|private.?key|bearer|authorization|cookie/;
const SECRET_VALUE =
  /^(bearer|basic) \S|\beyJ[\w-]+\.[\w-]+\.|-----BEGIN [A-Z ]*PRIVATE|:\/\/[^/@\s]+:[^/@\s]+@/i;

interface Agent {
  readonly service: Service;
  readonly txt: ReadonlyMap<string, string>;
  /** One for each advertised address. */
  readonly fetches: readonly { readonly url: string; readonly reply: HttpReply }[];
  readonly reading: CardReading | undefined;
  readonly packets: readonly Packet[];
}

/** RFC 6763 6.4: keys have no case, and the first of two counts. */
function readTxt({ txt }: Service): Map<string, string> {
  const entries = (txt?.strings ?? []).map((entry) => {
    const [key = "", ...value] = Buffer.from(entry).toString().split("=");
    return [key.toLowerCase(), value.join("=")] as const;
  });
  return new Map(entries.reverse());
}

const bodyOf = (reply: HttpReply): string | undefined =>
  "body" in reply && reply.status === 200 ? reply.body : undefined;

function cardOf({ reading }: Agent): AgentCard {
  if (!reading?.card) throw new Skip("there is no usable card");
  return reading.card;
}

/** Spellings such as `http+json` and `HTTP_JSON` name one binding. */
const squashed = (binding: string): string => binding.toLowerCase().replace(/[^a-z0-9]/g, "");

export const a2a: Scenario<Agent> = {
  name: "a2a",
  disruptive: false,
  async play(tester) {
    if (!tester.target.type.equals(A2A)) throw new Skip("the service type is not _a2a._tcp");
    const service = await settle(tester);
    const txt = readTxt(service);
    const tls = txt.get("tls") === "1";
    const path = ABSOLUTE_PATH.test(txt.get("card") ?? "") ? (txt.get("card") as string) : DEFAULT_PATH;
    const { port } = service.srv;
    const fetches = await Promise.all(
      service.addresses.map(async ({ address, type }) => ({
        url: `${tls ? "https" : "http"}://${type === "A" ? address : `[${address}]`}:${port}${path}`,
        reply: await tester.wire.get({ address, port, tls, path, host: service.host.toString() }),
      })),
    );
    const body = fetches.map(({ reply }) => bodyOf(reply)).find((each) => each !== undefined);
    const packets = tester.heard(asserts(named(service.instance, "TXT"))).slice(0, 1);
    return { service, txt, fetches, packets, reading: body === undefined ? undefined : readCard(body) };
  },
  checks: [
    {
      id: "card-path",
      rule: "a2a-3.4-a",
      level: "SHOULD",
      expected: "TXT card is the absolute path of the card",
      judge({ txt, packets }) {
        const path = txt.get("card");
        if (path === undefined) return failed("no card key", packets);
        return judged(ABSOLUTE_PATH.test(path), JSON.stringify(path), packets);
      },
    },
    {
      id: "no-credentials",
      rule: "a2a-3.4-e",
      level: "MUST",
      expected: "no TXT entry looks like a credential",
      judge({ txt, packets }) {
        const secrets = [...txt].filter(
          ([key, value]) => (value !== "" && SECRET_KEY.test(key)) || SECRET_VALUE.test(value),
        );
        return faultless(
          secrets.map(([key]) => `the value of ${JSON.stringify(key)}`),
          "none does",
          packets,
        );
      },
    },
    {
      id: "card-reachable",
      rule: "a2a-3.3-a",
      level: "MUST",
      expected: "a GET of the card's path at the SRV's host and port gets 200",
      judge({ fetches, service }) {
        const served = fetches.filter(({ reply }) => bodyOf(reply) !== undefined);
        if (served[0])
          return passed(`at ${served.length} of ${fetches.length} addresses`, [service.appeared]);
        const faults = fetches.map(
          ({ url, reply }) => `${url}: ${"error" in reply ? reply.error : reply.status}`,
        );
        return failed(faults.join("; ") || `no address for ${service.host}`, [service.appeared]);
      },
    },
    {
      id: "card-valid",
      rule: "a2a-4-c",
      level: "MUST",
      expected: "what it serves is a valid Agent Card",
      judge({ reading }) {
        if (reading === undefined) throw new Skip("the card could not be fetched");
        const errors = reading.problems.filter(({ severity }) => severity === "error");
        const faults = errors.map(({ pointer, message }) => `${pointer} ${message}`.trim());
        return faultless(faults, `a card of A2A ${reading.dialect}`);
      },
    },
    {
      id: "card-name",
      rule: "a2a-3.2-a",
      level: "SHOULD",
      expected: "the instance is named after the card",
      judge(agent) {
        const { instance, appeared } = agent.service;
        const cardName = cardOf(agent).name.normalize();
        // A conflict adds a number, and a long name has to be cut.
        const text = instance.labelText(0);
        const stem = text.replace(/(?: \(\d+\)| #\d+|-\d+)$/, "");
        const isCut = instance.label(0).length > 56 && cardName.startsWith(stem.replace(/…$/, ""));
        const holds = text === cardName || stem === cardName || isCut;
        return judged(holds, `${quoted(instance)} for ${JSON.stringify(cardName)}`, [appeared]);
      },
    },
    {
      id: "txt-matches-card",
      rule: "a2a-3.4-b",
      level: "MAY",
      expected: "TXT proto and v, where given, are a binding and a version of the card's interfaces",
      judge(agent) {
        const offered = cardOf(agent).supportedInterfaces;
        const [proto, version] = [agent.txt.get("proto"), agent.txt.get("v")];
        const majorMinor = version?.split(".").slice(0, 2).join(".");
        const faults = [
          proto !== undefined &&
            !offered.some(({ protocolBinding }) => squashed(protocolBinding) === squashed(proto)) &&
            `no interface has the binding ${JSON.stringify(proto)}`,
          version !== undefined &&
            !offered.some(({ protocolVersion }) => protocolVersion === majorMinor) &&
            `no interface has the version ${JSON.stringify(version)}`,
        ].filter((fault) => fault !== false);
        return faultless(faults, `proto ${proto ?? "not given"}, v ${version ?? "not given"}`, agent.packets);
      },
    },
  ],
};
