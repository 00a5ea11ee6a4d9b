// odd-device FAULT ADDRESS: a responder with one service, of a type of its own, and one fault seen in the field.
import { createSocket } from "node:dgram";
import { decode, encode, Name, type ResourceRecord } from "@earshot/dns-wire";
import { serviceRecords } from "@earshot/dnssd";

const [fault = "", address = ""] = process.argv.slice(2);
const [host, type] = [Name.parse(`${fault}.local`), `_${fault}._tcp`];
const shared = { class: 1, cacheFlush: false, ttl: 120 };
const whole: ResourceRecord[] = [
  {
    ...shared,
    name: Name.parse("_services._dns-sd._udp.local"),
    type: "PTR",
    target: Name.parse(`${type}.local`),
  },
  ...serviceRecords({ name: `odd-${fault}`, type, port: 80, host }),
  { ...shared, name: host, type: "A", cacheFlush: true, address },
];
const records = whole
  .filter((record) => fault !== "no-srv" || record.type !== "SRV")
  .map((record) => (fault === "no-flush" ? { ...record, cacheFlush: false } : record));

const socket = createSocket({ type: "udp4", reuseAddr: true }).on("message", (bytes, { port }) => {
  const { response, questions } = decode(bytes);
  const read = questions.slice(0, fault === "first-only" ? 1 : undefined);
  const answers = records.filter((record) =>
    read.some(({ name, type }) => type === record.type && name.equals(record.name)),
  );
  if (response || port !== 5353 || answers.length === 0) return;
  const additionals =
    fault === "ptr-alone" ? [] : records.slice(2).filter((record) => !answers.includes(record));
  socket.send(encode({ response: true, authoritative: true, answers, additionals }), 5353, "224.0.0.251");
});
socket.bind(5353, () => {
  socket.addMembership("224.0.0.251");
  socket.setMulticastTTL(255);
  console.log("ready");
});
