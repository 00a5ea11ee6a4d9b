// Whatever a link sends us, we keep to the sending rates of RFC 6762.
import { encodeRdata } from "@earshot/dns-wire";
import { expect, test } from "vitest";
import {
  a,
  answersIn,
  DUAL_STACK,
  expectBetween,
  gapsOf,
  goodbye,
  HOST,
  INSTANCE,
  many,
  OUR_A,
  PTR,
  ptr,
  qm,
  qu,
  RIVAL_A,
  recordsIn,
  Scene,
  serving,
  servingHost,
  srv,
  TYPE,
  txt,
  withTtl,
} from "./scene.ts";

const SERVICE = [PTR, ptr("Scanner"), srv(631), txt("a=1"), OUR_A];
const QUESTIONS = [
  [TYPE, "PTR"],
  [INSTANCE, "SRV"],
  [INSTANCE, "TXT"],
  [INSTANCE, "ANY"],
  [INSTANCE, "A"],
  [HOST, "A"],
  [HOST, "AAAA"],
];

/** Calls `send` 2,000 times over about 10 s, with a function that picks from a list at random. */
async function flood(scene, send) {
  const { random } = scene.network.clock;
  const pick = (list) => list[Math.floor(random() * list.length)];
  for (let count = 0; count < 2000; count++) {
    send(pick);
    await scene.wait(10 * random());
  }
  await scene.wait(2000);
}

/** For each record and family, the shortest time between two multicasts, in any section. */
function leastGaps({ responses }) {
  const sendings = new Map();
  for (const packet of responses.filter(({ to }) => to === undefined)) {
    for (const each of recordsIn(packet)) {
      const key = `${packet.family} ${each.name} ${each.type} ${encodeRdata(each)}`;
      sendings.set(key, [...(sendings.get(key) ?? []), packet]);
    }
  }
  return [...sendings.values()].map((packets) => Math.min(...gapsOf(packets)));
}

const anyRoute = (pick) => ({
  source: pick([`198.51.100.${pick(many(200, (n) => n + 2))}`, "203.0.113.9", "fe80::2"]),
  port: pick([5353, 5353, 5353, 40000]),
});

test.each([1, 2, 3])(
  "[6762-6-k] a flood of queries draws each record once a second (seed %i)",
  async (seed) => {
    const scene = await serving(SERVICE, { seed, ...DUAL_STACK });
    await flood(scene, (pick) => {
      const questions = many(pick([1, 1, 2, 5]), () => pick([qm, qu])(...pick(QUESTIONS)));
      scene.ask(questions, { truncated: pick([false, false, true]) }, anyRoute(pick));
    });
    // The five records and two NSECs, on both families.
    expect(leastGaps(scene)).toEqual(many(14, () => 1000));
  },
);

test("[6762-6-l] a flood of probes draws each record of the name four times a second, and no other more often", async () => {
  const scene = await serving(SERVICE);
  await flood(scene, (pick) => {
    scene.probe(srv(9), pick([qm, qu]));
    scene.ask(
      qm(
        ...pick([
          [TYPE, "PTR"],
          [HOST, "A"],
        ]),
      ),
    );
  });
  const gaps = leastGaps(scene);
  expect(gaps.filter((gap) => gap < 1000)).toEqual([250, 250]);
  expect(gaps).toHaveLength(6);
});

test("[6762-6-k] a flood of goodbyes for our records draws each once a second", async () => {
  const scene = await serving(SERVICE);
  await flood(scene, (pick) => scene.tell(goodbye(pick(SERVICE))));
  expect(Math.min(...leastGaps(scene))).toBe(1000);
});

test("[6762-8.1-h] a flood of conflicts slows probing to one attempt in 5 s", async () => {
  const scene = await servingHost();
  await flood(scene, () => scene.tell(a("198.51.100.2", String(scene.host.name))));
  const gaps = gapsOf(scene.probes);
  expect(gaps[13]).toBeGreaterThanOrEqual(5000);
  expect(gaps.slice(0, 13).every((gap) => gap < 300)).toBe(true);
});

test("[6762-5.2-a] a flood of short-lived records cannot make us ask more than once a second", async () => {
  const scene = new Scene();
  scene.listen(TYPE, "PTR");
  let count = 0;
  await flood(scene, (pick) => scene.tell(withTtl(pick([1, 2, 3]), ptr(`Printer ${count++ % 1000}`))));
  expect(Math.min(...gapsOf(scene.queries.filter(({ questions }) => questions.length > 0)))).toBe(1000);
});

test("unicast replies stop at 1,000 at once, the rest is counted, and the name is still defended", async () => {
  const scene = await serving(SERVICE);
  for (let count = 0; count < 3000; count++) scene.ask(qm(HOST, "A"), {}, { port: 40000 });
  scene.probe(RIVAL_A, qu);
  await scene.wait(0);
  expect(scene.sent.filter(({ to }) => to !== undefined)).toHaveLength(1000);
  expect(scene.sent.filter(({ to }) => to === undefined)).toMatchObject([{ answers: [OUR_A] }]);
  expect(scene.mdns.counters.refusedQueries).toBe(2001);
});

test("unicast replies that take many packets are held to the same rate, and the rest go by multicast", async () => {
  const label = (index) => `Printer ${index}`;
  const large = (name) => ({ ...txt(...many(5, () => "x".repeat(250))), name });
  const scene = await serving(
    many(8, (index) => ptr(label(index))).flatMap((each) => [each, large(each.target)]),
  );
  for (let count = 0; count < 1000; count++) scene.ask(qu(TYPE, "PTR"));
  await scene.wait(120);
  expectBetween(scene.sent.filter(({ to }) => to !== undefined).length, 8, 1120);
  expect(answersIn(scene.sent.filter(({ to }) => to === undefined))).toHaveLength(8);
});
