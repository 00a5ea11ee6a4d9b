// A service that the checker offers. Its name, port and addresses are its own, so that output can be told apart.
import { Name, type ResourceRecord } from "@earshot/dns-wire";
import { addressIn, PRIVATE_SUBNETS } from "../lan/subnets.ts";
import type { RecordOf } from "../records.ts";
import type { Target } from "../tester.ts";

export interface Offer {
  readonly label: string;
  readonly ptr: ResourceRecord;
  readonly srv: RecordOf<"SRV">;
  readonly txt: ResourceRecord;
  readonly addresses: readonly RecordOf<"A" | "AAAA">[];
}

/** `number` is from 1 to 150. */
export function offerOf({ type, subnets = PRIVATE_SUBNETS }: Target, label: string, number: number): Offer {
  const [instance, host] = [type.child(label), Name.parse(`earshot-device-${number}.local`)];
  const unique = { class: 1, cacheFlush: true, ttl: 120 };
  return {
    label,
    ptr: { name: type, type: "PTR", class: 1, cacheFlush: false, ttl: 4500, target: instance },
    srv: {
      ...unique,
      name: instance,
      type: "SRV",
      priority: 0,
      weight: 0,
      port: 47_100 + number,
      target: host,
    },
    txt: { ...unique, name: instance, type: "TXT", ttl: 4500, strings: [Buffer.from("txtvers=1")] },
    addresses: [
      { ...unique, name: host, type: "A", address: addressIn(subnets.IPv4, 100 + number) },
      { ...unique, name: host, type: "AAAA", address: addressIn(subnets.IPv6, 100 + number) },
    ],
  };
}

export const recordsOf = ({ ptr, srv, txt, addresses }: Offer): ResourceRecord[] => [
  ptr,
  srv,
  txt,
  ...addresses,
];
