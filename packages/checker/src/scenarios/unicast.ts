// Replies to one host: QU, direct and legacy queries (RFC 6762 5.4, 5.5, 6.7).
import type { ResourceRecord } from "@earshot/dns-wire";
import { audit } from "../audit.ts";
import { type Finding, failed, faultless, judged, type Scenario } from "../check.ts";
import { faultsUnder, legacyForm, legacySrvTarget, legacyTtl } from "../packet-rules.ts";
import { answers, named, sameAs } from "../records.ts";
import { type Service, settle } from "../service.ts";
import type { Exchange, Tester } from "../tester.ts";
import type { Packet } from "../wire.ts";
import { askFor, queryFor, replyOf } from "./replies.ts";

const LEGACY_ID = 0x4ea5;

/** The reply that went to the asker, where there was one. */
function preferUnicast(exchange: Exchange): Exchange {
  return { ...exchange, reply: exchange.replies.find(({ multicast }) => !multicast) ?? exchange.reply };
}

function toAsker(exchange: Exchange): Finding {
  const { query, reply, packets } = preferUnicast(exchange);
  if (reply === undefined) return failed("no answer", packets);
  const holds = !reply.multicast && reply.to.port === query.from.port;
  return judged(
    holds,
    reply.multicast ? "answered by multicast" : `answered to port ${reply.to.port}`,
    packets,
  );
}

function askLegacy(tester: Tester, srv: ResourceRecord): Promise<Exchange> {
  return tester.ask({ ...queryFor(srv), id: LEGACY_ID }, answers(named(srv.name, "SRV")), { legacy: true });
}

/** A unicast reply is only due while the link has heard the record lately. */
async function afterMulticast(
  tester: Tester,
  srv: ResourceRecord,
  ask: () => Promise<Exchange>,
): Promise<Finding> {
  replyOf(await askFor(tester, srv));
  return toAsker(await ask());
}

function unicastReplyOf(exchange: Exchange): Packet {
  return replyOf({ ...exchange, reply: exchange.replies.find(({ multicast }) => !multicast) });
}

export const unicast: Scenario<{ service: Service; legacy: Exchange }> = {
  name: "unicast",
  disruptive: false,
  async play(tester) {
    const service = await settle(tester);
    return { service, legacy: await askLegacy(tester, service.srv) };
  },
  checks: [
    {
      id: "qu-reply",
      rule: "6762-5.4-b",
      level: "SHOULD",
      expected: "a QU question for a record that it multicast lately is answered by unicast",
      judge: ({ service: { srv } }, tester) =>
        afterMulticast(tester, srv, () => tester.ask(queryFor(srv, true), answers(sameAs(srv)))),
    },
    {
      id: "direct-query",
      rule: "6762-5.5-a",
      level: "SHOULD",
      expected: "a query sent to its own address is answered as if it were QU",
      judge: ({ service: { srv, appeared } }, tester) =>
        afterMulticast(tester, srv, () =>
          tester.ask(queryFor(srv), answers(sameAs(srv)), { to: appeared.from.address }),
        ),
    },
    {
      id: "legacy-reply",
      rule: "6762-6.7-a",
      level: "MUST",
      expected: "a query from a port other than 5353 is answered by unicast to that port",
      judge: ({ legacy }) => toAsker(legacy),
    },
    {
      ...legacyForm,
      judge({ service, legacy }) {
        const reply = unicastReplyOf(legacy);
        const { id, questions } = reply.message;
        const faults = [
          id !== LEGACY_ID && `id ${id} for ${LEGACY_ID}`,
          !questions.some(({ name, type }) => name.equals(service.instance) && type === "SRV") &&
            "no question",
          ...faultsUnder(legacyForm, reply, []),
        ].filter((fault) => fault !== false);
        return faultless(faults, "as expected", legacy.packets);
      },
    },
    ...[legacyTtl, legacySrvTarget].map((rule) => ({
      ...rule,
      judge: ({ legacy }: { legacy: Exchange }) => ({
        ...audit(rule, [unicastReplyOf(legacy)]),
        packets: legacy.packets,
      }),
    })),
  ],
};
