// What a user of the built package would write, in nothing but what every runtime has.
import { subscribe } from "node:diagnostics_channel";
import process from "node:process";
import { browse, publish } from "earshot/dnssd";

subscribe("earshot:trouble", ({ error }) => console.error(error));

const publication = await publish({ name: "Café v1.2", type: "_a2a._tcp", port: 41241, txt: { v: "1.0" } });
console.log("published");

for await (const { type, service } of browse("_ipp._tcp")) {
  console.log(JSON.stringify({ type, service }));
  if (type === "removed") break;
}

await publication.close();
process.on("exit", () => console.log("ended by itself"));
