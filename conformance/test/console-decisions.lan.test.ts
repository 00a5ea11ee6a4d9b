import { readFileSync, writeFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { cardOf, local, signed, skill, WORK } from "./console/cast.ts";
import { openStage, shows } from "./console/stage.ts";

let stage: Awaited<ReturnType<typeof openStage>>;
let order: ReturnType<typeof stage.agentsOn>;

beforeAll(async () => {
  stage = await openStage();
  order = stage.agentsOn(stage.server);
});
afterAll(() => stage?.close());

/** An operator who has these agents before them, and searches for nothing else. */
async function operator(context, agents, host = order) {
  const [tab] = await Promise.all([stage.operator(context), host(...agents)]);
  await tab.page.getByRole("searchbox").fill(agents[0].card.name);
  return {
    ...tab,
    async admit(name, label = "Admit") {
      await tab.inspect(name);
      await tab.button(label).click();
      await tab.button("Revoke").waitFor();
    },
  };
}

// One at a time: a dozen tabs and consoles at once would starve a small machine.
describe("deciding in Chromium", () => {
  test("every difference is shown, with its old and new values", async (context) => {
    const before = local("Drifter", 4301, { payee: "us" });
    const { page, admit, button, panel } = await operator(context, [before]);
    await admit("Drifter");
    const [first] = before.card.supportedInterfaces;
    const more = {
      payee: "them",
      skills: [skill("ping", "Ping", "Answers.", "ping"), { ...WORK, description: "Wires money." }],
      supportedInterfaces: [
        { ...first, tenant: "other" },
        { ...first, url: "https://drifter.example" },
      ],
    };
    await order(local("Drifter", 4301, more));
    await button("Show it as it is now").click();
    await shows(panel("What changed"), /skills › work › descriptionDoes its work\.Wires money\./);
    expect(await page.locator("del").allTextContents()).toEqual(["Does its work.", "us"]);
    expect(await page.locator("ins").allTextContents()).toEqual(
      expect.arrayContaining(["other", "url: https://drifter.example", "description: Answers.", "them"]),
    );
  });

  test("an agent on another port replaces its entry, and revoking leaves none", async (context) => {
    const { page, admit, agent, button, sees, entries } = await operator(context, [local("Mover", 4310)]);
    await admit("Mover");
    await order({ ...local("Mover", 4310), leave: true });
    await order(local("Mover", 4311));
    await agent(/Mover.*Suspended/).click();
    await button("Show it as it is now").click();
    await button("Admit as changed").click();
    await sees(/It replaces "Mover" \(\w+\) at \S+:4310/);
    expect(entries()).toHaveLength(1);
    await button("Revoke").click();
    await shows(page.locator("main"), "“Mover” is no longer on the roster.");
    expect(entries()).toEqual([]);
  });

  test("a namesake is kept apart from the agent whose entry it resembles", async (context) => {
    const twins = ["a", "b"].map((letter, index) => ({
      ...local("Twin", 4320 + index),
      name: `Twin ${letter}`,
    }));
    const { admit, inspect, entry, button, sees, entries } = await operator(context, twins);
    await admit("Twin a");
    await inspect("Twin b");
    await sees(/It admits “Twin a” at \S+:4320/);
    await button("Admit as another agent").click();
    await shows(entry(/:4321/), "Present");
    await shows(entry(/:4320/), entries()[0].id);
    await button("Revoke").click();
    await sees(/The roster still has "Twin" \(\w+\) at \S+:4320/);

    // It is suspended now, and compared with the other's entry.
    await sees("The entry that it resembles is in use");
    expect(await button("Revoke").count()).toBe(0);
  });

  test("revoking says when a key still admits the agent, present or away", async (context) => {
    const keyed = { port: 4330, card: signed(cardOf("Keyed", "https://keyed.example", [WORK])) };
    const { admit, button, sees, admission } = await operator(context, [keyed]);
    for (const leave of [false, true]) {
      await admit("Keyed", "Add to roster");
      if (leave) await order({ ...keyed, leave }).then(() => sees("This agent has left"));
      await button("Revoke").click();
      await sees("It is still admitted by a key in --keys.");
      await shows(admission, "Admitted by key");
    }
  });

  test.for([
    ["left", 4340, { leave: true }],
    ["changed", 4341, local("Has changed", 4341, { version: "2" })],
  ])("revoking an agent that has %s is answered", async ([verb, port, change], context) => {
    const agent = local(`Has ${verb}`, port);
    const { admit, button, sees, admission } = await operator(context, [agent]);
    await admit(`Has ${verb}`);
    await order({ ...agent, ...change });
    await sees(`This agent has ${verb}`);
    await button("Revoke").click();
    await sees("is no longer on the roster");
    await shows(admission, "Not admitted");
    expect(await button("Revoke").count()).toBe(0);
  });

  test("a refusal is reported after the operator has gone on to another agent", async (context) => {
    const { page, inspect, button } = await operator(context, [local("Slow", 4350), local("Slow too", 4351)]);
    const sent = new Promise((resolve) => page.route("**/api/admit", resolve));
    await inspect(/^Slow(?! too)/);
    await button("Admit").click();
    await order({ ...local("Slow", 4350, { version: "2" }), silently: true });
    await inspect("Slow too");
    await (await sent).continue();
    await shows(page.getByRole("log"), /Slow: Could not admit.*no longer as shown/);
    await button("Dismiss").click();
    expect(await page.getByRole("log").textContent()).toBe("");
  });

  test("an agent that dies without a goodbye is away within 15 s", async (context) => {
    const doomed = stage.agentsOn(stage.server);
    await order(local("Mortal's friend", 4361));
    const { admit, entry } = await operator(context, [local("Mortal", 4360)], doomed);
    await admit("Mortal's friend");
    await admit(/^Mortal(?!')/);
    await shows(entry(/:4360/), "Present");
    await doomed.running.close("SIGINT");
    await entry(/Away.*:4360/).waitFor({ timeout: 15_000 });
    await shows(entry(/:4361/), "Present");
  });

  test("so is one whose machine has vanished", async (context) => {
    const { admit, entry } = await operator(context, [local("Unplugged", 4365)]);
    await admit("Unplugged");
    await shows(entry("Unplugged"), "Present");
    const rule = "table inet unplugged { chain input { type filter hook input priority 0; drop; }; }";
    await stage.server.run("nft", [rule]);
    context.onTestFinished(() => stage.server.run("nft", ["delete table inet unplugged"]));
    await entry(/Unplugged.*Away/).waitFor({ timeout: 15_000 });
  });

  test("an admitted agent whose card fails keeps its entry in sight, and a probe says when it is mended", async (context) => {
    const sick = local("Sick", 4370, { version: undefined });
    const { page, admit, entry, agent, button, sees, admission } = await operator(context, [sick]);
    await admit("Sick");
    expect(await page.locator(".title").textContent()).toBe("Sick");
    await order({ ...sick, serves: 500, silently: true });
    await shows(entry("Sick"), "No card");
    await shows(admission, "On the roster");
    await button("Show it as it is now").click();
    await button("Revoke").waitFor();
    await page.getByRole("combobox").selectOption("Not admitted");
    await shows(agent("Sick"), "No card");

    await order({ ...sick, silently: true });
    await button("Probe again").click();
    await sees("Its card is usable now.");
  });

  test("an invalid signature is given as the reason that Admit is missing", async (context) => {
    const forged = { port: 4380, card: { ...signed(local("Forged", 4380).card), version: "2" } };
    const { inspect, admission } = await operator(context, [forged]);
    await inspect("Forged");
    await shows(admission, "cannot be admitted while its signature is invalid");
  });

  test("the selection is in the address, and an entry without tags is shown", async (context) => {
    const tab = await operator(context, [local("Step one", 4390), local("Step two", 4391)]);
    const { page, admit, inspect, entry, panel, sees, roster, heading } = tab;
    await admit("Step one");
    await page.getByRole("searchbox").fill("step");
    await inspect("Step two");
    await page.reload();
    await heading("Step two");
    await page.goBack();
    await heading("Step one");
    await page.goBack();
    await heading("Choose an agent to look at");

    const file = JSON.parse(readFileSync(roster, "utf8"));
    file.agents[0].name = "Edited";
    file.agents[0].card.skills[0].tags = undefined;
    writeFileSync(roster, JSON.stringify(file));
    await entry("Edited").click();
    await sees("Roster entry");
    await shows(panel("Skills"), "Does its work.");
  });

  test("tags are found exactly, and a number is not found inside a port", async (context) => {
    const tags = ["art", "chart", "parts", "artist", 'Fine "art"'];
    const agents = tags.map((tag, index) =>
      local(`Agent 0${index + 1}`, 35_503 - index * 100, {
        skills: [skill("findThing", "Find", "Finds.", tag)],
      }),
    );
    const { page, agent, inspect, button } = await operator(context, agents);
    const search = page.getByRole("searchbox");
    const listed = async () =>
      (await agent(/./).locator("strong").allTextContents()).map((name) => name.at(-1));
    const found = async (query) => (await search.fill(query).then(listed)).join("");
    await expect.poll(() => found("thing"), { timeout: 30_000 }).toBe("12345");
    expect(await found("Agent 03")).toBe("3");
    expect(await found("35503")).toBe("1");
    expect(await found("art")).toBe("145");
    expect(await found("TAG:Art agent")).toBe("1");
    expect(await found("tag: art")).toBe("1");
    expect(await found("(")).toBe("");

    await search.fill("");
    await inspect("Agent 05");
    await button(tags[4]).click();
    expect(await listed()).toEqual(["5"]);
  });
});
