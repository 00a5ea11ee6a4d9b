import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { QUERIER_SCENARIOS, SCENARIOS } from "@earshot/checker";
import { CARD } from "@earshot/checker-fixtures/subject";
import { afterAll, describe, test } from "vitest";
import { Lan } from "../src/lan/index.ts";
import { DOWNLOADS } from "../src/peers/index.ts";
import { BIN } from "./cli/stage.ts";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const AGENT = [process.execPath, path("check/agent.mjs")];

const folder = await mkdtemp(join(tmpdir(), "earshot-checker-"));
afterAll(() => rm(folder, { recursive: true }));

/** Runs `pnpm conformance check` on a host of a LAN, so that not even a faulty checker can reach a real link. */
async function check(host, ...args) {
  const checker = host.node(path("../src/main.ts"), ["check", ...args], { env: { INIT_CWD: path("../..") } });
  const { code } = await checker.exited;
  return { code, stdout: checker.lines.join("\n"), stderr: checker.errorLines.join("\n") };
}

const resultsOf = (stdout) => JSON.parse(stdout).verdicts.map(({ id, result }) => [id, result]);

describe.concurrent("the checker on real sockets", () => {
  test("Earshot, advertising a real agent, passes every check", { timeout: 300_000 }, async ({ expect }) => {
    await using lan = await Lan.create({ hosts: 1 });
    const pcap = join(folder, "earshot.pcap");
    const { code, stdout, stderr } = await check(lan.host(1), "--json", "--pcap", pcap, "--", ...AGENT);
    expect(stdout, stderr).not.toBe("");
    const { verdicts, packets } = JSON.parse(stdout);
    expect(verdicts.filter(({ result }) => result !== "pass")).toEqual([]);
    expect(verdicts).toHaveLength(SCENARIOS.flatMap(({ checks }) => checks).length);
    expect(code).toBe(0);

    const fields = ["-T", "fields", "-e", "frame.number", "-e", "udp.payload"];
    const { stdout: frames } = await lan.host(1).run("tshark", ["-r", pcap, ...fields]);
    expect(frames.split("\n")).toEqual(
      packets.map(({ number, base64 }) => `${number}\t${Buffer.from(base64, "base64").toString("hex")}`),
    );
  });

  test("earshot browse passes every check of a querier", { timeout: 300_000 }, async ({ expect }) => {
    await using lan = await Lan.create({ hosts: 1 });
    const browser = [process.execPath, BIN, "browse", "_a2a._tcp", "--watch"];
    const { code, stdout, stderr } = await check(lan.host(1), "--querier", "--json", "--", ...browser);
    expect(code, stdout + stderr).toBe(0);
    const checks = QUERIER_SCENARIOS.flatMap(({ checks }) => checks);
    expect(resultsOf(stdout)).toEqual(checks.map(({ id }) => [id, "pass"]));
  });

  test.for([
    [
      ["--only=answers", "--only=denies-missing-type"],
      ["avahi-publish", "-s", "Demo", "_a2a._tcp", "80"],
      "denies-missing-type",
    ],
    [
      ["--querier", "--only=hears-goodbye", "--only=skips-questions"],
      ["avahi-browse", "-r", "_a2a._tcp"],
      "skips-questions",
    ],
  ])("the built command judges Avahi with %j", async ([options, command, fault], { expect }) => {
    await using lan = await Lan.create({ hosts: 1 });
    const junit = join(folder, `${fault}.xml`);
    const words = [
      "check",
      "--json",
      "--junit",
      junit,
      ...options,
      "--",
      path("check/with-avahi"),
      ...command,
    ];
    const { code, stdout, stderr } = await lan
      .host(1)
      .run(process.execPath, [BIN, ...words], { check: false, timeout: 110_000 });
    expect(code, stdout + stderr).toBe(1);
    expect(resultsOf(stdout)).toEqual([
      [expect.any(String), "pass"],
      [fault, "fail"],
    ]);
    const failures =
      "import sys, xml.etree.ElementTree as x; print(x.parse(sys.argv[1]).find('.//failure/..').get('name'))";
    expect((await lan.host(1).run("/usr/bin/python3", ["-c", failures, junit])).stdout).toBe(fault);
  });

  test("a missing tool is named with the command that installs it", async ({ expect }) => {
    await using lan = await Lan.create({ hosts: 1 });
    const { code, stderr } = await lan
      .host(1)
      .run("env", ["PATH=/nowhere", process.execPath, BIN, "check", "--", "true"], { check: false });
    expect(stderr).toContain("sudo apt-get install python3");
    expect(code).toBe(2);
  });

  test("a named instance is checked from another host, over IPv6", async ({ expect }) => {
    await using lan = await Lan.create({ hosts: 2 });
    await lan.host(1).spawn(AGENT[0], AGENT.slice(1)).waitForLine("advertised", { timeout: 60_000 });
    const only = ["hop-limit", "direct-query", "legacy-reply", "card-valid"];
    const where = ["--instance", CARD.name, "--interface", "eth0", "--family", "IPv6"];
    const { code, stdout, stderr } = await check(
      lan.host(2),
      "--json",
      ...where,
      ...only.map((id) => `--only=${id}`),
    );
    expect(code, stdout + stderr).toBe(0);
    expect(Object.fromEntries(resultsOf(stdout))).toEqual(Object.fromEntries(only.map((id) => [id, "pass"])));
  });

  test.skipIf(!existsSync(join(DOWNLOADS, "mdnsd")))(
    "Debian's mdnsd gets the same verdicts on its names as a command and as a device that is restarted",
    { timeout: 400_000 },
    async ({ expect }) => {
      await using lan = await Lan.create({ hosts: 3 });
      const mdnsd = [path("check/with-mdnsd"), "Checked", "_http._tcp", "8080", "path=/"];
      const scenarios = [
        "startup",
        "instance-denied",
        "host-denied",
        "every-name-denied",
        "tie-won",
        "echo",
        "stray-packets",
      ];
      const options = ["--json", "--type=_http._tcp", ...scenarios.map((name) => `--only=${name}`)];
      const asCommand = check(lan.host(3), ...options, "--", ...mdnsd);

      // The file is the device's power button.
      const button = join(folder, "button");
      const cycle = `while :; do "$@" & until rm "$0" 2>/dev/null; do sleep 0.2; done; kill -9 $!; sleep 1; done`;
      lan.host(1).spawn("sh", ["-c", cycle, button, ...mdnsd]);
      await lan.host(2).run(process.execPath, [BIN, "query", "Checked._http._tcp", "SRV", "--timeout=20"]);
      const device = ["--instance=Checked", "--interface=eth0", `--restart=echo pressed; touch ${button}`];
      const { code, stdout, stderr } = await check(lan.host(2), ...options, ...device);
      expect(code, stdout + stderr).toBe(1);
      expect(stderr).toMatch(/^warning: .*may rename itself/);
      expect(stderr.match(/^pressed$/gm).length).toBeLessThanOrEqual(7);

      const results = Object.fromEntries(resultsOf(stdout));
      expect(results).toEqual({
        ...Object.fromEntries(resultsOf((await asCommand).stdout)),
        goodbye: "skip",
      });
      expect(results).toMatchObject({
        "yields-instance": "fail",
        "same-data-no-conflict": "fail",
        "ignores-other-port": "skip",
        "wins-tie": "skip",
      });
    },
  );

  test("--ask goes on when the device is heard to start, though at another address", async ({ expect }) => {
    await using lan = await Lan.create({ hosts: 2 });
    const boot = () => lan.host(1).spawn(AGENT[0], AGENT.slice(1));
    const before = boot();
    await before.waitForLine("advertised", { timeout: 60_000 });
    const options = [
      "--instance",
      CARD.name,
      "--interface=eth0",
      "--ask",
      "--only=instance-name",
      "--only=yields-instance",
    ];
    const checker = lan.host(2).spawn(process.execPath, [BIN, "check", ...options]);
    await checker.waitForLine("switch the device off and on", { stream: "stderr", timeout: 60_000 });
    await before.close("SIGKILL");
    await lan.host(1).renumber(lan.link, 77);
    boot();
    expect((await checker.exited).code, checker.errorLines.join("\n")).toBe(0);
    expect(checker.lines.at(-1)).toBe("2 passed, 0 failed, 0 warned, 0 skipped");
    expect(checker.errorLines.filter((line) => line.startsWith("Restart"))).toHaveLength(1);
    expect(checker.errorLines.at(-1)).toBe(`The device now answers as "${CARD.name} (3)".`);
  });

  test.for([
    [[], "A 192.168.1.1, AAAA fd00:a2a::1"],
    [["--subnet=10.20.0.0/16", "--subnet=fd12:3::/48"], "A 10.20.0.1, AAAA fd12:3::1"],
  ])("with %j the command has %s", async ([options, addresses], { expect }) => {
    await using lan = await Lan.create({ hosts: 1 });
    const { stdout, stderr } = await check(
      lan.host(1),
      "--json",
      "--only=own-addresses",
      ...options,
      "--",
      ...AGENT,
    );
    expect(JSON.parse(stdout).verdicts, stderr).toMatchObject([{ result: "pass" }]);
    expect(JSON.parse(stdout).verdicts[0].seen.split(", ")).toEqual(
      expect.arrayContaining(addresses.split(", ")),
    );
  });

  test("a broken MUST gives status 1", async ({ expect }) => {
    await using lan = await Lan.create({ hosts: 1 });
    const source = `import { publish } from "@earshot/dnssd"; await publish({ type: "_a2a._tcp", port: 8080 });`;
    const noServer = [process.execPath, "--import", "tsx", "--input-type=module", "--eval", source];
    const { code, stdout, stderr } = await check(lan.host(1), "--only", "a2a", "--", ...noServer);
    expect(stdout, stderr).toMatch(
      /^FAIL +card-reachable +a2a-3.3-a +MUST .*192.168.1.1:8080.*ECONNREFUSED/m,
    );
    expect(code).toBe(1);
  });

  test.for([
    [["--", "sh", "-c", "echo no licence key >&2; exit 3"], /ended with status 3\n +no licence key/],
    [["--instance", "Printer", "--interface", "eth7"], /no interface eth7/],
  ])("%j gives status 2 and the cause", async ([args, cause], { expect }) => {
    await using lan = await Lan.create({ hosts: 1 });
    const { code, stderr } = await check(lan.host(1), "--only", "answers", ...args);
    expect(stderr).toMatch(cause);
    expect(code).toBe(2);
  });
});
