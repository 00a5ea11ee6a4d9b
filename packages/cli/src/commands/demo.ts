import type { Mdns, MdnsError } from "@earshot/mdns";
import { defineCommand } from "../command.ts";
import { tellStory } from "../demo/story.ts";
import { Failure } from "../errors.ts";
import { withStack } from "../network.ts";
import { within } from "../waiting.ts";

/** It takes about 3 seconds. This is for a machine on which multicast does not come back. */
const LIMIT_MILLISECONDS = 30_000;

/** By address, since its name is `lo` on Linux, `lo0` on macOS, and a whole phrase on Windows. */
const LOOPBACK = "127.0.0.1";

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
    // Both stacks meet the same trouble, and each is told of the other's.
    const told = new Set<string>();
    const warn = ({ message }: MdnsError): void => {
      if (!told.has(message)) context.terminal.warn(message);
      told.add(message);
    };
    const onLoopback = <Result>(use: (mdns: Mdns) => Promise<Result>): Promise<Result> =>
      withStack([LOOPBACK], context, warn, use);
    const finished = await onLoopback((agents) =>
      onLoopback((client) =>
        within(LIMIT_MILLISECONDS, context, async (signal) => {
          await tellStory(agents, client, { ...context, signal });
          return true;
        }),
      ),
    );
    if (!finished) {
      throw new Failure(
        `The demo got no further. "earshot doctor --interface ${LOOPBACK}" looks for the cause.`,
      );
    }
    context.terminal.print(["", 'Next: "earshot list" finds the agents on your own network.']);
    return 0;
  },
});
