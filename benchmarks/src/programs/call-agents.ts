// call-agents WAY COUNT ORIGIN: lists COUNT agents of serve-fleet, and prints the microseconds of CPU that one call takes.
import { Message } from "@a2a-js/sdk";
import * as sdk from "@a2a-js/sdk/client";
import { anyone, configured, discover } from "@earshot/a2a-profile";

const [way = "", count, origin] = process.argv.slice(2);
const [WARM_UP, CALLS, AT_ONCE] = [3000, 6000, 8];
const urls = Array.from({ length: Number(count) }, (_, index) => `${origin}/${index}`);
const TEXT = "Take back order 17";

async function listed() {
  const agents = discover({ sources: [configured(urls)], admit: anyone });
  await agents.settled();
  return agents;
}

/** Each gives one caller's call. */
const WAYS: Record<string, () => Promise<() => Promise<() => Promise<unknown>>>> = {
  async sdk() {
    const client = await new sdk.ClientFactory().createFromUrl(urls[0] as string, "");
    const message = () =>
      Message.fromJSON({ messageId: crypto.randomUUID(), role: "ROLE_USER", parts: [{ text: TEXT }] });
    return async () => () => client.sendMessage({ message: message() } as never);
  },
  async conversation() {
    const agents = await listed();
    return async () => {
      const desk = await agents.conversation();
      return () => desk.send(TEXT);
    };
  },
  // Up to the request's headers, which are the last thing asked for before it leaves.
  async choice() {
    const agents = await listed();
    const stop = new Error("Chosen");
    const headers = () => Promise.reject(stop);
    return async () => async () => {
      const desk = await agents.conversation({ tags: ["returns"], headers });
      await desk.send(TEXT).catch((error) => error === stop || Promise.reject(error));
    };
  },
};

const caller = await (WAYS[way] as (typeof WAYS)[string])();
const calls = await Promise.all(Array.from({ length: AT_ONCE }, caller));
async function cpuFor(total: number): Promise<number> {
  const before = process.cpuUsage();
  const repeat = async (call: () => Promise<unknown>): Promise<void> => {
    for (let made = 0; made < total / AT_ONCE; made++) await call();
  };
  await Promise.all(calls.map(repeat));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / total;
}
await cpuFor(Math.max(WARM_UP, Number(count)));
console.log(JSON.stringify({ microseconds: await cpuFor(CALLS) }));
process.exit();
