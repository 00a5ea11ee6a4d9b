// The form of every packet and record in an ordinary conversation (RFC 6762 10, 11, 17, 18; RFC 6763 4 to 7).
import { isUtf8 } from "node:buffer";
import { encodeRdata } from "@earshot/dns-wire";
import { MDNS_PORT } from "../../capture/packet.ts";
import {
  type Check,
  type Finding,
  failed,
  faultless,
  judged,
  passed,
  type Scenario,
  Skip,
} from "../check.ts";
import { answers, assertedIn, asserts, isAddress, named, quoted, sameAs } from "../records.ts";
import { type Service, settle } from "../service.ts";
import type { Tester } from "../tester.ts";
import type { Packet } from "../wire.ts";
import { askFor, queryFor } from "./replies.ts";

type Fault = string | false;

/** Passes when `faultsOf` finds nothing in any of the responder's responses. */
function everyResponse(
  faultsOf: (packet: Packet, service: Service) => readonly Fault[],
): Check<Service>["judge"] {
  return (service, tester) =>
    audit(
      tester.heard(({ message }) => message.response),
      (each) => faultsOf(each, service),
    );
}

function audit(packets: readonly Packet[], faultsOf: (packet: Packet) => readonly Fault[]): Finding {
  const faults = (packet: Packet): string[] => faultsOf(packet).filter((fault) => fault !== false);
  const faulty = packets.filter((packet) => faults(packet).length > 0);
  return faultless(
    faulty.flatMap(faults),
    `so in all ${packets.length} packets`,
    faulty.length > 0 ? faulty : packets,
  );
}

function carrying(tester: Tester, { instance }: Service, type: "SRV" | "TXT"): Packet[] {
  return tester.heard(asserts(named(instance, type))).slice(0, 1);
}

export const form: Scenario<Service> = {
  name: "form",
  disruptive: false,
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
    {
      id: "well-formed",
      rule: "6762-18.14-b",
      level: "MUST",
      expected: "every record of every packet can be decoded",
      judge: (_, tester) =>
        audit(tester.heard(), ({ headless, message }) => [
          (headless || message.skipped.length > 0) && "a malformed packet",
        ]),
    },
    {
      id: "response-id",
      rule: "6762-18.1-c",
      level: "MUST",
      expected: "multicast responses have id 0",
      judge: everyResponse(({ multicast, message }) => [multicast && message.id !== 0 && `id ${message.id}`]),
    },
    {
      id: "response-flags",
      rule: "6762-18.4-a",
      level: "MUST",
      expected: "responses have AA set, and OPCODE, TC, RA, Z, AD, CD and RCODE clear",
      judge: everyResponse(({ bytes }) => {
        // RD is left out: clearing it is only a SHOULD.
        const flags = Buffer.from(bytes).readUInt16BE(2);
        return [(flags & ~0x0100) !== 0x8400 && `flags 0x${flags.toString(16)}`];
      }),
    },
    {
      id: "no-questions",
      rule: "6762-6-d",
      level: "MUST",
      expected: "multicast responses hold no question",
      judge: everyResponse(({ multicast, message }) => [
        multicast && message.questions.length > 0 && "a question",
      ]),
    },
    {
      id: "source-port",
      rule: "6762-6-h",
      level: "MUST",
      expected: "responses come from port 5353",
      judge: everyResponse(({ from }) => [from.port !== MDNS_PORT && `port ${from.port}`]),
    },
    {
      id: "hop-limit",
      rule: "6762-11-a",
      level: "SHOULD",
      expected: "responses, unicast ones too, have an IP TTL or hop limit of 255",
      judge: everyResponse(({ hopLimit, multicast }) => [
        hopLimit !== 255 && `${hopLimit} by ${multicast ? "multicast" : "unicast"}`,
      ]),
    },
    {
      id: "flush-on-unique",
      rule: "6762-10.2-b",
      level: "MUST",
      expected: "the SRV, TXT and addresses are multicast with the cache-flush bit",
      judge: everyResponse((packet, { instance, host }) =>
        assertedIn(packet)
          .filter(
            (record) => record.name.equals(isAddress(record) ? host : instance) && record.type !== "NSEC",
          )
          .map(({ cacheFlush, type }) => packet.multicast && !cacheFlush && `${type} without it`),
      ),
    },
    {
      id: "no-flush-on-shared",
      rule: "6762-10.2-c",
      level: "MUST",
      expected: "no cache-flush bit on the service's PTR, nor in any query",
      judge: ({ type }, tester) =>
        audit(tester.heard(), (packet) => {
          const { response, answers: known, authorities } = packet.message;
          const shared = response ? assertedIn(packet).filter(named(type)) : [...known, ...authorities];
          return shared.map(
            (record) => record.cacheFlush && `set on ${record.type}${response ? "" : " in a query"}`,
          );
        }),
    },
    {
      id: "ttls",
      rule: "6762-10-a",
      level: "SHOULD",
      expected: "TTLs of 120 s for the SRV and addresses, and 4500 s for the PTR and TXT",
      judge({ ptr, srv, txt, addresses, appeared }) {
        const faults = [ptr, srv, ...(txt ? [txt] : []), ...addresses]
          .filter((record) => record.ttl !== (record === srv || isAddress(record) ? 120 : 4500))
          .map(({ type, ttl }) => `${type} ${ttl} s`);
        return faultless(faults, "as expected", [appeared]);
      },
    },
    {
      id: "instance-name",
      rule: "6763-4.1.1-a",
      level: "MUST",
      expected: "the instance name is UTF-8 in NFC, with no control character",
      judge({ instance, appeared }) {
        const label = instance.label(0);
        const text = instance.labelText(0);
        const holds =
          isUtf8(label) && text === text.normalize() && label.every((byte) => byte >= 32 && byte !== 127);
        return judged(holds, quoted(instance), [appeared]);
      },
    },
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
      id: "has-txt",
      rule: "6763-6-a",
      level: "MUST",
      expected: "the instance has a TXT of at least one string",
      judge(service, tester) {
        const { txt } = service;
        const packets = carrying(tester, service, "TXT");
        if (txt === undefined || txt.strings.length === 0)
          return failed(txt ? "empty data" : "no TXT", packets);
        return passed(`${encodeRdata(txt).length} bytes`, packets);
      },
    },
    {
      id: "txt-keys",
      rule: "6763-6.4-a",
      level: "MUST",
      expected: "each TXT key is at least one character of printable ASCII",
      judge(service, tester) {
        if (service.txt === undefined) throw new Skip("it has no TXT");
        const keys = service.txt.strings
          .filter((entry) => entry.length > 0)
          .map((entry) => Buffer.from(entry).toString("latin1").split("=")[0] as string);
        const faults = keys.filter((key) => !/^[ -~]+$/.test(key)).map((key) => `key ${JSON.stringify(key)}`);
        return faultless(faults, keys.join(", ") || "no keys", carrying(tester, service, "TXT"));
      },
    },
  ],
};
