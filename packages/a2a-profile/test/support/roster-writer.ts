import { cardAt } from "../../../agent-directory/test/support/cards.ts";
import { discover, openRoster } from "../../src/index.ts";

const [path, prefix] = process.argv.slice(2);
const hits = Array.from({ length: 20 }, (_, n) => ({
  id: `${n}`,
  card: cardAt(`https://${prefix}${n}.example.com/`),
}));
const agents = discover({ sources: [{ strategy: "embedded", run: ({ list }) => list(hits) }] });
await agents.settled();
const roster = await openRoster(path);
await Promise.all(agents.snapshot().map((agent) => roster.admit(agent)));
await agents.close();
