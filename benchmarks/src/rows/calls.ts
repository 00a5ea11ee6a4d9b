import { Lan } from "@earshot/conformance/lan";
import { startProgram } from "../compile.ts";
import { atMost, type Figure } from "../figure.ts";

export async function calls(): Promise<Figure[]> {
  await using lan = await Lan.create({ hosts: 2 });
  await startProgram(lan.host(1), "serve-fleet", 80).waitForLine("listening");
  const cpuFor = async (way: string, agents: number): Promise<number> => {
    const caller = startProgram(lan.host(2), "call-agents", way, agents, `http://${lan.host(1).ipv4}`);
    return (await caller.waitForJson<{ microseconds: number }>(undefined, { timeout: 120_000 })).microseconds;
  };
  const sdk = { name: "The official SDK, given the URL", value: await cpuFor("sdk", 1) };
  const few = { name: "among 3", value: await cpuFor("choice", 3) };
  return [
    atMost(sdk.value, "µs", "CPU for a message through a conversation", await cpuFor("conversation", 1), [
      sdk,
    ]),
    // Runs differ by a third.
    atMost(
      1.33 * few.value,
      "µs",
      "CPU to choose where a call goes, among 5,000 matches",
      await cpuFor("choice", 5000),
      [few],
    ),
  ];
}
