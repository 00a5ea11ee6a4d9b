import type { CodecResults } from "../codec/measure.ts";
import { runProgram } from "../compile.ts";
import { atMost, type Figure } from "../figure.ts";

export async function codec(): Promise<Figure[]> {
  const { speeds, size, garbagePerRecord } = await runProgram<CodecResults>("codec");
  return [
    ...speeds.map(({ work, earshot, dnsPacket, target }) => ({
      work,
      unit: "ns",
      earshot: { name: "Earshot", value: earshot },
      peers: [{ name: "dns-packet", value: dnsPacket }],
      target: { text: `≥ ${target}× as fast`, isMet: dnsPacket >= target * earshot },
    })),
    atMost(0, "bytes", "Allocated for each record discarded", garbagePerRecord),
    {
      work: "Size of an encoded packet",
      unit: "bytes",
      earshot: { name: "Earshot", value: size.earshot / size.packets },
      peers: [
        { name: "ciao", value: size.ciao / size.packets },
        { name: "dns-packet", value: size.dnsPacket / size.packets },
      ],
      target: { text: "none larger than ciao's", isMet: size.largerThanCiao === 0 },
    },
  ];
}
