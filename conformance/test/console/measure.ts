// Prints what the console costs with a thousand agents. It counts processor time, which other load barely affects.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { crowd } from "./cast.ts";
import { openStage } from "./stage.ts";

const AGENTS = crowd(1000);

const stage = await openStage();
try {
  const order = stage.agentsOn(stage.server);
  await order(...AGENTS);
  const { url, running } = await stage.startConsole();
  const { page } = await stage.openTab(url);
  await page.locator("#discovered-count").getByText("1,000").waitFor({ timeout: 120_000 });

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const pageTime = async () => {
    await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))));
    const { metrics } = await devtools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration").value * 1000;
  };
  const serverTime = () => Number.parseInt(readFileSync(`/proc/${running.pid}/schedstat`, "ascii"), 10) / 1e6;

  async function measure(what, times, step, clock = pageTime) {
    const costs = [];
    for (let index = 0; index < times; index++) {
      const before = await clock();
      await step(index);
      costs.push((await clock()) - before);
    }
    costs.sort((a, b) => a - b);
    console.log(
      `${what}: median ${costs[times >> 1].toFixed(1)} ms, most ${costs.at(-1).toFixed(1)} ms, of ${times}`,
    );
  }

  const until = (selector, text) =>
    page.waitForFunction(
      ([where, what]) => document.querySelector(where)?.textContent.includes(what),
      [selector, text],
      { polling: 100 },
    );
  const scrollTo = (top) => page.evaluate((y) => document.querySelector(".list").scrollTo(0, y), top);

  await measure("page, scrolling by 120 px", 40, (index) => scrollTo(120 * (index + 1)));
  await measure("page, jumping to other rows", 20, (index) => scrollTo(2500 * (index + 3)));
  await page.getByRole("searchbox").focus();
  const keys = [..."shelf 123", ...Array(9).fill("Backspace")];
  await measure("page, a key in the search box", 2 * keys.length, (index) =>
    page.keyboard.press(keys[index % keys.length]),
  );
  await page.getByRole("listbox").focus();
  await measure("page, selecting the next agent", 20, async (index) => {
    await page.keyboard.press("ArrowDown");
    await until("#view h2", `Shelf ${index + 1}`);
  });
  // In that time every card is fetched about twice.
  await measure("server, 15 s with one page open", 3, () => sleep(15_000), serverTime);

  // A change to the roster has every agent judged again, and every row sent again.
  const toggle = async (index) => {
    await page.evaluate(() => document.querySelector(".actions > :last-child").click());
    await until("#roster-count", index % 2 ? "0" : "1");
  };
  await measure("page, admitting or revoking", 6, toggle);
  await measure("server, admitting or revoking", 6, toggle, serverTime);
} finally {
  await stage.close();
}
