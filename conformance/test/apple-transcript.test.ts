// Three hosts running mDNSResponder 2600, replayed on the virtual link. The first publishes, the third
// browses, the second asks for the first one's name and renames, and then both publishers say goodbye.
import { readFileSync } from "node:fs";
import { browse, browseTypes, publish } from "@earshot/dnssd";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { describe, expect, test } from "vitest";

const TYPE = "_a2a._tcp";
const NAME = "Café Agent v1.2";
const RENAMED = "Café Agent v1.2 (2)";
/** Milliseconds into the transcript. */
const AT = {
  announced: 925,
  challenged: 6262,
  renamed: 7251,
  secondLeft: 12_193,
  firstLeft: 16_096,
  asked: 17_200,
};
const END = 25_000;

const FIRST = ["198.51.100.1", "fe80::40ff:e5ff:fe3c:f8d1"];
const SECOND = ["198.51.100.2", "fe80::b84b:a3ff:fefb:640"];

const transcript = readFileSync(new URL("../data/apple-transcript.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

/** Earshot joins the recorded link as a fourth host, in the place of the host `replaces` if given. */
function joinTranscript({ replaces = [] } = {}) {
  const network = new VirtualNetwork({ seed: 1 });
  const [player, , , host] = Array.from({ length: 4 }, () => network.addHost());
  const start = network.now;
  const now = () => network.now - start;
  const remaining = transcript.filter(({ from }) => !replaces.includes(from));
  return {
    mdns: host.mdns,
    network,
    now,
    async playUntil(end) {
      while (remaining[0]?.ms <= end) {
        const { ms, from, hex } = remaining.shift();
        await network.advance(ms - now());
        player.send(Buffer.from(hex, "hex"), { source: from });
      }
      await network.advance(end - now());
    },
    responsesBetween: (from, to) =>
      network.packets.filter(
        ({ sender, time, message }) =>
          sender === host && message.response && time - start >= from && time - start < to,
      ),
  };
}

function timelineOf(list, now) {
  const timeline = [];
  void (async () => {
    for await (const { type, service, reason } of list) timeline.push([now(), reason ?? type, service.name]);
  })();
  return timeline;
}

const typesIn = (records) => [...new Set(records.map(({ type }) => type))].sort();

describe("what Earshot lists", () => {
  test("each service from its announcement until a second after its goodbye", async () => {
    const { mdns, now, playUntil } = joinTranscript();
    const timeline = timelineOf(browse(TYPE, { mdns }), now);
    await playUntil(END);
    const near = (time) => expect.closeTo(time, -1);
    expect(timeline).toEqual([
      [near(AT.announced), "added", NAME],
      [near(AT.renamed), "added", RENAMED],
      [near(AT.secondLeft + 1000), "goodbye", RENAMED],
      [near(AT.firstLeft + 1000), "goodbye", NAME],
    ]);
  });

  test("their hosts, ports, addresses and TXT", async () => {
    const { mdns, playUntil } = joinTranscript();
    const list = browse(TYPE, { mdns });
    await playUntil(AT.secondLeft);
    const services = list.snapshot().map(({ name, host, port, addresses, txt }) => {
      return { name, host, port, addresses: addresses.map(({ address }) => address), txt: { ...txt } };
    });
    expect(services).toEqual([
      {
        name: NAME,
        host: "apple-h1.local",
        port: 41241,
        addresses: [FIRST[0], "fd00:a2a::1", `${FIRST[1]}%eth0`],
        txt: { card: "/.well-known/agent-card.json", proto: "jsonrpc", v: "1.0", flag: true, empty: "" },
      },
      {
        name: RENAMED,
        host: "apple-h2.local",
        port: 41242,
        addresses: [SECOND[0], "fd00:a2a::2", `${SECOND[1]}%eth0`],
        txt: {},
      },
    ]);
  });

  test("under a subtype, only the service that has it", async () => {
    const { mdns, now, playUntil } = joinTranscript();
    const timeline = timelineOf(browse(TYPE, { mdns, subtype: "returns" }), now);
    await playUntil(END);
    expect(timeline.map(([, ...event]) => event)).toEqual([
      ["added", NAME],
      ["goodbye", NAME],
    ]);
  });

  test("the service type", async () => {
    const { mdns, playUntil } = joinTranscript();
    const types = browseTypes({ mdns });
    await playUntil(AT.secondLeft);
    expect(types.snapshot()).toEqual([TYPE]);
  });
});

describe("what Earshot answers in the first host's place", () => {
  async function replay() {
    const stage = joinTranscript({ replaces: FIRST });
    const publishing = publish({ name: NAME, type: TYPE, port: 41241, mdns: stage.mdns });
    await stage.playUntil(END);
    return { ...stage, publication: await publishing };
  }

  test("nothing to queries that list its PTR as known", async () => {
    const { responsesBetween } = await replay();
    expect(responsesBetween(4000, AT.challenged)).toEqual([]);
  });

  test("the challenger's probe at once, and it keeps the name", async () => {
    const { responsesBetween, publication } = await replay();
    const defences = responsesBetween(AT.challenged, AT.challenged + 10).filter(
      ({ family }) => family === "IPv4",
    );
    expect(defences.map(({ to }) => to?.address ?? "group").sort()).toEqual([SECOND[0], "group"]);
    for (const { message } of defences) expect(typesIn(message.answers)).toEqual(["SRV", "TXT"]);
    expect(publication.name).toBe(NAME);
  });

  test("a query with no known answer, with all that is needed to connect", async () => {
    const { responsesBetween } = await replay();
    const responses = responsesBetween(AT.asked + 20, AT.asked + 130);
    expect(responses.map(({ family }) => family).sort()).toEqual(["IPv4", "IPv6"]);
    for (const { message } of responses) {
      expect(message.answers.map(({ target }) => target.labelText(0))).toEqual([NAME]);
      expect(typesIn(message.additionals)).toEqual(expect.arrayContaining(["A", "AAAA", "SRV", "TXT"]));
    }
  });
});

test("in the second host's place, Earshot hears the defence and takes the name that Apple's took", async () => {
  const { mdns, playUntil } = joinTranscript({ replaces: SECOND });
  await playUntil(AT.challenged - 250);
  const publishing = publish({ name: NAME, type: TYPE, port: 41242, mdns });
  await playUntil(END);
  expect((await publishing).name).toBe(RENAMED);
});
