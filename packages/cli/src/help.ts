import type { Command, Option } from "./command.ts";
import { type Definition, definitions } from "./terminal/layout.ts";
import { type Line, styled, wrap } from "./terminal/text.ts";

/** Prose is hard to read across a wide window. */
const WIDEST_HELP = 100;

export type CommandTable = Readonly<Record<string, readonly Command[]>>;

export function usageOf({ name, operands, options }: Command): string {
  return ["earshot", name, ...operands, ...(Object.keys(options).length > 0 ? ["[options]"] : [])].join(" ");
}

export function generalHelp(table: CommandTable, screenWidth: number): Line[] {
  const width = Math.min(screenWidth, WIDEST_HELP);
  const nameWidth = Math.max(
    ...Object.values(table).flatMap((group) => group.map(({ name }) => name.length)),
  );
  const entry = ({ name, summary }: Command): Definition => [styled("cyan", name.padEnd(nameWidth)), summary];
  return [
    ...wrap("Find, check and call the A2A agents on your network.", width),
    ...section("Usage", ["  earshot COMMAND [options]", "  earshot --help | --version"]),
    ...Object.entries(table).flatMap(([title, group]) =>
      section(title, definitions(group.map(entry), width, 2)),
    ),
    ...examples(
      [
        ["earshot demo", "See it work, on this machine alone"],
        ["earshot list --watch", "Follow the agents on your network"],
        ["earshot list --help", "Read about one command"],
      ],
      width,
    ),
  ];
}

export function commandHelp(command: Command, screenWidth: number): Line[] {
  const width = Math.min(screenWidth, WIDEST_HELP);
  const options = Object.entries(command.options).map(([name, option]) => optionEntry(name, option));
  return [
    ...wrap(`${command.summary}.`, width),
    ...section("Usage", [`  ${usageOf(command)}`]),
    ...command.description.flatMap((paragraph) => ["", ...wrap(paragraph, width)]),
    ...section(
      "Options",
      definitions([...options, optionEntry("help", { help: "Show this help" })], width, 2),
    ),
    ...examples(command.examples, width),
  ];
}

function optionEntry(name: string, { value, help, repeatable }: Option): Definition {
  return [
    styled("cyan", value ? `--${name} ${value}` : `--${name}`),
    repeatable ? `${help} (repeatable)` : help,
  ];
}

function examples(entries: Command["examples"], width: number): Line[] {
  const lines = entries.flatMap(([commandLine, purpose]): Line[] => [
    ...wrap(purpose, width - 4).map((text) => styled("dim", `  # ${text}`)),
    `  ${commandLine}`,
  ]);
  return section("Examples", lines);
}

function section(title: string, lines: readonly Line[]): Line[] {
  return ["", styled("bold", `${title}:`), ...lines];
}
