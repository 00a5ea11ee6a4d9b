// Starts the console of an installed command, and loads its page and its first update as a browser would.
import assert from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";

async function firstLine(input) {
  for await (const line of createInterface({ input })) return line;
  assert.fail("It ended without a line.");
}

const command = spawn(process.argv[2], ["console", "--roster", "roster.json"], {
  stdio: ["ignore", "pipe", "inherit"],
});
const ended = once(command, "exit");
try {
  const url = new URL(await firstLine(command.stdout));
  assert.match(await (await fetch(url)).text(), /main\.js/);
  assert.equal((await fetch(new URL("/main.js", url))).status, 200);
  const headers = { authorization: `Bearer ${url.hash.replace("#token=", "")}` };
  const { body } = await fetch(new URL("/api/updates", url), { headers });
  const updates = Readable.fromWeb(body);
  assert.deepEqual(JSON.parse(await firstLine(updates)).agents, []);
  updates.destroy();
} finally {
  command.kill();
}
assert.deepEqual(await ended, [0, null]);
