import { writeFile } from "node:fs/promises";
import { userInfo } from "node:os";
import { generateKey, publicKeys } from "@earshot/agent-card";
import { defineCommand } from "../command.ts";
import { fileFailure } from "../files.ts";
import { oneOf } from "../values.ts";

const ALGORITHMS = ["ES256", "ES384", "RS256", "PS256", "EdDSA"] as const;

export const keygen = defineCommand({
  name: "keygen",
  summary: "Make a key for signing cards",
  description: [
    "Writes a private key to PRIVATE_FILE, as a JWK, and prints its public half as a JWKS. " +
      "Give the JWKS to whoever should trust your cards. A file that exists is never overwritten.",
    "On Linux and macOS the file has mode 0600. On Windows, whoever may read its folder may read it.",
  ],
  operands: ["PRIVATE_FILE"],
  options: {
    algorithm: { value: "NAME", help: `One of ${ALGORITHMS.join(", ")} (default ES256)` },
    "key-id": { value: "ID", help: "The key's kid (default: its RFC 7638 thumbprint)" },
  },
  examples: [["earshot keygen private.jwk > keys.json", "Keep private.jwk secret, and hand out keys.json"]],

  async run([path], options, { terminal }) {
    const algorithm = oneOf("--algorithm", options.algorithm ?? "ES256", ALGORITHMS);
    const key = generateKey({ algorithm, keyId: options["key-id"] });
    try {
      await writeFile(path, `${JSON.stringify(key, null, 2)}\n`, { flag: "wx", mode: 0o600 });
    } catch (error) {
      throw fileFailure("write the private key to", path, error);
    }
    terminal.printJson(publicKeys(key));
    terminal.note(`Wrote the private ${algorithm} key to ${path}. Keep it secret.`);
    if (process.platform === "win32") {
      // Windows ignores the mode, and Node cannot set an access list.
      terminal.warn(
        "Whoever may read its folder may read this file. To keep it to yourself, run: " +
          `icacls "${path}" /inheritance:r /grant:r "${userInfo().username}:F"`,
      );
    }
    return 0;
  },
});
