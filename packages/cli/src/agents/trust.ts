import { homedir } from "node:os";
import { join } from "node:path";
import { anyOf, type CheckOptions, type Jwks, openRoster, type Roster, signedBy } from "@earshot/a2a-profile";
import type { Context, Values } from "../command.ts";
import { readCertificates, readKeyFile } from "../files.ts";
import { CREDENTIAL_OPTIONS, type Credentials, readCredentials } from "./credentials.ts";

/** What it takes to reach a card. */
export const FETCH_OPTIONS = {
  ca: { value: "PEM", help: "Trust this certificate authority for https" },
  ...CREDENTIAL_OPTIONS,
} as const;

export const CHECK_OPTIONS = {
  keys: { value: "JWKS", help: "Verify signatures with the public keys in this file" },
  ...FETCH_OPTIONS,
} as const;

export const ROSTER_OPTION = {
  value: "FILE",
  help: "The roster (default: EARSHOT_ROSTER, else ~/.config/earshot/roster.json)",
} as const;

export interface Checks extends Credentials {
  readonly keys: Jwks | undefined;
  readonly ca: string | undefined;
}

export async function readChecks({
  keys,
  ca,
  ...rest
}: Partial<Values<typeof CHECK_OPTIONS>>): Promise<Checks> {
  return {
    ...(await readCredentials(rest)),
    keys: keys === undefined ? undefined : await readKeyFile(keys),
    ca: ca === undefined ? undefined : await readCertificates(ca),
  };
}

export function rosterAt(path: string | undefined, { environment }: Context): Promise<Roster> {
  const configuration = environment.XDG_CONFIG_HOME || join(environment.HOME || homedir(), ".config");
  return openRoster(path ?? (environment.EARSHOT_ROSTER || join(configuration, "earshot", "roster.json")));
}

/** Admits whoever is on the roster, or signed by one of the keys. */
export function admitting(roster: Roster, checks: Checks): CheckOptions {
  return { ...checks, admit: checks.keys ? anyOf(roster, signedBy(checks.keys)) : roster };
}
