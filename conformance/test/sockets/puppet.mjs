// Runs the functions that a test sends it, with Earshot's public API, and prints what happens as JSON.
// It never calls `process.exit`: once its input ends, it stays only if something is still open.
import { subscribe } from "node:diagnostics_channel";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import * as dnssd from "@earshot/dnssd";
import * as mdns from "@earshot/mdns";

const emit = (event) => console.log(JSON.stringify(event));
const describe = ({ code, message }) => ({ code, message });
const scope = { ...mdns, ...dnssd, emit, handles: [], require: createRequire(import.meta.url) };

if (process.env.PLATFORM) Object.defineProperty(process, "platform", { value: process.env.PLATFORM });
if (!process.env.UNSUBSCRIBED)
  subscribe("earshot:trouble", ({ error }) => emit({ trouble: describe(error) }));

createInterface({ input: process.stdin }).on("line", async (line) => {
  const { id, source, args } = JSON.parse(line);
  try {
    emit({ id, value: await new Function(`return ${source}`)()(scope, ...args) });
  } catch (error) {
    emit({ id, error: describe(error) });
  }
});
