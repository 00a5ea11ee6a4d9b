// Does what a page of the manual says, in the current project: saves its files, runs its commands and compares their output.
import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

// What needs a DNS server has a test of its own on the LAN.
const [page] = readFileSync(process.argv[2], "utf8").split(/^## .*\b(?:DNS|zone|proxy|subnet|VPN)/im);
const tidy = (text) => text.replace(/ +/g, " ").replace(/ ?…$/gm, "");
const inBackground = [];
let commands = 0;

function run(command, expected = []) {
  console.log(`$ ${command}`);
  commands++;
  if (command.endsWith(" &")) {
    inBackground.push(spawn(`exec ${command.slice(0, -2)}`, { shell: true, stdio: "inherit" }));
    return;
  }
  const output = tidy(execSync(command, { encoding: "utf8", timeout: 60_000 }));
  for (const line of expected) assert.ok(output.includes(tidy(line)), `"${line}" is not in:\n${output}`);
}

try {
  // An example that the page says is running.
  const [, example] = /With \[[^\]]+\]\((examples\/\S+)\) running/.exec(page) ?? [];
  if (example) run(`node ${join(dirname(process.argv[2]), example)} &`);
  for (const [, file, language, block] of page.matchAll(/(?:as `(\S+)`:\n\n)?^```(\w+)\n(.*?)\n```/gms)) {
    if (file) writeFileSync(file, block);
    else if (language === "sh") {
      // The others install, or belong in a clone.
      for (const line of block.split("\n")) if (line.startsWith("npx earshot")) run(line);
    } else {
      assert.equal(language, "console", `Nothing runs this block:\n${block}`);
      for (const exchange of block.split(/^\$ /m).slice(1)) {
        const [command, ...expected] = exchange.trimEnd().split("\n");
        run(command, expected);
      }
    }
  }
  assert.ok(commands > 0);
} finally {
  for (const child of inBackground) child.kill();
}
