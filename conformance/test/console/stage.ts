import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { findTool, Lan } from "../../src/lan/index.ts";
import { BIN } from "../cli/stage.ts";
import { SHOP_KEYS } from "./cast.ts";

export const shows = (locator, text) => locator.filter({ hasText: text }).waitFor();

/** A LAN on whose first host the operator sits, with a browser. */
export async function openStage() {
  const program = findTool("chromium");
  if (!program) throw new Error("This needs Chromium. Install it with: sudo apt-get install chromium");
  const folder = mkdtempSync(join(tmpdir(), "earshot-console-"));
  const lan = await Lan.create({ hosts: 2 });
  const [desk, server] = lan.hosts;
  const keys = join(folder, "keys.json");
  writeFileSync(keys, JSON.stringify(SHOP_KEYS));

  // The console listens on its host's loopback, so the browser has to run on that host too.
  const executablePath = join(folder, "chromium");
  const asRoot = process.geteuid() === 0 ? "" : "--user --preserve-credentials";
  const launcher = `#!/bin/sh\nexec nsenter --target ${desk.netns} ${asRoot} --net '${program}' "$@"\n`;
  writeFileSync(executablePath, launcher, { mode: 0o755 });
  let launching: Promise<Browser> | undefined;
  let consoles = 0;

  return {
    lan,
    desk,
    server,

    /** Returns a function that gives orders to the agents of a host. See agent-host.ts. */
    agentsOn(host) {
      const running = host.node(new URL("agent-host.ts", import.meta.url));
      let sent = 0;
      const order = (...orders) => {
        running.writeLine(JSON.stringify(orders));
        return running.waitForLine(`done ${++sent}.`, { timeout: 60_000 });
      };
      return Object.assign(order, { running });
    },

    /** Each console trusts the shop's key, and has a roster of its own. */
    async startConsole(...words) {
      const roster = join(folder, `roster-${++consoles}.json`);
      const env = { EARSHOT_ROSTER: roster, EARSHOT_AGENTS: "" };
      const running = desk.spawn(process.execPath, [BIN, "console", "--keys", keys, ...words], { env });
      const url = await running.waitForLine(() => true);
      const entries = () => (existsSync(roster) ? JSON.parse(readFileSync(roster, "utf8")).agents : []);
      const command = (...more) => desk.run(process.execPath, [BIN, ...more], { env });
      return { running, url, roster, entries, command };
    },

    /** A tab that keeps every URL that it asks for, and every error that it meets. */
    async openTab(url, options = {}) {
      launching ??= chromium.launch({ executablePath, args: ["--disable-gpu"] });
      const page = await (await launching).newPage({ viewport: { width: 1280, height: 800 }, ...options });
      const requests = [];
      const errors = [];
      page.on("request", (request) => requests.push(request.url()));
      page.on("pageerror", ({ message }) => errors.push(message));
      page.on(
        "console",
        (message) => /Content Security|Trusted/.test(message.text()) && errors.push(message.text()),
      );
      await page.goto(url);
      const row = (list, name) => page.getByRole("listbox", { name: list }).getByRole("option", { name });
      return {
        page,
        requests,
        errors,
        agent: (name) => row("Discovered", name),
        entry: (name) => row("Roster", name),
        button: (name) => page.getByRole("button", { name, exact: true }),
        panel: (name) => page.getByRole("region", { name, exact: true }),
        admission: page.locator(".check").last(),
        heading: (name) => page.getByRole("heading", { name, level: 2 }).waitFor(),
        sees: (text) => page.getByText(text).first().waitFor(),
        async inspect(name) {
          await row("Discovered", name).click();
          await page.getByRole("heading", { name, level: 2 }).waitFor();
        },
      };
    },

    /** A console with a tab on it. Whatever the test does, the tab must meet no error and ask no other server. */
    async operator({ onTestFinished, expect }, starting = this.startConsole(), options?) {
      const started = await starting;
      const tab = await this.openTab(started.url, options);
      onTestFinished(async () => {
        await Promise.all([tab.page.close(), started.running.close()]);
        expect(tab.errors).toEqual([]);
        expect(new Set(tab.requests.map((url) => new URL(url).host))).toEqual(
          new Set([new URL(started.url).host]),
        );
      });
      return { ...started, ...tab };
    },

    async close() {
      await (await launching)?.close();
      await lan.close();
      rmSync(folder, { recursive: true });
    },
  };
}
