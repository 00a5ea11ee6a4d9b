/** The command line itself is wrong. Exits 2. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}

/** The command could not do its job, for a reason that the message gives. Exits 1. */
export class Failure extends Error {
  override readonly name = "Failure";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The literal code of an error from Earshot's libraries or from the system. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}
