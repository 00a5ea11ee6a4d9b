import { toJson } from "@earshot/checker";
import { decode } from "@earshot/dns-wire";
import { describe, expect, test } from "vitest";
import { FAULTS } from "../../checker/test/faults.ts";
import { checkVirtually } from "../../checker/test/virtual-stage.ts";
import { toJunit } from "../src/check/junit.ts";
import { planFor } from "../src/check/plan.ts";
import { toTable } from "../src/check/tables.ts";
import { earshot } from "./harness.ts";

describe("reports", () => {
  const fault = { ...FAULTS["legacy-form"], hopLimit: 64 };
  const only = ["legacy-reply", "legacy-form", "hop-limit"];

  test("the table gives a failure's rule, what was seen and expected, and the packets", async () => {
    const table = toTable(await checkVirtually({ fault, only }));
    expect(table).toMatch(/^pass +legacy-reply +6762-6.7-a +MUST +answered to port 49152$/m);
    expect(table).toMatch(
      /^FAIL +legacy-form +6762-6.7-b +MUST +id 0 for 20133\n +expected: .+\n +packets: +7-8$/m,
    );
    expect(table).toMatch(/^WARN +hop-limit +6762-11-a +SHOULD +64 by multicast; 64 by unicast$/m);
    expect(table).toMatch(/1 passed, 1 failed, 1 warned, 0 skipped$/);
  });

  test("a verdict in JSON leads to the bytes that it rests on", async () => {
    const { verdicts, packets, totals } = toJson(await checkVirtually({ fault, only }));
    expect(totals).toEqual({ pass: 1, fail: 1, warn: 1, skip: 0 });
    const evidence = verdicts[1].packets.map((number) => packets[number - 1]);
    expect(evidence.map(({ sender, base64 }) => [sender, decode(Buffer.from(base64, "base64")).id])).toEqual([
      ["checker", 20133],
      ["responder", 0],
    ]);
  });

  test("JUnit fails a broken MUST, and only tells of a broken SHOULD", async () => {
    const xml = toJunit(await checkVirtually({ fault, only }));
    expect(xml).toContain('<testsuites name="earshot check" tests="3" failures="1" errors="0" skipped="0">');
    expect(xml).toContain('<testcase classname="unicast" name="legacy-reply"></testcase>');
    expect(xml).toMatch(
      /name="legacy-form"><failure type="6762-6.7-b" message="id 0 for 20133">[^<]+packets: 7-8</,
    );
    expect(xml).toContain('name="hop-limit"><system-out>warning: 6762-11-a');
  });

  test("text from the responder stays text, in the table and in XML", async () => {
    const run = await checkVirtually({ fault, only });
    const verdicts = [{ ...run.verdicts[1], seen: '\u001b[2J\u202e"<&\uffff é' }];
    expect(toTable({ ...run, verdicts })).toContain("\\u001b[2J\\u202e");
    expect(toJunit({ ...run, verdicts })).toContain('message="\\u001b[2J\\u202e&#34;&#60;&#38;\ufffd é"');
  });
});

describe("arguments", () => {
  test.each([
    [[], /either a command/],
    [["--instance", "Printer"], /both --instance and --interface/],
    [["--interface", "eth0", "--", "true"], /either a command/],
    [["--instance", "x".repeat(64), "--interface", "eth0"], /1 to 63 bytes/],
    [["--type", "http", "--", "true"], /such as _http._tcp/],
    [["--family", "4", "--", "true"], /IPv4, IPv6/],
    [["--jobs", "0", "--", "true"], /from 1 to 64/],
    [["--only", "nope", "--", "true"], /no check or scenario nope/],
    [["--only", "hot-plug", "--instance", "Printer", "--interface", "eth0"], /in this mode/],
    [["--querier", "--instance", "Printer", "--interface", "eth0"], /takes a command/],
    [["--removed", "x", "--", "true"], /goes with --querier/],
    [["--querier", "--removed", "(", "--", "true"], /Invalid regular expression/],
    [["--restart", "reboot", "--", "true"], /go with --instance/],
    [["--ask", "--restart", "reboot", "--instance", "Printer", "--interface", "eth0"], /either --restart/],
    [
      ["--subnet", "10.0.0.0/24", "--instance", "Printer", "--interface", "eth0"],
      /do not go with --instance/,
    ],
    [["--subnet", "10.0.0.0", "--", "true"], /not a prefix such as/],
    [["--subnet", "10.0.0.0/28", "--", "true"], /from 8 to 24/],
    [["--subnet", "10.0.0.7/24", "--", "true"], /a host's address/],
    [["--subnet", "224.0.0.0/24", "--", "true"], /not a range/],
    [["--subnet", "fe80::/64", "--", "true"], /not a range/],
    [["--subnet", "10.0.0.0/8", "--subnet", "172.16.0.0/12", "--", "true"], /one subnet of each family/],
    [["--list", "--", "true"], /runs nothing/],
    [["--junit", "/no/such/folder.xml", "--", "true", "--nonsense"], /Cannot write .no.such.folder.xml/],
  ])("%j is refused", async (args, message) => {
    expect(await earshot("check", ...args)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  });

  test("--list gives each check's rule and what it expects", async () => {
    const { stdout } = await earshot("check", "--list");
    expect(stdout).toMatch(/^form +source-port +6762-6-h +MUST +responses come from port 5353$/m);
    const { json } = await earshot("check", "--list", "--json", "--only", "tie-lost");
    expect(json.map(({ id }) => id)).toEqual(["loses-tie", "retries-after-tie"]);
  });

  test("--list leaves out a control that was not asked for, and what a restart cannot do", async () => {
    const ids = async (...args) =>
      (await earshot("check", "--list", "--json", ...args)).json.map(({ id }) => id);
    expect(await ids("--only", "wins-tie")).toEqual(["wins-tie"]);
    const withRestart = await ids("--ask");
    expect((await ids()).filter((id) => !withRestart.includes(id))).toEqual(["hot-plug"]);
  });

  test("a type may have its domain", () => {
    const plan = planFor(["serve"], { only: ["a2a"], type: "_ipp._tcp.local." });
    expect(String(plan.target.type)).toBe("_ipp._tcp.local");
    expect(plan.scenarios.map(({ name }) => name)).toEqual(["a2a"]);
  });

  test("an instance name is one label, dots and all", () => {
    const plan = planFor([], { only: [], instance: "Agent v1.2", interface: "eth0" });
    expect(plan.target.instance.labelText(0)).toBe("Agent v1.2");
    expect(plan.scenarios.filter(({ disruptive }) => disruptive)).toEqual([]);
  });
});
