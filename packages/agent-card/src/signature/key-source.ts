import { abortable } from "@earshot/async-primitives";
import { CardError } from "../problems.ts";
import type { ProtectedHeader } from "./header.ts";
import { idOf, type Jwk, type Jwks } from "./keys.ts";

type FoundKeys = Jwk | Jwks | undefined;

/**
 * The keys that the caller trusts. A set is searched by key id; a key without an id goes by its thumbprint.
 * A function is asked once for each signature, and may give a set, the one key to use, or nothing.
 */
export type KeySource =
  Jwks | ((header: ProtectedHeader, options: { signal?: AbortSignal }) => FoundKeys | Promise<FoundKeys>);

export function checkKeySource(source: KeySource): void {
  if (typeof source === "function" || Array.isArray(source?.keys)) return;
  throw new CardError(
    "invalid-argument",
    "The keys must be a JWKS ({ keys: […] }) or a function. See readKeys.",
  );
}

export async function findKeys(
  source: KeySource,
  header: ProtectedHeader,
  signal?: AbortSignal,
): Promise<Jwk[]> {
  const found =
    typeof source === "function"
      ? await abortable(Promise.resolve(source({ ...header }, { signal })), signal)
      : source;
  if (!found) return [];
  if (!("keys" in found)) return [found];
  return (Array.isArray(found) ? found : found.keys).filter((key) => hasId(key, header.kid));
}

function hasId(key: Jwk, id: string): boolean {
  try {
    return idOf(key) === id;
  } catch {
    // An entry with neither an id nor a thumbprint must not hide the set's other keys.
    return false;
  }
}
