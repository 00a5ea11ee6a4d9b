import { parseArgs } from "node:util";
import { compilePrograms } from "./compile.ts";
import type { Figure, Row } from "./figure.ts";
import { writePage } from "./report/page.ts";
import { plainText } from "./report/table.ts";
import { agentsOnManyLinks, signedAgents } from "./rows/agents.ts";
import { fleet, proxy } from "./rows/beyond.ts";
import { bundle } from "./rows/bundle.ts";
import { calls } from "./rows/calls.ts";
import { capture } from "./rows/capture.ts";
import { codec } from "./rows/codec.ts";
import { browseEarshot, browsePeers, publishThousand, tenThousand } from "./rows/crowds.ts";
import { everything } from "./rows/everything.ts";
import { kubernetesPods } from "./rows/kubernetes.ts";
import { memory } from "./rows/memory.ts";
import { noise } from "./rows/noise.ts";
import { coldBrowse, contestedNames, oneService } from "./rows/one.ts";
import { packets } from "./rows/packets.ts";
import { ranking } from "./rows/ranking.ts";
import { commandStart } from "./rows/start.ts";
import { ALL_PEERS } from "./stacks.ts";

const ROWS = new Map<string, Row>([
  ["codec", codec],
  ["noise", noise],
  ["publish", publishThousand],
  ["browse", browseEarshot],
  ["browse-peers", browsePeers],
  ["ten-thousand", tenThousand],
  ["one", oneService],
  ["cold", coldBrowse],
  ["everything", everything],
  ["start", commandStart],
  ["contest", contestedNames],
  ["agents", signedAgents],
  ["links", agentsOnManyLinks],
  ["calls", calls],
  ["ranking", ranking],
  ["proxy", proxy],
  ["fleet", fleet],
  ["kubernetes", kubernetesPods],
  ["memory", memory],
  ["packets", packets],
  ["capture", capture],
  ["bundle", bundle],
]);

const USAGE = `Usage: pnpm bench [ROW...]   measures those rows, or all
       pnpm bench --write    measures all, and updates docs/performance.md and its chart
Rows: ${[...ROWS.keys()].join(", ")}`;

function refuse(reason: string): never {
  console.error(`${reason}\n\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  try {
    return parseArgs({
      options: { write: { type: "boolean" }, help: { type: "boolean" } },
      allowPositionals: true,
    });
  } catch (error) {
    return refuse((error as Error).message);
  }
}

const { values, positionals } = readArguments();
if (values.help) {
  console.log(USAGE);
  process.exit();
}
if (values.write && positionals.length > 0) refuse("The page shows one whole run, so --write takes no rows.");
const rows = (positionals.length > 0 ? positionals : [...ROWS.keys()]).map(
  (name) => [name, ROWS.get(name) ?? refuse(`There is no row called ${JSON.stringify(name)}.`)] as const,
);
for (const { name, missing } of ALL_PEERS) if (missing) console.log(`${name} is left out: ${missing}.`);

await compilePrograms();
const figures: Figure[] = [];
for (const [name, measure] of rows) {
  console.log(`\n== ${name} (at ${Math.round(process.uptime())} s)`);
  const measured = await measure();
  console.log(measured.map(plainText).join("\n"));
  figures.push(...measured);
}
if (values.write) writePage(figures);

const targets = figures.flatMap(({ target }) => target ?? []);
const met = targets.filter(({ isMet }) => isMet);
console.log(`\n${met.length} of ${targets.length} targets met, in ${Math.round(process.uptime())} s.`);
// Publishers that rows share are still up. Their LANs end with this process.
process.exit();
