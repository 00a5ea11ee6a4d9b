// RFC 6762 3, 4, 13, 16, 21, 22.1 and appendix C: which names are ours to ask for, and how they are written.
import dns from "node:dns";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { a, holding, PTR, ptr, qm, RIVAL_A, Scene, serving } from "./scene.ts";

describe("domains", () => {
  const reverse6 = (digit) => `${"0.".repeat(29)}${digit}.e.f.ip6.arpa`;

  test.each(["2.1.254.169.in-addr.arpa", ...["8", "9", "a", "b"].map(reverse6)])(
    "[6762-4-a] a question for %s goes to the group",
    async (name) => {
      const scene = new Scene();
      scene.listen(name, "PTR");
      await scene.wait(200);
      expect(scene.queries).toMatchObject([{ to: undefined, questions: [qm(name, "PTR")] }]);
    },
  );

  test.each(["example.com", "local.example", "2.100.51.198.in-addr.arpa", reverse6("c")])(
    "[6762-13-a] one for %s does so only with anyDomain",
    async (name) => {
      const scene = new Scene();
      expect(() => scene.listen(name, "A")).toThrow(/anyDomain/);
      scene.listen(name, "A", { anyDomain: true });
      await scene.wait(200);
      expect(scene.queries).toMatchObject([{ questions: [qm(name, "A")] }]);
    },
  );

  test("[6762-21-a] .local is added to a single label, and never to two", async () => {
    const scene = new Scene();
    scene.peer.mdns.claim([RIVAL_A, a("198.51.100.2", "www.example.local")]);
    await scene.settle();
    await expect(scene.mdns.resolveHost("www.example")).rejects.toMatchObject({ code: "invalid-argument" });
    await scene.wait(2000);
    expect(scene.sent).toEqual([]);
    expect(await scene.network.run(scene.mdns.resolveHost("printer"))).toMatchObject([
      { address: "198.51.100.2" },
    ]);
  });

  test("[6762-22.1-a] lookup keeps .local names from the system's resolver, even when nobody answers", async () => {
    const system = vi
      .spyOn(dns, "lookup")
      .mockImplementation((_name, _options, done) => done(null, "192.0.2.1", 4));
    onTestFinished(() => system.mockRestore());
    const { mdns, network } = new Scene();
    const lookUp = (name) =>
      network.run(
        new Promise((resolve) => mdns.lookup(name, {}, (error, found) => resolve(error?.code ?? found))),
      );
    for (const name of ["nobody.local", "Nobody.LOCAL.", "a.b.local"])
      expect(await lookUp(name)).toBe("not-found");
    expect(await lookUp("1.1.254.169.in-addr.arpa")).toBe("invalid-argument");
    expect(system).not.toHaveBeenCalled();
    expect(await lookUp("local.example")).toBe("192.0.2.1");
  });
});

describe("spelling", () => {
  test("[6762-16-a] text is sent as precomposed UTF-8, with no byte-order mark", async () => {
    const scene = new Scene();
    scene.mdns.claimHost({ name: "cafe\u0301" });
    scene.listen("cafe\u0301.local", "TXT");
    await scene.wait(2000);
    expect(scene.sent).toHaveLength(7);
    for (const { bytes } of scene.sent) {
      expect([...bytes.slice(12, 18)]).toEqual([5, 0x63, 0x61, 0x66, 0xc3, 0xa9]);
    }
  });

  test("[6762-16-a] a U+FEFF that we hear is a character like any other", async () => {
    const scene = await holding([PTR]);
    scene.tell(ptr("\ufeffPrinter"));
    await scene.wait(0);
    expect(scene.events.map(({ record }) => record.target.labelText(0))).toEqual(["\ufeffPrinter"]);
  });

  test.each([
    ["printer", "PRINTER", 1],
    ["café", "CAFé", 1],
    ["café", "cafÉ", 0],
    ["a[", "a{", 0],
    ["k", "\u212a", 0],
  ])("[6762-16-b] %s asked for as %s gets %i answers", async (ours, asked, count) => {
    const scene = await serving([a("198.51.100.1", `${ours}.local`)]);
    expect(await scene.repliesTo(qm(`${asked}.LOCAL`, "A"))).toHaveLength(count);
  });

  test("[6762-C-a] a name of 255 bytes and the final zero is claimed and resolved; a longer one is refused", async () => {
    const nameWith = (last) => `${[63, 63, 63, last].map((length) => "x".repeat(length)).join(".")}.local`;
    const scene = new Scene();
    const host = scene.peer.mdns.claimHost({ name: nameWith(56) });
    await scene.settle();
    expect(host.name.byteLength).toBe(256);
    expect(await scene.network.run(scene.mdns.resolveHost(nameWith(56)))).toHaveLength(1);
    for (const name of [nameWith(57), `${"x".repeat(64)}.local`]) {
      expect(() => scene.listen(name, "A")).toThrow(/Bad name/);
    }
  });
});
