import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { Lan, until } from "../src/lan/index.ts";
import { avahi } from "../src/peers/index.ts";

const example = (name) => [fileURLToPath(new URL(`../../examples/${name}`, import.meta.url))];

describe.concurrent("the examples, on the built packages and plain Node", () => {
  test("caller.js reaches agent.js on another host, which leaves on Ctrl-C", async () => {
    await using lan = await Lan.create({ hosts: 2 });
    const agent = lan.host(1).spawn(process.execPath, example("agent.js"));
    await agent.waitForLine("Advertising");
    const { stdout } = await lan.host(2).run(process.execPath, example("caller.js"));
    expect(stdout).toMatch(/^Returns desk at .*Your return is on its way/s);
    expect(await agent.close("SIGINT")).toMatchObject({ code: 0 });
  });

  test("tool-loop.js gives its model the answer of agent.js", async () => {
    await using lan = await Lan.create({ hosts: 2 });
    await lan.host(1).spawn(process.execPath, example("agent.js")).waitForLine("Advertising");
    const { stdout } = await lan.host(2).run(process.execPath, example("tool-loop.js"));
    expect(stdout).toBe("Your return is on its way.");
  });

  test("grpc-caller.js reaches grpc-agent.js on another host", async () => {
    await using lan = await Lan.create({ hosts: 2 });
    await lan.host(1).spawn(process.execPath, example("grpc-agent.js")).waitForLine("Advertising");
    const { stdout } = await lan.host(2).run(process.execPath, example("grpc-caller.js"));
    expect(stdout).toMatch(/^Stock at 198\.51\.100\.1:\d+:.*Twelve are left/s);
  });

  test.each(["fastify.js", "hono.js"])("%s serves its card beside its own routes", async (name) => {
    await using lan = await Lan.create({ hosts: 2 });
    await lan.host(1).spawn(process.execPath, example(name)).waitForLine("Advertising");
    const caller = lan.host(2).script(`
      import { anyone, discover } from "@earshot/a2a-profile";
      const agent = await discover({ admit: anyone }).find();
      console.log(agent.card.name, await (await agent.fetch("/health")).text());`);
    await caller.waitForLine("Returns desk ok");
  });

  test("services.js sees its printer arrive, change and leave", async () => {
    await using lan = await Lan.create({ hosts: 1 });
    const { stdout } = await lan.host(1).run(process.execPath, example("services.js"));
    expect(stdout.trim().split("\n")).toEqual([
      "added Printer v1.2 paper=full",
      "updated Printer v1.2 paper=empty",
      "removed Printer v1.2 paper=empty",
    ]);
  });

  test("Avahi resolves the accessory of homekit.js, which leaves on Ctrl-C", async () => {
    await using lan = await Lan.create({ hosts: 2 });
    const found = (await avahi.start(lan.host(2))).browse("_hap._tcp");
    const lamp = lan.host(1).spawn(process.execPath, [...example("homekit.js"), "/run/lamp"]);
    await until("Avahi to resolve it", () => found.get("Lamp")?.addresses.includes(lan.host(1).ipv4));
    expect(found.get("Lamp")).toMatchObject({
      // ciao would have called the host Lamp.local.
      host: expect.stringMatching(/^h1-[0-9a-f]{6}\.local$/),
      txt: expect.arrayContaining(["s#=1", "sf=1", "ci=5", "id=17:51:07:F4:BC:8A"]),
    });
    expect(await lamp.close("SIGINT")).toMatchObject({ code: 0 });
    await until("Avahi to hear the goodbye", () => found.size === 0);
  });

  test("virtual-network.js settles the name", async () => {
    await using lan = await Lan.create({ hosts: 1 });
    const { stdout } = await lan.host(1).run(process.execPath, example("virtual-network.js"));
    expect(stdout).toMatch(/packets: Printer, Printer \(2\)$/m);
  });
});
