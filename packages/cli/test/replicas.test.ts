import { describe, expect, test } from "vitest";
import { cardAt } from "../../agent-directory/test/support/cards.ts";
import { startDesk } from "../../agent-directory/test/support/desks.ts";
import { a, b, keysA, keysB, signed } from "../../agent-directory/test/support/facts.ts";
import { eventually } from "../../agent-directory/test/support/sites.ts";
import { earshot, scratch, start } from "./harness.ts";

async function fleet(...cards) {
  const sites = await Promise.all(cards.map((card, n) => startDesk(`desk ${n}`, { card })));
  for (const site of sites) site.card = signed(site.card, a);
  const folder = scratch();
  const keys = folder.write("keys.json", keysA);
  const flagsFor = (...some) => [
    "--no-link",
    "--keys",
    keys,
    "--roster",
    folder.path("roster.json"),
    ...some.flatMap(({ url }) => ["--url", url]),
  ];
  return { sites, folder, flagsFor, flags: flagsFor(...sites) };
}

describe("a conversation of send", () => {
  test.each([0, 1, 2])("goes on at replica %d, by its hint and by its context alone", async (n) => {
    const { sites, flags, flagsFor } = await fleet({}, {}, {});
    const { stderr } = await earshot("send", "--tag", "returns", "one", ...flagsFor(sites[n]));
    const hint = /To go on, add: (.*)/.exec(stderr)[1].split(" ");
    for (const ids of [hint, hint.slice(-2)])
      expect((await earshot("send", "--tag", "returns", "two", ...flags, ...ids)).status).toBe(0);
    expect(sites.map(({ heard }) => heard.length)).toEqual([0, 1, 2].map((each) => (each === n ? 3 : 0)));
  });

  test("that no replica knows is sent to none", async () => {
    const { sites, flags } = await fleet({}, {});
    const result = await earshot("send", "--tag", "returns", "hi", "--context", "unheard-of", ...flags);
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining("--agent") });
    expect(sites.flatMap(({ heard }) => heard)).toEqual([]);
  });
});

test("--about chooses for send and orders list, which also shows those that are not admitted", async () => {
  const offering = (name, id, description) => ({
    name,
    skills: [{ id, name: id, description, tags: ["shop"] }],
  });
  const { sites, flags } = await fleet(
    offering("A", "refund", "Does not classify returns"),
    offering("B", "classify returns", "Sorts"),
    offering("C", "weather", "Rain"),
  );
  const about = ["--about", "someone who is classifying returns"];
  expect((await earshot("send", ...about, "hi", ...flags)).stdout).toBe("desk 1? 1\n");
  const { stdout } = await earshot(
    "list",
    ...about,
    "--json",
    "--no-link",
    ...sites.flatMap(({ url }) => ["--url", url]),
  );
  expect(JSON.parse(stdout).map(({ name }) => name)).toEqual(["B", "A"]);
});

describe("send --header", () => {
  const tokensAt = ({ requests }) =>
    requests.filter(({ method }) => method === "POST").map(({ headers }) => headers.authorization);
  const header = ["--header", "Authorization: Bearer t"];

  test("does not go to another host that the card names, and says so", async () => {
    const [given, other] = [await startDesk("given"), await startDesk("other", { address: "127.0.0.2" })];
    given.card = other.card;
    const { status, stderr } = await earshot("send", given.url, "hi", ...header);
    expect([status, stderr]).toEqual([0, expect.stringContaining(`--header is not sent to ${other.url}`)]);
    expect(JSON.stringify(other.requests.map(({ headers }) => headers))).not.toContain("Bearer");
  });

  test("goes to the server that was given, under whatever name its card has for it", async () => {
    const given = await startDesk("given", { address: "127.0.0.2" });
    given.card = cardAt(`http://localhost:${given.port}/a2a`, { capabilities: {} });
    await earshot("send", given.url, "hi", ...header);
    expect(tokensAt(given)).toEqual(["Bearer t"]);
  });
});

test("list --watch rereads --keys, and admits nobody while the file is damaged", async () => {
  const { folder, flags } = await fleet({});
  const command = start(["list", "--watch", "--json", ...flags]);
  for (const [content, admitted] of [
    [keysA, true],
    [keysB, false],
    [keysA, true],
    ["{", false],
  ]) {
    folder.write("keys.json", content);
    await eventually(() => expect(command.events().at(-1).agent.admitted).toBe(admitted));
  }
  expect((await command.interrupt()).stderr).toContain("no key admits anyone");
});

test("admit shows each key that it pins", async () => {
  const site = await startDesk("desk");
  site.card = signed(site.card, a, b);
  const folder = scratch();
  const keys = folder.write("keys.json", { keys: [...keysA.keys, ...keysB.keys] });
  const { stdout } = await earshot("admit", site.url, "--keys", keys, "--roster", folder.path("roster.json"));
  expect(stdout).toContain(`key ${a.kid} or ${b.kid}`);
});
