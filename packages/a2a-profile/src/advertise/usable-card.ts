import { type AgentCard, type CardSource, type JsonObject, readCard } from "@earshot/agent-card";
import { AgentError } from "@earshot/agent-directory";
import { quote } from "@earshot/async-primitives";

/** A card of our own must be one that others can use. */
export function usableCard(source: CardSource): { card: AgentCard; original: JsonObject } {
  const reading = readCard(source);
  if (reading.card) return reading;
  const errors = reading.problems.filter(({ severity }) => severity === "error").slice(0, 5);
  const lines = errors.map(({ pointer, message }) =>
    pointer ? `At ${quote(pointer)}: ${message}` : message,
  );
  throw new AgentError("invalid-card", `The card is not usable. ${lines.join(" ")}`);
}
