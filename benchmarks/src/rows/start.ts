// What the command costs before it does anything.
import { Lan, type LanProcess } from "@earshot/conformance/lan";
import { BIN } from "../compile.ts";
import { atMost, type Figure, median } from "../figure.ts";
import { inTurn } from "../stacks.ts";
import { firstNumbers } from "../workload.ts";

const TRIES = 15;

export async function commandStart(): Promise<Figure[]> {
  await using lan = await Lan.create({ hosts: 1 });
  // Entering the host's namespaces costs the same for each, and is taken off.
  const time = async (
    until: (run: LanProcess) => Promise<unknown>,
    program: string,
    ...args: string[]
  ): Promise<number> => {
    const startedAt = performance.now();
    // Extra certificates double Node's own start, which would flatter the ratio.
    const env = { NODE_EXTRA_CA_CERTS: "", NODE_DEBUG: args.includes("browse") ? "earshot" : "" };
    await using run = lan.host(1).spawn(program, args, { env });
    await until(run);
    return performance.now() - startedAt;
  };
  const ended = (run: LanProcess): Promise<unknown> => run.exited;
  const sent = (run: LanProcess): Promise<unknown> => run.waitForLine(" sent ", { stream: "stderr" });
  const tries = await inTurn(firstNumbers(TRIES), async () => [
    await time(ended, "true"),
    await time(ended, process.execPath, "-e", "0"),
    await time(ended, process.execPath, BIN, "--version"),
    await time(sent, process.execPath, BIN, "browse"),
  ]);
  const timeOf = (index: number): number => median(tries.map((each) => each[index] as number));
  const overNode = (index: number): number => (timeOf(index) - timeOf(0)) / (timeOf(1) - timeOf(0));
  return [
    atMost(1.3, "×", "`earshot --version`, over `node -e 0`", overNode(2)),
    atMost(1.8, "×", "`earshot browse` to its first packet, over `node -e 0`", overNode(3)),
  ];
}
