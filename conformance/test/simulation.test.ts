import { expect, test } from "vitest";
import { disagreementIn } from "../src/simulation/agreement.ts";
import { brokenRateIn } from "../src/simulation/rates.ts";
import { play, simulate } from "../src/simulation/simulate.ts";
import { World } from "../src/simulation/world.ts";

const CALM = { seed: 1, hosts: ["single", "single"], loss: 0, duplication: 0, longestDelay: 0, steps: [] };
const publishOn = (target, pause = 0) => ({ kind: "publish", name: "Printer", target, pause });

test("80 random histories end in agreement, within the sending rates and with no timer left", async () => {
  await expect(simulate(1, 80)).resolves.toBeUndefined();
});

test("a service that is withdrawn and published again keeps a second between its announcements", async () => {
  const steps = [publishOn(1), { kind: "withdraw", target: 0, pause: 823 }, publishOn(1)];
  await expect(play({ ...CALM, seed: 755552850, steps })).resolves.toBeUndefined();
});

test.each([1, 120])("a device with a TTL of %i s and careless goodbyes disturbs nobody", async (ttl) => {
  const steps = [{ kind: "device", ttl, target: 0, pause: 0 }];
  await expect(play({ ...CALM, longestDelay: 80, steps })).resolves.toBeUndefined();
});

test("the judges notice a name held twice, a stale list and a record sent too soon", async () => {
  const world = new World(CALM);
  const { network, hosts } = world;
  network.link.partition([hosts[0]]);
  await world.take(publishOn(0));
  await network.advance(3000);
  expect([disagreementIn(world), brokenRateIn(world)]).toEqual([undefined, undefined]);

  world.browseOn(hosts[1]);
  await network.advance(3000);
  expect(disagreementIn(world)).toContain("h2 lists");
  await world.take(publishOn(1));
  await network.advance(3000);
  expect(disagreementIn(world)).toContain("Two services hold");

  const { bytes } = network.packets.find(({ message }) => message.response);
  for (const _ of [1, 2]) hosts[0].send(bytes);
  expect(brokenRateIn(world)).toContain("too soon");
});
