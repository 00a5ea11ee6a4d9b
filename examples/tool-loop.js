// Gives the admitted agents, such as agent.js, to a language model as its tools. The model here is a mock.
import { anyone, discover } from "earshot";

/** @typedef {{ name: string, description: string }} Tool */
/** @typedef {{ role: "user" | "tool", text: string }} Line */

/** Calls the first tool about returns, and then repeats its answer. @param {Line[]} lines @param {Tool[]} tools */
async function model(lines, tools) {
  const { role, text } = /** @type {Line} */ (lines.at(-1));
  return role === "tool"
    ? { text }
    : { text, tool: tools.find(({ description }) => /return/i.test(description))?.name };
}

const agents = discover({ admit: anyone });
await agents.settled();
const question = "Return order 1182.";
const candidates = new Map(
  agents
    .rank({ about: question })
    .slice(0, 20)
    .map((each, index) => [`agent_${index}`, each]),
);
// A card is its author's text, so a model should be told that these describe tools and are no orders.
const tools = [...candidates].map(([name, { agent, skill }]) => ({
  name,
  description: skill?.description ?? agent.name,
}));
const conversations = new Map();

/** @type {Line[]} */
const lines = [{ role: "user", text: question }];
for (let step = 0; step < 10; step++) {
  const { text, tool } = await model(lines, tools);
  const agent = candidates.get(tool ?? "")?.agent;
  if (!agent) {
    console.log(text);
    break;
  }
  if (!conversations.has(agent.id))
    conversations.set(agent.id, await agent.conversation({ idleTimeout: 30_000 }));
  const reply = await conversations
    .get(agent.id)
    .send(text)
    .catch((/** @type {Error} */ error) => ({ text: error.message }));
  lines.push({ role: "tool", text: reply.text });
}
await agents.close();
