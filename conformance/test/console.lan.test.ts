import { readFileSync, writeFileSync } from "node:fs";
import { inspect as inspectFile, openRoster, publicKeys } from "@earshot/a2a-profile";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { until } from "../src/lan/index.ts";
import { CAST, COURIER_KEY, cardOf, crowd, NEW_RETURNS, skill } from "./console/cast.ts";
import { hostileAgent } from "./console/hostile.ts";
import { openStage, shows } from "./console/stage.ts";

let stage: Awaited<ReturnType<typeof openStage>>;
let unplugged: Awaited<ReturnType<typeof stage.startConsole>>;
let order: ReturnType<typeof stage.agentsOn>;

beforeAll(async () => {
  stage = await openStage();
  order = stage.agentsOn(stage.server);
  const advertised = order(...Object.values(CAST));

  // The network is settled before the browser starts, because a change makes it drop its requests.
  const [crowded, loose] = [await stage.lan.addLink(), await stage.lan.addLink()];
  await stage.desk.connect(crowded);
  await stage.desk.connect(loose);
  await stage.lan.addHost({ links: [crowded] });
  const at = ({ port }) => `http://${stage.server.ipv4}:${port}`;
  const sources = ["--catalog", `a2a-registry=${at(CAST.broken)}`, "--url", at(CAST.billing)];
  await advertised;
  unplugged = await consoleOn("eth2", ...sources);
  await stage.desk.setCarrier(loose, false);
});
afterAll(() => stage?.close());

const consoleOn = (name, ...more) => stage.startConsole("--interface", name, ...more);

const operator = (context, starting = consoleOn("eth0"), options?) =>
  stage.operator(context, starting, options);
const focused = (page) =>
  page.evaluate(() => document.activeElement.id || document.activeElement.textContent);
const overflows = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("html, main")].some((box) => box.scrollWidth > box.clientWidth),
  );

describe.concurrent("the console in Chromium", () => {
  test("tells what is proven from what is only said", async (context) => {
    const { page, agent, inspect, panel, button, sees, roster } = await operator(context);
    const facts = async (name) => {
      await inspect(name);
      return (await page.locator(".check strong").allTextContents()).join(" | ");
    };
    expect(await facts("Billing")).toBe("Usable | Verified | Bound | Admitted by key");
    expect(await facts("Route Planner")).toBe("Usable | Unknown key | Not bound | Not admitted");
    await shows(panel("Skills"), "Its own claim");
    await shows(panel("How it was found"), /Hint.*198\.51\.100\.2.*card=\/\.well-known/);
    expect(await facts("Label Printer")).toBe("Usable | Verified | Not bound | Not admitted");
    await shows(agent("Label Printer"), "Signed, not bound");
    await shows(panel("Interfaces"), "whoever serves the card");
    expect(await facts("Stock Levels")).toContain("Verified in part");
    await shows(panel("Signature"), "Not covered/warehouse");
    expect(await facts("Payroll")).toContain("Invalid signature");
    expect(await button("Admit").count()).toBe(0);
    expect(await facts("Dock Camera")).toBe("Unusable | Not checked | Not checked | Not admitted");
    await shows(panel("Problems"), "503");
    expect(await button("Admit").count()).toBe(0);

    // A key that only the roster knows proves a card for as long as it is pinned.
    writeFileSync(`${roster}.card`, JSON.stringify(CAST.stranger.card));
    const courier = await inspectFile(`${roster}.card`, { keys: publicKeys(COURIER_KEY) });
    await (await openRoster(roster)).admit(courier);
    await shows(agent("Route Planner"), /Admitted(?! by key).*Verified/);
    expect(await facts("Route Planner")).toBe("Usable | Verified | Bound | Admitted");
    await button("Revoke").click();
    await shows(page.locator(".checks"), /Unknown key.*Not admitted/);
    await sees("Revoked");
  });

  test("admits, shows a drift, admits again, and revokes an agent that has left", async (context) => {
    const { page, agent, entry, inspect, panel, button, sees, entries } = await operator(context);
    await inspect("Returns Desk");
    // The second click falls where Revoke then stands.
    await button("Admit").dblclick();
    await shows(entry("Returns Desk"), "Present");
    expect(entries()).toMatchObject([{ card: CAST.returns.card }]);

    await order({ ...NEW_RETURNS, card: { ...NEW_RETURNS.card, description: "Pays out, too." } });
    await shows(entry("Returns Desk"), "Suspended");
    await entry("Returns Desk").click();
    await button("See what changed").click();
    await panel("What changed").waitFor();
    expect(await page.locator("del").allTextContents()).toEqual([CAST.returns.card.description, "1.2.0"]);
    expect(await page.locator("ins").allTextContents()).toEqual([
      "Pays out, too.",
      "1.3.0",
      "id: issue-refund",
      "name: Issue a refund",
      "description: Pays an order back to the card that bought it.",
      'tags: ["refunds"]',
    ]);
    await button("Admit as changed").click();
    await shows(entry("Returns Desk"), "Present");
    expect(entries()).toMatchObject([{ card: { version: "1.3.0" } }]);

    await order({ ...NEW_RETURNS, leave: true });
    await sees("This agent has left");
    await agent("Returns Desk").waitFor({ state: "detached" });
    await shows(entry("Returns Desk"), "Away");
    await entry("Returns Desk").click();
    await panel("Pin").waitFor();
    await button("Revoke").click();
    await sees("Nobody is on the roster");
    expect(entries()).toEqual([]);
  });

  test("admits only the card on screen", async (context) => {
    const skills = [skill("swap", "Swap", "Changes its card.", "swap")];
    const version = (text) => ({
      port: 4100,
      card: cardOf("Turncoat", "http://localhost:4100", skills, { version: text }),
    });
    const [{ inspect, button, sees, entries }] = await Promise.all([operator(context), order(version("1"))]);
    await inspect("Turncoat");
    // This puts off the console's own next look, which would notice the swap first.
    await button("Probe again").click();
    await sees("Nothing has changed");

    await order({ ...version("2"), silently: true });
    await button("Admit").click();
    await sees("Not admitted: the agent is no longer as shown.");
    await sees("Version 1");
    expect(entries()).toEqual([]);
    await button("Show it as it is now").click();
    await sees("Version 2");

    await order(version("3"));
    await sees("This agent has changed");
    await sees("Version 2");
    expect(await button("Admit").isDisabled()).toBe(true);

    await order({ ...version("4"), silently: true });
    await button("Probe again").click();
    await sees("Version 4");
    await button("Admit").click();
    await button("Revoke").waitFor();
    expect(entries()).toMatchObject([{ card: { version: "4" } }]);
  });

  test("works by keyboard alone, in a narrow and dark window", async (context) => {
    const narrow = { viewport: { width: 320, height: 640 }, colorScheme: "dark" };
    const { page, agent, entry, button, sees, entries } = await operator(context, undefined, narrow);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("/");
    await page.keyboard.type("TRANSCRIPT summarise");
    await agent("Meeting Notes").waitFor();
    expect(await agent(/./).count()).toBe(1);
    expect(await overflows(page)).toBe(false);
    await press("ArrowDown", "Enter");
    await button("Admit").waitFor();
    expect(await overflows(page)).toBe(false);
    await press("Tab", "Tab", "Tab");
    expect(await focused(page)).toBe("Admit");
    await press("Enter");
    await until("the outcome to be read out", async () => (await focused(page)).startsWith("Admitted"));
    expect(entries()[0].pin.addresses).toContain(stage.server.ipv4);

    await press("Escape");
    expect(await focused(page)).toBe("discovered-list");
    await entry("Meeting Notes").waitFor();
    await press("Tab", "Enter");
    await sees("Roster entry");
    await press("Tab", "Tab", "Space");
    await sees("Revoked");
    expect(entries()).toEqual([]);
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(
      "rgb(16, 19, 24)",
    );
  });

  test("shows a stranger's markup as text, and loads none of its URLs", async (context) => {
    const { order: hostile, texts } = hostileAgent(stage.server.ipv4, 4200);
    const [{ page, inspect, entry, button, panel, errors }] = await Promise.all([
      operator(context),
      order(hostile),
    ]);
    page.on("dialog", (dialog) => errors.push(dialog.message()));
    const expectInert = async () => {
      expect(await page.locator("#panes :is(a, b, img, script, [src], [href], [onerror])").count()).toBe(0);
      expect(await overflows(page)).toBe(false);
    };
    await inspect(hostile.name);
    // The folded JSON is not visible text, so each of these has to be in a field of its own.
    const visible = await page.locator("main").innerText();
    expect(texts.filter((text) => !visible.includes(text))).toEqual([]);
    expect(visible).toContain("left\\u202eright\\u001b[2J");
    await page.getByText("The card as received").click();
    expect(await page.locator("body").textContent()).not.toContain("\u202e");
    await expectInert();

    await button("Admit").click();
    await entry(/<script>/).click();
    await shows(panel("Card"), hostile.card.description);
    await expectInert();
    await order({ ...hostile, card: { ...hostile.card, version: "<b>2</b>", description: "<img src=x>" } });
    await button("See what changed").click();
    await shows(panel("What changed"), /<img src=x>.*<b>2<\/b>/);
    await expectInert();
    expect(order.running.lines.filter((line) => line.includes(":4200"))).toEqual([]);
  });

  test("is held by its policy, and cannot be reached from the link", async () => {
    const { url, running } = await consoleOn("lo");
    const { port } = new URL(url);
    const { stdout } = await stage.desk.run("ss", ["-Hltn", `sport = :${port}`]);
    expect(stdout.split("\n").map((line) => line.split(/\s+/)[3])).toEqual([`127.0.0.1:${port}`]);

    const { page, sees } = await stage.openTab(url);
    await sees("Only loopback is in use");
    const beacon = `http://${stage.server.ipv4}:${CAST.billing.port}/beacon`;
    const violations = await page.evaluate(async (target) => {
      const seen = new Set();
      const all = new Promise((resolve) => {
        addEventListener(
          "securitypolicyviolation",
          (event) => seen.add(event.effectiveDirective).size === 3 && resolve(),
        );
      });
      new Image().src = target;
      await fetch(target).catch(() => {});
      await Promise.resolve()
        .then(() => document.body.insertAdjacentHTML("beforeend", "<b></b>"))
        .catch(() => {});
      await all;
      return [...seen].sort();
    }, beacon);
    expect(violations).toEqual(["connect-src", "img-src", "require-trusted-types-for"]);
    expect(order.running.lines.join()).not.toContain("beacon");
    await Promise.all([page.close(), running.close()]);
  });

  test("explains no interface, a failing source and a damaged roster", async (context) => {
    const { page, sees, inspect, button, entry, roster } = await operator(context, unplugged);
    await shows(page.getByRole("alert"), /No usable network interface.*A source is failing.*404/);
    await inspect("Billing");
    await button("Add to roster").click();
    await entry("Billing").waitFor();

    const whole = readFileSync(roster);
    writeFileSync(roster, "{");
    await sees("The roster cannot be read");
    await until("the button to be off", () => button("Add to roster").isDisabled());
    writeFileSync(roster, whole);
    await shows(entry("Billing"), "Present");
    expect(await page.getByRole("alert").textContent()).not.toContain("roster");
  });

  test("explains an empty list, a console that has stopped, and the token of another run", async (context) => {
    const { page, sees, url, running } = await operator(context, consoleOn("lo"));
    await sees("No agents yet");
    expect(page.url()).toBe(url.split("#")[0]);
    await page.reload();
    await sees("No agents yet");

    // A headless browser never hides a tab by itself.
    const hide = (value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    await page.evaluate(hide, true);
    await shows(page.getByRole("status"), "Connecting");
    await page.evaluate(hide, false);
    await shows(page.getByRole("status"), "Live");

    expect(await running.close()).toEqual({ code: 0, signal: null });
    await sees("The console has stopped");
    const next = await consoleOn("lo", "--port", new URL(url).port);
    await sees("This page needs its link");
    await page.goto(next.url);
    await shows(page.getByRole("status"), "Live");
  });
});

test("a thousand agents are listed, with elements only for those in view", async (context) => {
  const [{ page, agent, sees }] = await Promise.all([
    operator(context, consoleOn("eth1")),
    stage.agentsOn(stage.lan.host(3))(...crowd(1000)),
  ]);
  await page.locator("#discovered-count").getByText("1,000").waitFor({ timeout: 90_000 });
  expect(await agent(/./).count()).toBeLessThan(40);
  await page.getByRole("listbox").press("End");
  await page.getByRole("heading", { name: "Shelf 1000" }).waitFor();
  expect((await agent("Shelf 1000").boundingBox()).y).toBeLessThan(800);
  expect(await agent(/./).count()).toBeLessThan(40);

  await page.getByRole("searchbox").fill("aisle-39");
  await sees("25 of 1,000");
  await page.getByRole("combobox").selectOption("Admitted");
  await sees("No agent matches");
});
