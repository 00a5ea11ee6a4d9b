import { setTimeout as sleep } from "node:timers/promises";
import { Lan } from "@earshot/conformance/lan";
import { startProgram } from "../compile.ts";
import { atMost, type Figure, type Reading, rounded } from "../figure.ts";
import { earshot, inTurn, PEERS, processOf, start } from "../stacks.ts";
import { datagrams, megabytes } from "../usage.ts";
import { SERVICE_TYPE } from "../workload.ts";

const SETTLING_TIME = 2000;
/** Of 20 records each. */
const PACKETS = 5000;
const PACKETS_A_SECOND = 500;

async function idle(): Promise<Figure> {
  await using lan = await Lan.create({ hosts: 0 });
  const programs = await inTurn(["nothing", "Earshot", "bonjour-service"], async (name) => {
    const program = startProgram(await lan.addHost(), "idle", name);
    await program.waitForLine("ready");
    return { name, program };
  });
  await sleep(SETTLING_TIME);
  const [bare = 0, ...sizes] = programs.map(({ program }) => megabytes(program));
  const [own, ...peers] = sizes.map((size, index) => ({
    name: programs[index + 1]?.name ?? "",
    value: size - bare,
  }));
  return atMost(6, "MB", "Memory of an idle browser, over bare Node", own as Reading, peers);
}

async function growth(): Promise<Figure> {
  await using lan = await Lan.create({ hosts: 1 });
  const browsers = await inTurn([earshot, ...PEERS], async (stack) => {
    const session = await start(stack, await lan.addHost());
    session.browse(SERVICE_TYPE);
    return { name: stack.name, program: processOf(session) };
  });
  await sleep(SETTLING_TIME);
  const before = browsers.map((browser) => ({ ...browser, size: megabytes(browser.program) }));
  await startProgram(lan.host(1), "flood", "distinct", PACKETS_A_SECOND, PACKETS).waitForLine("sent");
  await sleep(SETTLING_TIME);
  const [own, ...peers] = before.map(({ name, program, size }): Reading => {
    if (!program.running) return { name, value: undefined, note: "crashes" };
    const { read } = datagrams(program);
    const note = read < PACKETS ? `reads ${rounded((100 * read) / PACKETS)}%` : undefined;
    return { name, value: megabytes(program) - size, note };
  });
  return atMost(10, "MB", "Memory growth after 100,000 unrelated records", own as Reading, peers);
}

export async function memory(): Promise<Figure[]> {
  return [await idle(), await growth()];
}
