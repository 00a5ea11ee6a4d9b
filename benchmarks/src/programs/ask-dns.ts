// ask-dns SERVER NAME RATE COUNT: asks for the PTR of NAME, RATE times a second, and prints how many were answered.
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { encode, Name } from "@earshot/dns-wire";
import { atRate } from "../pace.ts";

const [server, name = "", rate, count] = process.argv.slice(2);
const question = { name: Name.parse(name), type: "PTR", class: 1, unicastResponse: false } as const;

let answered = 0;
const socket = createSocket({ type: "udp4", recvBufferSize: 1 << 22 });
socket.on("message", (reply) => {
  if (reply.readUInt16BE(6) > 0) answered++;
});
socket.connect(53, server);
await once(socket, "connect");
await atRate(Number(rate), Number(count), (sent) =>
  socket.send(encode({ id: sent & 0xffff, questions: [question] })),
);
setTimeout(() => socket.close(() => console.log(JSON.stringify({ answered }))), 1000);
