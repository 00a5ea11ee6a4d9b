import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { BIN } from "./cli/stage.ts";
import { CAST, cardOf, crowd, local, WORK } from "./console/cast.ts";
import { openStage, shows } from "./console/stage.ts";

let stage: Awaited<ReturnType<typeof openStage>>;

beforeAll(async () => {
  stage = await openStage();
});
afterAll(() => stage?.close());

const NARROW = { viewport: { width: 320, height: 640 } };
const SOON = { timeout: 15_000 };
const urlOf = ({ port }) => `http://${stage.server.ipv4}:${port}`;

/** Agents in a process of their own, which has a new host name on the link, and ends with the test. */
async function run({ onTestFinished }, ...agents) {
  const order = stage.agentsOn(stage.server);
  onTestFinished(() => order.running.close("SIGKILL"));
  await order(...agents);
  const stop = async () => {
    await order(...agents.map((agent) => ({ ...agent, leave: true })));
    await order.running.close();
  };
  return Object.assign(order, { stop });
}

async function secondTab({ onTestFinished }, { url }) {
  const tab = await stage.openTab(url);
  onTestFinished(() => tab.page.close());
  return tab;
}

async function admit({ inspect, button }, name) {
  await inspect(name);
  await button("Admit").click();
  await button("Revoke").waitFor();
}

function freeze({ onTestFinished }, { pid }) {
  // nsenter stops along with its child, and would never report that one's end.
  const [, parent] = /PPid:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "ascii"));
  process.kill(pid, "SIGSTOP");
  const thaw = () => {
    for (const each of [pid, Number(parent)]) process.kill(each, "SIGCONT");
  };
  onTestFinished(thaw);
  return thaw;
}

describe("a view follows its agent", () => {
  test.for([
    ["the same port", 4401, 4401],
    ["another port", 4402, 4403],
  ])("through restarts on %s, broken, mended and broken again", async ([_, first, second], context) => {
    const name = `Patient ${first}`;
    const [tab, broken] = await Promise.all([
      stage.operator(context),
      run(context, { ...local(name, first), serves: 503 }),
    ]);
    const { page, inspect, button, sees, panel, agent } = tab;
    await inspect(name);
    await button("Probe again").click();
    await sees("It gave no usable card");
    await broken.stop();
    await sees("This agent has left");

    const mended = await run(context, local(name, second));
    await shows(page.locator(".checks"), /Usable/);
    expect(await page.locator("main").innerText()).not.toMatch(/503|has left|has changed/);
    expect(await agent(name).getAttribute("aria-selected")).toBe("true");
    await button("Probe again").click();
    await sees("Nothing has changed");
    await page.reload();
    await button("Admit").click();
    await button("Revoke").waitFor();

    await mended.stop();
    await run(context, { ...local(name, first), serves: 500 });
    await sees("This agent gives no usable card now");
    await button("Show it as it is now").click();
    await shows(panel("Problems"), "500");
  });

  test("that `earshot advertise` withdraws and advertises again", async (context) => {
    const sidecar = { ...local("Sidecar", 4405), silently: true };
    const [{ inspect, sees, button, page }, order] = await Promise.all([
      stage.operator(context),
      run(context, sidecar),
    ]);
    const advertising = stage.server.spawn(process.execPath, [BIN, "advertise", "http://localhost:4405"]);
    context.onTestFinished(() => advertising.close());
    await inspect("Sidecar");
    await order({ ...sidecar, serves: {} });
    await sees("This agent has left");
    await order(sidecar);
    await page.locator(".outdated").waitFor({ state: "detached" });
    await button("Admit").click();
    await button("Revoke").waitFor();
  });

  test("and not a stranger that takes its port, nor another after the console restarts", async (context) => {
    const [first, mine] = await Promise.all([stage.operator(context), run(context, local("Mine", 4410))]);
    const { page, inspect, sees, agent, button, heading } = first;
    await inspect("Mine");
    const { hash } = new URL(page.url());
    await mine.stop();
    const other = cardOf("Squatter", "https://squatter.example", CAST.notes.card.skills);
    await run(context, { port: 4410, card: other });
    await agent("Squatter").waitFor();
    await sees("This agent has left");
    expect(await button("Admit").isDisabled()).toBe(true);

    const second = await stage.operator(context);
    await second.agent("Squatter").waitFor();
    await second.page.goto(second.page.url() + hash);
    await second.sees("Nothing to show");
    await run(context, local("Mine", 4411));
    await heading("Mine");
    await button("Show it as it is now").click();
    await second.page.goto(page.url().replace(new URL(first.url).host, new URL(second.url).host));
    await second.heading("Mine");
  });
});

describe("what a view says of admission is true now", () => {
  test("when another tab or the command decides", async (context) => {
    const version = (text) => local("Shared", 4420, { version: text });
    const [one, order] = await Promise.all([stage.operator(context), run(context, version("1"))]);
    const [two, three] = [await secondTab(context, one), await secondTab(context, one)];
    await admit(one, "Shared");
    await three.entry("Shared").click();
    await three.panel("Pin").waitFor();

    await order(version("2"));
    await shows(one.admission, "Suspended");
    await one.sees("Version 1");
    await two.inspect("Shared");
    await two.button("Admit as changed").click();
    await one.sees("Version 2");
    await shows(one.admission, "On the roster since");
    await three.sees(`Roster entry ${one.entries()[0].id}`);

    await one.button("Revoke").click();
    await one.sees("is no longer on the roster");
    await shows(two.admission, "Not admitted");
    await three.sees("No longer on the roster");
    await order(version("3"));
    await one.command("admit", urlOf(version("3")));
    await shows(one.admission, "On the roster since");
    await three.sees(`Roster entry ${one.entries()[0].id}`);
    for (const { page } of [one, two, three])
      await expect.poll(() => page.locator("main").innerText()).not.toMatch(/no longer|Not admitted/i);
  });

  test("when the command admits a card that the console has not fetched", async (context) => {
    const [tab, order] = await Promise.all([stage.operator(context), run(context, local("Early", 4425))]);
    await admit(tab, "Early");
    await tab.button("Probe again").click();
    await tab.sees("Nothing has changed");
    await tab.page.evaluate(() => {
      globalThis.texts = [];
      const options = { subtree: true, childList: true };
      new MutationObserver(() => texts.push(document.querySelector("del")?.textContent)).observe(
        document,
        options,
      );
    });
    await order({ ...local("Early", 4425, { version: "2" }), silently: true });
    await tab.command("admit", urlOf({ port: 4425 }));
    await tab.sees("Version 2");
    expect(await tab.page.evaluate(() => texts.filter((text) => text === "2"))).toEqual([]);
    await shows(tab.entry("Early"), "Present");
  });
});

describe("an entry belongs to one agent", () => {
  test("that changes its name and its endpoint's path in a restart", async (context) => {
    const before = { port: 4430, card: cardOf("Old name", "https://one.example/v1", [WORK]) };
    const [tab, order] = await Promise.all([stage.operator(context), run(context, before)]);
    const { entry, button, sees, entries, panel, agent } = tab;
    await admit(tab, "Old name");
    await order.stop();
    const changed = await run(context, {
      port: 4430,
      card: cardOf("New name", "https://one.example/v2", [WORK]),
    });
    await shows(entry("Old name"), "Suspended");
    await button("Show it as it is now").click();
    await shows(panel("What changed"), /Old nameNew name/);
    await button("Admit as changed").click();
    await sees(/It replaces "Old name"/);
    await button("Revoke").click();
    await sees("Nobody is on the roster");
    expect(entries()).toEqual([]);
    await changed.stop();
    await run(context, before);
    await shows(agent("Old name"), "Not admitted");
  });

  test("and not to a broken namesake", async (context) => {
    const healthy = { ...local("Namesake", 4435), name: "Healthy" };
    const broken = { ...local("Namesake", 4436), serves: 500 };
    const [tab] = await Promise.all([stage.operator(context), run(context, healthy, broken)]);
    await admit(tab, "Healthy");
    await shows(tab.entry("Namesake"), "Present");
    await tab.inspect("Namesake");
    await shows(tab.admission, "Not admitted");
    expect(await tab.button("Revoke").count()).toBe(0);
  });
});

describe("presence is true within 15 s", () => {
  test("of agents that are killed, on the link or by --url, off the roster", async (context) => {
    const order = await run(context, local("Killed", 4440), { ...local("Given", 4441), silently: true });
    const tab = await stage.operator(context, stage.startConsole("--url", urlOf({ port: 4441 })));
    await tab.agent("Killed").waitFor();
    await tab.inspect("Given");
    await order.running.close("SIGKILL");
    await Promise.all(
      ["Killed", "Given"].map((name) => tab.agent(name).filter({ hasText: "Away" }).waitFor(SOON)),
    );
    await tab.sees("This agent is away");
    await tab.heading("Given");
    await run(context, { ...local("Given", 4441), silently: true });
    await tab.agent(/Given.*Not admitted/).waitFor(SOON);
    await tab.button("Admit").click();
    await tab.button("Revoke").waitFor();
  });

  test("of a server that freezes, with more agents than are asked at once, and thaws", async (context) => {
    const [tab, order] = await Promise.all([stage.operator(context), run(context, ...crowd(300))]);
    const { page, entry } = tab;
    await page.locator("#discovered-count").getByText("300").waitFor();
    await admit(tab, /^Shelf 1\b/);
    await page.getByRole("combobox").selectOption("Away");
    const thaw = freeze(context, order.running);
    await Promise.all([
      entry("Away").waitFor(SOON),
      page.locator("#discovered-count").getByText(/^300$/).waitFor(SOON),
    ]);
    thaw();
    await page.getByText("No agent matches").waitFor(SOON);
  });

  test("of the console itself, which does not carry out later what the page has given up", async (context) => {
    const [tab] = await Promise.all([stage.operator(context), run(context, local("Waiting", 4450))]);
    const { page, button, entries } = tab;
    await tab.inspect("Waiting");
    const thaw = freeze(context, tab.running);
    await button("Admit").click();
    await page.getByRole("status").getByText("No answer").waitFor(SOON);
    await tab.sees("Could not admit");
    expect(await button("Admit").isDisabled()).toBe(true);
    thaw();
    await shows(page.getByRole("status"), "Live");
    await button("Probe again").click();
    await tab.sees("Nothing has changed");
    expect(entries()).toEqual([]);
  });
});

describe("the lists", () => {
  const isInSight = (row) =>
    row.evaluate((node) => {
      const [own, list] = [node, node.closest(".list")].map((each) => each.getBoundingClientRect());
      return own.height > 0 && own.top >= list.top - 1 && own.bottom <= list.bottom + 1;
    });

  test("keep the search, the filter and the selection in sight over a reload", async (context) => {
    const [tab] = await Promise.all([stage.operator(context), run(context, ...crowd(40))]);
    const { page, agent, heading } = tab;
    await page.locator("#discovered-count").getByText("40").waitFor();
    await page.getByRole("searchbox").fill("tag: shelf");
    await page.getByRole("combobox").selectOption("Not admitted");
    await page.getByRole("listbox").press("End");
    await heading("Shelf 40");
    await page.reload();
    await expect.poll(() => isInSight(agent("Shelf 40"))).toBe(true);
    expect(await page.getByRole("searchbox").inputValue()).toBe("tag: shelf");
    expect(await page.locator("option:checked").textContent()).toBe("Not admitted");

    await page.setViewportSize(NARROW.viewport);
    await page.getByRole("listbox").press("Enter");
    await page.reload();
    await heading("Shelf 40");
    await page.keyboard.press("Escape");
    await expect.poll(() => isInSight(agent("Shelf 40"))).toBe(true);
    expect(await agent("Shelf 40").evaluate((row) => getComputedStyle(row).outlineStyle)).toBe("solid");
  });

  test("are a step of a narrow window's history", async (context) => {
    const agents = [local("First", 4460), local("Second", 4461)];
    const [tab] = await Promise.all([stage.operator(context, undefined, NARROW), run(context, ...agents)]);
    await tab.inspect("First");
    await tab.button("Back to the lists").click();
    await tab.inspect("Second");
    await tab.page.goBack();
    await tab.agent("Second").waitFor();
    await tab.page.goBack();
    await tab.heading("First");
  });

  test("are both filtered, by state or by signature", async (context) => {
    const { billing, stranger, tampered, notes, broken } = CAST;
    const [tab, order] = await Promise.all([
      stage.operator(context),
      run(context, billing, stranger, tampered, notes, broken),
    ]);
    const { page, agent } = tab;
    for (const name of ["Route Planner", "Meeting Notes"]) await admit(tab, name);
    await order({ ...notes, card: { ...notes.card, version: "2" } });
    await shows(tab.entry("Meeting Notes"), "Suspended");
    const only = async (label) => {
      await page.getByRole("combobox").selectOption(label);
      return (await page.locator(".row strong").allTextContents()).join(", ");
    };
    expect(await only("Admitted")).toBe("Billing, Route Planner, Route Planner");
    expect(await only("Suspended")).toBe("Meeting Notes, Meeting Notes");
    expect(await only("Verified")).toBe("Billing");
    expect(await only("Unknown key")).toBe("Route Planner, Route Planner");
    expect(await only("Invalid")).toBe("Payroll");
    expect(await only("Unsigned")).toBe("Meeting Notes, Meeting Notes");
    await only("All");
    const inkOf = (name) =>
      agent(name)
        .locator(".badge")
        .last()
        .evaluate((badge) => getComputedStyle(badge).color);
    expect(await inkOf("Route Planner")).not.toBe(await inkOf("Meeting Notes"));
  });
});
