// stepping-writer ROSTER: for each step number that it is sent, revokes "a", and halts before that step of the write.
// Halting is to it what SIGSTOP is: nothing of the write runs until it is told to go on.
import { once } from "node:events";
import fs from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";
import { openRoster } from "../../src/index.ts";

let stepsLeft = Number.POSITIVE_INFINITY;

function stepping(target, names) {
  for (const name of names) {
    const original = target[name].bind(target);
    target[name] = async (...parameters) => {
      if (stepsLeft-- === 0) {
        process.send({ halted: name });
        await once(process, "message");
      }
      const result = await original(...parameters);
      return name === "open" ? stepping(result, ["writeFile", "sync"]) : result;
    };
  }
  return target;
}

stepping(fs, ["mkdir", "open", "readFile", "readdir", "lstat", "rename", "unlink", "rmdir"]);
syncBuiltinESMExports();

process.on("message", async ({ step }) => {
  if (step === undefined) return;
  const roster = await openRoster(process.argv[2]);
  stepsLeft = step;
  const outcome = await roster.revoke("a").then(
    () => "done",
    (error) => error.message,
  );
  stepsLeft = Number.POSITIVE_INFINITY;
  process.send({ outcome });
});
