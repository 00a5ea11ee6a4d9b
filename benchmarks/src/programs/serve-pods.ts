// serve-pods URL: one signed card at port 8080 of every address of this host. Prints the public keys.
import { once } from "node:events";
import { createServer } from "node:http";
import { cardHandler, generateKey, publicKeys, signCard } from "@earshot/a2a-profile";
import { cardOf } from "../agent-card.ts";

const key = generateKey();
const { card } = signCard(cardOf("Desk", process.argv[2] ?? ""), key);
await once(createServer(cardHandler(card)).listen(8080), "listening");
console.log(JSON.stringify(publicKeys(key)));
