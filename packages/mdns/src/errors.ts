/** What went wrong, for a program to branch on. */
export type MdnsErrorCode =
  | "invalid-argument"
  | "unknown-interface"
  | "port-in-use"
  | "name-conflict"
  | "not-found"
  | "closed"
  | "no-interface"
  | "interface-failed"
  | "send-failed"
  | "send-denied"
  | "bad-packet"
  | "no-free-name"
  | "limit-reached"
  | "listener-failed"
  | "dns-failed"
  | "listen-failed"
  | "key-rejected"
  | "clock-skew"
  | "update-refused";

/** Every failure of the mDNS and DNS-SD layers. Branch on `code`; the message is for people. */
export class MdnsError extends Error {
  override readonly name = "MdnsError";
  readonly code: MdnsErrorCode;

  constructor(code: MdnsErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
