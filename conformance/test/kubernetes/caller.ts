// caller OPTIONS: keeps a list of a cluster's agents. A line of JSON names a command, and gets a line with its result.
import { subscribe } from "node:diagnostics_channel";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Message } from "@a2a-js/sdk";
import * as sdk from "@a2a-js/sdk/client";
import { configured, discover, kubernetes, signedBy } from "@earshot/a2a-profile";

const { cluster, url, keys, ca } = JSON.parse(process.argv[2]);
const QUERY = { tags: ["returns"] };
const MOST_ROUNDS = 2000;
const errors = [];
const agents = discover({
  sources: [url ? configured([url]) : kubernetes({ labelSelector: "a2a=true", ...cluster })],
  admit: signedBy(keys),
  ca,
  onError: ({ code, status, message }) => errors.push({ code, status, message }),
});
let published = {};
subscribe("earshot:call", (call) => count(published, `${Object(call).place} ${Object(call).outcome}`));

function count(counts, key) {
  counts[key] = (counts[key] ?? 0) + 1;
}

/** The pod that answered, or the code of the error. */
const outcomeOf = (reply) =>
  reply.then(
    (text) => text.replace(/:.*/, ""),
    (error) => `failed: ${error.code ?? error.message}`,
  );
const say = (conversation) => conversation.send("hello").then(({ text }) => text);
const callOnce = () => outcomeOf(agents.conversation(QUERY).then(say));

async function viaSdk(client) {
  const message = Message.fromJSON({
    messageId: crypto.randomUUID(),
    role: "ROLE_USER",
    parts: [{ text: "hi" }],
  });
  return (await client.sendMessage({ message })).status.message.parts[0].content.value;
}

const conversations = { own: [], shared: [] };
const load = { counts: {}, isOn: true, ended: undefined };

const commands = {
  places: () => agents.snapshot().map(({ places, admitted }) => (admitted ? places.toSorted() : "refused")),
  errors: () => errors,
  published: () => published,
  async calls({ total, withSdk }) {
    published = {};
    const client = withSdk && (await agents.connect(sdk, QUERY));
    const counts = {};
    let left = total;
    const work = async () => {
      while (left-- > 0) count(counts, await (client ? outcomeOf(viaSdk(client)) : callOnce()));
    };
    await Promise.all(Array.from({ length: 8 }, work));
    return counts;
  },
  async open({ kind, total }) {
    const outcomes = [];
    while (outcomes.length < total) {
      conversations[kind].push(await agents.conversation({ ...QUERY, sharedStore: kind === "shared" }));
      outcomes.push(await outcomeOf(say(conversations[kind].at(-1))));
    }
    return outcomes;
  },
  goOn: ({ kind }) => Promise.all(conversations[kind].map((each) => outcomeOf(say(each)))),
  /** New conversations in both ways, and a turn of each shared one, over and over. */
  async startLoad() {
    const client = await agents.connect(sdk, QUERY);
    const repeat = async (call) => {
      for (let round = 0; load.isOn && round < MOST_ROUNDS; round++) {
        count(load.counts, await call());
        await sleep(50);
      }
    };
    const turns = conversations.shared.map((each) => () => outcomeOf(say(each)));
    load.ended = Promise.all([callOnce, () => outcomeOf(viaSdk(client)), ...turns].map(repeat));
  },
  async stopLoad() {
    load.isOn = false;
    await load.ended;
    return load.counts;
  },
};

for await (const line of createInterface(process.stdin)) {
  const { command, ...options } = JSON.parse(line);
  console.log(JSON.stringify({ result: await commands[command](options) }));
}
await agents.close();
