import { expect, test } from "vitest";
import { cardAt, rpc, skill } from "../../agent-directory/test/support/cards.ts";
import { anyone, generateKey, publicKeys, signCard } from "../src/index.ts";
import { hitFor, loopbackStage, manualSource, startBareSite, startSite } from "./support/stage.ts";

const hit = (name, changes = {}, more = {}) => ({
  id: name,
  card: cardAt("https://agent.example.com/", { name, ...changes }),
  ...more,
});
const grpcOnly = { supportedInterfaces: [rpc("agent.example.com:443", { protocolBinding: "GRPC" })] };
const query = { tags: ["Returns"], bindings: ["jsonrpc"] };
const admit = ({ name }) => name !== "Stranger";

test.each([
  ["not-found", []],
  ["invalid-card", [{ id: "Broken", card: {} }]],
  ["no-matching-skill", [hit("Weather", { skills: [skill("forecast", "weather")] })]],
  ["not-admitted", [hit("Stranger")]],
  ["no-shared-binding", [hit("Stranger"), hit("Binary", grpcOnly)]],
])("select, and find at its timeout, say %s", async (code, hits) => {
  const stage = loopbackStage();
  const agents = await stage.discover({ sources: [manualSource(hits)], admit });
  expect(() => agents.select(query)).toThrow(expect.objectContaining({ code }));
  await expect(stage.network.run(agents.find({ ...query, timeout: 1000 }))).rejects.toMatchObject({ code });
});

test("find waits for a match, and an abort ends that wait alone", async () => {
  const source = manualSource([hit("Stranger")]);
  const agents = await loopbackStage().discover({ sources: [source], admit });
  const controller = new AbortController();
  const [aborted, found] = [agents.find({ signal: controller.signal }), agents.find(query)];
  controller.abort(new Error("enough"));
  await expect(aborted).rejects.toThrow("enough");
  source.context.put(hit("Late"));
  expect((await found).name).toBe("Late");
});

test("skills are matched on the card, and the trace tells why each hit was passed over", async () => {
  const indexed = {
    version: "0.9",
    skills: [{ id: "refund", tags: ["returns"] }],
    interfaces: [{ url: "https://old.example.com" }],
  };
  const tenant = {
    supportedInterfaces: [
      rpc("https://agent.example.com/a", { tenant: "t" }),
      rpc("https://agent.example.com/b"),
    ],
  };
  const hits = [
    hit("Stale", { skills: [skill("forecast", "weather")] }, { indexed }),
    hit("Stranger"),
    hit("Second"),
    hit("Binary", grpcOnly),
    hit("First", tenant, { indexed: { interfaces: [{ url: "https://agent.example.com/b/" }] } }),
  ];
  const agents = await loopbackStage().discover({ sources: [manualSource(hits, "catalog")], admit });
  const trace = agents.trace({ ...query, signal: new AbortController().signal });
  expect(JSON.parse(JSON.stringify(trace))).toEqual(trace);
  expect(trace.query).toEqual(query);
  expect(trace.strategy).toBe("catalog");
  expect(trace.selected).toEqual({
    name: "First",
    cardUrl: null,
    skillId: "refund",
    preferredInterface: tenant.supportedInterfaces[0],
  });
  expect(
    trace.hits.map((each) => [each.name, each.matchedTags, each.skillId, each.passedOver?.code]),
  ).toEqual([
    ["Binary", ["Returns"], "refund", "no-shared-binding"],
    ["First", ["Returns"], "refund", undefined],
    ["Second", ["Returns"], "refund", "outranked"],
    ["Stale", [], null, "no-matching-skill"],
    ["Stranger", ["Returns"], "refund", "not-admitted"],
  ]);
  expect(trace.hits.flatMap(({ drift }) => drift)).toEqual([
    { field: "version", removed: ["0.9"], added: ["1.0.0"] },
    { field: "skills", removed: ["refund"], added: ["forecast"] },
    { field: "tags", removed: ["returns"], added: ["weather"] },
    {
      field: "interfaces",
      removed: ["https://old.example.com"],
      added: ["JSONRPC 1.0 https://agent.example.com/"],
    },
  ]);
});

test("a bound endpoint outranks an earlier name", async () => {
  const key = generateKey();
  const hits = [hit("Aaron"), { id: "signed", card: signCard(hit("Zed").card, key).card }];
  const agents = await loopbackStage().discover({
    sources: [manualSource(hits)],
    admit,
    keys: publicKeys(key),
  });
  expect(agents.select(query).agent.name).toBe("Zed");
});

test("credentials in a URL reach its server, and never a trace", async () => {
  const site = await startSite({
    card: { supportedInterfaces: [rpc("https://agent.example.com/?key=s3cret")] },
  });
  const refusing = await startBareSite((_, response) => response.writeHead(403).end());
  const hits = [site, refusing].map((each) =>
    hitFor(each, { url: `http://me:s3cret@127.0.0.1:${each.port}/?key=s3cret` }),
  );
  const agents = await loopbackStage().discover({
    sources: [manualSource([...hits, { id: "ftp", url: "ftp://me:s3cret@x/" }])],
    admit: anyone,
  });
  expect(site.requests[0].headers.authorization).toBe(`Basic ${btoa("me:s3cret")}`);
  expect(agents.trace()).toMatchObject({ hits: { length: 3 }, selected: { name: "Returns" } });
  expect(JSON.stringify(agents.trace())).not.toContain("s3cret");
});
