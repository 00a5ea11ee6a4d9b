import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Lan } from "../../src/lan/index.ts";

/** The command as it is installed. `pnpm test:lan` builds it first. */
export const BIN = fileURLToPath(new URL("../../../dist/cli/bin.js", import.meta.url));
export const CARD_PATH = "/.well-known/agent-card.json";

/** A LAN, and a folder that all its hosts see, for the length of one test. */
export async function stage({ onTestFinished }, options?) {
  const folder = mkdtempSync(join(tmpdir(), "earshot-cli-"));
  const lan = await Lan.create(options);
  onTestFinished(async () => {
    await lan.close();
    rmSync(folder, { recursive: true });
  });
  const env = { EARSHOT_ROSTER: join(folder, "roster.json"), EARSHOT_AGENTS: "" };
  return {
    lan,
    path: (name) => join(folder, name),
    start: (host, ...words) => host.spawn(process.execPath, [BIN, ...words], { env }),
    run: (host, ...words) => host.run(process.execPath, [BIN, ...words], { env, check: false }),
  };
}

export function cardOf(name, url) {
  return {
    name,
    description: "An agent on the test LAN",
    version: "1.0.0",
    supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
    capabilities: {},
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [{ id: "check-return", name: "Check a return", description: "Checks", tags: ["returns"] }],
  };
}

const SERVERS = `
  const listening = JSON.parse(process.argv[1]).map(({ port, address = "::", tls, pages }) => {
    const server = require(tls ? "node:https" : "node:http").createServer(tls ?? {}, ({ url }, response) => {
      const { [url]: page = 404 } = pages;
      if (typeof page === "number") response.writeHead(page).end();
      else if (page !== null) response.end(JSON.stringify(page));
    });
    return require("node:events").once(server.listen(port, address), "listening");
  });
  Promise.all(listening).then(() => console.log("listening"));`;

/** Web servers that know nothing of Earshot. A page is JSON, a status, or null for never answering. */
export async function serve(host, servers) {
  const running = host.spawn(process.execPath, ["-e", SERVERS, JSON.stringify(servers)]);
  await running.waitForLine("listening");
  return running;
}
