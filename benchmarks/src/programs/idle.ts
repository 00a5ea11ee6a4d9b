// idle STACK: a browser that finds nothing. With any other name it is bare Node.
import { SERVICE_TYPE } from "../workload.ts";

if (process.argv[2] === "Earshot") {
  const { browse } = await import("@earshot/dnssd");
  await browse(SERVICE_TYPE).ready();
} else if (process.argv[2] === "bonjour-service") {
  const { Bonjour } = await import("bonjour-service");
  new Bonjour().find({ type: SERVICE_TYPE.slice(1).replace("._tcp", "") });
}
console.log("ready");
process.stdin.resume();
