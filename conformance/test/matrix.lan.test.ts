import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { CELLS, playCell } from "../src/matrix/cells.ts";
import { formatMatrix } from "../src/matrix/table.ts";
import { dissect, mergeCaptures } from "../src/matrix/tshark.ts";
import { earshot } from "../src/peers/index.ts";

const captures = mkdtempSync(join(tmpdir(), "earshot-matrix-"));
const captureOf = (cell) => join(captures, `${CELLS.indexOf(cell)}.pcap`);
const outcomes = new Map();

describe.concurrent("interop", { timeout: 300_000 }, () => {
  for (const cell of CELLS) {
    if (!cell.applies) continue;
    test(`${cell.scenario.title}: ${cell.publisher.name} to ${cell.browser.name}`, async ({ skip }) => {
      if (cell.peer.missing) skip(`not run: ${cell.peer.missing}`);
      outcomes.set(cell, null);
      outcomes.set(cell, await playCell(cell, captureOf(cell)));
    });
  }
});

test.for([
  { role: "publisher", source: "ip.src == 198.51.100.1 || ipv6.src in {fd00:a2a::1, fe80::1}" },
  { role: "browser", source: "ip.src == 198.51.100.2 || ipv6.src in {fd00:a2a::2, fe80::2}" },
])("tshark finds nothing malformed in what Earshot sent as $role", async ({ role, source }, { skip }) => {
  const cells = [...outcomes.keys()].filter((cell) => cell[role] === earshot && !cell.scenario.sharesHost);
  if (cells.length === 0) skip("no such cell was played");
  const merged = join(captures, `${role}.pcapng`);
  await mergeCaptures(cells.map(captureOf), merged);
  const { packets, complaints } = await dissect(merged, source);
  expect(packets).toBeGreaterThanOrEqual(cells.length);
  expect(complaints).toEqual([]);
});

afterAll(() => {
  console.log(formatMatrix(outcomes));
  if ([...outcomes.values()].every(Boolean)) rmSync(captures, { recursive: true });
});
