import { statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import {
  anyOf,
  type CheckOptions,
  type Jwks,
  type KeySource,
  openRoster,
  type Policy,
  type Roster,
  signedBy,
} from "@earshot/a2a-profile";
import type { Context, Values } from "../command.ts";
import { messageOf } from "../errors.ts";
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

/** A key that is taken out of the file stops admitting within this and the life of a verdict. */
const REREAD_INTERVAL = 1000;

/** Admits whoever is on the roster, or signed by one of the keys that the file at `path` holds now. */
export function admitting(
  roster: Roster,
  checks: Checks,
  path: string | undefined,
  { terminal }: Context,
): CheckOptions {
  let present = checks.keys;
  if (!present || path === undefined) return { ...checks, admit: roster };
  let complaint = "";
  const keys: KeySource = () => present;
  const reread = async (changed: () => void): Promise<void> => {
    const before = present;
    try {
      [present, complaint] = [await readKeyFile(path), ""];
    } catch (error) {
      if (messageOf(error) !== complaint)
        terminal.warn(`${messageOf(error)} Until it is mended, no key admits anyone.`);
      [present, complaint] = [{ keys: [] }, messageOf(error)];
    }
    if (!isDeepStrictEqual(present, before)) changed();
  };
  const watch: Policy["watch"] = (changed) => {
    // A pipe can be read only once.
    const timer = statSync(path, { throwIfNoEntry: false })?.isFile()
      ? setInterval(reread, REREAD_INTERVAL, changed).unref()
      : undefined;
    return () => clearInterval(timer);
  };
  return { ...checks, keys, admit: anyOf(roster, Object.assign(signedBy(keys), { watch })) };
}
