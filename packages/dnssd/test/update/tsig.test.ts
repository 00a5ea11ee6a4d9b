import { encodeSigned, Name, readSigned } from "@earshot/dns-wire";
import { describe, expect, test } from "vitest";
import { readKey } from "../../src/update/key-file.ts";
import { ALGORITHMS, sign, verify } from "../../src/update/tsig.ts";
import vectors from "./tsig-vectors.json" with { type: "json" };

const { time, exchanges } = vectors;
const bytes = (hex) => Buffer.from(hex, "hex");

test("there are bytes from dnspython for each algorithm", () => {
  expect(Object.keys(exchanges).sort()).toEqual(ALGORITHMS.toSorted());
});

test.each(Object.keys(exchanges))("%s: we sign as dnspython does, and accept its reply", (algorithm) => {
  const key = readKey({ ...vectors.key, algorithm });
  const { bytes: request, mac } = sign(bytes(vectors.message), key, time);
  expect(Buffer.from(request).toString("hex")).toBe(exchanges[algorithm].request);
  expect(verify(bytes(exchanges[algorithm].reply), mac, key, time)).toEqual({ status: "verified", time });
});

describe("dnspython's reply", () => {
  const key = readKey(vectors.key);
  const { mac } = readSigned(bytes(exchanges["hmac-sha256"].request)).tsig;
  const reply = bytes(exchanges["hmac-sha256"].reply);
  const { message, tsig } = readSigned(reply);
  const statusOf = (received, now = time) => verify(received, mac, key, now).status;
  const none = new Uint8Array();

  test.each([
    ["an empty MAC", { mac: none }, "forged"],
    ["half of its MAC", { mac: tsig.mac.subarray(0, 16) }, "forged"],
    ["a byte more of MAC", { mac: Uint8Array.of(...tsig.mac, 0) }, "forged"],
    ["BADTIME and no MAC", { mac: none, error: 18 }, "forged"],
    ["BADSIG", { mac: none, error: 16 }, "wrong-secret"],
    ["BADKEY", { mac: none, error: 17 }, "unknown-key"],
    ["BADKEY about another key", { mac: none, error: 17, name: Name.parse("other") }, "forged"],
    [
      "BADKEY about another algorithm",
      { mac: none, error: 17, algorithm: Name.parse("hmac-sha1") },
      "forged",
    ],
    ["its names in capitals", { name: Name.parse("AGENTS.EXAMPLE") }, "verified"],
  ])("with %s", (_, changes, status) => {
    expect(statusOf(encodeSigned({ message, tsig: { ...tsig, ...changes } }))).toBe(status);
  });

  test("is not believed with any bit changed but those of its id, or of the case of a name in its signature", () => {
    const believed = [];
    for (let bit = 16; bit < 8 * reply.length; bit++) {
      const changed = Buffer.from(reply);
      changed[bit >> 3] ^= 1 << (bit & 7);
      if (statusOf(changed) === "verified") believed.push(String.fromCharCode(changed[bit >> 3]));
    }
    expect(believed.join("")).toBe("AGENTSEXAMPLEHMACSHA");
  });

  test("is not believed for another request, under another secret, malformed, or without its signature", () => {
    expect(verify(reply, Buffer.alloc(32), key, time).status).toBe("forged");
    expect(verify(reply, mac, { ...key, secret: Buffer.alloc(32) }, time).status).toBe("forged");
    expect(statusOf(encodeSigned({ message: reply, tsig }))).toBe("forged");
    expect(statusOf(message)).toBe("unsigned");
  });

  test("holds for 300 s either way", () => {
    const statuses = [-301, -300, 300, 301].map((skew) => statusOf(reply, time + skew));
    expect(statuses).toEqual(["wrong-time", "verified", "verified", "wrong-time"]);
  });

  test("tells the server's time with BADTIME, and is no success with any other error", () => {
    expect(verify(bytes(vectors.hourAhead), mac, key, time)).toEqual({
      status: "wrong-time",
      time: time + 3600,
    });
    expect(statusOf(bytes(vectors.badTruncation))).toBe("forged");
  });
});
