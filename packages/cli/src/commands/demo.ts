import { networkInterfaces } from "node:os";
import { defineCommand } from "../command.ts";
import { tellStory } from "../demo/story.ts";
import { Failure } from "../errors.ts";
import { withNetwork } from "../network.ts";
import { within } from "../waiting.ts";

/** It takes about 3 seconds. This is for a machine on which multicast does not come back. */
const LIMIT_MILLISECONDS = 30_000;

/** `lo` on Linux, `lo0` on macOS, and a whole phrase on Windows. */
function loopbackName(): string {
  const found = Object.entries(networkInterfaces()).find(([, addresses]) =>
    addresses?.some(({ address }) => address === "127.0.0.1"),
  );
  if (!found) throw new Failure("The demo needs a loopback interface with 127.0.0.1, and none is up.");
  return found[0];
}

export const demo = defineCommand({
  name: "demo",
  summary: "Watch three agents be found, called and stopped",
  description: [
    "Starts three real agents, discovers them over mDNS, picks one by skill, calls it, shows one leaving, and exits. " +
      "It uses loopback alone, and writes no file.",
  ],
  operands: [],
  options: {},
  examples: [["earshot demo", "Takes a few seconds"]],

  async run(_operands, _options, context) {
    const loopback = [loopbackName()];
    const finished = await withNetwork(loopback, context, (agents) =>
      withNetwork(loopback, context, (client) =>
        within(LIMIT_MILLISECONDS, context, async (signal) => {
          await tellStory(agents.mdns, client.mdns, { ...context, signal });
          return true;
        }),
      ),
    );
    if (!finished) {
      throw new Failure(
        `The demo got no further. "earshot doctor --interface ${loopback}" looks for the cause.`,
      );
    }
    context.terminal.print(["", 'Next: "earshot list" finds the agents on your own network.']);
    return 0;
  },
});
