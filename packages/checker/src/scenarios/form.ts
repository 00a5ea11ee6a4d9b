// The form of every packet and record in an ordinary conversation (RFC 6762 10, 11, 17, 18; RFC 6763 4 to 7).
import { encodeRdata } from "@earshot/dns-wire";
import { audit } from "../audit.ts";
import { type Check, failed, judged, passed, type Scenario, Skip } from "../check.ts";
import * as rules from "../packet-rules.ts";
import { answers, assertedIn, asserts, named, sameAs } from "../records.ts";
import { type Service, settle } from "../service.ts";
import { askFor, queryFor } from "./replies.ts";

function inEveryPacket(rule: rules.PacketRule): Check<Service> {
  return { ...rule, judge: (service, tester) => audit(rule, tester.heard(), [service]) };
}

export const form: Scenario<Service> = {
  name: "form",
  disruptive: false,
  opening: "after-start",
  async play(tester) {
    const service = await settle(tester);
    const { ptr, srv } = service;
    await askFor(tester, ptr);
    // An id tempts the responder to repeat it, and QU to use its unicast socket.
    await tester.ask({ ...queryFor(srv), id: 0x4ea5 }, answers(sameAs(srv)));
    await tester.ask(queryFor(srv, true), answers(sameAs(srv)));
    return service;
  },
  checks: [
    inEveryPacket(rules.wellFormed),
    inEveryPacket(rules.responseId),
    inEveryPacket(rules.responseFlags),
    inEveryPacket(rules.noQuestions),
    inEveryPacket(rules.sourcePort),
    inEveryPacket(rules.hopLimit),
    inEveryPacket(rules.flushOnUnique),
    inEveryPacket(rules.noFlushOnShared),
    inEveryPacket(rules.ttls),
    inEveryPacket(rules.instanceName),
    {
      id: "srv-priority",
      rule: "6763-5-b",
      level: "SHOULD",
      expected: "a lone SRV has priority 0 and weight 0",
      judge({ srv, appeared }) {
        if (
          assertedIn(appeared)
            .filter(named(srv.name, "SRV"))
            .some((each) => !sameAs(srv)(each))
        ) {
          throw new Skip("it has several SRVs");
        }
        return judged(srv.priority + srv.weight === 0, `priority ${srv.priority}, weight ${srv.weight}`, [
          appeared,
        ]);
      },
    },
    {
      ...rules.hasTxt,
      judge({ instance, txt }, tester) {
        const packets = tester.heard(asserts(named(instance, "TXT"))).slice(0, 1);
        if (txt === undefined || txt.strings.length === 0)
          return failed(txt ? "empty data" : "no TXT", packets);
        return passed(`${encodeRdata(txt).length} bytes`, packets);
      },
    },
    {
      ...rules.txtKeys,
      judge: (service, tester) =>
        audit(rules.txtKeys, tester.heard(asserts(named(service.instance, "TXT"))), [service]),
    },
  ],
};
