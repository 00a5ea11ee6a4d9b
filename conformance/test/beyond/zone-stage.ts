import { writeFileSync } from "node:fs";
import { dig, makeKey, startBind, startKnotWithKey, writeRunFile } from "../../src/lan/index.ts";
import { CARD_PATH, cardOf, stage } from "../cli/stage.ts";
import { recipe } from "./recipes.ts";

export const ZONE = "agents.example.com";
export const bindRecipe = (address) => recipe("Beyond the link, in your DNS zone", { "192.0.2.53": address });
export const agentAt = (port, name) => ({
  port,
  pages: { [CARD_PATH]: cardOf(name, `http://localhost:${port}/a2a`) },
});

export const SERVERS = {
  BIND: {
    tool: "tsig-keygen",
    async start(host, { key, primary, ...rest }) {
      await writeRunFile(host, "agents.key", key.text);
      const secondary = `zone "${ZONE}" { type secondary; primaries { ${primary}; }; };`;
      return startBind(host, { ...rest, statements: primary ? secondary : bindRecipe("").config });
    },
  },
  Knot: { tool: "keymgr", start: (host, options) => startKnotWithKey(host, { zone: ZONE, ...options }) },
};

export async function zoneStage(context, kind, secret?) {
  const staged = await stage(context, { hosts: 4 });
  const [server, , one] = staged.lan.hosts;
  const made = await makeKey(server, SERVERS[kind].tool);
  const key = secret ? { text: made.text.replaceAll(made.secret, secret), secret } : made;
  writeFileSync(staged.path("agents.key"), key.text);
  const flagsWith = (file) => [
    "--dns-domain",
    ZONE,
    "--dns-server",
    server.ipv4,
    "--dns-key",
    staged.path(file),
  ];
  return {
    ...staged,
    key,
    flags: flagsWith("agents.key"),
    flagsWith,
    startServer: (host, options) => SERVERS[kind].start(host, { key, ...options }),
    /** For `publish`, as the text of a program. */
    place: JSON.stringify({ domain: ZONE, servers: [server.ipv4], tsig: key.text }),
    nsupdate: (...lines) =>
      server.run("nsupdate", ["-y", `hmac-sha256:agents:${key.secret}`], {
        input: [`server ${server.ipv4}`, `zone ${ZONE}`, ...lines, "send\n"].join("\n"),
      }),
    ask: (...words) => dig(one, server.ipv4, ...words),
    /** The zone without its SOA and NS. */
    contents: async () =>
      (await dig(one, server.ipv4, "AXFR", ZONE)).filter((line) => !line.includes("invalid")),
  };
}
