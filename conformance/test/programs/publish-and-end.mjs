// Publishes on every link, and at a line of input ends as its argument says, without closing anything.
import { once } from "node:events";
import process from "node:process";
import { publish } from "earshot/dnssd";

const [ending] = process.argv.slice(2);
const service = await publish({ name: ending, type: "_http._tcp", port: 80 });
process.once("SIGINT", () => process.exit(130));
await once(process.stdin, "data");
process.stdin.destroy();
if (ending === "exit") process.exit(0);
if (ending === "close-and-exit") process.exit(void service.close());
if (ending === "unref") service.unref();
if (ending === "throw") setTimeout(() => JSON.parse("{"));
if (ending === "reject") Promise.reject(new Error("unhandled"));
if (ending === "interrupt") process.kill(process.pid, "SIGINT");
