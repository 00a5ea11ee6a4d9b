// The least that any mDNS stack on Node can cost: it receives each packet and does nothing.
import { createSocket } from "node:dgram";

const socket = createSocket({ type: "udp4", recvBufferSize: 1024 * 1024 }).on("message", () => {});
socket.bind(5353, () => {
  socket.addMembership("224.0.0.251");
  console.log("ready");
});
