// flood captured|distinct RATE COUNT: multicasts COUNT responses, RATE a second. It is for a host of the test LAN.
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { encode, Name } from "@earshot/dns-wire";
import { serviceRecords } from "@earshot/dnssd";
import { loadPackets } from "../codec/packets.ts";
import { atRate } from "../pace.ts";
import { TXT } from "../workload.ts";

const UNFRAGMENTED_BYTES = 1472;

/** Twenty records that no other packet has: those of five services and their hosts. */
function distinctPacket(number: number): Uint8Array {
  const answers = [0, 1, 2, 3, 4].flatMap((index) => {
    const name = `device-${5 * number + index}`;
    const host = Name.parse(`${name}.local`);
    return [
      ...serviceRecords({ name, type: "_other._tcp", port: 80, host, txt: TXT }),
      { name: host, type: "A", class: 1, cacheFlush: true, ttl: 120, address: "192.0.2.1" } as const,
    ];
  });
  return encode({ response: true, authoritative: true, answers });
}

const [kind, rate, count] = [process.argv[2], Number(process.argv[3]), Number(process.argv[4])];
const packets =
  kind === "distinct"
    ? Array.from({ length: count }, (_, number) => distinctPacket(number))
    : loadPackets().responses.filter(({ length }) => length <= UNFRAGMENTED_BYTES);

const socket = createSocket("udp4").bind(5353);
await once(socket, "listening");
socket.setMulticastTTL(255);
socket.setMulticastLoopback(false);
socket.connect(5353, "224.0.0.251");
await once(socket, "connect");

console.log("sending");
await atRate(rate, count, (sent) => socket.send(packets[sent % packets.length] as Uint8Array));
socket.close(() => console.log("sent"));
