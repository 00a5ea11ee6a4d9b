import { createPrivateKey, createPublicKey } from "node:crypto";
import { generateAgentCardSignature, verifyAgentCardSignature } from "@a2a-js/sdk";
import { vi } from "vitest";

export function sdkSign(card, key) {
  const header = { alg: key.alg, kid: key.kid, typ: "JOSE" };
  return generateAgentCardSignature(createPrivateKey({ key, format: "jwk" }), header)(card);
}

export async function sdkAccepts(card, key) {
  // The SDK logs every signature that fails.
  const debug = vi.spyOn(console, "debug").mockImplementation(() => {});
  const verify = verifyAgentCardSignature(async () => createPublicKey({ key, format: "jwk" }));
  const [outcome] = await Promise.allSettled([verify(card)]);
  debug.mockRestore();
  return outcome.status === "fulfilled";
}
