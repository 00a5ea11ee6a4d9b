import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** A folder that every host can read, and that goes when the test file ends. */
export const scratch = mkdtempSync(join(tmpdir(), "earshot-sockets-"));

afterAll(() => rmSync(scratch, { recursive: true }));
