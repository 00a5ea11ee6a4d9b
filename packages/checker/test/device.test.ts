import { Name } from "@earshot/dns-wire";
import { publish } from "@earshot/dnssd";
import { describe, expect, test } from "vitest";
import { FAULTS } from "./faults.ts";
import { INSTANCE, SERVICE } from "./subject.mjs";
import { altering, drop, isProbe, isQuery, isResponse, ofType } from "./tampering.ts";
import { checkDeviceVirtually, checkVirtually } from "./virtual-stage.ts";

const outcomes = ({ verdicts }) => Object.fromEntries(verdicts.map(({ id, outcome }) => [id, outcome]));
const notPassed = (run) =>
  Object.fromEntries(Object.entries(outcomes(run)).filter(([, each]) => each !== "pass"));
const withNeighbour = (network) => publish({ ...SERVICE, name: "Neighbour", mdns: network.addHost().mdns });

describe("a device that is not restarted", () => {
  test("is checked alone, and nobody contradicts its records", async () => {
    const run = await checkDeviceVirtually({ setUp: withNeighbour });
    // The neighbour has the same type and may be the first to list it, which leaves nothing to aggregate.
    const { aggregates, ...rest } = notPassed(run);
    expect(aggregates).not.toBe("fail");
    expect(rest).toEqual({ "own-addresses": "skipped", "same-data-no-conflict": "skipped" });
    const records = run.packets.flatMap(({ message }) => (message.response ? message.answers : []));
    expect(records.filter(({ name }) => name.labelText(0) === "Neighbour")).toEqual([]);
    expect(new Set(records.filter(({ type }) => type === "SRV").map(({ port }) => port))).toEqual(
      new Set([8080]),
    );
  });

  test("does not have its faults hidden by a correct neighbour", async () => {
    const run = await checkDeviceVirtually({
      setUp: withNeighbour,
      fault: FAULTS["lists-type"],
      only: ["lists-type"],
    });
    expect(outcomes(run)).toEqual({ "lists-type": "fail" });
  });

  test("has to have the name", async () => {
    const checking = checkDeviceVirtually({
      setUp: withNeighbour,
      instance: INSTANCE.parent().child("Nobody"),
    });
    await expect(checking).rejects.toMatchObject({ code: "no-service" });
  });
});

describe("a device that is restarted", () => {
  const cleanly = async (device) => {
    await device.stop();
    device.start();
  };
  /** A person takes a while, the device takes longer, and nobody says when it is done. */
  const byHand = async (device) => {
    await device.sleep(40_000);
    await device.cutPower();
    await device.sleep(90_000);
    device.start();
    await new Promise(() => {});
  };
  const STARTING = [
    "startup",
    "asked-early",
    "instance-denied",
    "other-type-denied",
    "host-denied",
    "every-name-denied",
    "tie-won",
    "tie-lost",
    "late-conflict",
    "stray-packets",
    "echo",
  ];

  test.each(["IPv4", "IPv6"])("passes over %s with one restart if it is correct", async (family) => {
    const run = await checkDeviceVirtually({ restart: cleanly, family });
    expect(notPassed(run)).toEqual({ "own-addresses": "skipped" });
    expect(run.restarts).toBe(1);
    expect(run.left.labelText(0)).toMatch(/^Returns Desk \(\d+\)$/);
    expect(run.packets).toEqual(expect.arrayContaining(run.verdicts.flatMap(({ packets }) => packets)));
  });

  test("by hand is waited for, and is not blamed for a power cut's missing goodbye", async () => {
    const run = await checkDeviceVirtually({ restart: byHand, only: STARTING });
    expect(notPassed(run)).toEqual({ goodbye: "skipped" });
  });

  const isAboutStarting = (id) =>
    id !== "goodbye" && Object.keys(FAULTS).indexOf(id) < Object.keys(FAULTS).indexOf("hot-plug");
  test.each(Object.keys(FAULTS).filter(isAboutStarting))("fails %s with that rule broken", async (id) => {
    const run = await checkDeviceVirtually({ restart: cleanly, fault: FAULTS[id], only: [id] });
    expect(outcomes(run)).toEqual({ [id]: "fail" });
  });

  test.each([
    ["ignores every conflict", { hear: drop((packet) => isResponse(packet) || isProbe(packet)) }, 8],
    ["never probes", { say: drop(isQuery), hear: drop(isResponse) }, 2],
    ["gives up at a conflict", { service: { onConflict: "fail" } }, 10],
  ])("gets a command's verdicts if it %s", async (_, fault, mostRestarts) => {
    const { goodbye, ...asCommand } = outcomes(await checkVirtually({ fault, only: STARTING }));
    const run = await checkDeviceVirtually({ restart: cleanly, fault, only: STARTING });
    expect(outcomes(run)).toMatchObject(asCommand);
    expect(run.restarts).toBeLessThanOrEqual(mostRestarts);
  });

  test("by hand, and never probes, is known to have started by its announcements", async () => {
    const fault = { say: drop(isQuery) };
    const run = await checkDeviceVirtually({
      restart: byHand,
      fault,
      only: ["probes-instance", "announces-twice"],
    });
    expect(outcomes(run)).toEqual({ "probes-instance": "fail", "announces-twice": "pass" });
  });

  test("has its own names contested, and none of a neighbour's or of its other service", async () => {
    const others = [];
    const setUp = async (network, host) => {
      others.push(await publish({ ...SERVICE, name: "Other Queue", host: "queue.local", mdns: host.mdns }));
      const { mdns } = network.addHost();
      // A neighbour is probing whenever the device is.
      const flicker = async (n) => {
        const publication = await publish({ ...SERVICE, name: `Neighbour ${n}`, host: `n${n}.local`, mdns });
        others.push(publication);
        await publication.close();
        if (n < 300) void flicker(n + 1);
      };
      network.clock.after(60_000, () => flicker(1));
    };
    const run = await checkDeviceVirtually({ restart: cleanly, setUp, only: STARTING });
    expect(notPassed(run)).toEqual({});
    const claimed = run.packets
      .filter(({ ours }) => ours)
      .flatMap(({ message }) => (message.response ? message.answers : message.authorities));
    expect(claimed.length).toBeGreaterThan(20);
    expect(
      claimed.map(({ name }) => name.labelText(0)).filter((label) => !/^(Returns Desk|h1)/.test(label)),
    ).toEqual([]);
    expect(others.length).toBeGreaterThan(50);
    expect(others.filter(({ name }) => name.includes("("))).toEqual([]);
  });

  test("does not have a host name contested that it only points at", async () => {
    const setUp = (network) =>
      publish({
        name: "Disk",
        type: "_smb._tcp",
        port: 445,
        host: "nas.local",
        mdns: network.addHost().mdns,
      });
    const fault = { say: altering(ofType("SRV"), { target: Name.parse("nas.local") }) };
    const { packets } = await checkDeviceVirtually({ restart: cleanly, setUp, fault, only: ["host-denied"] });
    const denied = packets.filter(({ ours }) => ours).flatMap(({ message }) => message.answers);
    expect(new Set(denied.map(({ name }) => name.labelText(0).slice(0, 2)))).toEqual(new Set(["h1"]));
  });

  test("has the checker's rival records withdrawn at the end", async () => {
    const { packets } = await checkDeviceVirtually({ restart: cleanly, only: ["yields-after-conflict"] });
    const sent = packets.filter(({ ours }) => ours).flatMap(({ message }) => message.answers);
    expect(sent.at(-1)).toMatchObject({ type: "SRV", port: 8081, ttl: 0 });
  });

  test.each([
    [undefined, /neither probed nor announced.*\nIt went on answering/],
    ["It ended with status 127.", /status 127/],
  ])("is an error if it goes on as before (%s)", async (failure, message) => {
    const checking = checkDeviceVirtually({ restart: async () => failure, only: ["startup"] });
    await expect(checking).rejects.toMatchObject({
      code: "no-restart",
      message: expect.stringMatching(message),
    });
  });

  test("keeps the verdicts and packets so far if it never comes back from a later one", async () => {
    const reported = [];
    const checking = checkDeviceVirtually({
      restart: async (device, count) => (count === 1 ? cleanly(device) : undefined),
      only: ["startup", "instance-denied"],
      onScenarioDone: (device) => void device.stop(),
      onUnfinished: async (run) => reported.push(run),
    });
    await expect(checking).rejects.toMatchObject({ code: "no-restart" });
    const [unfinished] = reported;
    const results = unfinished.verdicts.map(({ scenario, outcome }) => `${scenario} ${outcome}`);
    expect(results).toContain("startup pass");
    expect(new Set(results.filter((each) => !each.startsWith("startup")))).toEqual(
      new Set(["instance-denied skipped"]),
    );
    expect(unfinished.packets.length).toBeGreaterThan(5);
  });

  test("may be so by a command that fails, as one does that loses its connection", async () => {
    const restart = async (device) => {
      void device
        .cutPower()
        .then(() => device.sleep(70_000))
        .then(() => device.start());
      return "It ended with status 255.";
    };
    expect(outcomes(await checkDeviceVirtually({ restart, only: ["probes-instance"] }))).toEqual({
      "probes-instance": "pass",
    });
  });
});
