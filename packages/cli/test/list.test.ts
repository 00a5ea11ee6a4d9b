import { advertise } from "@earshot/a2a-profile";
import { browse } from "@earshot/dnssd";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { certificateAuthority } from "../../agent-directory/test/support/certificates.ts";
import { CARD_PATH, cardOf, serve, serveCard } from "./agents.ts";
import { earshot, paced, scratch, start } from "./harness.ts";

/** One machine with loopback alone: mDNS is virtual, and cards come from real servers on 127.0.0.1. */
function machine() {
  const network = new VirtualNetwork();
  const host = network.addHost({ links: [], loopback: true });
  const { until, finish } = paced(network);
  const agent = async (card, page = card) => {
    const server = await serveCard(page);
    const advertisement = await network.run(
      advertise({ card, port: server.port, address: "127.0.0.1", mdns: host.mdns }),
    );
    return { ...server, advertisement };
  };
  const run = (words, more) => finish(start(words, { host, ...more }).done);
  return { network, host, until, finish, agent, run };
}

describe("list on the link", () => {
  test("prints the fixed JSON, unusable agents included", async () => {
    const { agent, run } = machine();
    const { port, advertisement } = await agent(cardOf("Returns v1.2"));
    await agent(cardOf("Broken"), 500);
    const { status, json, stderr } = await run(["list", "--json"]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    expect(json[0]).toMatchObject({
      name: "Broken",
      card: null,
      admitted: false,
      problems: [{ code: "http-status" }],
    });
    expect(json[1]).toEqual({
      id: expect.stringMatching(/^[0-9a-f]{16}$/),
      endpoints: [
        expect.objectContaining({ url: "https://agents.example/a2a", target: "agents.example:443" }),
      ],
      places: ["agents.example:443"],
      name: "Returns v1.2",
      cardUrl: `http://${advertisement.host}:${port}${CARD_PATH}`,
      card: cardOf("Returns v1.2"),
      signature: { status: "unsigned", keyId: null, unsigned: [] },
      admitted: false,
      problems: [],
    });
  });

  test("prints a table, and says on stderr why an agent has no card", async () => {
    const { agent, run } = machine();
    await agent(cardOf("Returns", { tags: ["returns", "refunds"] }));
    await agent(cardOf("Broken"), 500);
    const { stdout, stderr } = await run(["list"]);
    expect(stdout.split("\n").map((line) => line.split(/ {2,}/).slice(0, 4))).toEqual([
      ["NAME", "TAGS", "SIGNATURE", "ADMITTED"],
      ["Broken", "no card (http-status)", "-", "no"],
      ["Returns", "returns, refunds", "unsigned", "no"],
      [""],
    ]);
    expect(stderr).toMatch(/^warning: Broken: .*500.*\n$/);
  });

  test("succeeds on an empty link, and points to the doctor", async () => {
    expect(await machine().run(["list"])).toMatchObject({
      status: 0,
      stdout: "",
      stderr: expect.stringContaining("earshot doctor"),
    });
  });

  test("--watch --tag follows an agent into the filter and out of it", async () => {
    const { agent, host, until, finish } = machine();
    const watching = start(["list", "--watch", "--json", "--tag", "refunds"], { host });
    const { pages, advertisement } = await agent(cardOf("Returns"));
    const become = async (tags, events) => {
      pages[CARD_PATH] = cardOf("Returns", { tags });
      advertisement.update({ card: pages[CARD_PATH] });
      await until(() => watching.events().length >= events);
    };
    await become(["refunds"], 1);
    await become(["other"], 2);
    await become(["refunds", "more"], 3);
    await finish(advertisement.close());
    await until(() => watching.events().at(-1).reason === "goodbye");
    const changes = watching.events().filter(({ type }) => type !== "updated");
    expect(changes.map(({ type, agent, reason }) => [type, agent.name, reason])).toEqual([
      ["added", "Returns", undefined],
      ["removed", "Returns", "filtered"],
      ["added", "Returns", undefined],
      ["removed", "Returns", "goodbye"],
    ]);
    expect((await finish(watching.interrupt())).status).toBe(0);
  });

  test("admit finds an agent by its name there", async () => {
    const { agent, run } = machine();
    const environment = { HOME: scratch().path("home") };
    await agent(cardOf("Returns v1.2"));
    expect((await run(["admit", "Retruns v1.2"], { environment })).stderr).toContain(
      'Did you mean "Returns v1.2"?',
    );
    expect((await run(["admit", "returns v1.2"], { environment })).status).toBe(0);
    expect((await run(["list", "--json"], { environment })).json).toMatchObject([{ admitted: true }]);
  });
});

describe("list through other doors", () => {
  const namesIn = ({ json }) => json.map(({ name }) => name);

  test("takes --url, and EARSHOT_AGENTS as people separate it", async () => {
    const [a, b, c] = await Promise.all(["A", "B", "C"].map((name) => serveCard(cardOf(name))));
    const file = scratch().write("my card.json", cardOf("D"));
    const environment = { EARSHOT_AGENTS: ` ${b.url} ${c.url}, ${file},\r\n` };
    const result = await start(["list", "--no-link", "--url", a.url, "--json"], { environment }).done;
    expect(namesIn(result)).toEqual(["A", "B", "C", "D"]);
  });

  test("--domain asks by https", async () => {
    const { port } = await serveCard(cardOf("Plain"));
    expect(
      (await earshot("list", "--no-link", "--domain", `127.0.0.1:${port}`, "--json")).json,
    ).toMatchObject([{ cardUrl: `https://127.0.0.1:${port}${CARD_PATH}`, card: null }]);
  });

  test("sends the token in the environment to a catalog", async () => {
    const { url, requests } = await serve({});
    const words = [
      "list",
      "--no-link",
      "--catalog",
      `google-agent-registry=${url}/v1/projects/p/locations/l`,
    ];
    const { stderr } = await start(words, { environment: { EARSHOT_GOOGLE_TOKEN: "made-up\n" } }).done;
    expect(requests[0].headers.authorization).toBe("Bearer made-up");
    expect(stderr).not.toContain("made-up");
  });

  test("a failing source is a warning while another works, and a failure when it is the only one", async () => {
    const { url } = await serve({ [CARD_PATH]: cardOf("A"), "/api/agents": 503 });
    const words = ["list", "--no-link", "--json", "--catalog", `a2a-registry=${url}`];
    const together = await earshot(...words, "--url", url);
    expect([together.status, namesIn(together)]).toEqual([0, ["A"]]);
    expect(together.stderr).toMatch(/^warning: .*503/);
    expect(await earshot(...words)).toMatchObject({ status: 1, stdout: "" });
  });

  test("an agent that is still being fetched at --timeout is listed as pending", async () => {
    const { url } = await serveCard(null);
    const { json } = await earshot("list", "--no-link", "--url", url, "--json", "--timeout", "0.3");
    expect(json).toMatchObject([{ card: null, admitted: false, problems: [{ code: "pending" }] }]);
  });

  test("--trace says what was selected and why the others were not", async () => {
    const servers = await Promise.all(["Returns", "Billing"].map((name) => serveCard(cardOf(name))));
    const roster = ["--roster", scratch().path("roster.json")];
    await earshot("admit", servers[0].url, ...roster);
    const words = ["list", "--no-link", ...servers.flatMap(({ url }) => ["--url", url]), ...roster];
    const { json } = await earshot(...words, "--tag", "returns", "--trace");
    expect(json.selected).toMatchObject({ name: "Returns", skillId: "do-returns" });
    expect(json.hits.find(({ name }) => name === "Billing").passedOver.code).toBe("no-matching-skill");
    expect(namesIn(await earshot(...words, "--skill", "do-billing", "--json"))).toEqual(["Billing"]);
  });
});

test("list reads a domain's agent and a catalog's over https, under --ca", async () => {
  const { ca, issue } = certificateAuthority();
  const entry = { name: "agents/billing", card: { type: "A2A_AGENT_CARD", content: cardOf("Billing") } };
  const parent = "/v1/projects/acme/locations/global";
  const pages = {
    [CARD_PATH]: cardOf("Shop", { url: "https://shop.example/a2a" }),
    [`${parent}/agents:search`]: { agents: [entry] },
  };
  const site = `localhost:${(await serve(pages, issue("localhost"))).port}`;
  const sources = [
    "--no-link",
    "--domain",
    site,
    "--catalog",
    `google-agent-registry=https://${site}${parent}`,
  ];
  const words = ["list", ...sources, "--ca", scratch().write("ca.pem", ca), "--json"];
  expect(await start(words, { environment: { EARSHOT_GOOGLE_TOKEN: "made-up" } }).done).toMatchObject({
    status: 0,
    stderr: "",
    json: [
      { name: "Billing", cardUrl: null },
      { name: "Shop", cardUrl: `https://${site}${CARD_PATH}` },
    ],
  });
});

describe("advertise", () => {
  test("lasts as long as the agent answers, and follows its card", async () => {
    const { host, until, finish } = machine();
    const { url, port, pages } = await serve({ "/a2a/card.json": cardOf("Returns v1.2") });
    const services = browse("_a2a._tcp", { mdns: host.mdns });
    onTestFinished(() => services.close());
    const listed = () => services.snapshot()[0];
    const advertising = start(["advertise", `${url}/a2a/card.json`, "--txt", "room=4", "--interval", "0.5"], {
      host,
    });

    expect(await until(listed)).toMatchObject({
      name: "Returns v1.2",
      port,
      txt: { card: "/a2a/card.json", room: "4" },
    });
    pages["/a2a/card.json"] = cardOf("Returns v1.2", { version: "2.0.0" });
    await until(() => listed().txt.rev);
    pages["/a2a/card.json"] = 503;
    await until(() => !listed());
    pages["/a2a/card.json"] = cardOf("Returns v1.2");
    await until(listed);

    const { status, stdout } = await finish(advertising.interrupt());
    await until(() => !listed());
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Advertising "Returns v1.2" at .* on lo\nWithdrawn .*503.*\nAdvertising .*\n$/);
  });

  test.for([
    ["localhost", "shop.local"],
    ["127.0.0.1", "shop.local"],
    ["shop.local", "shop"],
  ])("of https://%s with --host %s needs a certificate for that host alone", async ([urlHost, name]) => {
    const { host, until, finish } = machine();
    const { ca, issue } = certificateAuthority();
    const { port } = await serve({ [CARD_PATH]: cardOf("Shop") }, issue("shop.local"));
    const options = ["--host", name, "--ca", scratch().write("ca.pem", ca)];
    const advertising = start(["advertise", `https://${urlHost}:${port}`, ...options], { host });
    await until(() => advertising.stdout.text + advertising.stderr.text);
    expect(await finish(advertising.interrupt())).toMatchObject({
      status: 0,
      stdout: `Advertising "Shop" at shop.local:${port} on lo\n`,
      stderr: "",
    });
  });

  test("refuses a --host that the certificate lacks, since every client would", async () => {
    const { network, run } = machine();
    const { ca, issue } = certificateAuthority();
    const { port } = await serve({ [CARD_PATH]: cardOf("Shop") }, issue("localhost"));
    const options = ["--host", "shop.local", "--ca", scratch().write("ca.pem", ca)];
    expect(await run(["advertise", `https://localhost:${port}`, ...options])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/certificate.*shop\.local/),
    });
    expect(network.packets).toEqual([]);
  });

  test("fails, having announced nothing, without a card or with a secret", async () => {
    const { network, run } = machine();
    const { url } = await serve({ "/card.json": cardOf("A") });
    expect(await run(["advertise", url])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: .*404.*\n$/),
    });
    expect((await run(["advertise", `${url}/card.json`, "--txt", "password=made-up"])).status).toBe(2);
    expect(network.packets).toEqual([]);
  });
});
