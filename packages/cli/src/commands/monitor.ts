import { defineCommand } from "../command.ts";
import { INTERFACE_OPTION } from "../network.ts";

export const monitor = defineCommand({
  name: "monitor",
  summary: "Show the link's mDNS traffic, or a capture's",
  description: [
    "Shows who asks what, who answers, probes, conflicts and goodbyes, until it is stopped. " +
      "It needs no root and sends nothing. It hears multicast only: to see unicast replies too, read a capture.",
    "A packet is shown if it matches one value of each filter that is given.",
  ],
  operands: [],
  options: {
    read: { value: "FILE", help: "Read a pcap or pcapng file in place of the link; - is the standard input" },
    summary: { help: "At the end, print services, noisiest hosts and types, name fights and broken rules" },
    host: { value: "HOST", repeatable: true, help: "Only packets from or to this address or .local name" },
    type: { value: "TYPE", repeatable: true, help: "Only packets with this service type or record type" },
    name: { value: "TEXT", repeatable: true, help: "Only packets with a name that holds this text" },
    pcap: { value: "FILE", help: "Also write the packets, for Wireshark" },
    json: { help: "Print one packet a line as JSON, or the summary as one document" },
    timeout: { value: "SECONDS", help: "Stop after this long" },
    interface: INTERFACE_OPTION,
  },
  examples: [
    ["earshot monitor --type _ipp._tcp", "Watch the printers and those who look for them"],
    ["earshot monitor --summary --timeout 60", "What is wrong with this network?"],
    ["earshot monitor --read office.pcapng --name Returns", "Follow one name through a capture"],
  ],

  async run(_, options, context) {
    const { runMonitor } = await import("../monitor/command.ts");
    return runMonitor(options, context);
  },
});
