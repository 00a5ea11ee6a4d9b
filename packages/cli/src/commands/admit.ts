import { admitTo, changesSinceApproval, changeText, entryText } from "@earshot/console";
import { findCandidate, survey } from "../agents/candidate.ts";
import { endpointText, signatureText } from "../agents/describe.ts";
import { checkLocation, fetchLimits, refuseInvalidSignature, usable } from "../agents/locate.ts";
import { pinText } from "../agents/roster-view.ts";
import { CHECK_OPTIONS, ROSTER_OPTION, readChecks, rosterAt } from "../agents/trust.ts";
import { defineCommand } from "../command.ts";
import { Failure, UsageError } from "../errors.ts";
import { DEFAULT_SECONDS } from "../listing/listing.ts";
import { INTERFACE_OPTION } from "../network.ts";
import { definitions } from "../terminal/layout.ts";
import { milliseconds } from "../values.ts";

export const admit = defineCommand({
  name: "admit",
  summary: "Put an agent on the roster",
  description: [
    "Approves the agent as it is now. The roster pins its key if --keys verifies its card, else the card itself. " +
      "A change that the pin does not cover suspends the agent until it is admitted again.",
    'NAME is as "earshot list" shows it, and anyone on the link can take a name. To be sure of approving the card ' +
      'that you read with "earshot inspect", pass its digest.',
    "A changed agent replaces the entry that it is compared with, unless that entry's agent still answers elsewhere.",
  ],
  operands: ["NAME|URL|FILE"],
  options: {
    digest: { value: "DIGEST", help: "Refuse unless the card has this digest" },
    replace: { value: "ID", help: "Replace this entry, even if its agent still answers" },
    keep: { help: "Replace no entry: this is another agent" },
    ...CHECK_OPTIONS,
    roster: ROSTER_OPTION,
    json: { help: "Print the new entry as JSON" },
    timeout: {
      value: "SECONDS",
      help: `How long to look for NAME (default ${DEFAULT_SECONDS}), or wait for URL`,
    },
    interface: INTERFACE_OPTION,
  },
  examples: [
    ['earshot admit "Returns v1.2"', "An agent on the link"],
    ["earshot admit https://shop.example --keys keys.json", "A signed agent, pinned by its key"],
  ],

  async run([target], options, context) {
    const { terminal } = context;
    checkLocation(target);
    if (options.keep && options.replace) throw new UsageError("Give --keep or --replace, not both.");
    const roster = await rosterAt(options.roster, context);
    const checks = { ...fetchLimits(options.timeout), ...(await readChecks(options)), admit: roster };
    const time = milliseconds("--timeout", options.timeout, DEFAULT_SECONDS);
    const search = { time, checks, interfaces: options.interface, roster };
    const candidate = await findCandidate(target, search, context);
    const agent = usable(candidate.agent);
    if (options.digest !== undefined && options.digest !== agent.digest) {
      throw new Failure(
        `Not admitted: the card's digest is ${agent.digest}, not the one given. Inspect it again.`,
      );
    }
    refuseInvalidSignature(agent);
    const standing = await roster.standing(agent);
    const { entry, replaced, kept } = await admitTo(roster, agent, {
      replaces: options.keep ? null : options.replace,
      // An entry that cannot be checked is kept, and named below.
      survey: (compared) => survey(compared, candidate, search, context).catch(() => []),
      signal: context.signal,
    });
    const others = [
      ["Replaced", ...replaced.map(entryText)],
      [
        "Kept",
        ...kept.map((other) => `${entryText(other)}. If that is this agent: earshot revoke ${other.id}`),
      ],
    ] as const;
    if (options.json) {
      terminal.printJson(entry);
      for (const [verb, ...texts] of others) for (const text of texts) terminal.note(`${verb} ${text}`);
    } else {
      const details = [
        ["Pinned", pinText(entry)],
        ["Signature", signatureText(agent.signature)],
        ["Endpoints", ...agent.endpoints.map(endpointText)],
        ["Changed", ...changesSinceApproval(standing).map(changeText)],
        ...others,
        ["Roster", roster.path],
      ] as const;
      terminal.print([
        `Admitted "${entry.name}" as ${entry.id}`,
        ...definitions(details, terminal.stdout.width, 2),
      ]);
    }
    return 0;
  },
});
