import { signatureJson } from "../agents/describe.ts";
import {
  FETCH_TIMEOUT_OPTION,
  fetchLimits,
  inspectLocation,
  refuseInvalidSignature,
  usable,
} from "../agents/locate.ts";
import { agentReport } from "../agents/report.ts";
import { CHECK_OPTIONS, readChecks } from "../agents/trust.ts";
import { defineCommand } from "../command.ts";
import { INTERFACE_OPTION } from "../network.ts";

export const inspect = defineCommand({
  name: "inspect",
  summary: "Check one Agent Card in depth",
  description: [
    "URL is an agent's origin, or the URL of its card. Prints a report either way, and exits 1 if the card is " +
      "unusable or its signature is invalid.",
  ],
  operands: ["URL|FILE"],
  options: {
    ...CHECK_OPTIONS,
    json: { help: "Print JSON" },
    timeout: FETCH_TIMEOUT_OPTION,
    interface: INTERFACE_OPTION,
  },
  examples: [
    ["earshot inspect http://localhost:8080", "A running agent"],
    ["earshot inspect signed.json --keys keys.json", "A file, and its signature"],
  ],

  async run([location], options, context) {
    const { terminal } = context;
    const checks = { ...fetchLimits(options.timeout), ...(await readChecks(options)) };
    const agent = await inspectLocation(location, checks, options.interface, context);
    const { dialect, card, signature, problems } = agent;
    if (options.json) terminal.printJson({ dialect, card, signature: signatureJson(signature), problems });
    else terminal.print(agentReport(agent, terminal.stdout.width));
    // A script keeps the JSON, so whoever reads its log needs the cause on stderr.
    if (options.json) refuseInvalidSignature(usable(agent));
    return card === null || signature.status === "invalid" ? 1 : 0;
  },
});
