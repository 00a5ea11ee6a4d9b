// serve-agents COUNT: agents with a server and a signed card each. Prints the public keys and the ports once all are advertised.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { networkInterfaces } from "node:os";
import { advertise, cardHandler, generateKey, publicKeys, signCard } from "@earshot/a2a-profile";
import { cardOf } from "../agent-card.ts";

const key = generateKey();
const address = networkInterfaces().eth0?.find(({ family }) => family === "IPv4")?.address;

async function serve(name: string): Promise<number> {
  const server = createServer().listen();
  await once(server, "listening");
  const { card } = signCard(
    cardOf(name, `http://${address}:${(server.address() as AddressInfo).port}/a2a`),
    key,
  );
  return (await advertise({ server: server.on("request", cardHandler(card)), card })).port;
}

const ports = await Promise.all(
  Array.from({ length: Number(process.argv[2]) }, (_, index) => serve(`Agent ${index + 1}`)),
);
console.log(JSON.stringify({ ...publicKeys(key), address, ports }));
