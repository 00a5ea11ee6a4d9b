// The two ways to restart a device.
import { spawn } from "node:child_process";
import type { Restart } from "@earshot/checker";
import type { Terminal } from "../terminal/terminal.ts";

/** Without a command, a person is asked. */
export function restarter(command: string | undefined, terminal: Terminal): Restart {
  let count = 0;
  return () =>
    new Promise((resolve) => {
      const request = "switch the device off and on again now. The checks go on when it is heard to start.";
      terminal.note(`Restart ${++count}: ${command ?? request}`);
      if (command === undefined) return;
      // Its output must not get into the report, and it may stay to run the responder.
      spawn(command, { shell: true, stdio: ["ignore", 2, 2] })
        .on("error", (error) => resolve(error.message))
        .on("exit", (code, signal) => {
          if (code === 0) return resolve(undefined);
          const failure = `The command of --restart ended with ${signal ?? `status ${code}`}.`;
          terminal.note(`${failure} Waiting to see whether the device restarts all the same.`);
          resolve(failure);
        })
        .unref();
    });
}
