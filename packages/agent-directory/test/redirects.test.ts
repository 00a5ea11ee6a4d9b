import { Readable } from "node:stream";
import { describe, expect, test, vi } from "vitest";
import { throughRedirects } from "../src/http/redirects.ts";

const ROUTE = { addresses: async () => ["192.0.2.7", "192.0.2.8"], port: 8080 };
const HARMLESS = [
  "accept",
  "accept-encoding",
  "content-type",
  "content-length",
  "connection",
  "a2a-version",
  "x-a2a-extensions",
];
const SECRET = ["authorization", "x-accept", "a2a-version-key", "acceptable"];
const HEADERS = Object.fromEntries([...HARMLESS, ...SECRET].map((name) => [name, "x"]));

/** The last request that is made when the first are answered with these statuses and locations. */
async function lastLeg(from, answers, { following = "server", route = ROUTE, ...more } = {}) {
  const responses = answers.map(([statusCode, location]) => ({
    statusCode,
    headers: { location },
    destroy: vi.fn(),
  }));
  const outgoing = {
    url: new URL(from),
    method: "POST",
    headers: HEADERS,
    body: "hi",
    host: "as.asked",
    ...more,
  };
  const send = async ({ redirects }) => ({
    response: responses[redirects] ?? { statusCode: 200, headers: {} },
    address: "192.0.2.7",
  });
  const { leg } = await throughRedirects(outgoing, route, following, send);
  for (const { destroy } of responses.slice(0, leg.redirects)) expect(destroy).toHaveBeenCalled();
  return leg;
}
const refusal = (words) => ({ code: "redirect", message: expect.stringContaining(words) });

describe("a redirect", () => {
  test("within the origin takes everything along, by the same route", async () => {
    const { outgoing, route } = await lastLeg("http://a.example/x", [[307, "/y"]], { following: "origin" });
    expect(outgoing).toEqual({
      url: new URL("http://a.example/y"),
      method: "POST",
      headers: HEADERS,
      body: "hi",
      host: "as.asked",
      hasWorked: true,
    });
    expect(route).toBe(ROUTE);
  });

  test.each([
    ["http://a.example/", "http://192.0.2.7/", 8080],
    ["https://a.example/", "https://192.0.2.7/", 8080],
    ["http://a.example/", "https://a.example:8443/", undefined],
    ["http://a.example/", "https://192.0.2.7/", undefined],
  ])("from %s to %s stays at the address that answered, and takes no credential", async (from, to, port) => {
    const { outgoing, route } = await lastLeg(from, [[308, to]]);
    expect([outgoing.url.href, Object.keys(outgoing.headers), outgoing.host]).toEqual([
      to,
      HARMLESS,
      undefined,
    ]);
    expect([await route.addresses(), route.port, route.certificateName]).toEqual([
      ["192.0.2.7"],
      port,
      "a.example",
    ]);
    const named = await lastLeg(from, [[308, to]], { route: { ...ROUTE, certificateName: "fleet.example" } });
    expect(named.route.certificateName).toBe("fleet.example");
    await expect(lastLeg(from, [[308, to]], { following: "origin" })).rejects.toMatchObject(
      refusal("another origin"),
    );
  });

  test.each([
    ["https://a.example:8443/", "http://a.example:8443/"],
    ["https://a.example:8443/", "http://192.0.2.7:8443/"],
    ["https://a.example/", "https://a.example:8443/"],
    ["https://a.example/", "https://192.0.2.7:8443/"],
    ["https://a.example/", "blob:https://a.example/x"],
    ["http://a.example/", "http://a.example:81/"],
    ["http://a.example/", "http://192.0.2.7:81/"],
    ["http://a.example/", "http://192.0.2.8/"],
    ["http://a.example/", "https://b.example/"],
    ["http://a.example/", "ftp://a.example/"],
    ["http://a.example/", "http://["],
  ])("from %s to %s is refused", async (from, to) => {
    await expect(lastLeg(from, [[302, to]])).rejects.toMatchObject(
      refusal(`${from} redirects to another origin`),
    );
  });

  test.each([
    [301, "POST", "GET"],
    [302, "POST", "GET"],
    [302, "PUT", "PUT"],
    [303, "PUT", "GET"],
    [303, "HEAD", "HEAD"],
    [307, "POST", "POST"],
  ])("with %d makes a %s a %s", async (status, method, next) => {
    const { outgoing } = await lastLeg("http://a.example/", [[status, "/y"]], { method });
    const hasBody = next !== "GET";
    expect([
      outgoing.method,
      "body" in outgoing,
      "content-type" in outgoing.headers,
      outgoing.headers.authorization,
    ]).toEqual([next, hasBody, hasBody, "x"]);
  });

  test("is followed five times and no more", async () => {
    expect((await lastLeg("http://a.example/", Array(5).fill([307, "/"]))).redirects).toBe(5);
    await expect(lastLeg("http://a.example/", Array(6).fill([307, "/"]))).rejects.toMatchObject(
      refusal("more than 5"),
    );
  });

  test("does not send a streamed body twice", async () => {
    const body = Readable.from([]);
    await expect(lastLeg("http://a.example/", [[307, "/"]], { body })).rejects.toMatchObject(
      refusal("streamed body"),
    );
    expect((await lastLeg("http://a.example/", [[303, "/"]], { body })).redirects).toBe(1);
  });

  test("is a result if it is none, or is not wanted, and an error on request", async () => {
    for (const [answer, following] of [[[300, "/"]], [[302, undefined]], [[302, "/"], "manual"]])
      expect((await lastLeg("http://a.example/", [answer], { following })).redirects).toBe(0);
    await expect(lastLeg("http://a.example/", [[302, "/"]], { following: "error" })).rejects.toMatchObject(
      refusal("redirects."),
    );
  });
});
