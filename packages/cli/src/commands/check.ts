import { defineCommand } from "../command.ts";

export const check = defineCommand({
  name: "check",
  summary: "Test any mDNS responder or querier against the RFCs",
  description: [
    "Starts COMMAND on a private LAN, once for each scenario, plays the other hosts and judges it from the wire. " +
      "COMMAND publishes one service of the type on eth0. Put -- before it.",
    "With --querier, COMMAND browses for the type until it is stopped, and prints a line with a service's name " +
      "when it comes and when it goes. If it prints ports and addresses too, resolving is checked as well.",
    "With --instance and --interface, runs the checks that need no restart against a device on a real link. " +
      "--restart or --ask adds those of probing, conflicts and announcements, after which the device may have renamed itself.",
    "Needs Linux. Exits 0 if every MUST holds, 1 if one is broken, and 2 if nothing could be checked.",
  ],
  operands: ["[COMMAND...]"],
  options: {
    querier: { help: "COMMAND browses, and is checked as a querier" },
    removed: {
      value: "REGEX",
      help: "With --querier: matches a line that tells of a removal. By default, a leading - or a word such as removed, lost or down",
    },
    type: { value: "TYPE", help: "The service type (default _a2a._tcp)" },
    family: { value: "FAMILY", help: "IPv4 (the default) or IPv6" },
    subnet: {
      value: "PREFIX",
      repeatable: true,
      help: "The LAN's addresses (default 192.168.1.0/24 and fd00:a2a::/64)",
    },
    only: { value: "NAME", repeatable: true, help: "Only this check or scenario" },
    list: { help: "List the checks, and run none" },
    jobs: { value: "N", help: "How many LANs run at once (default 8)" },
    json: { help: "Print JSON" },
    junit: { value: "FILE", help: "Also write a JUnit report" },
    pcap: { value: "FILE", help: "Also write every packet, for Wireshark" },
    instance: { value: "NAME", help: "The instance name of a running device, in place of COMMAND" },
    interface: { value: "NAME", help: "The interface on that device's link" },
    restart: { value: "COMMAND", help: "A shell command that restarts that device" },
    ask: { help: "Ask for a power cycle, in place of --restart" },
  },
  examples: [
    ["earshot check --junit report.xml -- node my-agent.js", "Check an A2A agent in CI"],
    ["earshot check --querier --type _http._tcp -- python3 -u browse.py", "Check a browser"],
    [
      'earshot check --type _ipp._tcp --instance "Office Printer" --interface eth0',
      "Check a printer, as root",
    ],
  ],

  async run([command], options, context) {
    const { runCheck } = await import("../check/command.ts");
    return runCheck(command, options, context);
  },
});
