import { runProgram } from "../compile.ts";
import { atMost, type Figure } from "../figure.ts";
import type { Ranking } from "../programs/rank-skills.ts";

export async function ranking(): Promise<Figure[]> {
  const [ours, theirs] = await runProgram<[Ranking, Ranking]>("rank-skills");
  const figure = (work: string, unit: string, read: (each: Ranking) => number | undefined): Figure => ({
    work,
    unit,
    earshot: { name: "Earshot", value: read(ours) },
    peers: [{ name: "MiniSearch", value: read(theirs) }],
  });
  const { peers, earshot, work } = figure(
    "Rank 10,000 agents by a sentence",
    "ms",
    (each) => each.queryMilliseconds,
  );
  const figures = [
    atMost(10, "ms", work, earshot, peers),
    figure("Index their 30,000 skills, at the first sentence", "ms", (each) => each.indexMilliseconds),
    figure("Heap of that index, for each agent", "bytes", (each) => each.bytesPerAgent),
  ];
  if (!ours.real || !theirs.real) {
    console.log("The published cards are left out: EARSHOT_CORPUS is not set.");
    return figures;
  }
  const { asked, cards, missed } = ours.real;
  const misses = `Of ${asked} examples taken out of ${cards} published cards, those that do not find theirs first`;
  const target = { text: "fewer than MiniSearch", isMet: missed < theirs.real.missed };
  return [{ ...figure(misses, "examples", ({ real }) => real?.missed), target }, ...figures];
}
