import { readFileSync } from "node:fs";
import { BIN } from "../cli/stage.ts";

/** The code blocks of a section of the guide, with the page's addresses replaced by the LAN's. */
export function recipe(heading, addresses) {
  const page = readFileSync(new URL("../../../docs/guide.md", import.meta.url), "utf8");
  const section = page.split(/^## /m).find((each) => each.startsWith(heading));
  const blocks = [...section.matchAll(/^```(\w+)\n(.*?)^```/gms)].map(([, language, code]) => ({
    language,
    code: code.replace(/\d+(\.\d+){3}/g, (address) => addresses[address]),
  }));
  return {
    commands: blocks.flatMap(({ language, code }) => (language === "sh" ? code.trim().split("\n") : [])),
    config: blocks.find(({ language }) => language !== "sh").code,
  };
}

/** The arguments that have a shell run one such command in the host's `/run`. */
export const inShell = (command) =>
  [
    "sh",
    ["-c", `cd /run && exec ${command.replace(/^npx earshot/, '"$0" "$1"')}`, process.execPath, BIN],
    { env: { EARSHOT_ROSTER: "/run/roster.json", EARSHOT_AGENTS: "" } },
  ] as const;
