import { CardError, signCard } from "@earshot/agent-card";
import { problemText } from "../agents/describe.ts";
import { defineCommand } from "../command.ts";
import { UsageError } from "../errors.ts";
import { fileFailure, readKeyFile, readText } from "../files.ts";

export const sign = defineCommand({
  name: "sign",
  summary: "Sign an Agent Card",
  description: [
    "Prints the card in the file CARD with a signature added, by section 8.4 of the A2A specification. " +
      "An older signature by the same key is replaced. The file is left as it is.",
  ],
  operands: ["CARD"],
  options: {
    key: { value: "PRIVATE_FILE", help: 'The private key from "earshot keygen" (required)' },
    jku: { value: "URL", help: "Where the public JWKS is served, to be named in the signature" },
  },
  examples: [
    ["earshot sign card.json --key private.jwk > signed.json", "Then serve signed.json as the card"],
  ],

  async run([cardPath], { key: keyPath, jku }, { terminal }) {
    if (keyPath === undefined) throw new UsageError("Missing --key PRIVATE_FILE.");
    const source = await readText("card", cardPath);
    const key = await readKeyFile(keyPath);
    try {
      const { card, warnings } = signCard(source, key, { jku });
      for (const warning of warnings) terminal.warn(problemText(warning));
      terminal.printJson(card);
      return 0;
    } catch (error) {
      if (!(error instanceof CardError) || error.code === "invalid-argument") throw error;
      throw error.code === "invalid-key"
        ? fileFailure("sign with", keyPath, error)
        : fileFailure("sign", cardPath, error);
    }
  },
});
