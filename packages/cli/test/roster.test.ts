import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CARD_PATH, cardOf, serveCard } from "./agents.ts";
import { scratch, start } from "./harness.ts";

function operator() {
  const files = scratch();
  const run = (...words) => start(words, { environment: { HOME: files.path("home") } }).done;
  const isAdmitted = async (url, ...more) =>
    (await run("list", "--no-link", "--url", url, "--json", ...more)).json[0].admitted;
  return { files, run, isAdmitted, path: files.path("home/.config/earshot/roster.json") };
}

test("an agent is admitted, suspended by a change, admitted again and revoked", async () => {
  const { run, isAdmitted, path } = operator();
  const { url, pages } = await serveCard(cardOf("Returns"));
  expect(await isAdmitted(url)).toBe(false);
  expect(await run("roster", "--json")).toMatchObject({ status: 0, json: [] });
  expect(existsSync(path)).toBe(false);

  expect((await run("admit", url)).stdout).toMatch(/^Admitted "Returns" as \S+\n +Pinned +card sha256:/);
  expect(await isAdmitted(url)).toBe(true);
  expect((await run("roster")).stdout).toMatch(
    /Returns +card +\d{4}-\d\d-\d\d +https:\/\/agents.example\/a2a\n$/,
  );

  pages[CARD_PATH] = cardOf("Returns", { tags: ["returns", "refunds"] });
  expect(await isAdmitted(url)).toBe(false);
  expect((await run("admit", url)).stdout).toMatch(/tags \(\+refunds\)/);
  expect(await isAdmitted(url)).toBe(true);

  expect((await run("revoke", "retruns")).stderr).toContain('Did you mean "Returns"?');
  expect((await run("revoke", "returns")).stdout).toMatch(/^Revoked "Returns"/);
  expect(await isAdmitted(url)).toBe(false);
});

test("a signed agent is pinned by its key, and one with a bad signature is refused", async () => {
  const { files, run, isAdmitted } = operator();
  const key = files.path("private.jwk");
  const keys = files.write("keys.json", (await run("keygen", key)).stdout);
  const signed = async (card) => (await run("sign", files.write("card.json", card), "--key", key)).json;
  const { url, pages } = await serveCard({ ...(await signed(cardOf("Returns"))), version: "changed" });
  expect(await run("admit", url, "--keys", keys)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("invalid"),
  });

  pages[CARD_PATH] = await signed(cardOf("Returns"));
  expect([await isAdmitted(url), await isAdmitted(url, "--keys", keys)]).toEqual([false, true]);
  expect((await run("admit", url, "--keys", keys, "--json")).json.pin.kind).toBe("key");
  pages[CARD_PATH] = await signed(cardOf("Returns", { version: "2.0.0" }));
  expect(await isAdmitted(url)).toBe(true);
  expect((await run("revoke", "Returns")).stdout).toContain("a program that trusts the key");
});

test("--digest approves only the card that was inspected", async () => {
  const { run, path } = operator();
  const { url, pages } = await serveCard(cardOf("Returns"));
  const [digest] = /sha256:\w+/.exec((await run("inspect", url)).stdout);
  pages[CARD_PATH] = cardOf("Returns", { url: "https://other.example/a2a" });
  expect((await run("admit", url, "--digest", digest)).status).toBe(1);
  expect(existsSync(path)).toBe(false);
  pages[CARD_PATH] = cardOf("Returns");
  expect((await run("admit", url, "--digest", digest)).status).toBe(0);
});

test("a name that two entries share revokes neither; an id or a URL revokes one", async () => {
  const { run } = operator();
  const twins = await Promise.all(
    ["a", "b"].map((host) => serveCard(cardOf("Twin", { url: `https://${host}.example/` }))),
  );
  const ids = [];
  for (const { url } of twins) ids.push((await run("admit", url, "--json")).json.id);
  expect(await run("revoke", "Twin")).toMatchObject({ status: 1, stderr: expect.stringContaining(ids[1]) });
  expect((await run("revoke", twins[1].url, "--json")).json.id).toBe(ids[1]);
  expect((await run("revoke", ids[0])).status).toBe(0);
  expect((await run("roster", "--json")).json).toEqual([]);
});

test("admitting again prints every difference, with its old and new values", async () => {
  const { run } = operator();
  const card = cardOf("Returns", { payee: 1 });
  const { url, pages } = await serveCard(card);
  await run("admit", url);
  const skills = [
    { ...card.skills[0], description: "Pays" },
    { ...card.skills[0], id: "ping" },
  ];
  pages[CARD_PATH] = { ...card, skills, payee: "1" };
  const { stdout } = await run("admit", url);
  expect(stdout).toContain("skills › do-returns › description (-Does it, +Pays)");
  expect(stdout).toContain("skills › ping (+id: ping, +name: Do it");
  expect(stdout).toContain('payee (-1, +"1")');
});

test("an agent that has moved replaces its entry, and one that still answers is kept and named", async () => {
  const { run } = operator();
  const at = (host) => serveCard(cardOf("Returns", { url: `https://${host}.example/` }));
  const [first, second, third] = await Promise.all(["a", "b", "c"].map(at));
  const ids = async () => (await run("roster", "--json")).json.map(({ id }) => id);
  const old = (await run("admit", first.url, "--json")).json.id;
  first.pages[CARD_PATH] = 404;
  expect((await run("admit", second.url)).stdout).toMatch(new RegExp(`Replaced +"Returns" \\(${old}\\)`));
  const [live, ...others] = await ids();
  expect(others).toEqual([]);

  const beside = await run("admit", third.url, "--json");
  expect(beside.stderr).toContain(`Kept "Returns" (${live}) at ${second.url}`);
  expect((await run("revoke", beside.json.id)).stdout).toMatch(new RegExp(`Still on the roster.*${live}`));

  await run("admit", third.url, "--replace", live);
  expect(await ids()).toEqual([beside.json.id]);
  third.close();
  await run("admit", second.url, "--keep");
  expect(await ids()).toEqual([beside.json.id, live]);
  expect((await run("admit", second.url, "--keep", "--replace", live)).status).toBe(2);
});

test("a changed agent replaces its entry when its URL is spelled another way", async () => {
  const { run } = operator();
  const { url, pages } = await serveCard(cardOf("Returns", { url: "https://a.example/" }));
  await run("admit", url);
  pages["/card.json"] = pages[CARD_PATH] = cardOf("Returns", { url: "https://b.example/" });
  await run("admit", `${url}/card.json`);
  expect((await run("roster", "--json")).json).toHaveLength(1);
});

test("--roster comes before EARSHOT_ROSTER, and that before XDG_CONFIG_HOME", async () => {
  const { path } = scratch();
  const told = async (environment, ...words) =>
    (await start(["roster", ...words], { environment }).done).stderr;
  const environment = { XDG_CONFIG_HOME: path("xdg"), EARSHOT_ROSTER: path("variable.json") };
  expect(await told(environment, "--roster", path("option.json"))).toContain(path("option.json"));
  expect(await told(environment)).toContain(path("variable.json"));
  expect(await told({ ...environment, EARSHOT_ROSTER: "" })).toContain(path("xdg/earshot/roster.json"));
});

test.each([["roster"], ["revoke", "A"], ["admit", "URL"], ["list", "--no-link", "--url", "URL"]])(
  "%s names a damaged roster and leaves it alone",
  async (...words) => {
    const { files, run } = operator();
    const { url } = await serveCard(cardOf("Returns"));
    const path = files.write("roster.json", '{ "version": 1, "agen');
    const { status, stderr } = await run(...words.map((word) => word.replace("URL", url)), "--roster", path);
    expect(status).toBe(1);
    expect(stderr.split("\n")).toEqual([expect.stringContaining(path), ""]);
    expect(readFileSync(path, "utf8")).toBe('{ "version": 1, "agen');
  },
);
