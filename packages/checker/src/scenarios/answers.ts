// What a running responder says, and to whom it says nothing (RFC 6762 6, RFC 6763 9, 12).
import { Name, type ResourceRecord } from "@earshot/dns-wire";
import { type Finding, failed, faultless, judged, type Scenario, Skip } from "../check.ts";
import {
  answers,
  assertedIn,
  asserts,
  describeRecord,
  isAddress,
  listed,
  listingOf,
  named,
  question,
  response,
  STRANGER,
  sameAs,
} from "../records.ts";
import { type Service, settle } from "../service.ts";
import type { Exchange } from "../tester.ts";
import type { Packet } from "../wire.ts";
import { askFor, keptSilent, proveAwake, queryFor, replied, replyOf } from "./replies.ts";

function brings(exchange: Exchange, wanted: readonly (ResourceRecord | undefined)[]): Finding {
  replyOf(exchange);
  const records = exchange.replies.flatMap(assertedIn);
  const missing = wanted.filter((each) => each !== undefined).filter((each) => !records.some(sameAs(each)));
  return faultless(
    missing.map((record) => `no ${describeRecord(record)}`),
    listed(records),
    exchange.packets,
  );
}

function withCaseSwapped(name: Name): Name {
  const swap = (byte: number): number => (/[a-zA-Z]/.test(String.fromCharCode(byte)) ? byte ^ 0x20 : byte);
  return Name.fromLabels(Array.from({ length: name.labelCount }, (_, index) => name.label(index).map(swap)));
}

export const answering: Scenario<Service> = {
  name: "answering",
  disruptive: false,
  play: settle,
  checks: [
    {
      id: "answers",
      rule: "6762-6-b",
      level: "MUST",
      expected: "a question for its PTR, SRV, TXT or address gets that record",
      async judge({ ptr, srv, txt, addresses }, tester) {
        const address = addresses.find(({ type }) => (type === "A") === (tester.wire.family === "IPv4"));
        const faults: string[] = [];
        const packets: Packet[] = [];
        for (const record of [ptr, srv, txt, address].filter((each) => each !== undefined)) {
          const exchange = await askFor(tester, record);
          packets.push(...exchange.packets);
          if (exchange.reply === undefined) faults.push(`no answer for ${record.type}`);
        }
        return faultless(faults, "all answered", packets);
      },
    },
    {
      id: "ignores-case",
      rule: "6762-16-b",
      level: "MUST",
      expected: "it answers a question with the case of every ASCII letter swapped",
      async judge({ srv, instance }, tester) {
        const questions = [question(withCaseSwapped(instance), "SRV")];
        return replied(await tester.ask({ questions }, answers(named(srv.name, "SRV"))));
      },
    },
    {
      id: "answers-any",
      rule: "6762-6.5-a",
      level: "MUST",
      expected: "a question of type ANY for the instance gets the SRV and the TXT",
      async judge({ instance, srv, txt }, tester) {
        const exchange = await tester.ask(
          { questions: [question(instance, "ANY")] },
          answers(named(instance)),
        );
        return exchange.reply === undefined ? replied(exchange) : brings(exchange, [srv, txt]);
      },
    },
    {
      id: "several-questions",
      rule: "6762-6.3-a",
      level: "MUST",
      expected: "it answers the second question of a query whose first is for another host",
      async judge({ srv }, tester) {
        const questions = [question(STRANGER, "A"), ...queryFor(srv).questions];
        return replied(await tester.ask({ questions }, answers(sameAs(srv))));
      },
    },
    {
      id: "denies-missing-type",
      rule: "6762-6.1-a",
      level: "MUST",
      expected: "a question for a type that the instance lacks gets an NSEC that lists SRV and not that type",
      async judge({ instance }, tester) {
        const isDenial = named(instance, "NSEC");
        const { reply, packets } = await tester.ask(
          { questions: [question(instance, "HINFO")] },
          asserts(isDenial),
        );
        const denial = reply && assertedIn(reply).find(isDenial);
        if (denial?.type !== "NSEC") return failed("no NSEC", packets);
        const holds = denial.types.includes("SRV") && !denial.types.includes("HINFO");
        return judged(holds, `NSEC lists ${denial.types.join(", ") || "nothing"}`, packets);
      },
    },
    {
      id: "silent-for-others",
      rule: "6762-6-c",
      level: "MUST",
      expected: "no reply, empty or negative, to a question about a name that is not its own",
      async judge({ srv }, tester) {
        await proveAwake(tester, srv);
        const isReply = (packet: Packet) =>
          (packet.message.response && packet.message.answers.length === 0) ||
          asserts(named(STRANGER))(packet);
        return keptSilent(await tester.provoke([{ questions: [question(STRANGER, "TXT")] }], isReply));
      },
    },
    {
      id: "only-own-records",
      rule: "6762-6-a",
      level: "MUST",
      expected: "it does not answer with a record that it heard from another host",
      async judge({ srv }, tester) {
        await proveAwake(tester, srv);
        const theirs = { name: STRANGER, type: "A", class: 1, cacheFlush: true, ttl: 10 } as const;
        const record = { ...theirs, address: "203.0.113.9" };
        await tester.send(response(record));
        return keptSilent(await tester.provoke([queryFor(record)], asserts(sameAs(record))));
      },
    },
    {
      id: "lists-type",
      rule: "6763-9-a",
      level: "SHOULD",
      expected: "_services._dns-sd._udp.local lists the service type",
      async judge({ type }, tester) {
        // On a real link a neighbour's identical answer may rightly silence it, but not its legacy reply.
        const listing = listingOf(type);
        return replied(
          await tester.ask(queryFor(listing), answers(sameAs(listing)), { legacy: !tester.hasSubject }),
        );
      },
    },
    {
      id: "ptr-additionals",
      rule: "6763-12.1-a",
      level: "SHOULD",
      expected: "the PTR comes with the SRV, the TXT and every address",
      judge: async ({ ptr, srv, txt, addresses }, tester) =>
        brings(await askFor(tester, ptr), [srv, txt, ...addresses]),
    },
    {
      id: "srv-additionals",
      rule: "6763-12.2-a",
      level: "SHOULD",
      expected: "the SRV comes with every address",
      judge: async ({ srv, addresses }, tester) => brings(await askFor(tester, srv), addresses),
    },
    {
      id: "other-family",
      rule: "6762-6.2-b",
      level: "SHOULD",
      expected: "an address comes with those of the other family",
      async judge({ addresses }, tester) {
        const asked = addresses.find(({ type }) => (type === "A") === (tester.wire.family === "IPv4"));
        const others = addresses.filter(({ type }) => type !== asked?.type);
        if (asked === undefined || others.length === 0) throw new Skip("it advertises one family only");
        return brings(await askFor(tester, asked), others);
      },
    },
    {
      id: "own-addresses",
      rule: "6762-6.2-a",
      level: "MUST",
      expected: "an address answer holds every address of that family on the interface, and no other",
      async judge({ host }, tester) {
        if (!tester.hasSubject) throw new Skip("the device's own addresses cannot be known from here");
        const faults: string[] = [];
        const packets: Packet[] = [];
        for (const type of ["A", "AAAA"] as const) {
          const exchange = await tester.exchange(
            [{ questions: [question(host, type)] }],
            answers(named(host)),
          );
          packets.push(...exchange.packets);
          const records = exchange.replies.flatMap(assertedIn).filter(isAddress).filter(named(host, type));
          const given = records.map(({ address }) => address);
          // A responder may leave a whole family alone, as if it were another interface.
          if (given.length === 0) continue;
          const real = tester.subject.addresses.filter(
            (address) => address.includes(":") === (type === "AAAA"),
          );
          faults.push(...given.filter((each) => !real.includes(each)).map((each) => `${each} is not there`));
          faults.push(...real.filter((each) => !given.includes(each)).map((each) => `${each} is left out`));
        }
        const all = packets.flatMap(assertedIn).filter(isAddress);
        return faultless(all.length === 0 ? ["no address"] : faults, listed(all), packets);
      },
    },
  ],
};
