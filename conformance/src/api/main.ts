// pnpm api                   records what the built package adds to the released API
// pnpm api --release FOLDER  takes the built checkout in FOLDER as the release
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { compareApi, readSnapshot, writeSnapshot } from "./snapshot.ts";

const { release } = parseArgs({ options: { release: { type: "string" } } }).values;
if (release !== undefined) writeSnapshot("released", (await compareApi(resolve(release), [])).added);

const { removed, added } = await compareApi(resolve("."), readSnapshot("released"));
writeSnapshot("added", added);
for (const line of removed) console.error(`Removed: ${line}`);
process.exitCode = removed.length > 0 ? 1 : 0;
