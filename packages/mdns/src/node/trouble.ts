import { MdnsError } from "../errors.ts";
import { codeOf, type RouteFailure } from "./sockets.ts";
import type { System } from "./system.ts";

export function reasonOf(error: unknown): string {
  return codeOf(error) ?? (error as Error).message;
}

export function routeError(
  code: "interface-failed" | "send-failed",
  { link, family, error }: RouteFailure,
): MdnsError {
  const action = code === "send-failed" ? "send" : "listen for";
  return new MdnsError(
    code,
    `Cannot ${action} ${family} multicast on ${link} (${reasonOf(error)}). ` +
      "Check that the interface carries multicast, or leave it out by naming the others.",
    { cause: error },
  );
}

export function openingError(failure: RouteFailure, system: System): MdnsError {
  if (!system.portHeld.includes(codeOf(failure.error))) return routeError("interface-failed", failure);
  return new MdnsError(
    "port-in-use",
    `Another program holds UDP port 5353 for ${failure.family} and does not share it. ${system.advice.portHeld}`,
    { cause: failure.error },
  );
}

export function sendDenied(cause: unknown): MdnsError {
  return new MdnsError(
    "send-denied",
    "The system refuses every multicast, so nothing can be found or announced. On macOS, allow this program " +
      "or its terminal under System Settings > Privacy & Security > Local Network. " +
      "Elsewhere, let UDP port 5353 out through the firewall.",
    { cause },
  );
}

export function noUsableInterface(): MdnsError {
  return new MdnsError(
    "no-interface",
    "None of the chosen interfaces has a usable address of a chosen family; waiting for one. " +
      "Loopback carries IPv4 only.",
  );
}

/** Passes on each lasting problem when it appears, and not again while it lasts. */
export class LastingTrouble {
  #reported = new Set<string>();

  news(problems: readonly MdnsError[]): MdnsError[] {
    const byMessage = new Map(problems.map((problem) => [problem.message, problem]));
    const news = [...byMessage.values()].filter(({ message }) => !this.#reported.has(message));
    this.#reported = new Set(byMessage.keys());
    return news;
  }
}
