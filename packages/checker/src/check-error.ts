/** Nothing could be checked. */
export class CheckError extends Error {
  readonly code: "no-service" | "no-restart" | "no-capture" | "bad-subnet" | "not-linux" | "unknown-check";

  constructor(code: CheckError["code"], message: string) {
    super(message);
    this.code = code;
  }
}
